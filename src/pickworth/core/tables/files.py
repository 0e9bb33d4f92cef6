"""Turn a file into a Table."""

import csv
import io
import warnings
import zipfile
from collections.abc import Collection, Sequence
from datetime import datetime, time
from functools import reduce
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from bs4 import UnicodeDammit
from pyarrow import csv as arrow_csv

from pickworth.core.errors import UserError
from pickworth.core.tables.header import SEARCHED_ROWS, column_name, find_header, name_columns
from pickworth.core.tables.table import Problems, Table

MAX_MEGABYTES = 250
MAX_WORKBOOK_MEGABYTES = 100  # Unpacked. A workbook reads some fifty times slower than CSV.
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000


def read_table(
    path: str | Path,
    expect: Collection[str] = (),
    *,
    name: str | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    max_rows: int = MAX_ROWS,
) -> Table:
    """Read a CSV, TSV, xlsx or Parquet file, told apart by content.

    `expect` lists column names that help to find the header, and the sheet of a workbook.
    `name` is what messages call the file, by default its path.
    """
    name = name or str(path)
    try:
        with Path(path).open("rb") as file:
            too_big = Path(path).stat().st_size > max_megabytes * 1e6
            data = b"" if too_big else file.read(max_megabytes * 10**6 + 1)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
    if too_big or len(data) > max_megabytes * 1e6:
        raise UserError(f"{name} is larger than the limit of {max_megabytes} MB.")
    if data.startswith(b"PAR1"):
        return _read_parquet(data, name, max_rows)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, name, expect, max_rows)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{name} is an old or password-protected workbook. Save it as xlsx or CSV.")
    return _read_text(data, name, expect, max_rows)


