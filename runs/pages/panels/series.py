"""Picks the rows of a board that a chart draws, and gives each a look that does not rest on colour alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from runs.divisions import Division
from runs.models import Entry
from runs.pages.charts import plain
from runs.strategies import title_of

STYLES = (("solid", "circle"), ("dash", "square"), ("dot", "diamond"), ("dashdot", "triangle-up"), ("longdash", "x"))


@dataclass(frozen=True)
class Series:
    entry: Entry
    data: Any
    """A section of the row's report."""
    style: dict[str, Any]
    """The name, line and marker of its Plotly trace."""


def name_of(entry: Entry) -> str:
    return f"{entry}, {title_of(entry.strategy)}"


def best_first(entries: Sequence[Entry]) -> list[Entry]:
    """The rows of the first ranked division among these."""
    ranked = [entry for entry in entries if Division(entry.division).ranked]
    return sorted((one for one in ranked if one.division == ranked[0].division), key=lambda one: -(one.score or 0))


def leading_series(entries: Sequence[Entry], section: str) -> list[Series]:
    """The best rows of the first ranked division. Only `section` of their reports is loaded."""
    leading = best_first(entries)[: len(STYLES)]
    data = dict(Entry.objects.filter(pk__in=[one.pk for one in leading]).values_list("pk", f"report__{section}"))
    series = []
    for number, (entry, (dash, symbol)) in enumerate(zip(leading, STYLES, strict=False), 1):
        colour = f"var(--series-{number})"
        style = {
            "name": plain(name_of(entry)),
            "line": {"color": colour, "dash": dash},
            "marker": {"color": colour, "symbol": symbol, "size": 8},
        }
        series.append(Series(entry, data.get(entry.pk) or [], style))
    return series
