"""What the kinds that ask about one run of a program have in common."""

import re
import tomllib
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar

from benchmarks.executor import Executor
from benchmarks.grading.compare import best_reading
from benchmarks.grading.extraction import Answer, extract, split_reasoning
from benchmarks.grading.structures import is_comparable
from benchmarks.grading.surge import with_surge
from benchmarks.grading.verdicts import ErrorClass, Judgement
from benchmarks.kinds.base import Example, Flaw, Graded, Question, Rejected, TaskKind, no_answer
from benchmarks.kinds.checks.author_errors import mishaps_in
from benchmarks.kinds.checks.determinism import watch
from benchmarks.kinds.spec import ProgramSpec
from benchmarks.problems import Label, Problem, Source, Truth
from sandbox.jobs import Environment, Outcome, Program, Result
from sandbox.toolchains import TOOLCHAINS, plan

HASH_SEEDS = (1, 2, 3)
# A two-element set has the same order in three runs a quarter of the time, so programs that may use one run more often.
MORE_HASH_SEEDS = (4, 5, 6)
MAY_VARY = re.compile(r"\b(?:set|frozenset|hash|random)\b|\{[^{}:\n]{0,200}(?:,| for )[^{}:\n]{0,200}\}")
KEPT_STDERR = 2000


def unanswered(reply: str) -> Graded:
    return no_answer(ErrorClass.UNREADABLE if split_reasoning(reply)[1].strip() else ErrorClass.EMPTY)


