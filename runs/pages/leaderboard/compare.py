"""Two runs of one set: whether the lead is real, and the problems on which they differ."""

from typing import Any

from django.db.models import Count
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from benchmarks.errors import Refusal
from benchmarks.kinds import kind_named
from benchmarks.models import Item, ProblemSet
from runs.leaderboard import boards
from runs.leaderboard.boards import Edition, Filters
from runs.leaderboard.comparison import Comparison, compare_runs
from runs.models import Attempt, Entry, Run
from runs.pages.diff import with_ending
from runs.pages.shortcuts import page_of, run_named, set_named, word
from runs.strategies import title_of

CHOICES = 200
"""The most sets that the page offers. It offers all the rows of the chosen one."""
EXCERPT = 200


def _flipped(request: HttpRequest, comparison: Comparison) -> dict[str, Any]:
    a, b = comparison.a, comparison.b
    subsets = {"": comparison.flipped, "a": comparison.won_by(a), "b": comparison.won_by(b)}
    only = word(request, "only") if word(request, "only") in subsets else ""
    page = page_of(request, subsets[only])
    items = Item.objects.visible_to(request.user).filter(problem_set=a.entry.problem_set, position__in=list(page))
    attempts = Attempt.objects.visible_to(request.user).filter(run__in=(a, b), item__in=items, sample=0)
    # One character more than is shown, so that a cut answer gets its ellipsis.
    excerpts = attempts.defer("answer", "details").annotate(excerpt=Left("answer", EXCERPT + 1))
    found = {(one.run_id, one.item_id): one for one in excerpts}
    rows = []
    for item in items.loaded():
        expected = with_ending(
            kind_named(item.problem.kind).expected(item.problem.value, item.pinned), item.pinned.error
        )
        rows.append(
            (item, expected, [(found[run.pk, item.pk], run.report["scores"][str(item.position)]) for run in (a, b)])
        )
    return {
        "page": page,
        "flipped": rows,
        "only": only,
        "counts": {name or "all": len(of) for name, of in subsets.items()},
    }


def _sets(request: HttpRequest) -> list[ProblemSet]:
    """Those with two rows to compare, the fullest first."""
    rows = Entry.objects.visible_to(request.user).scored().filter(Edition().rows)
    counts = dict(rows.values_list("problem_set").annotate(rows=Count("pk")).filter(rows__gt=1))
    sets = ProblemSet.objects.published().filter(pk__in=counts).select_related("season")
    return sorted(sets, key=lambda one: -counts[one.pk])[:CHOICES]


def _label(entry: Entry, score: float | None) -> str:
    where = "".join(f", {part}" for part in (entry.host, entry.owner and entry.owner.get_username()) if part)
    scored = "not complete" if score is None else f"{score:.1%}"
    return f"{entry}, {title_of(entry.strategy)}{where} ({scored})"


def _choices(request: HttpRequest, problem_set: ProblemSet, chosen: list[Run], edition: Edition) -> dict[str, str]:
    """Labels by run, in the board's order: the latest run of each row that can be compared with the chosen."""
    entries = boards.entries_of(problem_set, request.user, Filters(edition=edition))
    entries = entries.filter(grader_version=chosen[0].entry.grader_version) if chosen else boards.of_one_grader(entries)
    light = entries.select_related(None).select_related("owner").defer("figures", "parameters")
    labels = {entry.latest_id or "": _label(entry, entry.score) for entry in light}
    own = [run for run in chosen if run.entry.problem_set_id == problem_set.pk]
    return labels | {run.pk: _label(run.entry, run.score) for run in own}


def _neighbour(choices: list[str], run_id: str) -> str | None:
    """The next in the board's order, or the one before the last."""
    at = choices.index(run_id)
    return next(iter(choices[at + 1 :] or choices[:at][::-1]), None)


def compare(request: HttpRequest) -> HttpResponse:
    """With fewer than two runs named, it opens on the two leaders, or on the named run and its neighbour."""
    a, b = (run_named(request, word(request, name)) if word(request, name) else None for name in "ab")
    chosen, sets, edition = [run for run in (a, b) if run], _sets(request), Edition.named(word(request, "edition"))
    if chosen:
        problem_set: ProblemSet | None = chosen[0].entry.problem_set
        edition = Edition(
            next((run.entry.prompt_version for run in chosen if run.entry.prompt_version), edition.prompt)
        )
    else:
        problem_set = set_named(request, word(request, "set")) if word(request, "set") else next(iter(sets), None)
    choices = _choices(request, problem_set, chosen, edition) if problem_set else {}
    if len(choices) > 1:
        ids = list(choices)
        a = a or run_named(request, (b and _neighbour(ids, b.pk)) or ids[0])
        b = b or run_named(request, _neighbour(ids, a.pk) or "")

    context: dict[str, Any] = {"a": a, "b": b, "set": problem_set, "sets": sets, "choices": list(choices.items())}
    context["edition"] = edition if edition != Edition() else None
    if a and b:
        try:
            if a == b:
                raise Refusal("That is the same run twice. Choose two different runs.")
            comparison = compare_runs(a, b, edition.prompt)
            context |= {"comparison": comparison, "pair": (a, b), **_flipped(request, comparison)}
        except Refusal as error:
            context["problem"] = str(error)
    return render(request, "pages/compare.html", context)
