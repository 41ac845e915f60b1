"""Finds the final answer in a reply: remove reasoning, find candidates, rank them, unwrap the best, read it.

Nothing here sees the truth, and all of it takes linear time.
"""

import re
from dataclasses import dataclass, field, replace

from benchmarks.grading.extraction import json_answers, latex, prose, tags
from benchmarks.grading.extraction.candidates import TRIES, Candidate, Rank, best
from benchmarks.grading.extraction.markdown import unfenced
from benchmarks.grading.extraction.reasoning import split_reasoning
from benchmarks.grading.extraction.unwrap import unwrap
from benchmarks.grading.literals import is_literal

_RETRACTION = re.compile(
    r"(?:^|[.!,] )[ *_]{0,8}+(?:(?:but|oh|hmm),? )?"
    r"(?:wait|actually|correction|oops|sorry|no(?=[,.:])|on reflection|on second thought|I made a mistake)\b[*_,.:!]*+",
    re.IGNORECASE | re.MULTILINE,
)
_RAISED = re.compile(r"<error>(?P<tagged>[^<]++)</error>|[A-Z]\w{0,60}(?:Error|Exception)(?:: .*+)?")


@dataclass(frozen=True)
class Answer:
    output: str
    error: str = ""
    form: str = "tags"
    """How it was found: tags, answer_tags, json, label, boxed, assertion, sentence, fence or bare."""
    verbatim: str = field(default="", compare=False, repr=False)
    """A second reading, in which the apparent wrapping is part of the answer. Grading tries each.

    A program may really print a code fence, and the JSON string "12" may mean the string and not the number.
    """
    padded: str = field(default="", compare=False, repr=False)
    """A third reading, where the second takes in a label too: the answer alone, with the spaces around it."""

    @property
    def readings(self) -> tuple["Answer", ...]:
        """One answer for each reading, the likeliest first."""
        texts = (self.output, *filter(None, (self.verbatim, self.padded)))
        return tuple(Answer(text, self.error, self.form) for text in texts)


def extract(reply: str, *, value: bool = False) -> Answer | None:
    """The last complete answer outside the reasoning. `value` says that a Python value was asked for."""
    text = split_reasoning(reply)[1]
    chosen = _choose(text, value)
    if chosen is None:
        return None
    return _read_value(chosen) if value else _read_output(chosen)


def _choose(text: str, value: bool) -> Candidate | None:
    """The best candidate, unless the reply goes on to take it back ("Wait, …") and gives another."""
    chosen = best(_candidates(text, value))
    for _ in range(TRIES):
        if chosen is None or not (retraction := _RETRACTION.search(text[chosen.end :])):
            break
        text = text[chosen.end + retraction.end() :]
        revised = best(_candidates(text, value))
        needed = Rank.STATED if chosen.rank > Rank.STATED else Rank.STEP
        if revised is None or revised.rank < needed or revised.text.strip() == chosen.text.strip():
            break
        chosen = revised
    return chosen


def _candidates(text: str, value: bool) -> list[Candidate]:
    if tagged := tags.answer(text, value=value):
        return [tagged]
    # A literal may hold tags or labels in its strings, so nothing is looked for inside one.
    if value and is_literal(text) and not json_answers.is_envelope(text):
        return [Candidate(text, "bare", len(text), Rank.BARE)]
    text, error = tags.split_error(text)
    if error is not None and (opened := list(tags.OUTPUT.finditer(text))):
        # The error tag shows that the output was complete, though its closing tag is missing.
        return [Candidate(text[opened[-1].end() :], "tags", len(text), Rank.TAGS, error)]
    if tags.is_cut_off(text):
        return []
    found = json_answers.candidates(text, value=value) or prose.candidates(text, value=value)
    if error and not found:
        return [Candidate("", "tags", len(text), Rank.BARE, error)]
    return [replace(candidate, error=candidate.error or error or "") for candidate in found]


def _read_value(chosen: Candidate) -> Answer:
    """An exception named where the value belongs says that the call raises."""
    output = unwrap(chosen.text)
    raised = _RAISED.fullmatch(output)
    if raised and not chosen.error:
        return Answer("", raised["tagged"] or output, chosen.form)
    return Answer(output, chosen.error, chosen.form, chosen.verbatim)


def _read_output(chosen: Candidate) -> Answer:
    written = chosen.text.strip("\r\n")
    output = unfenced(_unpadded(written))
    if latex.BOX in output and "\n" not in output:
        output = latex.unmathed(output)
    others = (text for text in dict.fromkeys((chosen.verbatim, written)) if text and text != output)
    return Answer(output, chosen.error, chosen.form, *others)


def _unpadded(output: str) -> str:
    """One space on each side, as in `<output> 8 </output>`, is padding. Any other indentation stays."""
    padded = output.startswith(" ") and output.endswith(" ") and not output.startswith("  ") and "\n" not in output
    return output[1:-1] if padded else output
