"""Reads a model's checkpoint reports out of its reply, in whatever way it wrote them. Nothing here sees the trace."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from benchmarks.grading.extraction import split_reasoning
from benchmarks.grading.literals import STRING, is_literal
from benchmarks.tracing.checkpoints import PRINT, RETURN, YIELD, Checkpoint

MAX_LINES = 5000
MAX_LINE_LENGTH = 2000
MAX_REPORTS = 2000
MAX_GAPS = 50
"""Each costs a search of the trace."""

_MARKER = re.compile(r"(?<![\w'\"])(?:line ?#?|checkpoint |L)(\d{1,6})\b|\A(?:\| *)?(\d{1,6})(?= *[:|])", re.IGNORECASE)
_LEAD = re.compile(r"[\W\d]*+(?:(?:after|at|on|in|then|next|now|finally|executing)\W++)*", re.IGNORECASE)
_ASIDE = re.compile(r"[ *`]*+(?:\((?>`[^`]*+`|[^()]|\([^()]*+\))*+\))?[ *`]*+(?P<colon>:|->|→|\||[-–—] )?[ ,*]*+")
_GAP = re.compile(r"\.\.\.|…|⋮|\band so (?:on|forth)\b|\betc\b", re.IGNORECASE)
_ABRIDGES = re.compile(
    r"\b(?:omit\w*|skipp(?:ing|ed)|abridg\w+|continu\w+|repeat\w*)\b.{0,40}"
    r"\b(?:iterations|steps|visits|calls|until|brevity|same way|similarly)\b"
    r"|\b(?:iterations|steps|visits|calls)\b.{0,20}\b(?:omitted|skipped|abridged)\b",
    re.IGNORECASE,
)
_RAISES = re.compile(r"\b(?:raise[sd]?|throws?)\b\W*+(?:an? )?`?(?P<named>[A-Z]\w*)?|\b(?P<bare>[A-Z]\w*Error)\b")
_DENIES = re.compile(r"\b(?:no|not|never|without)\b|n't", re.IGNORECASE)
_TOKEN = re.compile(rf"(?<![A-Za-z0-9])[bB]?(?:{STRING})|[(\[{{]|[)\]}}]")
_BINDING = re.compile(
    r"(?<![\w.])(?:(?P<name>[^\W\d][\w.]*+)[`*]*+ *+(?P<sign>==?|:|->|→|(?:is now|is|becomes)\b)"
    r"|(?P<verb>print|return|yield)(?:s|ed)?(?: value)?\b(?!\() *+[=:]?)"
)
_UNPACKING = re.compile(r"`?\(?(?P<names>[\w.]++(?>, *+[\w.]++)++)\)? *+= *+(?P<values>.*)")
_ANSWER = re.compile(r"<output>(?:(?!<output>).)*?</output>", re.DOTALL)
_TRAILING = " \t,;|`*"
_SYNONYMS = {"printed": "print", "prints": "print", "output": "print", "returned": "return", "returns": "return"}


@dataclass(frozen=True)
class Report:
    line: int
    values: Mapping[str, str]
    """As the model wrote them."""
    raised: str = ""
    after_gap: bool = False
    """The model said that it left visits out before this one."""


@dataclass(frozen=True)
class ReportedTrace:
    reports: Sequence[Report]
    open_ended: bool
    """It was cut off, or ends in a gap, so that it says nothing of the visits that follow."""


def read_account(reply: str, checkpoints: Sequence[Checkpoint], *, cut_off: bool = False) -> ReportedTrace:
    by_line = {checkpoint.line: checkpoint for checkpoint in checkpoints}
    # The predicted output may look like a report, so it is left out.
    lines = _ANSWER.sub("<output>", split_reasoning(reply)[1]).split("\n")
    if cut_off:
        lines.pop()  # Half a number is no wrong number.
    reports: list[Report] = []
    current, gap = None, False
    for text in lines[:MAX_LINES]:
        for number, piece, labelled in _pieces(text[:MAX_LINE_LENGTH].strip()):
            if number is not None:
                current = by_line.get(number)
                if current and not labelled and not _reports_a_variable(piece, current):
                    current = None
            elif "<output>" in piece or not _BINDING.match(piece.lstrip("-*•` ")):
                current = current if not piece or piece.startswith("```") else None
            if current:
                report = _report(piece, current, gap, marked=number is not None)
                if reports and _continues(reports[-1], report, marked=number is not None):
                    reports[-1] = replace(reports[-1], values={**reports[-1].values, **report.values})
                elif number is not None:
                    reports.append(report)
                    gap = False
            gap = gap or _abridges(piece.replace(current.code, "") if current else piece)
    gaps = [index for index, report in enumerate(reports) if report.after_gap]
    kept = reports[: min([MAX_REPORTS, *gaps[MAX_GAPS:]])]
    return ReportedTrace(kept, cut_off or gap or len(lines) > MAX_LINES or len(kept) < len(reports))


def masked(text: str) -> str:
    """The text with everything in quotes or brackets blanked out. Offsets stay the same."""
    pieces, depth, position = [], 0, 0
    for token in _TOKEN.finditer(text):
        between = text[position : token.start()]
        pieces += ["\0" * len(between) if depth else between, "\0" * len(token[0])]
        depth = max(0, depth + (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}")))
        position = token.end()
    return "".join(pieces) + ("\0" * len(text[position:]) if depth else text[position:])


def _pieces(text: str) -> Iterator[tuple[int | None, str, bool]]:
    """A line's parts: the source line that each opens by naming, its text, and whether a word such as "line" did so."""
    if text.startswith('"') and text.endswith('"') and _MARKER.match(text[1:]):
        text = text[1:-1]
    number, start, labelled = None, 0, False
    for marker in _MARKER.finditer(masked(text)):
        aside = _ASIDE.match(text, marker.end())
        opens = not start and _LEAD.fullmatch(text, 0, marker.start())
        if aside and marker.start() >= start and (opens or aside["colon"]):
            if number is not None or not opens:
                yield number, text[start : marker.start()], labelled
            number, start, labelled = int(marker[1] or marker[2]), aside.end(), bool(marker[1])
    yield number, text[start:], labelled


