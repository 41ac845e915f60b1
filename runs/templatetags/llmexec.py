"""How numbers, names and code are written on pages."""

import json
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString, mark_safe

from benchmarks.grading.verdicts import ErrorClass
from benchmarks.problems import Source
from runs.endpoint.protocols import PROTOCOLS
from runs.lifecycle import spending
from runs.models import Attempt, Entry
from runs.reports.sections.settings_used import shown_effort
from runs.strategies import title_of

register = template.Library()
UNKNOWN = "–"
MOST_HIGHLIGHTED = 100_000


def _known(value: object) -> bool:
    return isinstance(value, int | float)


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return f"{share:.{digits}%}" if _known(share) else UNKNOWN


@register.filter
def points(share: float | None, digits: int = 1) -> str:
    """A percentage without its sign."""
    return percent(share, digits).removesuffix("%")


@register.filter
def signed(share: float) -> str:
    return f"{100 * share:+.1f}".replace("-", "−")


@register.filter
def count(number: float | None) -> str:
    return f"{number:,.0f}" if _known(number) else UNKNOWN


@register.filter
def dollars(amount: float | None) -> str:
    if amount is None or not _known(amount):
        return UNKNOWN
    return spending.dollars(amount)


register.filter("spent", spending.describe)


@register.filter
def duration(seconds: float | None) -> str:
    if not seconds or not _known(seconds):
        return UNKNOWN
    for unit, size, limit in (("ms", 0.001, 1), ("s", 1, 90), ("min", 60, 5400)):
        if seconds < limit:
            return f"{seconds / size:.{int(seconds / size < 10)}f} {unit}"
    return f"{seconds / 3600:,.1f} h"


@register.filter
def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


@register.simple_tag
@cache
def map_styles_id() -> str:
    """The id under which this version of Plotly would add its styles for maps."""
    script = Path(str(finders.find("plotly/plotly.min.js"))).read_bytes()
    found = re.search(rb'getElementById\("([0-9a-f]{64})"\)', script)
    return found[1].decode() if found else ""


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


@register.filter
def first_lines(text: str) -> str:
    """The start of an answer, with an ellipsis if there is more. Lists load only its first 80 characters."""
    shown = "\n".join(text[:79].strip().split("\n")[:3])
    return f"{shown}…" if len(text) > 79 or shown != text.strip() else shown


@register.simple_tag
def attempt_url(attempt: Attempt, query: str) -> str:
    """An attempt's address, with the filter that led to it."""
    url = attempt.get_absolute_url()
    return f"{url}{'&' if '?' in url else '?'}{query}" if query else url


@register.filter
def error_class(name: str) -> ErrorClass | None:
    return ErrorClass(name) if name else None


@register.filter
def strategy_title(name: str) -> str:
    return title_of(name)


@register.filter
def protocol_title(name: str) -> str:
    return PROTOCOLS[name].title if name in PROTOCOLS else name


@register.filter
def effort(entry: Entry) -> str:
    return shown_effort(entry)


@register.filter
def highlighted(source: Source) -> list[SafeString]:
    """The source's lines as HTML. Pygments escapes the text."""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import TextLexer, get_lexer_by_name
    from pygments.util import ClassNotFound

    from sandbox.toolchains import TOOLCHAINS

    alias = TOOLCHAINS[source.language].lexer if source.language in TOOLCHAINS else source.language
    try:
        lexer = get_lexer_by_name(alias if len(source.text) < MOST_HIGHLIGHTED else "text", stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    html = highlight(source.text, lexer, HtmlFormatter(nowrap=True))
    return [mark_safe(line) for line in html.removesuffix("\n").split("\n")]
