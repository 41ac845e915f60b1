"""Compare a query's rows with the gold's. Rows are compared as text, with their values normalised."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from benchmarks.environments.sql.sandboxed_sqlite import literal
from benchmarks.problems import Truth

WRONG_ORDER_SCORE = 0.5
DECIMALS = 9
TINY = 1e-6
_TEXT_OR_FRACTION = re.compile(
    r"""'(?>[^'\\]|\\.)*+'|"(?>[^"\\]|\\.)*+"|(-?\d++(?:\.\d++(?:e-\d++)?|e-\d++))(?![e\d])"""
)


@dataclass(frozen=True)
class GoldRows:
    """The gold's rows, in consecutive groups within which any order is right."""

    rows: Sequence[str]
    sizes: Sequence[int]
    tied: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By group: the rows that tie with it, and that the gold's LIMIT happened to leave out."""

    @classmethod
    def of(cls, truth: Truth) -> Self:
        rows = truth.stdout.split("\n")
        tied = {int(group): others for group, others in truth.data.get("tied", {}).items()}
        return cls(rows, truth.data.get("groups", [len(rows)]), tied)

    def truth(self) -> Truth:
        data: dict[str, Any] = {"groups": list(self.sizes)} if self.ordered else {}
        if self.tied:
            data["tied"] = {str(group): list(others) for group, others in self.tied.items()}
        return Truth("\n".join(self.rows), data=data)

    @property
    def ordered(self) -> bool:
        return len(self.sizes) > 1

    @cached_property
    def _is_about_tiny_numbers(self) -> bool:
        """Rounding error has many digits, so a tiny number with few, such as 1.6e-19, is a real value."""
        fractions = (text for row in self.rows for text in _TEXT_OR_FRACTION.findall(row) if text)
        return any(0 < abs(number) < TINY and float(f"{number:.8g}") == number for number in map(float, fractions))

    def counted(self, rows: Sequence[str]) -> Counter[str]:
        """Without the error that a subtraction leaves: 0.1 + 0.2 - 0.3 is 0."""
        return Counter(rows if self._is_about_tiny_numbers else (_TEXT_OR_FRACTION.sub(_rounded, row) for row in rows))

    def accepts(self, rows: Sequence[str]) -> bool:
        groups = enumerate(zip(self._grouped(rows), self._grouped(self.rows), strict=True))
        return len(rows) == len(self.rows) and all(
            self.counted(given) <= self.counted([*gold, *self.tied.get(number, ())]) for number, (given, gold) in groups
        )

    def score(self, rows: Sequence[str]) -> float:
        """Intersection over union, with less for the right rows in a wrong order."""
        if self.accepts(rows):
            return 1.0
        pool = self.counted([*self.rows, *(row for others in self.tied.values() for row in others)])
        shared = min((pool & self.counted(rows)).total(), len(self.rows))
        overlap = shared / (len(self.rows) + len(rows) - shared)
        return overlap if overlap < 1 else WRONG_ORDER_SCORE

    def _grouped(self, rows: Sequence[str]) -> Iterator[Sequence[str]]:
        start = 0
        for size in self.sizes:
            yield rows[start : start + size]
            start += size


def _rounded(found: re.Match[str]) -> str:
    return literal(round(float(found[1]), DECIMALS)) if found[1] else found[0]


def with_ties(rows: Sequence[str], rising: Sequence[str], falling: Sequence[str], offset: int) -> GoldRows | None:
    """Find the ties in an ordered result, from the same query without its LIMIT and with ties broken either way.

    Within a tie one list is the other reversed, so they have shown the same rows only where a tie ends.
    """
    sizes: list[int] = []
    tied = {}
    start = taken = 0
    balance: Counter[str] = Counter()
    for end, (up, down) in enumerate(zip(rising, falling, strict=False), 1):
        for row, change in ((up, 1), (down, -1)):
            balance[row] += change
            if not balance[row]:
                del balance[row]
        if balance:
            continue
        if (size := min(end - offset, len(rows)) - taken) > 0:
            pool, gold = Counter(rising[start:end]), Counter(rows[taken : taken + size])
            if not gold <= pool:
                return None
            if others := sorted((pool - gold).elements()):
                tied[len(sizes)] = others
            sizes.append(size)
            taken += size
        start = end
    return GoldRows(rows, sizes, tied) if taken == len(rows) else None


def intercode_reward(gold: Sequence[str], rows: Sequence[str]) -> float:
    """Intersection over union, times Kendall's tau-b of the shared rows, whether or not the gold orders them."""
    shared = Counter(gold) & Counter(rows)
    overlap = shared.total() / (len(gold) + len(rows) - shared.total())
    ours, theirs = _ranks(gold, shared), _ranks(rows, shared)
    if ours == theirs:
        return round(overlap, 2)
    from scipy.stats import kendalltau

    tau = float(kendalltau(ours, theirs).statistic)
    return round(overlap if math.isnan(tau) else overlap * tau, 2)


def _ranks(rows: Sequence[str], shared: Counter[str]) -> list[int]:
    rank, left, ranks = {row: number for number, row in enumerate(sorted(shared))}, shared.copy(), []
    for row in rows:
        if left[row] > 0:
            left[row] -= 1
            ranks.append(rank[row])
    return ranks