class ProgramKind(TaskKind[ProgramSpec]):
    spec_type: type[ProgramSpec] = ProgramSpec
    shows_program = True
    ask: ClassVar[str]
    wants_value: ClassVar[bool] = False

    @property
    def spells_value(self) -> bool:
        """Whether a reply has to write out the returned value."""
        return self.wants_value

    @abstractmethod
    def compare(self, answer: Answer, truth: Truth) -> Judgement: ...

    def toolchain(self, spec: ProgramSpec) -> str:
        return spec.runs_on

    def program(self, spec: ProgramSpec) -> Program:
        return spec.program()

    def observe(self, result: Result) -> Truth:
        """The truth in one execution's result."""
        stderr = result.stderr[-KEPT_STDERR:].replace("\0", "\ufffd")
        return Truth(result.stdout, stderr, result.error, result.value, round(result.cpu_seconds, 4))

    def execute(self, problem: Problem[ProgramSpec], executor: Executor, hash_seed: int = HASH_SEEDS[0]) -> Truth:
        try:
            result = executor.run(self.program(problem.spec), hash_seed)
        except ValueError as error:
            raise Rejected(Flaw.NOT_EXECUTABLE, str(error)) from error
        if result.outcome is Outcome.WALL_LIMIT:
            raise Rejected(Flaw.LIMIT, "It exceeds the wall limit: it waits for something, or the machine is too busy.")
        if result.outcome.is_limit:
            raise Rejected(Flaw.LIMIT, f"It exceeds the {result.outcome.replace('_', ' ')}.")
        if "\0" in result.stdout + (result.value or ""):
            raise Rejected(Flaw.UNGRADABLE, "It prints a NUL character, which no reply can hold.")
        if result.error == "exit 127" and "not found" in result.stderr:
            raise Rejected(Flaw.NOT_EXECUTABLE, f"Its command cannot be run: {result.stderr.strip()[-200:]}")
        return replace(self.observe(result), environment=executor.environment(problem.spec.runs_on))

    def certify(self, problem: Problem[ProgramSpec], executor: Executor) -> Truth:
        spec = problem.spec
        suspect = spec.language == "python" and any(map(MAY_VARY.search, [*spec.files.values(), spec.call or ""]))
        # Each seed has its own sandbox, and the first run compiles. Varying the first seed spreads that work out.
        start = 0 if spec.language == "python" else int(problem.content_digest, 16) % len(HASH_SEEDS)
        seeds = [*HASH_SEEDS[start:], *HASH_SEEDS[:start]]
        first, *others, last = [*seeds, *MORE_HASH_SEEDS] if suspect else seeds
        truth = self.execute(problem, executor, first)
        self.check_gradable(problem, truth, executor)
        for hash_seed in others:
            truth = self._repeat(problem, truth, executor, hash_seed)
        result = watch(self.program(spec), executor, last)
        # Watching for clock and random calls can change the output, so a difference is confirmed by a plain run.
        if not (reproduced := self._reproduces(problem, truth, result, executor)):
            truth = self._repeat(problem, truth, executor, last)
        return replace(truth, data={"watched": result.watched and reproduced, **self._findings(spec, result)})

    def recertify(self, problem: Problem[ProgramSpec], stored: Truth, executor: Executor) -> Truth:
        self.check_gradable(problem, stored, executor)
        # An error's name comes from our own reading of the output, which may have been corrected since.
        if stored.error and self.execute(problem, executor).error != stored.error:
            return self.certify(problem, executor)
        if "watched" in stored.data:
            return stored
        # It was certified without the determinism check. If it passes, keep it, so that a new version shows no change.
        result = watch(self.program(problem.spec), executor, HASH_SEEDS[0])
        sound = self._reproduces(problem, stored, result, executor) and not self._findings(problem.spec, result)
        return stored if sound else self.certify(problem, executor)

    def check_gradable(self, problem: Problem[ProgramSpec], truth: Truth, executor: Executor) -> None:
        """Raises `Rejected` where no reply could be judged fairly."""
        if self.spells_value and truth.value is not None and not is_comparable(truth.value):
            reason = f"Its value cannot be written as data, so no answer can be compared fairly: {truth.value[:80]}."
            raise Rejected(Flaw.UNGRADABLE, f"{reason} Return literals, standard containers or dataclasses.")
        if not self.agrees(problem, truth, truth, executor):
            shown = self.label(problem, truth).text[:80]
            raise Rejected(Flaw.UNGRADABLE, f"Its own true answer would not be graded correct: {shown!r}.")

    def _repeat(self, problem: Problem[ProgramSpec], truth: Truth, executor: Executor, hash_seed: int) -> Truth:
        again = self.execute(problem, executor, hash_seed)
        if not self._same(problem, truth, again, executor):
            one, other = (f"{self.label(problem, run).text[:60]}{run.error}" for run in (truth, again))
            raise Rejected(Flaw.NONDETERMINISTIC, f"Its result differs between runs: {one!r}, then {other!r}.")
        return replace(truth, cpu_seconds=min(truth.cpu_seconds, again.cpu_seconds))

    def _same(self, problem: Problem[ProgramSpec], truth: Truth, again: Truth, executor: Executor) -> bool:
        same = (again.stdout, again.error, again.value) == (truth.stdout, truth.error, truth.value)
        return same or self.agrees(problem, truth, again, executor)

    def _reproduces(self, problem: Problem[ProgramSpec], truth: Truth, result: Result, executor: Executor) -> bool:
        try:
            return not result.outcome.is_limit and self._same(problem, truth, self.observe(result), executor)
        except Rejected:
            return False

    def _findings(self, spec: ProgramSpec, result: Result) -> dict[str, str]:
        """What certification and its warnings need to know of a run."""
        clock = {"clock": ", ".join(result.clocks)} if result.clocks else {}
        return {**clock, **mishaps_in(result, self.program(spec), spec.language)}

    def judge(self, problem: Problem[ProgramSpec], truth: Truth, reply: str, executor: Executor) -> Graded:
        answer = extract(reply, value=self.wants_value)
        if answer is None:
            graded = unanswered(reply)
            metrics = {"surge": 0.0} if problem.spec.surge else {}
            return replace(graded, judgement=replace(graded.judgement, metrics=metrics))
        reading, judgement = best_reading(answer, lambda reading: self.compare(reading, truth))
        if measure := problem.spec.surge:
            judgement = with_surge(judgement, measure, reading, self.expected(problem, truth), truth.error)
        # Most answers have a second, verbatim reading. The page lists the readings only where the choice mattered.
        ambiguous = answer.verbatim and (answer.form == "json" or reading.output != answer.output)
        other = answer.verbatim if reading.output == answer.output else reading.output
        details = {"readings": [answer.output, other]} if ambiguous else {}
        return Graded(judgement, reading.output, reading.error, reading.form, details)

    def confirms(self, problem: Problem[ProgramSpec], truth: Truth, label: Label, executor: Executor) -> bool:
        if label.error is None and truth.error and self.names_error(label, truth):
            return True
        return super().confirms(problem, truth, label, executor)

    def names_error(self, label: Label, truth: Truth) -> bool:
        """Whether a label that has no field for errors fits a program that ends in one."""
        return re.search(rf"\b{re.escape(truth.error)}\b", label.text) is not None

    def question(self, problem: Problem[ProgramSpec], truth: Truth) -> Question:
        spec = problem.spec
        setting = self.prompt(
            "setting",
            spec=spec,
            title=TOOLCHAINS[spec.toolchain].title,
            environment=truth.environment,
            plan=plan(self.program(spec)),
        )
        return Question(self.name, self.rules, self.ask, setting, self.sources(spec), self.given(spec, truth))

    def given(self, spec: ProgramSpec, truth: Truth) -> str:
        return self.prompt("given", spec=spec)

    @cached_property
    def rules(self) -> str:
        return self.prompt(self.name)

    def sources(self, spec: ProgramSpec) -> tuple[Source, ...]:
        main = TOOLCHAINS[spec.toolchain].main
        paths = sorted(spec.files, key=lambda path: (path == main, path))
        return tuple(Source(path, spec.language, spec.files[path]) for path in paths)

    @cached_property
    def worked(self) -> tuple[tuple[Problem[ProgramSpec], Truth, str], ...]:
        """The few-shot examples, from `examples/<name>.toml` beside the kind. They are problems, so tests run them."""
        path = files(self.packages[0]) / "examples" / f"{self.name}.toml"
        entries = tomllib.loads(path.read_text("utf-8"))["example"] if path.is_file() else []
        return tuple(
            (
                Problem(self.name, self.from_row(entry)),
                Truth(value=entry.get("value"), environment=Environment("", "", entry["version"], "x86_64")),
                entry["reply"].strip(),
            )
            for entry in entries
        )

    def examples(self) -> tuple[Example, ...]:
        return tuple(Example(self.question(problem, truth), reply) for problem, truth, reply in self.worked)

    def to_row(self, spec: ProgramSpec) -> dict[str, Any]:
        return spec.to_row()

    def from_row(self, fields: Mapping[str, Any]) -> ProgramSpec:
        spec = ProgramSpec.from_row(fields)
        if self.wants_value and spec.call is None:
            raise ValueError(f"the task `{self.name}` needs a `call`")
        return spec
