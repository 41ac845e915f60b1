"""Grade an exported run against this site's ground truth and store it, holding one attempt's texts at a time.

The file is read twice: once to check it, and once to grade it. Graded attempts wait in a temporary file and are then
stored in one short transaction, so an import that is interrupted leaves nothing behind.
"""

import asyncio
import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import IO, Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from benchmarks.executor import Executor
from benchmarks.grading.verdicts import ErrorClass
from benchmarks.installation import new_executor
from benchmarks.kinds import kind_named
from benchmarks.models import Item, ProblemSet
from benchmarks.problems import digest_of
from benchmarks.tables import BadFile
from runs.climb.levels import climbs
from runs.divisions import Division
from runs.harness.attempt import attempt, outcome_of, unanswered
from runs.harness.logged import is_logged
from runs.harness.transcript import CALL, Exchange, Exhausted, Transcript
from runs.imports.import_run import MAX_LABEL, check_joinable, free_label
from runs.lifecycle.start import add_run, check_sandbox
from runs.models import Attempt, Entry, Run, Step
from runs.models.attempt_loading import BATCH_ATTEMPTS, BATCH_CHARACTERS, loaded_attempts
from runs.reports.probes import Probing
from runs.reports.summaries import summarise_run
from runs.safeguards import quotas
from runs.strategies import FOREIGN, find_strategy
from runs.transfer.description import RunDescription, row_described
from runs.transfer.export_file import ExportFile, SentAttempt

Place = tuple[str, int]
"""A problem's id and a sample's number."""
OWN_TOOLS = "own-tools"


def as_bare_replies(file: ExportFile, **given: Any) -> RunDescription:
    """For a file that has only the last replies, or whose other steps do not fit the set. Its prompts are unknown."""
    strategy = find_strategy(file.strategy)
    aided = strategy and strategy.division is not Division.UNAIDED
    marks = file.description.model_dump(include={"replay", "caught"}) if file.description else {}
    return RunDescription(format=1, strategy=OWN_TOOLS if aided else FOREIGN, **marks, **given)


@dataclass
class _Graded:
    attempt: Attempt
    steps: list[Step]


