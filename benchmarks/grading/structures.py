"""Values that have no literal, such as `Counter({'a': 2})` or `Point(x=1, y=2)`, read from text as plain data.

Nothing is evaluated, and no name is looked up: a call is only a type's name and its parts.
"""

import ast
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from benchmarks.grading.literals import STRING, NotALiteral, fingerprint, literal_of, parse_expression

# The reprs in angle brackets that identify their value fully: a class, an enum's member and a defaultdict's factory.
_BRACKETED = re.compile(
    rf"{STRING}|<class '(?P<type>[\w.<>]++)'>|<(?P<member>\w++\.[\w|]++): (?P<value>(?>{STRING}|[^<>'\"])++)>"
    r"|(?<=defaultdict\()<(?:built-in )?function (?P<function>(?><\w++>|[\w.])++)(?: at [\w.]++)?>"
    # A class that is defined in a function shows that function's name before its own.
    r"|(?P<scope>(?<![\w.])(?>(?>\w++\.)++<locals>\.)++)",
    re.DOTALL,
)
_LITERAL_CALLS = ("set", "bytearray", "float")


@dataclass(frozen=True, eq=False)
class Structure:
    name: str
    """Of the type, without its module."""
    content: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Structure) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> Hashable:
        return self.name, fingerprint(self.content)


def is_comparable(true: str) -> bool:
    """Whether a repr spells its value in full. An address, an ellipsis or a class's own notation does not."""
    try:
        _Reader().read(true)
    except NotALiteral:
        return False
    return True


def parse_structures(true: str, said: str) -> tuple[object, object]:
    """A repr and an answer to it, as values that `same_value` compares. Raises NotALiteral."""
    truth = _Reader()
    return truth.read(true), _Reader(truth).read(said)


class _Reader:
    def __init__(self, truth: "_Reader | None" = None) -> None:
        """An answer may leave out the names of fields and the values of enum members. They come from `truth`."""
        self.truth = truth
        self.fields: dict[str, set[tuple[str, ...]]] = {}
        self.members: dict[str, object] = {}

    def read(self, text: str) -> object:
        try:
            return self._value(parse_expression(_BRACKETED.sub(_as_expression, text)))
        except (TypeError, ValueError, ArithmeticError, RecursionError) as error:
            raise NotALiteral(f"this spells no value: {error}") from error

    def _value(self, node: ast.expr | None) -> Any:
        match node:
            case ast.List(elts=items):
                return [self._value(item) for item in items]
            case ast.Tuple(elts=items):
                return tuple(self._value(item) for item in items)
            case ast.Set(elts=items):
                return {self._value(item) for item in items}
            case ast.Dict(keys=keys, values=values):
                return {self._value(key): self._value(item) for key, item in zip(keys, values, strict=True)}
            case ast.Call(func=ast.Name(id="__named__"), args=[ast.Constant(value=str(name))]):
                return _named(name)
            case ast.Call(func=ast.Name(id="__member__"), args=[ast.Constant(value=str(name)), value]):
                self.members[name] = self._value(value)
                return Structure(name, self.members[name])
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name not in _LITERAL_CALLS:
                return self._call(name, node)
            case ast.Attribute():
                name, members = _dotted(node), self.truth.members if self.truth else {}
                return Structure(name, members[name]) if name in members else _named(name)
            case ast.Name(id=name) if self.truth and name not in ("inf", "nan", "infj", "nanj"):
                return _named(name)
        return literal_of(node)

    def _call(self, name: str, call: ast.Call) -> object:
        _dotted(call.func)
        positional = [
            _named("<lambda>") if name == "defaultdict" and isinstance(node, ast.Lambda) else self._value(node)
            for node in call.args
        ]
        named = {keyword.arg: self._value(keyword.value) for keyword in call.keywords if keyword.arg}
        if len(named) < len(call.keywords):
            raise NotALiteral("its keywords are unpacked or repeated")
        if name == "frozenset":
            return frozenset(_items(*positional, **named))
        if name in _STANDARD and (self.truth is None or name not in self.truth.fields):
            try:
                return Structure(name, _STANDARD[name](*positional, **named))
            except TypeError:
                # A program's own class may have such a name.
                if self.truth:
                    raise
        self.fields.setdefault(name, set()).add((*[""] * len(positional), *named))
        return Structure(name, self._by_field(name, positional, named))

    def _by_field(self, name: str, positional: list[object], named: dict[Any, object]) -> dict[object, object]:
        """`Point(1, 2)` is `Point(x=1, y=2)`, if every true Point shows just those fields."""
        match list(self.truth.fields.get(name, ())) if self.truth else []:
            case [fields] if all(fields) and set(fields[len(positional) :]) == set(named):
                return {**dict(zip(fields[: len(positional)], positional, strict=True)), **named}
        return {**dict(enumerate(positional)), **named}


