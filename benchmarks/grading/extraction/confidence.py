"""Finds the confidence that a reply states in its answer, and takes it out so that the answer is graded alone."""

import re
from dataclasses import dataclass

from benchmarks.grading.extraction import tags
from benchmarks.grading.extraction.reasoning import split_reasoning

_NAME = r"confidence(?:[ _](?:level|score))?"
_MARKUP = r"[ *_`]{0,6}+"
_HEADING = rf"(?:^|(?<=[>.,;] )|(?<=>))[-#( *_]{{0,8}}+(?:my |final )?{_NAME}{_MARKUP}(?:[:=：]|is\b|(?=\d)){_MARKUP}"
_TAGGED = (
    rf"(?:{_HEADING}\s{{0,2}})?(?P<mark>\*\*|`|)[<\[]{_NAME} ?[>\]]"
    r"(?P<said>(?:(?![<\[]/?(?:confidence|output|error)).){0,300}?)"
    rf"[<\[]/{_NAME} ?[>\]](?P=mark)\.?"
)
_UNCLOSED = r"<confidence ?>\s{0,4}+(?P<said>[^<\n]{0,40}+)(?:</?[a-z]{0,10}>?)?\s*+\Z"
_LABELLED = rf"{_HEADING}\n{{0,2}}(?P<said>(?>(?!\. )[^<\n]){{0,300}}+)(?:\. |$|(?=<[a-z]))"
_SENTENCE = (
    r"(?:, (?:and )?)?\bI(?: am|['’]m) (?P<said>[^<\n%]{1,30}+%)[*_]{0,2} (?:confident|sure|certain)"
    r"(?: (?:in|of|about) (?:this|that|it|my|the)(?: answer)?)?[.!]?\s*+\Z"
)
_JSON_FIELD = rf'"{_NAME}"\s{{0,4}}+:\s{{0,4}}+(?P<said>"[^"\n]{{0,300}}+"|[\d.%]{{1,20}}+)'
_TAG, _OPEN, _LABEL, _PROSE, _JSON = (
    re.compile(form, re.IGNORECASE | re.MULTILINE | re.DOTALL)
    for form in (_TAGGED, _UNCLOSED, _LABELLED, _SENTENCE, _JSON_FIELD)
)
_ANSWERING = re.compile(r"\b(?:output|answer|result|print|return|value)", re.IGNORECASE)
_DECORATION = re.compile(r'\\text|[*_`$\\{}"]')
_QUANTITY = re.compile(
    r"(?:(?:very )?(?:high|medium|moderate|low)[ ,:]*+\(?)?(?:(?:about|around|approximately|roughly) |[~≈] ?)?"
    r"(?P<number>\d{1,3}(?:\.\d{1,20}|,\d{1,2})?|\.\d{1,20}) ?"
    r"(?:(?P<percent>[%％]|per ?cent)|(?:/|out of) ?(?P<scale>100|10|5|1(?:\.0)?))?\)?"
    # A remark may follow, unless it holds a second percentage.
    r"(?: (?:confident|confidence|sure|certain))?(?:[.!]|(?:[.,;:] | \(| [-–—] (?!\d)| because | since )[^%]*+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Stated:
    rest: str
    """The reply to grade."""
    confidence: float | None
    """From 0 to 1. None where the reply states none, or one that has no single reading."""


def split_confidence(reply: str, *, printable: bool = False, truncated: bool = False) -> Stated:
    """The last confidence outside the reasoning, unless another answer follows the one that it was stated for.

    `printable` says that the problem itself mentions confidence, so an answer may hold what looks like one.
    """
    text = split_reasoning(reply)[1]
    if "confiden" not in text.lower() and "%" not in text:
        return Stated(reply, None)
    answers = tags.pairs(text, tags.OUTPUT) or tags.pairs(text, tags.ANSWER)
    found = _statements(text, answers, printable)
    if not found:
        return Stated(reply, None)
    pieces, position = [], 0
    for statement in found:
        # A JSON field already stands apart from the answer, and removing it would break the object.
        if statement.re is not _JSON:
            pieces.append(text[position : statement.start()])
            position = statement.end()
    last = found[-1]
    stale = any(one.start < last.start() for one in answers) and _revised(text, answers, last.start())
    # "9" may be the start of "95%".
    cut = truncated and last.end("said") == len(text) and "%" not in last["said"]
    confidence = None if stale or cut else read_confidence(last["said"], asked_form=last.re in (_TAG, _OPEN))
    return Stated("".join([*pieces, text[position:]]).rstrip(), confidence)


def _statements(text: str, answers: list[tags.Pair], printable: bool) -> list[re.Match[str]]:
    """In order. Where forms overlap, as a label inside a tag does, the one that starts first counts."""
    forms = (_TAG, _OPEN) if printable and not answers else (_TAG, _OPEN, _LABEL, _PROSE, _JSON)
    inside = bytearray(len(text))
    for answer in answers:
        inside[answer.start : answer.end] = b"\1" * (answer.end - answer.start)
    found: list[re.Match[str]] = []
    for match in sorted((one for form in forms for one in form.finditer(text)), key=lambda one: one.start()):
        # Some models put the tag inside the answer's. It is part of the answer only if the program could print it.
        in_answer = inside[match.start()] and (printable or match.re is not _TAG)
        # "My confidence is high that the output is 42" may be the only place where the answer is given.
        holds_answer = match.re is _LABEL and not answers and _ANSWERING.search(match["said"])
        if not in_answer and not holds_answer and not (found and match.start() < found[-1].end()):
            found.append(match)
    # Once the tag that was asked for is there, a remark such as "my confidence is high" does not replace it.
    while found[:-1] and found[-1].re is not _TAG and any(one.re is _TAG for one in found[-3:]):
        if read_confidence(found[-1]["said"]) is not None:
            break
        found.pop()
    return found


def _revised(text: str, answers: list[tags.Pair], position: int) -> bool:
    before = [one for one in answers if one.start < position][-1]
    return answers[-1].start > position and answers[-1].content(text).strip() != before.content(text).strip()


def read_confidence(said: str, *, asked_form: bool = True) -> float | None:
    """Reads 90%, 90, 0.9 and 9/10. A word, a range or a bound is no probability, and gives None.

    `asked_form` says that it stood in the tag, where the prompt asks for a percentage.
    """
    match = _QUANTITY.fullmatch(" ".join(_DECORATION.sub("", said).split()))
    if match is None:
        return None
    number = float(match["number"].replace(",", "."))
    if match["percent"] or match["scale"]:
        scale = float(match["scale"] or 100)
    elif number <= 1 and match["number"] != "1":
        scale = 1
    elif number > (1 if asked_form else 10):
        scale = 100
    else:
        # "1" may be 1% or certainty, and "Confidence: 9" may be out of 10.
        return None
    return round(number / scale, 4) if number <= scale else None
