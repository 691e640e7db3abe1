"""Spreadsheets saved as CSV, in and out."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from engine.files.uploads import BadFile

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 30
MOST_COLUMNS = 64
_FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that starts like this, but for an apostrophe before it."""


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Those that are not empty, by their heading in lower case."""


class _Line(NamedTuple):
    number: int
    cells: list[str]
    written: str
    """As it is in the file, where a quoted cell may hold line breaks."""


def read_rows(
    file: str,
    text: str,
    required: Mapping[str, Collection[str]],
    spellings: Mapping[str, str],
    most: int,
) -> list[Row]:
    """The rows below the first that has the `required` headings. `spellings` gives other names for some.

    `required` also gives the words, if any, that only a row of its own would have under each heading.
    """
    for delimiter in _DELIMITERS:
        lines = _lines(file, text, delimiter)
        for first in islice(lines, _ROWS_ABOVE_THE_HEADER):
            headings = [spellings.get(cell.lower(), cell.lower()) for cell in first.cells]
            if required.keys() <= set(headings):
                words = {headings.index(heading): required[heading] for heading in required}
                _check_quotes(file, first, delimiter, {})
                rows: list[Row] = []
                for line in lines:
                    if len(rows) == most:
                        problem = f"a spreadsheet may have at most {most} rows."
                        raise BadFile(file, problem, entry=f"row {line.number}")
                    _check_quotes(file, line, delimiter, words)
                    rows.append(_row(file, headings, line))
                return rows
    raise BadFile(file, f"a spreadsheet needs a row of headings, with at least {' and '.join(required)}.")


def _lines(file: str, text: str, delimiter: str) -> Iterator[_Line]:
    stream, number, start = io.StringIO(text), 0, 0
    try:
        for number, cells in enumerate(csv.reader(stream, delimiter=delimiter, skipinitialspace=True), 1):
            end = stream.tell()
            if "".join(cells).strip():
                yield _Line(number, [cell and _as_typed(cell.strip()) for cell in cells], text[start:end])
            start = end
    except csv.Error:
        problem = "a cell is far too long. Is a closing quote missing?"
        raise BadFile(file, problem, entry=f"row {number + 1}") from None


def _check_quotes(file: str, line: _Line, delimiter: str, words: Mapping[int, Collection[str]]) -> None:
    """An open quote runs on to the next one or to the end, and would swallow the cells and rows between."""
    if '"' not in line.written:
        return
    # The csv module's strict mode would also refuse a space after a closing quote, which people do type.
    cell = rf' *+(?:"(?:[^"]++|"")*+"[^\S\t\n]*+|(?!")[^{delimiter}\n]*+)'
    is_closed = re.fullmatch(rf"{cell}(?:[{delimiter}]{cell})*+\n?", line.written)
    # A later quote, such as a mark for inches, can close it by chance. Then several lines read as rows.
    parts = (part.lower().split(delimiter) for part in line.written.split("\n"))
    rows = sum(
        any(column < len(cells) and cells[column].strip(' "') in words[column] for column in words)
        for cells in parts
    )
    if not is_closed or rows > 1:
        problem = (
            "a cell starts with a quote and does not end with one. "
            'Close it, and write any quote inside it twice ("").'
        )
        raise BadFile(file, problem, entry=f"row {line.number}")


def _row(file: str, headings: list[str], line: _Line) -> Row:
    entry = f"row {line.number}"
    if sum(map(bool, line.cells)) > MOST_COLUMNS:
        raise BadFile(file, f"a spreadsheet may have at most {MOST_COLUMNS} columns.", entry=entry)
    filled: dict[str, str] = {}
    for column, cell in ((column, cell) for column, cell in enumerate(line.cells) if cell):
        heading = headings[column] if column < len(headings) else ""
        if not heading or heading in filled:
            problem = "two columns have this heading." if heading else "this cell has no heading."
            raise BadFile(file, problem, entry=entry, field=heading or f"column {column + 1}")
        filled[heading] = cell
    return Row(line.number, filled)


def whole_number(cell: str) -> str:
    """Without a spreadsheet's formatting, as in 1,992 or 15.0. 1.000 could be either, and is left alone."""
    if found := re.fullmatch(r"(\d)(?:[.,](\d+))?e\+?(\d\d?)", cell, re.IGNORECASE):
        decimals, power = found[2] or "", int(found[3])
        if len(decimals) >= power and not decimals[power:].strip("0"):  # 1.99E+03 may have been rounded.
            return found[1] + decimals[:power]
    cell = re.sub(r"[.,]00?$", "", cell)
    if re.fullmatch(r"[1-9]\d?\d?(?:[,'’\s]\d{3}|\.(?!000)\d{3})", cell):
        return re.sub(r"\D", "", cell)
    return cell.replace(".", "·")  # Or pydantic would guess that 1.000 is 1.


def write_rows(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """With a BOM, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows([_as_text(row.get(heading)) for heading in headings] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _as_typed(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
