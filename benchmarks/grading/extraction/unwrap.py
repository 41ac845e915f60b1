"""Removes what models put around an answer. Each function returns the text unchanged if it does not apply."""

import builtins
import re
from collections.abc import Iterator

from benchmarks.grading.extraction.latex import unmathed
from benchmarks.grading.extraction.markdown import code_span, unbolded, unfenced, unquoted
from benchmarks.grading.literals import STRING, is_literal

AMOUNT = re.compile(r"-?[$€£]?\d++(?>,\d{3})*+(?:\.\d++)?")
"""A number as written in prose, which need not be a Python literal: $1,001."""

_LAYERS = 4
_ITALIC = re.compile(r"([*_])(\S(?:.*\S)?)\1")
_CLAIM = re.compile(r"assert\b\s*+|(?=[A-Za-z_][\w.]*+\()")
_TOKEN = re.compile(
    rf"{STRING}|(?P<opens>[(\[{{])|(?P<closes>[)\]}}])|(?P<equals>==|\bis(?= (?:True|False|None)\b))", re.DOTALL
)
_CALL = re.compile(r"[A-Za-z_]\w*+(?>\.\w++|\(\))*+")
_WRAPPED_CALL = re.compile(r"(\w++)\(\s*+[\w.]++\(")
_OBJECT = re.compile(
    r"(?>\w++\.)*+(?:[A-Z]\w*+|deque|defaultdict|date|datetime|time|timedelta|range)\((?![A-Za-z]\w*+\)).*\)", re.DOTALL
)


def unwrap(text: str) -> str:
    """A Python value from a fence, a code span, a formula or `assert f(…) == X`. A literal is kept whole."""
    text = text.strip()
    for peel in (unfenced, unquoted, unmathed, right_side) * 2:
        if (inner := peel(text).strip()) != text and not is_literal(text):
            text = inner
    return text


def undecorated(line: str, *, value: bool) -> str:
    """An answer that stands in a line of prose, without its bold, code or math marks and the sentence's full stop."""
    text = line.strip()
    for _ in range(_LAYERS):
        bare = text[:-1] if text.endswith((".", "!")) else text
        if (code := code_span(bare)) is not None:
            return code
        if (inner := unbolded(bare)) != bare:
            text = inner
        elif (inner := unmathed(bare)) != bare:
            return inner
        elif (italic := _ITALIC.fullmatch(bare)) and _is_data(italic[2]):
            return italic[2]
        else:
            # Printed words may end in a full stop of their own. A number or a list hardly does.
            return bare if not bare.endswith(".") and text.endswith(".") and (value or _is_data(bare)) else text
    return text


def _is_data(text: str) -> bool:
    return is_literal(text) or bool(AMOUNT.fullmatch(text))


def is_value(text: str) -> bool:
    """Whether a text is a literal, or has the shape of an object's repr, such as `Counter({'a': 1})`."""
    return is_literal(text) or bool(_OBJECT.fullmatch(text))


def right_side(text: str) -> str:
    """What a call is said to equal. A claim about something else, such as `len(f())` or `f()[0]`, is left whole."""
    if claim := _CLAIM.match(text):
        for token in _outer_tokens(text):
            if token["equals"]:
                left, right = text[claim.end() : token.start()].strip(), text[token.end() :]
                if _is_call(left):
                    return right
                return left if is_literal(left) and _is_call(right.strip()) else text
    return text


def _outer_tokens(text: str) -> Iterator[re.Match[str]]:
    """The strings, brackets and comparisons that no bracket encloses."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth -= bool(token["closes"])
        if depth <= 0:
            yield token
        depth += bool(token["opens"])


def _is_call(text: str) -> bool:
    """Whether a text is a call, or a name for its result, and no more."""
    edges = [token.start() + bool(token["opens"]) for token in _outer_tokens(text) if token["opens"] or token["closes"]]
    outline = "".join(text[start:end] for start, end in zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=False))
    wrapped = _WRAPPED_CALL.match(text)
    return bool(_CALL.fullmatch(outline)) and not is_literal(text) and not (wrapped and hasattr(builtins, wrapped[1]))
