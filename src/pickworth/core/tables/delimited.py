"""Read CSV and its kin, whatever the delimiter and the encoding."""

import csv
import io
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from pickworth.core.cells import MISSING
from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.core.tables import values
from pickworth.core.tables.assemble import MAX_COLUMNS, assemble, check_size
from pickworth.core.tables.header import SEARCHED_ROWS, Expected, find_header
from pickworth.core.tables.table import Table

_HEAD = 2_000_000  # The bytes within which the header must lie
_SAMPLED = 100_000  # The bytes that show which columns hold plain numbers


class _Body(NamedTuple):
    """The text below the header."""

    data: pa.Buffer
    delimiter: str
    has_quotes: bool

    def closed(self, width: int) -> pa.BufferReader:
        """Add an empty row, which shows whether a quotation mark was left open."""
        ended = not self.data.size or self.data[-1] in b"\r\n"
        closing = ("" if ended else "\n") + self.delimiter * (width - 1) + "\n"
        return pa.BufferReader(b"".join([self.data, closing.encode()]))


def as_utf8(data: bytes, name: str) -> bytes:
    undecodable = False
    if not data.isascii() or b"\0" in data:
        from bs4 import UnicodeDammit

        decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        undecodable = decoded.contains_replacement_characters
        # Tables pasted from the web bring no-break spaces.
        data = (decoded.unicode_markup or "").replace("\xa0", " ").encode(errors="replace")
    if not data or data.isspace():
        raise UserError(f"{name} is empty.")
    if undecodable or b"\0" in data:
        raise UserError(f"{name} is not a table. Save it as CSV (UTF-8) or xlsx.")
    return data


def read_delimited(
    data: bytes,
    name: str,
    expected: Expected,
    max_rows: int,
    typed: bool,
    overlong: list[tuple[int, str]] | None = None,
) -> Table:
    """Read UTF-8 text. With `typed`, a long, clean file's numbers are parsed as it is read."""
    lines = (data.count(b"\n") or data.count(b"\r")) - SEARCHED_ROWS
    check_size(name, lines, 0, max_rows)
    try:
        head = data[:_HEAD].decode(errors="ignore")
        delimiter, at, headings, length = _find_layout(head, expected)
        check_size(name, lines, len(headings), max_rows)
        body = _Body(pa.py_buffer(data)[len(head[:length].encode()) :], delimiter, b'"' in data)
        # Beside semicolons, 1.250 may well mean 1250.
        quick = typed and len(data) > 2 * _SAMPLED and delimiter != ";"
        if quick and (columns := _parse_clean(body, _plain_types(body, len(headings)))):
            rows = np.arange(len(columns[0])) + at + 2
            check_size(name, len(rows), len(headings), max_rows)
            reread = partial(read_delimited, data, name, expected, max_rows, typed=False)
            table = assemble(name, headings, columns, rows, delimiter, reread)
            if len(table) == len(rows):  # Else the two readings might not drop the same rows.
                return table
        columns = _parse_clean(body, [pa.string()] * len(headings))
        columns = columns or _parse_untidy(body, name, len(headings), at + 2, overlong)
    except (csv.Error, pa.ArrowInvalid):
        raise UserError(
            f"{name} cannot be read as a table: a cell is far too long, or a quotation mark is "
            "never closed."
        ) from None
    check_size(name, len(columns[0]), len(headings), max_rows)
    return assemble(name, headings, columns, np.arange(len(columns[0])) + at + 2, delimiter)


def _find_layout(head: str, expected: Expected) -> tuple[str, int, list[str], int]:
    """Return the delimiter, the header's position, its cells and the offset of the body."""
    candidates = []
    for delimiter in [mark for mark in ",;\t|" if mark in head] or [","]:
        stream = io.StringIO(head, newline="")
        reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(reader, SEARCHED_ROWS):
            rows.append(row[: MAX_COLUMNS + 1])
            ends.append(stream.tell())
        at, hits = find_header(rows, expected)
        width = len(rows[at])
        regular = sum(len(row) == width for row in rows[at:])
        candidates.append(((hits, width > 1, regular, width), (delimiter, at, rows[at], ends[at])))
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _plain_types(body: _Body, width: int) -> list[pa.DataType]:
    """Type the columns whose first cells are plain numbers. The rest are text."""
    first_lines = body.data[:_SAMPLED].to_pybytes().rpartition(b"\n")[0]
    sample = _parse_clean(body._replace(data=pa.py_buffer(first_lines)), [pa.string()] * width)
    return [values.plain_type(column) for column in sample] or [pa.string()] * width


def _parse_clean(body: _Body, types: list[pa.DataType]) -> list[pa.ChunkedArray]:
    """Return each column's cells, or nothing unless every row is whole and fits the types."""
    names = [str(position) for position in range(len(types))]
    with suppress(pa.ArrowInvalid):
        table = arrow_csv.read_csv(
            body.closed(len(types)) if body.has_quotes else pa.BufferReader(body.data),
            arrow_csv.ReadOptions(column_names=names),
            arrow_csv.ParseOptions(
                delimiter=body.delimiter,
                newlines_in_values=body.has_quotes,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict(zip(names, types, strict=True)),
                null_values=MISSING,
                strings_can_be_null=set(types) != {pa.string()},
                check_utf8=False,
            ),
        )
        if not body.has_quotes:
            return table.columns
        if all(column[-1].as_py() in ("", None) for column in table.columns):
            return table.slice(0, len(table) - 1).columns
    return []


def _parse_untidy(
    body: _Body, name: str, width: int, first_row: int, overlong: list[tuple[int, str]] | None
) -> list[pa.ChunkedArray]:
    """Return each column's cells, with short rows padded, or name the rows that are wrong."""
    delimiter = body.delimiter
    uneven: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(position) for position in range(width)]
    table = arrow_csv.read_csv(
        body.closed(width),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 22),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    count = len(table) + len(uneven)
    problems = Problems(name)
    if count - 1 in uneven or any(column[-1].as_py() for column in table.columns):
        problems.add(first_row + count - 1, "A quotation mark is never closed.")
        problems.check()
    if uneven:
        padded = []
        for position, line in uneven.items():
            stream = io.StringIO(line, newline="")
            cells = next(csv.reader(stream, delimiter=delimiter, skipinitialspace=True), [])
            if any(cell.strip() for cell in cells[width:]):
                problems.add(
                    first_row + position,
                    f"It has {len(cells)} cells and the header has {width}. "
                    f"Put quotation marks around a cell that holds {delimiter!r}.",
                )
            padded.append(cells[:width] + [""] * (width - len(cells)))
        if overlong is None:
            problems.check()
        else:
            overlong += problems.found
        extra = pa.table([pa.array(cells) for cells in zip(*padded, strict=True)], names)
        order = np.concatenate([np.delete(np.arange(count), list(uneven)), list(uneven)])
        table = pa.concat_tables([table, extra]).take(np.argsort(order))
    return table.slice(0, count - 1).columns