def _check_size(name: str, rows: int, columns: int, max_rows: int) -> None:
    for count, limit, unit in (
        (rows, max_rows, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise UserError(f"{name} has more than the limit of {limit:,} {unit}.")


def _read_parquet(data: bytes, name: str, max_rows: int) -> Table:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        _check_size(name, file.metadata.num_rows, file.metadata.num_columns, max_rows)
        table = file.read()
    except (pa.ArrowException, OSError, ValueError):
        raise UserError(f"{name} is a damaged Parquet file.") from None
    return _assemble(name, table.column_names, table.columns, np.arange(len(table)) + 1, "")


def _read_workbook(data: bytes, name: str, expect: Collection[str], max_rows: int) -> Table:
    import openpyxl

    sheets = {}
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_WORKBOOK_MEGABYTES * 1e6:
            raise UserError(
                f"{name} unpacks to more than the limit of {MAX_WORKBOOK_MEGABYTES} MB for a "
                "workbook. Save it as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # Some programs record the wrong extent
                rows, width = {}, 0
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    cells = [_cell_text(value) for value in values]
                    while cells and not cells[-1]:
                        cells.pop()
                    if cells:
                        rows[number], width = cells, max(width, len(cells))
                    _check_size(name, len(rows), width, max_rows)
                    _check_size(name, number, 0, MAX_ROWS)
                if rows:
                    sheets[sheet.title] = rows
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a file it cannot parse
        raise UserError(f"{name} is damaged or is not an xlsx workbook. Save it as CSV.") from None
    if not sheets:
        raise UserError(f"{name} is empty.")

    bodies = {title: list(rows.values()) for title, rows in sheets.items()}
    headers = {title: find_header(body, expect) for title, body in bodies.items()}
    names = {title: set(name_columns(bodies[title][at])) for title, (at, _) in headers.items()}
    best = max(sheets, key=lambda title: (headers[title][1], len(bodies[title])))
    at, hits = headers[best]
    alike = [t for t in sheets if names[t] == names[best] or (hits and headers[t][1] == hits)]
    if len(alike := [t for t in alike if len(bodies[t]) > headers[t][0] + 1]) > 1:
        raise UserError(
            f"{name} has such a table on several sheets ({', '.join(alike[:10])}). "
            "Put them on one sheet, or save each as its own file."
        )
    columns = list(zip_longest(*bodies[best][at:], fillvalue=""))
    return _assemble(
        name,
        [column[0] for column in columns],
        [pa.array(column[1:], pa.string()) for column in columns],
        np.array(list(sheets[best])[at + 1 :], dtype=int),
        "",
    )


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet keeps
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).replace("\xa0", " ")


def _read_text(data: bytes, name: str, expect: Collection[str], max_rows: int) -> Table:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    # Tables pasted from the web bring no-break spaces.
    text = (decoded.unicode_markup or "").replace("\xa0", " ")
    if not text or text.isspace():
        raise UserError(f"{name} is empty.")
    if "\0" in text or decoded.contains_replacement_characters:
        raise UserError(f"{name} is not a table. Save it as CSV (UTF-8) or xlsx.")
    lines = (text.count("\n") or text.count("\r")) - SEARCHED_ROWS
    _check_size(name, lines, 0, max_rows)
    try:
        delimiter, at, headings, start = _find_layout(text[:2_000_000], expect)
        _check_size(name, lines, len(headings), max_rows)
        columns, rows = _parse(text[start:], name, delimiter, len(headings), first_row=at + 2)
    except (csv.Error, pa.ArrowInvalid):
        raise UserError(
            f"{name} cannot be read as a table: a cell is far too long, or a quotation mark is "
            "never closed."
        ) from None
    _check_size(name, len(rows), len(headings), max_rows)
    return _assemble(name, headings, columns, rows, delimiter)


def _find_layout(head: str, expect: Collection[str]) -> tuple[str, int, list[str], int]:
    """Return the delimiter, the header's position, its cells and the offset of the body."""
    candidates = []
    for delimiter in [mark for mark in ",;\t|" if mark in head] or [","]:
        stream = io.StringIO(head, newline="")
        reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(reader, SEARCHED_ROWS):
            rows.append(row[: MAX_COLUMNS + 1])
            ends.append(stream.tell())
        at, hits = find_header(rows, expect)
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


def _assemble(
    name: str,
    headings: Sequence[str],
    columns: Sequence[pa.Array | pa.ChunkedArray],
    rows: np.ndarray,
    delimiter: str,
) -> Table:
    """Trim the cells; drop empty rows, repeats of the header and empty unnamed columns."""
    kept, filled, differs = {}, [], []
    headings = [heading.strip() for heading in headings]
    for key, heading, column in zip(name_columns(headings), headings, columns, strict=True):
        if pa.types.is_dictionary(column.type):
            column = column.cast(column.type.value_type)
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            column = pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null(""))
            has_value, is_data = pc.not_equal(column, ""), pc.not_equal(column, heading)
        else:
            has_value = is_data = pc.is_valid(column)
        if heading or pc.any(has_value).as_py():
            kept[key] = (heading, column)
            filled.append(has_value)
            differs.append(is_data)
    if not kept:
        raise UserError(f"{name} is empty.")
    keep = pc.and_(reduce(pc.or_, filled), reduce(pc.or_, differs))
    cells = pa.table({key: column for key, (_, column) in kept.items()})
    if not pc.all(keep, min_count=0).as_py():
        cells, rows = cells.filter(keep), rows[np.asarray(keep)]
    if len(cells) > 2 and _ends_in_total(cells):
        raise UserError(f"{name}, row {rows[-1]}: This is a total of the rows above. Delete it.")
    headers = {key: heading for key, (heading, _) in kept.items()}
    return Table(name, cells, rows.tolist(), headers, delimiter)


def _ends_in_total(cells: pa.Table) -> bool:
    labels = (column for column in cells.columns if pa.types.is_string(column.type))
    for column in labels:
        if label := column[-1].as_py():
            is_total = column_name(label) in ("total", "totals", "grand_total")
            return is_total and pc.index(column, label).as_py() == len(column) - 1
    return False
