"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from benchmarks.tables.rows import (
    HEADER_WITHIN,
    MAX_BYTES,
    BadFile,
    Row,
    check_count,
    check_values,
    column_names,
    find_header,
    named_row,
    no_header,
)

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*+(?:\r\n|\n|\r)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_TOP = 1024 * 1024


def delimited_rows(text: str, known: frozenset[str]) -> list[Row]:
    """The separator is the one that reveals a header: counting characters is no guide where cells hold code."""
    # The default of 128 KB is less than a long reply, and the module has only this process-wide setting.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() :]
    headers = {separator: find_header(_top(text, separator), known) for separator in separators}
    separator = max(headers, key=lambda option: (min(headers[option][0], 2), -headers[option][1], headers[option][0]))
    count, index = headers[separator]
    if not count:
        raise no_header(known)

    mark = re.escape(separator)
    check_values(text, re.compile(rf'(?<![^{mark}\r\n])"(?>[^"]++|"")*+"?|{mark}'))
    # A space is part of a cell, unless the header shows that this file puts one after every separator.
    header = next(islice(_top(text, separator), index, None))
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    records = _records(text, separator, index, spaced=spaced)
    names = column_names(*next(records))
    rows = []
    for number, cells in records:
        if not any(cell.strip() for cell in cells):
            continue
        if len(cells) < len(names):
            raise BadFile(
                f"Row {number}: it has {len(cells)} of the header's {len(names)} cells. "
                "A cell that holds a line break must be in double quotes."
            )
        rows.append(named_row(number, names, cells))
    return rows


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _top(text: str, separator: str) -> Iterator[list[str]]:
    return islice(csv.reader(_lines(text[:_TOP]), delimiter=separator), HEADER_WITHIN)


def _records(text: str, separator: str, skipped: int, *, spaced: bool) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(text)
    # A title row above the header may have unbalanced quotes.
    number = sum(1 for _ in islice(csv.reader(lines, delimiter=separator), skipped))
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True):
            number += 1
            check_count(number)
            yield number, cells
    except csv.Error as error:
        raise BadFile(
            f"Row {number + 1}: the quoting is broken. A quoted cell must end with a double quote, "
            "and each one inside it must be doubled."
        ) from error
