"""Judges an extracted answer against what really happened."""

import re
from collections.abc import Callable

from benchmarks.grading.classify import classify_text, classify_value
from benchmarks.grading.endings import same_ending, says_error
from benchmarks.grading.extraction import Answer
from benchmarks.grading.literals import NotALiteral, is_literal, parse_literal, same_spelling, same_value
from benchmarks.grading.partial import measure
from benchmarks.grading.structures import is_comparable, parse_structures
from benchmarks.grading.text import normalise
from benchmarks.grading.verdicts import ErrorClass, Judgement, Verdict

MOST_FOR_WRONG = 0.99

_ACCEPTED = re.compile(
    r"(?:(?:the )?proof (?:is )?|lean )?(?:accepted|accepts(?: it| the proof)?|accept|valid|pass(?:es)?)"
)
_REJECTED = re.compile(r"\b(?:rejected|rejects?|not accepted|fails?|failed|invalid|error)\b")
_LINE = re.compile(r"(?:\blines?[ :#]*+|\.lean:|\A(?=[0-9]+\Z))([0-9]{1,9})\b(?P<more> ?(?:,|-|or|and|to) ?[0-9])?")


def judge_output(answer: Answer, stdout: str, error: str) -> Judgement:
    """`error` is empty, an exception's type, `panic`, `compile`, a signal's name or `exit N`."""
    expected, actual = normalise(stdout), normalise(answer.output)
    if any(normalise(other.output) == expected for other in answer.readings[1:]):
        actual = expected
    metrics = measure(expected, actual)
    if fault := _ending_fault(answer.error, error):
        # If the program prints nothing, a wrong error earns no partial credit.
        return _wrong(fault, metrics, weight=0.5 if expected else 0)
    if actual == expected:
        return Judgement(Verdict.CORRECT, score=1.0, metrics=metrics)
    return _wrong(classify_text(expected, actual), metrics)


def judge_value(answer: Answer, value: str | None, error: str) -> Judgement:
    """`value` is the true repr, or None where the call raised: then only the error counts."""
    if answer.verbatim:
        return best_reading(answer, lambda reading: judge_value(reading, value, error))[1]
    fault = _ending_fault(answer.error, error)
    if value is None:
        return Judgement(Verdict.WRONG, fault) if fault else Judgement(Verdict.CORRECT, score=1.0)
    mismatch = _value_fault(value, answer.output)
    # Another spelling of the right value, such as a dict in another order, earns full marks.
    expected = _comparable(value)
    metrics = measure(expected, _comparable(answer.output) if mismatch else expected)
    if fault:
        return _wrong(fault, metrics, weight=0.5)
    return _wrong(mismatch, metrics) if mismatch else Judgement(Verdict.CORRECT, score=1.0, metrics=metrics)


def best_reading(answer: Answer, judge: Callable[[Answer], Judgement]) -> tuple[Answer, Judgement]:
    """The reading that is correct, or else the likelier one, with its judgement."""
    judged = [(reading, judge(reading)) for reading in answer.readings]
    return next((pair for pair in judged if pair[1].verdict is Verdict.CORRECT), judged[0])


def judge_proof(answer: Answer, line: int | None) -> Judgement:
    """`line` is where the proof first fails, or None where it is accepted."""
    said = " ".join(f"{answer.output} {answer.error if says_error(answer.error) else ''}".lower().split()).strip(
        "`*'\". "
    )
    mentions = list(_LINE.finditer(said))
    named = {int(mention[1]) for mention in mentions}
    accepted = bool(_ACCEPTED.fullmatch(re.split(r"[.,:;(]| or ", said, maxsplit=1)[0].strip()))
    missed = {} if line is None else {"line_match": 0.0}
    if (accepted and named) or not (accepted or named or _REJECTED.search(said)):
        return Judgement(Verdict.NO_ANSWER, ErrorClass.UNREADABLE, metrics=missed)
    if line is None:
        return Judgement(Verdict.CORRECT, score=1.0) if accepted else Judgement(Verdict.WRONG, ErrorClass.IMAGINED_FLAW)
    if accepted:
        return Judgement(Verdict.WRONG, ErrorClass.MISSED_FLAW, metrics=missed)
    if named == {line} and not any(mention["more"] for mention in mentions):
        return Judgement(Verdict.CORRECT, score=1.0, metrics={"line_match": 1.0})
    return Judgement(Verdict.WRONG, ErrorClass.WRONG_LINE, 0.5, missed)


def _ending_fault(said: str, true: str) -> ErrorClass | None:
    if not true:
        return ErrorClass.IMAGINED_ERROR if says_error(said) else None
    if same_ending(said, true):
        return None
    return ErrorClass.WRONG_ERROR if says_error(said) else ErrorClass.MISSED_ERROR


def _value_fault(true: str, said: str) -> ErrorClass | None:
    if true == said:
        return None
    try:
        expected = parse_literal(true)
    except NotALiteral:
        return _structure_fault(true, said)
    try:
        actual = parse_literal(said)
    except NotALiteral:
        unquoted = isinstance(expected, str) and expected.strip() == said.strip()
        return ErrorClass.FORMATTING if unquoted else ErrorClass.NOT_A_LITERAL
    return None if same_value(expected, actual) else classify_value(expected, actual)


def _structure_fault(true: str, said: str) -> ErrorClass | None:
    try:
        expected, actual = parse_structures(true, said)
    except NotALiteral:
        if is_comparable(true):
            return ErrorClass.NOT_A_LITERAL
        # Certification rejects such a value, but a set that is already published may hold one.
        if same_spelling(true, said):
            return None
        return ErrorClass.WRONG_TYPE if is_literal(said) else classify_text(normalise(true), normalise(said))
    return None if same_value(expected, actual) else classify_value(expected, actual)


def _comparable(text: str) -> str:
    """A value's text with its quotes and spaces normalised, so that they do not affect partial scores."""
    try:
        value = parse_literal(text)
        # The order in which a set prints changes from one process to the next.
        if isinstance(value, set | frozenset):
            return f"{{{', '.join(sorted(map(repr, value)))}}}"
        return value if isinstance(value, str) else repr(value)
    except ValueError:
        return text.strip()


def _wrong(error_class: ErrorClass, metrics: dict[str, float], weight: float = 1.0) -> Judgement:
    closeness = 0.0 if error_class is ErrorClass.WRONG_BOOLEAN else metrics["similarity"]
    if error_class in (ErrorClass.OFF_BY_ONE, ErrorClass.NUMERICALLY_CLOSE, ErrorClass.WRONG_NUMBER):
        closeness = metrics.get("relative_error", closeness)
    return Judgement(Verdict.WRONG, error_class, min(closeness * weight, MOST_FOR_WRONG), metrics)
