"""Patterns match alike on every supported Python, so that no verdict depends on the one that grades.

Before 3.11.5, as on Debian 12, `(?:ab)*+` can keep the part that a failed repetition has matched. `(?>ab)*+` means
the same and does not.
"""

import ast
import re
from re import _constants as op
from re import _parser

import pytest

from tests.support.needs import ROOT

PACKAGES = ("llmexec", "llmexec_site", "runs", "benchmarks", "sandbox")
POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{[\d,]+\})\+")
SAFE_TO_REPEAT = (op.ATOMIC_GROUP, op.LITERAL, op.NOT_LITERAL, op.IN, op.ANY)


def strings_in(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "(?:xx)" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def is_portable(parsed):
    if not isinstance(parsed, list | tuple | _parser.SubPattern):
        return True
    if isinstance(parsed, tuple) and parsed[0] is op.POSSESSIVE_REPEAT:
        body = parsed[1][2]
        if len(body) > 1 or body[0][0] not in SAFE_TO_REPEAT:
            return False
    return all(map(is_portable, parsed))


@pytest.mark.parametrize(
    ("pattern", "portable"), [("(?>ab)*+[cd]++", True), ("(?:ab)*+", False), ("x|(a|bc)?+", False)]
)
def test_the_check_tells_the_two_forms_apart(pattern, portable):
    assert is_portable(_parser.parse(pattern)) == portable


def test_only_atomic_groups_repeat_possessively():
    files = [path for name in PACKAGES for path in (ROOT / name).rglob("*.py") if "library/sets" not in str(path)]
    sources = [source for path in files if re.search(r"[*+?}]\+", source := path.read_text("utf-8"))]
    patterns = [text for source in sources for text in strings_in(ast.parse(source)) if POSSESSIVE_GROUP.search(text)]
    assert patterns
    assert [pattern for pattern in patterns if not is_portable(_parser.parse(pattern))] == []