@dataclass
class ExportImport:
    """Call `survey`, and then `store`."""

    file: ExportFile
    description: RunDescription
    problem_set: ProblemSet
    owner: Any = None
    renamed: Mapping[str, str] | None = None
    """From the file's ids to the set's. With this, the other ids are passed over."""
    reserved_bytes: int = 0
    """What its upload already counts against the owner's quota."""
    warnings: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._row = row_described(self.description, self.problem_set, self.owner and self.owner.pk)
        self._items = dict(self.problem_set.items.certified().values_list("key", "pk"))
        self._digests: dict[Place, str] = {}
        self._absent: list[Place] = []
        self._whole = self.description.format > 1

    def survey(self) -> None:
        """Check the whole file before anything is graded."""
        for place, sent in self._sent():
            if place in self._digests:
                raise BadFile(f"Row {sent.number} repeats sample {sent.sample} of {sent.problem!r}.")
            self._digests[place] = self._digest(sent.steps)
            quotas.check_attempts(self.owner, len(self._digests))
        counts = Counter(key for key, _ in self._digests)
        if not any(self._digests.values()):
            raise BadFile("The file holds no replies.")
        # A sample is not ranked. Any other run is scored on the whole set, whatever its file leaves out.
        keys = list(counts if self.description.limit else self._items)
        self._row.limit = len(keys) if len(keys) < len(self._items) else None
        self._row.tags = self._row.tags if self._row.limit else {}
        self.missing = [key for key in keys if key not in counts]
        if self.description.is_foreign:
            self._row.samples = max(counts.values())
            fewest = min(counts.values())
            quotas.check_attempts(self.owner, len(self._digests) + len(self.missing) * fewest)
            self._absent = [(key, sample) for key in self.missing for sample in range(fewest)]
        else:
            quotas.check_attempts(self.owner, len(keys) * self._row.samples)
            places = ((key, sample) for key in keys for sample in range(self._row.samples))
            self._absent = [place for place in places if place not in self._digests]
        if self._absent:
            self.warnings.append(
                f"The file lacks {len(self._absent):,} attempts, such as at {self._absent[0][0]}. They count as wrong."
            )
        if (asked := self.description.limit) and len(keys) < min(asked, len(self._items)):
            self.warnings.append(f"The run asked {asked:,} problems, and the file has {len(keys):,}. Was it cut short?")

    def store(
        self,
        *,
        public: bool = False,
        average: bool = False,
        source: str = "import",
        progress: Callable[[int, int], None] = lambda done, total: None,
        finishing: Callable[[], AbstractContextManager[Callable[[Run], object]]] = lambda: nullcontext(
            lambda run: None
        ),
    ) -> tuple[Run, bool]:
        """The run that holds these replies, and whether it is new.

        `finishing` is entered in the transaction that stores the run, and what it gives is called with the run.
        """
        with tempfile.TemporaryFile() as spool:
            self._part_from_other_endpoints(average)
            run = self._earlier_run()
            size = 0 if run else self._grade_into(spool, progress)
            with transaction.atomic(), finishing() as finished:
                # Imports that run side by side must see each other.
                if self.owner:
                    quotas.lock(self.owner)
                else:
                    ProblemSet.objects.select_for_update(no_key=True).only("pk").get(pk=self.problem_set.pk)
                self._part_from_other_endpoints(average)
                run = run or self._earlier_run()
                is_new = run is None
                if run is None:
                    quotas.check_storage(self.owner, size - self.reserved_bytes)
                    self._row.public = public
                    self._name_row(average, source)
                    run = self._insert(spool, size)
                finished(run)
        return run, is_new

    def _sent(self) -> Iterator[tuple[Place, SentAttempt]]:
        seen: Counter[str] = Counter()
        for sent in self.file.attempts(whole=self._whole):
            key = sent.problem if self.renamed is None else self.renamed.get(sent.problem)
            if key is None:
                continue
            if key not in self._items:
                raise BadFile(f"Row {sent.number}: {self.problem_set} has no problem {key!r}. Is it the right set?")
            if self.description.is_foreign:
                sent.sample = seen[key]
                seen[key] += 1
            elif sent.sample >= self._row.samples:
                raise BadFile(f"Row {sent.number} is sample {sent.sample}, in a run of {self._row.samples} for each.")
            elif is_logged(sent.steps):
                raise BadFile(f"Row {sent.number} is an episode from another program's log, and its run is not.")
            yield (key, sent.sample), sent

    def _digest(self, steps: Sequence[Exchange]) -> str:
        """Empty where there is no reply. Two runs may get the same replies, but not in the same times."""
        timed = not self.description.is_foreign
        calls = [(step.text, timed and step.seconds) for step in steps if step.kind == CALL]
        return digest_of(calls)[:20] if calls else ""

    def _part_from_other_endpoints(self, average: bool) -> None:
        """A row's identity has its host, which an export leaves out. So another endpoint's run gets a longer label."""
        row, origin, plain = self._row, self.description.origin, self.description.label
        if average or row.is_foreign or row.label != plain:
            return
        longer = ", ".join(filter(None, [plain[: MAX_LABEL - 17], f"endpoint {origin[:6] or 'unknown'}"]))[:MAX_LABEL]
        alike = Run.objects.filter(entry__in=Entry.objects.like(row, ignoring=["grader_version", "label"]))
        if alike.filter(Q(entry__label=longer) | Q(entry__label=plain) & ~Q(request_key=origin)).exists():
            row.label = longer
            self.warnings.append(f"A run from another endpoint has this name, so this one has a row of its own: {row}.")

    def _earlier_run(self) -> Run | None:
        row, foreign = self._row, self.description.is_foreign
        # Replies whose prompts are unknown may have been given a longer label, to keep them apart.
        rows = Entry.objects.like(row, ignoring=["grader_version", *(["label"] if foreign else [])])
        if foreign and row.label:
            rows = rows.filter(Q(label=row.label) | Q(label__startswith=f"{row.label}, "))
        total = len(self._digests) + len(self._absent)
        for run in Run.objects.filter(entry__in=rows, total=total).complete().with_row():
            if all(
                self._digests.get((one.item.key, one.sample), "") == self._digest([s.exchange for s in one.steps.all()])
                for one in loaded_attempts(run.attempts.scored())
            ):
                return run
        return None

    def _name_row(self, average: bool, source: str) -> None:
        """Nothing tells how foreign replies were asked for, so two such imports share a row only with `average`."""
        row = self._row
        if row.is_foreign:
            used = Entry.objects.like(row, ignoring=["grader_version", "label", "samples"]).filter(runs__isnull=False)
            if average:
                check_joinable(used.filter(label=row.label), row.samples)
            else:
                row.label = free_label(set(used.values_list("label", flat=True)), row.label, source)

    def _grade_into(self, spool: IO[bytes], progress: Callable[[int, int], None]) -> int:
        """Returns what the run counts against its owner's quota."""
        check_sandbox(self.problem_set, self._row.asked_with)
        total, size, unasked = len(self._digests) + len(self._absent), 0, 0
        disputed = set[str]()
        with new_executor() as executor, asyncio.Runner() as runner:
            for done, (item, sent) in enumerate(self._with_items(), 1):
                graded = self._grade(item, sent, executor, runner)
                pickle.dump(graded, spool)
                problem = item.problem.value
                if sent.expected not in (None, kind_named(problem.kind).expected(problem, item.pinned)):
                    disputed.add(item.key)
                unasked += graded.attempt.error_class == ErrorClass.NOT_ASKED
                own = max(quotas.ATTEMPT_BYTES, len(graded.attempt.answer or ""))
                size += own + sum(map(quotas.size_of_row, graded.steps))
                # Nothing else stops a small file that unpacks to more than the quota.
                quotas.check_size(self.owner, size)
                progress(done, total)
        if unasked > len(self._absent) and not climbs(self.problem_set, self._row.limit):
            self.warnings.append(f"{unasked - len(self._absent):,} attempts were not finished. They count as wrong.")
        if disputed:
            self.warnings.append(
                f"The file expects other answers than {self.problem_set} does to {len(disputed):,} problems, such as "
                f"{min(disputed)}. It may be from another version of the set. This site's ground truth was used."
            )
        return size

    def _with_items(self) -> Iterator[tuple[Item, SentAttempt]]:
        """An export is in the set's order, so the problems that follow one are loaded with it."""
        keys = list(self._items)
        positions, loaded = {key: at for at, key in enumerate(keys)}, dict[str, Item]()
        absent = (((key, sample), SentAttempt(number=0, problem=key, sample=sample)) for key, sample in self._absent)
        for attempts in (self._sent(), absent):
            for (key, _), sent in attempts:
                if key not in loaded:
                    ahead = keys[positions[key] : positions[key] + 20]
                    loaded = {one.key: one for one in self.problem_set.items.loaded().filter(key__in=ahead)}
                yield loaded[key], sent

    def _grade(self, item: Item, sent: SentAttempt, executor: Executor, runner: asyncio.Runner) -> _Graded:
        problem, transcript = item.problem.value, Transcript(sent.steps)
        try:
            if not sent.steps:
                raise Exhausted
            outcome = runner.run(attempt(problem, item.pinned, self._row.asked_with, transcript, executor))
        except Exhausted:
            why = ErrorClass.ENDPOINT if sent.endpoint_failed else ErrorClass.NOT_ASKED
            why = ErrorClass.EMPTY if self.description.is_foreign else why
            outcome = outcome_of(unanswered(problem, item.pinned, why, executor), transcript)
        steps = [Step.of(0, step).packed() for step in transcript.steps]
        return _Graded(Attempt(item_id=item.pk, sample=sent.sample, **Attempt.fields_of(outcome)), steps)

    def _insert(self, spool: IO[bytes], size: int) -> Run:
        copied = self.description.model_dump(include={"input_price", "output_price", "replay"})
        copied["request_key"] = self.description.origin
        run = add_run(self._row, [], status=Run.Status.COMPLETE, stopped_at=timezone.now(), stored_bytes=size, **copied)
        if self.description.caught:
            figures = {**run.entry.figures, "probe": Probing.CAUGHT.value}
            Entry.objects.filter(pk=run.entry_id).update(figures=figures)
        for batch in _batches(spool):
            for one in batch:
                one.attempt.run_id = run.pk
            Attempt.objects.bulk_create(one.attempt for one in batch)
            for one in batch:
                for step in one.steps:
                    step.attempt_id = one.attempt.pk
            Step.objects.bulk_create((step for one in batch for step in one.steps), 500)
            run.total += len(batch)
        summarise_run(run)
        return run


def _batches(spool: IO[bytes]) -> Iterator[list[_Graded]]:
    end = spool.tell()
    spool.seek(0)
    while (start := spool.tell()) < end:
        batch: list[_Graded] = []
        while len(batch) < BATCH_ATTEMPTS and spool.tell() < min(end, start + BATCH_CHARACTERS):
            batch.append(pickle.load(spool))
        yield batch