def _reports_a_variable(text: str, checkpoint: Checkpoint) -> bool:
    """A bare number may also open a line of guessed output, or of a copied listing."""
    return text.strip(_TRAILING) != checkpoint.code and bool(_values(text, checkpoint.names))


def _report(text: str, checkpoint: Checkpoint, gap: bool, *, marked: bool) -> Report:
    rest = text.replace(f"`{checkpoint.code}`", " ", 1)
    values = _values(rest, checkpoint.names) or _values(text, checkpoint.names)
    gives_out = checkpoint.names[-1] in (PRINT, RETURN, YIELD)
    if not values and marked and gives_out and is_literal(bare := text.strip(_TRAILING)):
        values = {checkpoint.names[-1]: bare}
    visible = masked(text)
    raises = None if _DENIES.search(visible) or "print" in values else _RAISES.search(visible)
    raised = (raises["named"] or raises["bare"] or "an exception") if raises else ""
    return Report(checkpoint.line, values, raised, gap)


def _values(text: str, names: Sequence[str]) -> dict[str, str]:
    if unpacking := _UNPACKING.match(text):
        spelled = unpacking["values"].strip(_TRAILING)
        if spelled.startswith("(") and not masked(spelled).strip("\0"):
            spelled = spelled[1:-1]
        edges = [-1, *(comma.start() for comma in re.finditer(",", masked(spelled))), len(spelled)]
        parts = [spelled[a + 1 : b].strip() for a, b in pairwise(edges)]
        if len(parts) == len(targets := re.split(", *", unpacking["names"])):
            return {name: part for name, part in zip(targets, parts, strict=True) if name in names}

    visible, found = masked(text), list[tuple[str, int, int]]()
    for binding in _BINDING.finditer(visible):
        name = binding["verb"] or binding["name"]
        name = name if name in names else _SYNONYMS.get(name, name)
        before = visible[: binding.start()].rstrip(" `").removesuffix("**")
        in_a_sum = found and before.endswith(tuple("=+-*/%")) and not before.endswith("->")
        if not in_a_sum and (name in names or (binding["sign"] == "=" and before.endswith((",", ";")))):
            found.append((name, binding.start(), binding.end()))
    ends = [start for _, start, _ in found[1:]] + [len(text)]
    values = {name: text[start:end].strip(_TRAILING) for (name, _, start), end in zip(found, ends, strict=False)}
    return {name: re.sub(r",? (?:and|so)\Z", "", value) for name, value in values.items() if name in names and value}


def _continues(last: Report, report: Report, *, marked: bool) -> bool:
    """Whether the two are one report, spread over several lines of the reply."""
    if last.line != report.line or report.after_gap or last.raised or report.raised:
        return False
    return not last.values.keys() & report.values.keys() and (not marked or bool(last.values and report.values))


def _abridges(text: str) -> bool:
    if _GAP.search(masked(text)):
        return True
    aside = text.strip(" *_-()[]")
    return bool(_GAP.match(aside) or (not is_literal(text) and _ABRIDGES.search(masked(aside))))
