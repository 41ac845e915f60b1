"""Strategies: the ways in which a model is asked."""

from collections.abc import Collection
from functools import cache
from pkgutil import resolve_name

from benchmarks.errors import Refusal
from runs.strategies.base import Strategy

STRATEGIES = {
    "direct": "runs.strategies.single_call:DIRECT",
    "cot": "runs.strategies.single_call:COT",
    "few-shot": "runs.strategies.single_call:FEW_SHOT",
    "iip": "runs.strategies.iip:IIP",
    "trace": "runs.strategies.trace:TRACE",
    "confidence": "runs.strategies.confidence:CONFIDENCE",
    "react": "runs.strategies.intercode:REACT",
    "single-turn": "runs.strategies.intercode:SINGLE_TURN",
    "try-again": "runs.strategies.intercode:TRY_AGAIN",
    "plan-and-solve": "runs.strategies.intercode:PLAN_AND_SOLVE",
    "react-schema": "runs.strategies.with_schema:REACT",
    "single-turn-schema": "runs.strategies.with_schema:SINGLE_TURN",
    "try-again-schema": "runs.strategies.with_schema:TRY_AGAIN",
    "plan-and-solve-schema": "runs.strategies.with_schema:PLAN_AND_SOLVE",
    "codeact": "runs.strategies.tool_use:CODEACT",
    "json-calls": "runs.strategies.tool_use:JSON_CALLS",
    "text-calls": "runs.strategies.tool_use:TEXT_CALLS",
    "pal": "runs.strategies.pal_pot:PAL",
    "pot": "runs.strategies.pal_pot:POT",
}
FOREIGN = "own-prompt"
"""What imported replies were asked with, and the name of a submitter's own template."""
IMPORTED = {FOREIGN: "runs.strategies.single_call:OWN_PROMPT", "own-tools": "runs.strategies.single_call:OWN_TOOLS"}


@cache
def strategy_named(name: str) -> Strategy:
    if name not in IMPORTED and name not in STRATEGIES:
        raise Refusal(f"There is no strategy {name!r}. Choose from: {', '.join(STRATEGIES)}.")
    strategy: Strategy = resolve_name((STRATEGIES | IMPORTED)[name])
    return strategy


def find_strategy(name: str) -> Strategy | None:
    """For a stored or exported run, whose strategy may be an extension that this process lacks."""
    return strategy_named(name) if name in STRATEGIES | IMPORTED else None


def title_of(name: str) -> str:
    return strategy.title if (strategy := find_strategy(name)) else name


def strategies_for(kinds: Collection[str]) -> list[Strategy]:
    """Those that can ask every one of these task kinds. The first is the default."""
    return [strategy for strategy in map(strategy_named, STRATEGIES) if strategy.kinds.issuperset(kinds)]
