"""Spreadsheets saved as CSV, in and out."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from engine.core.uploads import BadFile

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 30
MOST_COLUMNS = 64
_FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that starts like this, but for an apostrophe before it."""


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Those that are not empty, by their heading in lower case."""


def read_rows(
    file: str, text: str, required: Collection[str], spellings: Mapping[str, str], most: int
) -> list[Row]:
    """The rows below the first that has the `required` headings. `spellings` gives other names for some."""

    def headings(cells: list[str]) -> list[str]:
        return [spellings.get(cell.lower(), cell.lower()) for cell in cells]

    for delimiter in _DELIMITERS:
        lines = _lines(file, text, delimiter)
        for _, cells in islice(lines, _ROWS_ABOVE_THE_HEADER):
            if set(required) <= set(headings(cells)):
                return _rows(file, headings(cells), lines, most)
    raise BadFile(file, f"a spreadsheet needs a row of headings, with at least {' and '.join(required)}.")


def _lines(file: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield number, [_as_typed(cell.strip()) for cell in cells]
    except csv.Error:
        problem = "a cell is far too long. Is a closing quote missing?"
        raise BadFile(file, problem, entry=f"row {number + 1}") from None


def _rows(file: str, headings: list[str], lines: Iterable[tuple[int, list[str]]], most: int) -> list[Row]:
    rows: list[Row] = []
    for number, cells in lines:
        if len(rows) == most:
            raise BadFile(file, f"a spreadsheet may have at most {most} rows.", entry=f"row {number}")
        if sum(map(bool, cells)) > MOST_COLUMNS:
            raise BadFile(
                file, f"a spreadsheet may have at most {MOST_COLUMNS} columns.", entry=f"row {number}"
            )
        filled: dict[str, str] = {}
        for column, cell in ((column, cell) for column, cell in enumerate(cells) if cell):
            heading = headings[column] if column < len(headings) else ""
            if not heading or heading in filled:
                problem = "two columns have this heading." if heading else "this cell has no heading."
                raise BadFile(file, problem, entry=f"row {number}", field=heading or f"column {column + 1}")
            filled[heading] = cell
        rows.append(Row(number, filled))
    return rows


def whole_number(cell: str) -> str:
    """Without a spreadsheet's formatting, as in 1,992 or 15.0. 1.000 could be either, and is left alone."""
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
