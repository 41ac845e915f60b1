"""The Markdown that answers come wrapped in: code blocks, code spans and bold text."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINE_END = re.compile(r"\r\n?|\n|\Z")
_LANGUAGE = re.compile(r"(?:[A-Za-z][\w+#-]*+)?")
_BOLD = re.compile(r"(\*{2,3}+)(?=[^*\s])((?>(?!\*\*).)++)(?<!\s)\1")
_LONGEST_SPAN = 20_000


@dataclass(frozen=True)
class Fence:
    start: int
    end: int
    language: str
    content: str


@cache
def _parser() -> "MarkdownIt":
    """Only code is parsed. Other rules would take a program's indentation, `>`, `-` and `<tags>` for markup."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["fence", "backticks"]).disable("inline")


def fences(text: str) -> list[Fence]:
    """The closed code blocks, dedented."""
    if "```" not in text and "~~~" not in text:
        return []
    line_ends = list(_LINE_END.finditer(text))
    found = []
    for token in _parser().parse(text + "\n"):
        if token.type != "fence" or token.map is None:
            continue
        first, after = token.map
        closed = after - first == token.content.count("\n") + 2
        # Anything but a language's name after the opening marks is content, which the parser would drop.
        if closed and _LANGUAGE.fullmatch(language := token.info.strip()):
            start, end = line_ends[first - 1].end() if first else 0, line_ends[after - 1].start()
            found.append(Fence(start, end, language.lower(), token.content.removesuffix("\n")))
    return found


def without_fences(text: str, blocks: list[Fence]) -> str:
    """The text with NUL in place of each character of its code blocks, so that offsets stay the same."""
    pieces, position = [], 0
    for block in blocks:
        pieces += [text[position : block.start], "\0" * (block.end - block.start)]
        position = block.end
    return "".join([*pieces, text[position:]])


def unfenced(text: str) -> str:
    """The content of a text that is one code block; any other text as it is."""
    if text.lstrip().startswith(("```", "~~~")):
        match fences(text):
            case [fence] if not text[: fence.start].strip() and not text[fence.end :].strip():
                return fence.content
    return text


def code_span(line: str) -> str | None:
    """The content of a line that is one span of code."""
    if not (line.startswith("`") and line.endswith("`")) or "\n" in line or len(line) > _LONGEST_SPAN:
        return None
    parser = _parser()
    match parser.inline.parse(line, parser, {}, []):
        case [token] if token.type == "code_inline":
            # Markdown drops a space from each end. Here they count, unless they only set off a backtick.
            return token.content if "`" in token.content else line[len(token.markup) : -len(token.markup)]
    return None


def unbolded(line: str) -> str:
    """The content of a line that is one span of bold text; any other line as it is."""
    match = _BOLD.fullmatch(line)
    return match[2] if match else line


def unquoted(line: str) -> str:
    """The content of a line that is one span of code or bold text; any other line as it is."""
    bare = line.strip().removesuffix(".")
    inner = unbolded(bare)
    return code_span(inner) or (inner if inner != bare else line)