def _as_expression(match: re.Match[str]) -> str:
    if match["member"]:
        return f"__member__({match['member']!r}, {match['value']})"
    if match["scope"]:
        return ""
    name = match["type"] or match["function"]
    return f"__named__({name!r})" if name else match[0]


def _dotted(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=owner, attr=name):
            return f"{_dotted(owner)}.{name}"
    raise NotALiteral("a method's result is left to calculate")


def _named(name: str) -> Structure:
    """A class or a constant, such as `int` or `datetime.timezone.utc`."""
    last = name.rpartition(".")[2]
    return Structure("", "utc" if last == "UTC" else last)


def _typed(value: Any, *types: type) -> Any:
    """Only literal contents are accepted: `Counter('aab')` would let a model skip the counting."""
    if type(value) not in types:
        raise TypeError(f"a {type(value).__name__} is left to calculate")
    return value


def _items(items: object = (), /) -> list[object]:
    return list(_typed(items, list, tuple, set))


def _counter(counts: object = None, /, **named: object) -> object:
    return {**({} if counts is None else _typed(counts, dict)), **named}


def _defaultdict(factory: object = None, entries: object = None, /, **named: object) -> object:
    return _typed(factory, Structure, type(None)), _counter(entries, **named)


def _ordered_dict(entries: object = (), /, **named: object) -> object:
    return list(dict(_typed(entries, dict, list, tuple), **named).items())


def _deque(iterable: object = (), maxlen: object = None) -> object:
    return list(_typed(iterable, list, tuple)), maxlen


def _decimal(value: object = 0) -> object:
    # Trailing zeros count, since they are what `quantize` and Decimal's arithmetic are about.
    return str(Decimal(_typed(value, str, int)))


def _fraction(numerator: object = 0, denominator: object = 1) -> object:
    if isinstance(numerator, str) and denominator == 1:
        above, _, below = numerator.partition("/")
        return int(above), int(below or 1)
    return _typed(numerator, int), _typed(denominator, int)


def _timedelta(*positional: float, **named: float) -> object:
    return timedelta(*positional, **named) // timedelta.resolution


def _date(year: object, month: object, day: object) -> object:
    return year, month, day


def _time(
    hour: object = 0,
    minute: object = 0,
    second: object = 0,
    microsecond: object = 0,
    tzinfo: object = None,
    fold: object = 0,
) -> object:
    return hour, minute, second, microsecond, tzinfo, fold


def _datetime(year: object, month: object, day: object, *positional: object, **named: object) -> object:
    return (year, month, day), _time(*positional, **named)


def _range(*bounds: int) -> object:
    numbers = range(*bounds)
    return numbers.start, numbers.stop, numbers.step


_STANDARD: dict[str, Callable[..., object]] = {
    "Counter": _counter,
    "defaultdict": _defaultdict,
    "OrderedDict": _ordered_dict,
    "deque": _deque,
    "Decimal": _decimal,
    "Fraction": _fraction,
    "timedelta": _timedelta,
    "date": _date,
    "time": _time,
    "datetime": _datetime,
    "range": _range,
}
"""The standard library's types that have several spellings. Each function takes the type's own arguments."""
