"""Finds candidates in a reply that has no tags: after a label, in a sentence, in a box or a block."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from benchmarks.grading.extraction import latex
from benchmarks.grading.extraction.candidates import TRIES, Candidate, Rank, best
from benchmarks.grading.extraction.markdown import Fence, fences, unquoted, without_fences
from benchmarks.grading.extraction.unwrap import AMOUNT, is_value, undecorated, unwrap
from benchmarks.grading.literals import is_literal

_NOUN = r"(?:output|answer|result|return value|value of (?:the|this) call)"
_LABEL = re.compile(
    r"(?:^[ \t#>-]*+(?:[*•\u2600-\U0001faff]\ufe0f? )?|(?<=[.!,] )(?=[*_]{0,3}+(?:final )?answer))"
    r"(?P<emphasis>[*_]{0,3}+)"
    rf"(?:the |my )?(?:(?P<final>final )|expected |program |printed |correct |corrected )?(?P<noun>{_NOUN})"
    r"(?P<closed>[*_]{0,3}+) *+(?:[:\uff1a](?P<closed_after>(?P=emphasis))?|\r?$) ?",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE = re.compile(
    r"\b(?:(?P<whole>(?:(?P<answer>answer)|output|return value|final result|value of (?:the|this) call)"
    r"(?: of (?:the|this) (?:program|code|script|function|call))? (?:is|(?:will|would|should) be)"
    r"|(?:the|this) (?P<subject>program|code|script|function|call) (?:will |would )?(?:prints?|outputs?|returns?))"
    rf"|{_NOUN}\b[^\n]{{0,120}}?\b(?:is|be)|prints?|outputs|returns?)(?=[\s:*])"
    r"(?: the following| as follows)?(?:\*\*)?:?(?:\*\*(?=\s))? ?",
    re.IGNORECASE,
)
_QUOTED_OUTPUT = re.compile(r'"([^"\n]*+)"(?: (?:to|on) (?:the )?(?:standard output|stdout|console|screen))?\.?')
_PLAIN_SENTENCE = re.compile(r"(?!But|However|Wait|Next|Then)[A-Za-z ,']{1,160}[.!]")
_SIGN_OFF = re.compile(
    r"(?:(?:please )?let me know|(?:I )?hope|feel free|if you (?:have|need|want)|would you like|do you (?:want|need)"
    r"|is there anything|happy to help|thanks?)\b[^\d\n]{0,200}",
    re.IGNORECASE,
)
_BETWEEN_BOXES = re.compile(r"(?>[ $,]|\\[()]|\bor\b|\band\b)++")
_OPERATOR_BEFORE, _OPERATOR_AFTER = re.compile(r"(?:[-\d]|\\sqrt\{?)\Z"), re.compile(r"[\^/\d]")
_ASSERTION = re.compile(r"^[ \t]*+`?(assert [^\n]*+)", re.MULTILINE)
# GSM8K's marker for a final number. A numbered heading, such as "#### 1. Add", must not match.
_HASHES = re.compile(r"^####[ \t]*+(?!\d++[.)] \S)([^\w\s]{0,4}+\d[^\n]*+)[^\d\0]*+\Z", re.MULTILINE)
_PARAGRAPH = re.compile(r"[ \t\r]*+\n[\r\n]*+((?>(?![#* ]*+Explanation\b)[ \t]*+[^\s\0][^\n\0]*+\n?){1,101}+)")
_LINE = re.compile(r"[ \t]*+([^\s\0][^\n\0]*+)")
_NEXT_SENTENCE = re.compile(r"(?<=\.) (?=[A-Z][a-z]*+ )")
_FENCE_IN_LINE = re.compile(r"(?:(?<=:)|(?<= is)) (?=```\w*+\r?$)", re.MULTILINE)
_OUTPUT_LANGUAGES = {"", "text", "txt", "plain", "plaintext", "output", "stdout", "console"}
_PROSE = re.compile(
    r"(?:\b[A-Za-z][a-z']{0,40}+,? ){4}|^(?:I|I'm|Sorry|Let's|Let me)\b|:\s*+\Z|```|^\s*+\{\s*+\"reasoning\""
)
_SOURCE = re.compile(r"^[ \t]*+(?:def \w++\(|print\(|#include\b|(?:int|fn|func) main\(|console\.log\()", re.MULTILINE)
_BARE_LENGTH, _BARE_LINES = 2000, 100
_SENTENCE_LENGTH = 300


def candidates(reply: str, *, value: bool) -> list[Candidate]:
    # Small models open a block on the line that introduces it, which Markdown does not allow.
    blocks = fences(reply) or fences(reply := _FENCE_IN_LINE.sub("\n", reply))
    # Blanking the blocks keeps a program's own "Result: 3" from being read as a label.
    prose = without_fences(reply, blocks)
    found = [
        *_labelled(prose, blocks, value),
        *_concluded(prose, blocks, value),
        *_boxed(prose),
        *_set_apart(prose, value),
        *(Candidate(found[1].strip(), "label", found.end(1)) for found in _HASHES.finditer(prose)),
        *(_asserted(reply) if value else ()),
        *(Candidate(b.content, "fence", b.end, Rank.FENCE) for b in blocks[-TRIES:] if _holds_answer(b, value)),
    ]
    if (bare := bare_answer(reply, value=value)) is None:
        return found
    if not value:
        # A reply of just "Result: 3" may be a label and 3, or the very line that the program prints.
        found = [replace(candidate, verbatim=candidate.verbatim or reply.strip("\r\n")) for candidate in found]
    return [*found, Candidate(bare, "bare", len(reply), Rank.BARE, verbatim="" if value else reply.strip("\r\n"))]


def stated_answer(reply: str, *, value: bool) -> Candidate | None:
    """The last thing that the reply calls its answer, or else the code block that looks like one."""
    return best(candidate for candidate in candidates(reply, value=value) if candidate.rank > Rank.BARE)


def bare_answer(reply: str, *, value: bool) -> str | None:
    """A reply that is nothing but an answer: a literal, or a short text that does not read as prose."""
    if value and is_literal(unwrap(reply)):
        return reply
    if value and is_literal(text := undecorated(reply, value=True)):
        return text
    return unquoted(reply) if _is_bare(reply, 1 if value else _BARE_LINES) else None


def without_sign_off(text: str) -> str:
    """The text without closing courtesies such as "Let me know if you have questions"."""
    lines = text.rstrip().split("\n")
    while lines and (not lines[-1].strip() or _SIGN_OFF.fullmatch(lines[-1].strip())):
        lines.pop()
    return "\n".join(lines)


def _is_bare(text: str, lines: int = _BARE_LINES) -> bool:
    short = 0 < len(text.strip()) <= _BARE_LENGTH and text.strip().count("\n") < lines
    return short and not _PROSE.search(text) and not _SOURCE.search(text)


def _labelled(prose: str, blocks: list[Fence], value: bool) -> Iterator[Candidate]:
    """What follows "Output:" or "Final answer:": a code block, the rest of the line, or the next paragraph."""
    labels = list(_labels(prose, value))[-TRIES:]
    for label, following in zip_longest(labels, labels[1:]):
        rank = Rank.STEP if label["noun"].lower() == "result" and not label["final"] else Rank.STATED
        if block := _block_after(prose, label.end(), blocks):
            yield Candidate(block.content, "label", block.end, rank)
            continue
        limit = following.start() if following else len(prose)
        if line := _LINE.match(prose, label.end(), limit):
            written, end = line[1].rstrip(), line.end()
            if not label["closed"] and not label["closed_after"]:
                written = _without_closing(written, label["emphasis"])
        elif paragraph := _PARAGRAPH.match(prose, label.end(), limit):
            written, end = paragraph[1].rstrip("\r\n"), paragraph.end(1)
        else:
            continue
        text = undecorated(written, value=value)
        if text == written.strip():
            text = written
        # Code or bold marks delimit the answer, so it is accepted even if it reads as prose.
        marked = text not in (written, written.strip().removesuffix("."))
        # In "Answer: the output is 8", the sentence is the candidate.
        nested = latex.BOX in text or (_SENTENCE.search(text[:_SENTENCE_LENGTH]) and label["noun"].lower() != "output")
        # A final answer in words still replaces an earlier one, unless it only introduces what follows.
        last_word = line and label["final"] and not without_sign_off(prose[end:])
        readable = last_word or _is_bare(text, 1 if value else _BARE_LINES)
        if marked or (value and is_value(unwrap(text))) or (readable and not nested):
            yield Candidate(text, "label", end, rank, verbatim="" if value or text == written else written)


def _labels(prose: str, value: bool) -> Iterator[re.Match[str]]:
    """The labels, except those that are part of the program output quoted under an earlier label."""
    outer, outer_end = "", 0
    for label in _LABEL.finditer(prose):
        noun = label["noun"].lower()
        may_be_printed = noun == "result" or (outer == "output" and _LINE.match(prose, label.end()))
        if label.start() < outer_end and may_be_printed and not label["final"]:
            continue
        yield label
        if not value:
            paragraph = _PARAGRAPH.match(prose, label.end(), label.end() + _BARE_LENGTH)
            outer, outer_end = noun, paragraph.end() if paragraph and _is_bare(paragraph[1]) else 0


def _concluded(prose: str, blocks: list[Fence], value: bool) -> Iterator[Candidate]:
    """Sentences such as "so the output is `8`". If more than a sign-off follows, it was an intermediate step."""
    prose = without_sign_off(prose)
    leads = list(_SENTENCE.finditer(prose))
    # A long explanation may follow the block, and say "prints" many times.
    introducing = (lead for lead in reversed(leads) if prose[lead.end() : lead.end() + 20].lstrip().startswith("\0"))
    for lead in islice(introducing, TRIES):
        block = _block_after(prose, lead.end(), blocks)
        if block and (_holds_answer(block, value) if value else not _SOURCE.search(block.content)):
            yield Candidate(block.content, "sentence", block.end, Rank.STATED if lead["whole"] else Rank.STEP)
    for lead in leads[-TRIES:]:
        line, _, after = prose[lead.end() :].strip().partition("\n")
        # Where the sentence names the answer or the output, an explanation may follow it.
        named = lead["whole"] and not lead["subject"]
        if named and not is_value(undecorated(line, value=value)):
            line = _NEXT_SENTENCE.split(line, maxsplit=1)[0]
        if prose.count("**", prose.rfind("\n", 0, lead.start()) + 1, lead.end()) % 2:
            line = _without_closing(line.rstrip(), "**")
        # In a sentence about printed text, quotes mark where it ends, as code marks do.
        quoted = None if value else _QUOTED_OUTPUT.fullmatch(line.strip())
        text = quoted[1] if quoted else undecorated(line, value=value)
        marked = text not in (line.strip(), line.strip().removesuffix("."))
        final = not after or (marked and _PLAIN_SENTENCE.fullmatch(after.strip()))
        readable = is_value(text) or (not value and (marked or AMOUNT.fullmatch(text)))
        if (final or named) and len(text) <= _SENTENCE_LENGTH and readable:
            # An explanation of printed output often ends on what its last line prints.
            stated = lead["answer"] or (value and final and lead["whole"])
            yield Candidate(text, "sentence", len(prose) - len(after), Rank.STATED if stated else Rank.STEP)


def _without_closing(text: str, emphasis: str) -> str:
    """The end of a line without the emphasis that opened before the answer, as in "**Answer: 42**"."""
    bare = text.removesuffix(".")
    return bare.removesuffix(emphasis) if emphasis and bare.endswith(emphasis) else text


def _boxed(prose: str) -> Iterator[Candidate]:
    """The last box. Boxes side by side are a list or a hedge, and one in a formula is only part of the answer."""
    boxes = latex.boxes(prose)
    if last := next(boxes, None):
        start, end = last
        for before, between in boxes:
            if _BETWEEN_BOXES.fullmatch(prose, between, start) and prose[before:between] != prose[last[0] : end]:
                start = before
        if not _OPERATOR_BEFORE.search(prose[max(0, start - 6) : start]) and not _OPERATOR_AFTER.match(prose, end):
            yield Candidate(latex.plain(prose[start:end]).strip(), "boxed", end)


def _set_apart(prose: str, value: bool) -> Iterator[Candidate]:
    """A last paragraph that is only a value in bold, code or math marks."""
    before, _, line = without_sign_off(prose).rpartition("\n")
    text = undecorated(line, value=value)
    if before.endswith(("\n", "\n\r")) and line.startswith(("*", "`", "$")) and is_value(text):
        yield Candidate(text, "sentence", len(before) + len(line), Rank.FENCE)


def _asserted(reply: str) -> Iterator[Candidate]:
    for match in list(_ASSERTION.finditer(reply))[-TRIES:]:
        if is_value(text := unwrap(match[1].rstrip().removesuffix("`"))):
            yield Candidate(text, "assertion", match.end())


def _holds_answer(block: Fence, value: bool) -> bool:
    """Whether a block is an answer and not the program, copied back."""
    if value:
        return is_value(unwrap(block.content))
    return block.language in _OUTPUT_LANGUAGES and not _SOURCE.search(block.content)


def _block_after(prose: str, position: int, blocks: list[Fence]) -> Fence | None:
    block = next((block for block in blocks if block.start >= position), None)
    return block if block and not prose[position : block.start].strip() else None
