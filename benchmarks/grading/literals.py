"""Python values read from text that is never evaluated, and compared with their types."""

import ast
import cmath
import re
import warnings
from collections.abc import Hashable
from decimal import Decimal
from typing import Any

MAX_LENGTH = 200_000
MAX_DIGITS = 70_000

STRING = r"""'''(?>[^'\\]|\\.|'(?!''))*+(?:''')?|\"\"\"(?>[^"\\]|\\.|"(?!""))*+(?:\"\"\")?""" + (
    r"""|'(?>[^'\\\n]|\\.)*+'?|"(?>[^"\\\n]|\\.)*+"?"""
)
"""A pattern for a quoted string. Closing quotes are optional, so that a scan never goes back."""

_LONG_INTEGER = re.compile(rf"{STRING}|#[^\n]*|(?<![\w.])(?P<digits>[1-9][0-9]{{600,}}+)(?![\w.])", re.DOTALL)
_NAMES = {"inf": cmath.inf, "nan": cmath.nan, "infj": cmath.infj, "nanj": cmath.nanj}
_NOT_FINITE = re.compile(r"[-+]?(?:inf|infinity|nan)", re.IGNORECASE)


class NotALiteral(ValueError):
    """The text would have to be evaluated to have a value, or has none."""


def parse_literal(text: str) -> object:
    """The value that the text spells, in any way that `repr` or a person would spell it."""
    return literal_of(parse_expression(text))


def is_literal(text: str) -> bool:
    try:
        parse_literal(text)
    except NotALiteral:
        return False
    return True


def parse_arguments(text: str) -> tuple[tuple[object, ...], dict[str, object]]:
    """The positional and keyword arguments of a list such as `1, 'a', key=[2]`."""
    match parse_expression(f"f({text}\n)"):
        case ast.Call(func=ast.Name(id="f"), args=positional, keywords=keywords):
            named = {keyword.arg: literal_of(keyword.value) for keyword in keywords if keyword.arg}
            if len(named) == len(keywords):
                return tuple(literal_of(node) for node in positional), named
    raise NotALiteral("this is not a plain list of arguments")


def same_value(a: object, b: object) -> bool:
    """Equality in which types count at every depth, and nan equals itself."""
    return fingerprint(a) == fingerprint(b)


def fingerprint(value: object) -> Hashable:
    """A key that two values share exactly when they are the same value."""
    content: Hashable
    match value:
        case list() | tuple():
            content = tuple(map(fingerprint, value))
        case set() | frozenset():
            content = frozenset(map(fingerprint, value))
        case dict():
            content = frozenset((fingerprint(key), fingerprint(item)) for key, item in value.items())
        case int():
            content = hex(value)
        case float() | complex():
            # Adding zero turns -0.0 into 0.0, which Python holds equal.
            content = repr(value.real + 0.0), repr(value.imag + 0.0)
        case bytearray():
            content = bytes(value)
        case _:
            content = value
    return type(value).__name__, content


def same_spelling(a: str, b: str) -> bool:
    """Whether two reprs that cannot be read as values differ in quotes and spacing at most."""
    try:
        return a.strip() == b.strip() or ast.dump(parse_expression(a)) == ast.dump(parse_expression(b))
    except (ValueError, RecursionError):
        return False


def parse_expression(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise NotALiteral(f"a literal may have {MAX_LENGTH:,} characters at most")
    try:
        # The parser warns of escapes such as '\d', which still have a value.
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_LONG_INTEGER.sub(_in_hexadecimal, text.strip()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise NotALiteral("this is not a Python expression") from error


def _in_hexadecimal(match: re.Match[str]) -> str:
    """The parser refuses long decimal integers, and lifting its limit would do so for the whole process."""
    digits = match["digits"]
    return hex(int(Decimal(digits))) if digits and len(digits) <= MAX_DIGITS else match[0]


def literal_of(node: ast.expr | None) -> object:
    try:
        return _build(node)
    except (TypeError, OverflowError, RecursionError) as error:
        raise NotALiteral(f"this spells no value: {error}") from error


def _build(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=value) if value is not Ellipsis:
            return value
        case ast.List(elts=items):
            return [_build(item) for item in items]
        case ast.Tuple(elts=items):
            return tuple(_build(item) for item in items)
        case ast.Set(elts=items):
            return {_build(item) for item in items}
        case ast.Dict(keys=keys, values=values):
            return {_build(key): _build(item) for key, item in zip(keys, values, strict=True)}
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return _construct(name, [_build(argument) for argument in arguments])
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as operator, right=right):
            real, imaginary = _signed(left), _unsigned(right)
            if isinstance(imaginary, complex) and not isinstance(real, complex):
                return real + imaginary if isinstance(operator, ast.Add) else real - imaginary
            raise NotALiteral("arithmetic is not a literal")
    return _signed(node)


def _construct(name: str, arguments: list[Any]) -> object:
    """The few values that can only be written as a call, such as `set()`."""
    match name, arguments:
        case "set", []:
            return set()
        case "frozenset", [] | [set() | list() | tuple()]:
            return frozenset(*arguments)
        case "bytearray", [] | [bytes()]:
            return bytearray(*arguments)
        case "float", [str(word)] if _NOT_FINITE.fullmatch(word):
            return float(word)
    raise NotALiteral("a call is not a literal")


def _signed(node: ast.expr | None) -> complex:
    match node:
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_unsigned(operand)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _unsigned(operand)
    return _unsigned(node)


def _unsigned(node: ast.expr | None) -> complex:
    match node:
        case ast.Constant(value=int() | float() | complex() as number) if not isinstance(number, bool):
            return number
        case ast.Name(id=name) if name in _NAMES:
            return _NAMES[name]
        case ast.Call(func=ast.Name(id="float")):
            return float(_build(node))
    raise NotALiteral("an expression is not a literal")
