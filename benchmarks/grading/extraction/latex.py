"""The LaTeX that answers come wrapped in. A command that is not known here stays, so that the answer cannot match."""

import re
from collections.abc import Iterator

from benchmarks.grading.extraction.candidates import TRIES

BOX = "\\boxed{"
_MATH = re.compile(r"\$\$([^$]++)\$\$|\$((?>\\.|[^$\\])++)\$|\\\((.+)\\\)|\\\[(.+)\\\]", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_TOKEN = re.compile(
    r"(?P<style>\\(?:boxed|fbox|mbox|text(?:bf|it|tt|rm|sf)?|math(?:bf|it|tt|rm|sf)|boldsymbol) ?\{)"
    r"|(?P<invisible>\\(?:left|right|displaystyle)\b|\\!)|(?P<space>\\[,;: ])|\\(?P<escaped>[{}_%$#&])|\\.|[{}]",
    re.DOTALL,
)


def plain(source: str) -> str:
    """What LaTeX shows, where it only styles, spaces and escapes text."""
    styled: list[bool] = []

    def shown(token: re.Match[str]) -> str:
        if token["style"] or token[0] == "{":
            styled.append(bool(token["style"]))
        if token["style"] or token["invisible"] or (token[0] == "}" and styled and styled.pop()):
            return ""
        return " " if token["space"] else token["escaped"] or token[0]

    text = _TOKEN.sub(shown, source)
    return source if any(styled) else text


def unmathed(text: str) -> str:
    """The plain text of a lone formula or box. Any other text is returned unchanged."""
    if match := _MATH.fullmatch(text):
        return plain(match[match.lastindex or 0]).strip()
    return plain(text).strip() if text.startswith(BOX) and _group_end(text, 0) == len(text) else text


def boxes(text: str) -> Iterator[tuple[int, int]]:
    """Where the last few closed boxes start and end, the last first."""
    start = len(text)
    for _ in range(TRIES):
        if (start := text.rfind(BOX, 0, start)) < 0:
            return
        if end := _group_end(text, start):
            yield start, end


def _group_end(text: str, start: int) -> int | None:
    depth = 0
    for token in _BRACE.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0] == "}" and depth == 0:
            return token.end()
    return None
