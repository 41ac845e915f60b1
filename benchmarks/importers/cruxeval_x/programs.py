"""Turn a function and its test, which holds the answer, into a program that does not."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from string import Template

from benchmarks.problems import Label

_TOKEN = re.compile(r"""(["'`])(?>\\.|(?!\1)[^\\])*+\1|[()]""", re.DOTALL)
# A few rows hold a translating model's apology in place of code.
_DEFINITION = re.compile(r"^[^`\n]*\b[fF] ?\(", re.MULTILINE)
# What follows the call, where the test compares it with a value that every language prints alike.
_PLAIN_VALUE = re.compile(
    r"""\s*(?:==?|,\s*(?:expected:)?|\.[eE]quals)[\s(]*(?:String::from\()?"""
    r"""(?P<value>"[^"\\$`\x00-\x1f\x7f-\U0010ffff]*"|-?[0-9]+|true|false)[lL]?[ )\]},;]*$""",
    re.MULTILINE,
)


class Unusable(Exception):
    """The row is sound, but cannot be asked here."""


@dataclass(frozen=True)
class Language:
    """languages.toml describes the fields."""

    name: str
    marker: str
    test: str = ""
    returns: str = ""
    print: Sequence[Sequence[str]] = ()
    main: str = "$print"
    edits: Sequence[Sequence[str]] = ()
    lacks: Mapping[str, str] = field(default_factory=dict)


@cache
def _languages() -> list[Language]:
    table = tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))
    return [Language(name, **fields) for name, fields in table.items()]


def language_of(code: str) -> Language | None:
    """By the form of its test, since a row does not say and a file may have any name."""
    return next((language for language in _languages() if re.search(language.marker, code)), None)


def program_of(code: str, language: Language) -> tuple[dict[str, str], Label | None]:
    """The native fields and the label. Raises `Unusable`."""
    if not language.test:
        raise Unusable(f"There is no toolchain for {language.name}.")
    function, arguments, rest = _split(code, language)
    if not _DEFINITION.search(function):
        raise Unusable("Its code does not define the function that its test calls.")
    if language.name == "python":
        value = rest.partition("\n\ndef test_check")[0].strip().removeprefix("==").strip()
        return {"language": "python", "code": f"{function}\n", "call": f"f({arguments})"}, Label(value)

    for pattern, replacement in language.edits:
        function = re.sub(pattern, replacement, function)
    for library, use in language.lacks.items():
        if re.search(use, function + arguments):
            raise Unusable(f"It needs {library}, which the sandbox lacks.")
    declared = re.search(language.returns, function + rest) if language.returns else None
    returned = declared[1].strip() if declared else ""
    statement = next((text for pattern, text in language.print if re.fullmatch(pattern, returned)), None)
    if statement is None:
        raise Unusable(f"Its value is a union or a nested container, which {language.name} has no plain way to print.")
    main = Template(language.main).substitute(print=Template(statement).substitute(arguments=arguments))
    return {"language": language.name, "code": f"{function}\n\n{main}\n"}, _label(rest, language)


def _split(code: str, language: Language) -> tuple[str, str, str]:
    """The code before the test, the call's arguments, and what follows the call."""
    if test := re.search(language.test, code):
        depth = 1
        for token in _TOKEN.finditer(code, test.end()):
            depth += {"(": 1, ")": -1}.get(token[0], 0)
            if not depth:
                return code[: test.start()].rstrip(), code[test.end() : token.start()], code[token.end() :]
    raise Unusable(f"Its test is not in the usual form for {language.name}.")


def _label(rest: str, language: Language) -> Label | None:
    if not (found := _PLAIN_VALUE.match(rest)):
        return None
    value = found["value"]
    return Label(value.title() if language.name == "csharp" and value in ("true", "false") else value)
