"""The horizons along each dimension, on a run's page and on a board."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from benchmarks.horizon.dimensions import DIMENSIONS
from benchmarks.models import ProblemSet
from runs.climb.levels import levels_of
from runs.leaderboard import boards
from runs.models import Entry, Run
from runs.pages.charts import Chart, plain
from runs.pages.panels.registry import Column, Panel
from runs.pages.panels.series import STYLES, best_first, name_of
from runs.reports.horizons.dimension_text import Figure, dimensions_in, interval_of, size_of, with_interval
from runs.reports.horizons.dimensions import BUDGETS
from runs.strategies import find_strategy

OVERALL = "The geometric mean of the sizes at which it is right half the time, with a 95% interval"


def board_columns(problem_set: ProblemSet) -> list[Column]:
    present = {level.dimension for level in levels_of(problem_set).values()}
    columns = [
        Column(name.capitalize(), partial(_cell, name), f"The {one.unit} at which it is right half the time", name)
        for name, one in DIMENSIONS.items()
        if name in present
    ]
    return [Column("Horizon", partial(_cell, ""), OVERALL, "horizon"), *columns] if columns else []


def _cell(dimension: str, entry: Entry) -> str:
    if not (figure := entry.figures.get("horizons")):
        return "–"
    return size_of(figure["dimensions"][dimension]["at_50"]) if dimension else with_interval(figure["overall"], "\n")


def board_panel(problem_set: ProblemSet, entries: Sequence[Entry]) -> Panel | None:
    leading = best_first([entry for entry in entries if "horizons" in entry.figures])
    if not (shown := leading[: len(STYLES)]):
        return None
    budgets: list[dict[str, Any]] = [
        {"entry": entry, "name": name_of(entry), "cells": _budget_cells(entry)} for entry in leading
    ]
    context = {
        "chart": _chart([(name_of(entry), entry.figures["horizons"]) for entry in shown]),
        "budgets": BUDGETS,
        "by_tokens": [row for row in budgets if any(row["cells"])],
    }
    return Panel("horizon/dimensions_board.html", context)


def _budget_cells(entry: Entry) -> list[dict[str, str] | None]:
    known = {one["tokens"]: _shown(one["overall"]) for one in entry.figures["horizons"]["by_tokens"]}
    return [known.get(budget) for budget in BUDGETS]


def _shown(horizon: Figure) -> dict[str, str]:
    return {"size": size_of(horizon), "interval": interval_of(horizon)}


def run_panel(run: Run) -> Panel | None:
    if not (figure := run.figures.get("horizons")):
        return None
    entry = run.entry
    ranked = Entry.objects.scored().filter(boards.RANKED, boards.Edition().rows, problem_set=entry.problem_set)
    rivals = ranked.filter(figures__has_key="horizons", grader_version=entry.grader_version).exclude(pk=entry.pk)
    division = (find_strategy(entry.strategy) or entry).division
    others = rivals.filter(division=division).order_by("-score", "pk").defer("report")
    series = [("This run", figure), *((name_of(one), one.figures["horizons"]) for one in others[: len(STYLES) - 1])]
    context = {
        "overall": _shown(figure["overall"]),
        "bound": figure["overall"]["bound"],
        "asked": figure["asked"],
        "chart": _chart(series),
        "dimensions": [_dimension(run, name, one) for name, one in dimensions_in(figure).items()],
        "by_tokens": [
            (one["tokens"], [_shown(h) for h in (one["overall"], *(d["at_50"] for d in dimensions_in(one).values()))])
            for one in figure["by_tokens"]
        ],
        "sizes": _sizes(run, list(dimensions_in(figure))),
    }
    return Panel("horizon/dimensions_run.html", context)


def _dimension(run: Run, name: str, figure: Figure) -> dict[str, Any]:
    sizes = (one for one in run.report["sizes"] if one["dimension"] == name and one["asked"])
    failed = next((one for one in sizes if one["correct"] < one["asked"] / 2), None)
    horizons = [_shown(figure["at_50"]), _shown(figure["at_80"])]
    return {"name": name, "about": DIMENSIONS[name], "horizons": horizons, "failed": failed}


def _sizes(run: Run, names: Sequence[str]) -> list[tuple[int, list[Figure | None]]]:
    at = {(one["dimension"], one["size"]): one for one in run.report["sizes"]}
    return [(size, [at.get((name, size)) for name in names]) for size in sorted({size for _, size in at})]


def _chart(series: Sequence[tuple[str, Figure]]) -> Chart:
    """A row for each dimension, with each model's horizon and interval on a log scale."""
    dimensions = dimensions_in(series[0][1])
    labels = ["<b>Overall</b>", *(f"{name.capitalize()} ({one['unit']})" for name, one in dimensions.items())]
    traces, top = [], 4.0
    for number, ((name, figure), (_, symbol)) in enumerate(zip(series, STYLES, strict=False)):
        horizons = [figure["overall"], *(one["at_50"] for one in dimensions_in(figure).values())]
        colour, shift = f"var(--series-{number + 1})", 0.15 * (number - (len(series) - 1) / 2)
        top = max(top, *(one["high"] for one in horizons))
        above, below = ([abs(one[end] - one["size"]) for one in horizons] for end in ("high", "low"))
        trace = {
            "mode": "markers",
            "name": plain(name),
            "x": [one["size"] for one in horizons],
            "y": [row + shift for row in range(len(horizons))],
            "error_x": {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 0},
            "marker": {"color": colour, "size": 9, "symbol": [symbol + "-open" * bool(h["bound"]) for h in horizons]},
            "text": [plain(f"{name}: {with_interval(one)}") for one in horizons],
            "hoverinfo": "text",
        }
        traces.append(trace)
    rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    rows, line = list(range(len(labels))), {"color": "var(--edge)", "width": 0.5}
    ticks = {"tickvals": [10**power for power in range(5)], "tickformat": ",d"}
    layout = {
        "xaxis": {"type": "log", "range": [-0.1, math.log10(top) + 0.1], "title": {"text": "Size"}, **ticks},
        "yaxis": {"range": [len(rows) - 0.5, -0.5], "tickvals": rows, "ticktext": labels}
        | {"showgrid": False, "zeroline": False},
        "shapes": [{**rule, "y0": row + 0.5, "y1": row + 0.5, "line": line} for row in rows],
        "showlegend": True,
    }
    told = "; ".join(f"{name}: {size_of(figure['overall'])}" for name, figure in series)
    return Chart(f"Horizons by dimension. Overall, {told}.", traces, layout, height=300 + 44 * len(series))
