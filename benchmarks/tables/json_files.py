"""JSON, JSON arrays and JSON Lines."""

import json
import re

from benchmarks.tables.encodings import decode, unpack
from benchmarks.tables.rows import MAX_DEPTH, BadFile, Row, check_count, check_values, key

_START = re.compile(r"""\s*+(?:\{\s*+["'}]|\[\s*+[\[{\]])""")
# Files joined with `cat` have a byte-order mark at each seam.
_GAP = re.compile(r"[\s\ufeff]*+")
_VALUE = re.compile(r'"(?>[^"\\]++|\\.)*+"?|[,\[{]')
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(data: bytes, encoding: str = "") -> object:
    """The one JSON document in a file, gzipped or not, with its keys as they are."""
    text = decode(unpack(data), encoding)
    check_values(text, _VALUE)
    start = _skip(text, 0)
    document, end = _document(text, start, "Line", text.count("\n", 0, start) + 1)
    if (end := _skip(text, end)) < len(text):
        line = text.count("\n", 0, end) + 1
        raise BadFile(f"Line {line}: there is more after the end of the JSON document.")
    return document


def json_rows(text: str) -> list[Row]:
    """Objects one after another, on a line each or indented, or one array of them."""
    check_values(text, _VALUE)
    line_end = "\n" if "\n" in text else "\r"
    rows: list[Row] = []
    line, counted, start = 1, 0, _skip(text, 0)
    while start < len(text):
        line += text.count(line_end, counted, start)
        check_count(len(rows) + 1)
        document, end = _document(text, start, "Row", line)
        counted, start = start, _skip(text, end)
        if isinstance(document, list) and not rows and start == len(text):
            check_count(len(document))
            return [_row(number, item) for number, item in enumerate(document, 1)]
        rows.append(_row(line, document))
    return rows


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if name in found:
            raise BadFile(f"the key {name[:80]!r} appears twice")
        found[name] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _document(text: str, start: int, unit: str, number: int) -> tuple[object, int]:
    try:
        document, end = _DECODER.raw_decode(text, start)
        _check_depth(document)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        # An array's rows are not its lines, so only the line can be named.
        where = f"Line {error.lineno}" if unit == "Line" or text.startswith("[", start) else f"Row {number}"
        is_cut = start > 0 and "\n" not in text[start:].rstrip() and not text.rstrip().endswith("}")
        advice = " The file seems to be cut short. To read the rest, delete its last line." if is_cut else ""
        raise BadFile(f"{where}: this is not valid JSON ({cause}).{advice}") from error
    except BadFile as error:
        raise BadFile(f"{unit} {number}: {error}.") from error
    except RecursionError as error:
        raise BadFile(f"{unit} {number}: {_TOO_DEEP}.") from error
    except ValueError as error:
        raise BadFile(f"{unit} {number}: a number has too many digits. Put it in quotes.") from error
    return document, end


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node if isinstance(node, list) else ())
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise BadFile(_TOO_DEEP)


def _row(number: int, document: object) -> Row:
    if not isinstance(document, dict):
        raise BadFile(f"Row {number}: a row must be a JSON object, in braces.")
    try:
        return Row(number, _unique([(key(name), value) for name, value in document.items()]))
    except BadFile as error:
        raise BadFile(f"Row {number}: {error}.") from error
