"""Read CSV and its kin, whatever the delimiter and the encoding."""

import csv
import io
from itertools import islice

import numpy as np
import pyarrow as pa
from bs4 import UnicodeDammit
from pyarrow import csv as arrow_csv

from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.core.tables.assemble import MAX_COLUMNS, assemble, check_size
from pickworth.core.tables.header import SEARCHED_ROWS, Expected, find_header
from pickworth.core.tables.table import Table


def decode(data: bytes, name: str) -> str:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    # Tables pasted from the web bring no-break spaces.
    text = (decoded.unicode_markup or "").replace("\xa0", " ")
    if not text or text.isspace():
        raise UserError(f"{name} is empty.")
    if "\0" in text or decoded.contains_replacement_characters:
        raise UserError(f"{name} is not a table. Save it as CSV (UTF-8) or xlsx.")
    return text


def read_delimited(text: str, name: str, expected: Expected, max_rows: int) -> Table:
    lines = (text.count("\n") or text.count("\r")) - SEARCHED_ROWS
    check_size(name, lines, 0, max_rows)
    try:
        delimiter, at, headings, start = _find_layout(text[:2_000_000], expected)
        check_size(name, lines, len(headings), max_rows)
        columns, rows = _parse(text[start:], name, delimiter, len(headings), first_row=at + 2)
    except (csv.Error, pa.ArrowInvalid):
        raise UserError(
            f"{name} cannot be read as a table: a cell is far too long, or a quotation mark is "
            "never closed."
        ) from None
    check_size(name, len(rows), len(headings), max_rows)
    return assemble(name, headings, columns, rows, delimiter)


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


def _parse(
    body: str, name: str, delimiter: str, width: int, first_row: int
) -> tuple[list[pa.ChunkedArray], np.ndarray]:
    """Return each column's cells and each row's number. Short rows are padded."""
    uneven: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    names = [str(position) for position in range(width)]
    # The closing empty row shows whether a quotation mark was left open.
    body += ("" if body.endswith(("\n", "\r")) else "\n") + delimiter * (width - 1) + "\n"
    table = arrow_csv.read_csv(
        pa.BufferReader(body.encode()),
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
        problems.check()
        extra = pa.table([pa.array(cells) for cells in zip(*padded, strict=True)], names)
        order = np.concatenate([np.delete(np.arange(count), list(uneven)), list(uneven)])
        table = pa.concat_tables([table, extra]).take(np.argsort(order))
    return table.slice(0, count - 1).columns, np.arange(count - 1) + first_row
