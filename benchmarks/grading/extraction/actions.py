"""Find the action in a model's reply. The first one counts, since what follows it was written without its result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_letters
from textwrap import dedent

from benchmarks.grading.extraction.markdown import fences, unfenced, unquoted
from benchmarks.grading.extraction.reasoning import split_reasoning

_LABEL = r"^[ \t*#>-]*+{}[ \t]*+\d*+\**+:\**+[ \t]*+"
_THOUGHT, _ACTION, _OBSERVATION = (
    re.compile(_LABEL.format(word), re.I | re.M) for word in ("Thought", "Action", "Observation")
)
_SUBMIT = re.compile(
    r"[`*]*+submit(?:[`*.;]*+\s*+|\[(.*)\][`*]*+|\((.*)\)[`*]*+|[`*]*+[:\s]\s*+(?!= )(.+))", re.I | re.S
)
_SUBMIT_LINE = re.compile(r"^[ \t`*]*+submit[ \t\r`*.]*+$|^[ \t]*+(?-i:submit)[ :\[(].*", re.I | re.M)
_PLAIN_SUBMIT = re.compile(
    rf"(?:{_LABEL.format('Action')}|^[ \t]*+)[`*]*+submit(?:\(\))?[ \t\r`*.;]*+$", re.IGNORECASE | re.MULTILINE
)
_EXECUTE = re.compile(r"<execute>(.+?)</execute>|^[ \t]*+execute\[(.+?)\][ \t\r]*+$", re.I | re.M | re.S)
_LOOSE_FENCE = re.compile(r"```(?:([\w+#-]*+)[ \t\r]*+\n|(sql|bash|sh|python) )?(.+?)(?:```|\Z)", re.S)
_SPAN = re.compile(r"`([^`\n]++)`")
_NAMES = {
    "bash": {"bash", "sh", "shell", "console", "zsh"},
    "sql": {
        *("sql", "sqlite", "sqlite3", "mysql", "mariadb", "duckdb", "mssql", "tsql", "t-sql", "plsql"),
        *("postgresql", "postgres", "psql", "pgsql", "plpgsql"),
    },
    "python": {"python", "python3", "py"},
}
# What code looks like where nothing marks it as code.
_BARE = {
    "bash": re.compile(r"\A(?:\$ )?[a-z./][\w./=-]*+(?: [^\n]*+)?(?<![a-z][.!?:])\Z"),
    "sql": re.compile(
        r"(?:^(?:SELECT|WITH|SHOW|DESCRIBE|DESC|PRAGMA)\s|\A(?:select|pragma|show (?:tables|columns))\b)"
        r"(?>(?!\n\s*\n).)*+",
        re.M | re.S,
    ),
    "python": re.compile(r"^(?:def \w+\(|class \w+[(:]|import \w|from [\w.]+ import |print\().*", re.M | re.S),
}
LONGEST_REPLY = 50_000


@dataclass(frozen=True)
class Move:
    """What one reply does: an action, a submit, an action and then a submit, or none of these."""

    thought: str
    said: str
    """The reply without its reasoning, nor any observation that the model made up."""
    action: str | None = None
    submits: bool = False
    answer: str | None = None
    then_submits: bool = False
    """A submit follows the action, which runs first."""


def read_move(reply: str, language: str) -> Move:
    text = split_reasoning(reply)[1].strip()[-LONGEST_REPLY:]
    blocks = fences(text)

    def labels(pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (m for m in pattern.finditer(text) if not any(b.start < m.start() < b.end for b in blocks))

    for invented in labels(_OBSERVATION):
        if (move := _read(text[: invented.start()].rstrip(), next(labels(_ACTION), None), language)).action:
            return move
        break
    return _read(text, next(labels(_ACTION), None), language)


def read_action(reply: str, language: str) -> str | None:
    return read_move(reply, language).action


def submit_in(action: str) -> tuple[bool, str | None]:
    """Whether an action is a submit, and the answer that it gives."""
    if submit := _SUBMIT.fullmatch(action.strip()):
        return True, unfenced(next(filter(None, submit.groups()), "").strip()).strip() or None
    return False, None


def _read(text: str, label: re.Match[str] | None, language: str) -> Move:
    found = _labelled(text, label, language) if label else None
    start, code = found or _marked(text, language) or _bare(text, language) or (len(text), "")
    submits, answer = submit_in(code)
    if not submits:
        code, then_submits = _before_submit(code, text[start:])
        return replace(_acting(text, start, code, language), then_submits=then_submits)
    if earlier := _code_before(text[:start], language):
        return replace(_acting(text, *earlier, language), then_submits=True, answer=answer)
    return replace(_acting(text, start, "", language), submits=True, answer=answer)


def _acting(text: str, start: int, code: str, language: str) -> Move:
    thought = _THOUGHT.sub("", text[:start], count=1).strip()
    code = dedent(code).strip("\r\n").rstrip()
    return Move(thought, text, (code.removeprefix("$ ") if language == "bash" else code) or None)


def _before_submit(code: str, text: str) -> tuple[str, bool]:
    """The code without a submit on its last line, and whether a submit is the next action in the text."""
    head, _, last = code.rstrip().rpartition("\n")
    if head.strip() and last == last.lstrip() and _PLAIN_SUBMIT.fullmatch(last):
        return head, True
    rest = text.partition(code.strip())[2] if code.strip() else ""
    if not (submit := _PLAIN_SUBMIT.search(rest)):
        return code, False
    # One fence may close the code, and a last one may open a block around the submit.
    between = rest[: submit.start()].rstrip().rstrip(ascii_letters).removesuffix("```")
    return code, between.count("```") <= 1 and not _ACTION.search(between) and not _EXECUTE.search(between)


def _code_before(text: str, language: str) -> tuple[int, str] | None:
    """The last code that comes before a submit. A block with no language may only quote a result."""
    names, sql = _NAMES.get(language, {language}), _BARE["sql"] if language == "sql" else None
    for block in reversed(fences(text)):
        if block.content.strip() and (block.language in names or (sql and sql.match(block.content.strip()))):
            return block.start, block.content
    found = sql.search(text) if sql and "```" not in text else None
    return (found.start(), found[0]) if found else None


def _labelled(text: str, label: re.Match[str], language: str) -> tuple[int, str] | None:
    """What follows `Action:`, up to the next label."""
    rest = text[label.end() :].strip()
    if not rest.startswith("```"):
        rest = _ACTION.split(_THOUGHT.split(rest)[0])[0].strip()
    if _SUBMIT.fullmatch(rest):
        return label.start(), _without_sign_off(rest)
    line = unquoted(rest)
    head, then_submits = _before_submit(rest, "")
    if then_submits and "```" not in head and not _EXECUTE.search(head):
        rest, line = head, unquoted(head)
    found = _marked(rest, language) or _bare(line, language)
    if found is None and line and not re.match(r"[A-Z][a-z]* ", line):
        found = 0, line if language == "python" else line.partition("\n\n")[0]
    return (label.start(), found[1]) if found else None


def _without_sign_off(text: str) -> str:
    """An answer starts on the submit's own line, or is fenced. Anything else that follows is a sign-off."""
    first, _, rest = text.partition("\n")
    if unfenced(rest) != rest or "```" in first:
        return text
    return first if first.strip("`*. \r").lower() == "submit" else text.partition("\n\n")[0]


def _marked(text: str, language: str) -> tuple[int, str] | None:
    """The first code block in this language, or else whatever else is marked as an action."""
    names = _NAMES.get(language, {language})
    blocks = [(block.start, block.language, block.content) for block in fences(text)] or [
        (found.start(), (found[1] or found[2] or "").lower(), found[3]) for found in _LOOSE_FENCE.finditer(text)
    ]
    for wanted in (names, {""}):
        for start, name, content in blocks:
            if name in wanted and content.strip():
                return start, content
    if found := _EXECUTE.search(text):
        return found.start(), found[1] or found[2]
    if found := _SUBMIT_LINE.search(text):
        return found.start(), found[0]
    return None


def _bare(text: str, language: str) -> tuple[int, str] | None:
    if language not in _BARE:
        return None
    spans = [span for span in _SPAN.finditer(text) if " " in span[1] or span[0] == text]
    if found := _BARE[language].search(text):
        return found.start(), found[0]
    return next(((span.start(), span[1]) for span in spans if _BARE[language].match(span[1])), None)
