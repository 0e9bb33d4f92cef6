"""Read the one sheet of an xlsx workbook that holds the table."""

import io
import re
import warnings
import zipfile
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa

from pickworth.core.errors import UserError
from pickworth.core.tables.assemble import MAX_ROWS, assemble, cell_text, check_size
from pickworth.core.tables.header import Expected, find_header, name_columns
from pickworth.core.tables.table import Table

MAX_MEGABYTES = 100  # Unpacked. A workbook reads some fifty times slower than CSV.
_FORMULA_TAG = re.compile(rb"<(\w+:)?f[ >]")
_UNSAVED = "\0formula"  # Stands for a formula with no value; no workbook can hold this text.

Sheet = dict[int, list[str]]  # The filled rows, by number


def read_workbook(data: bytes, name: str, expected: Expected, max_rows: int) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read
            sheets = _visible_sheets(data, name, max_rows)
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a file it cannot parse
        raise UserError(f"{name} is damaged or is not an xlsx workbook. Save it as CSV.") from None
    if not sheets:
        raise UserError(f"{name} is empty.")
    sheet, header_at = _choose(sheets, name, expected)
    columns = list(zip_longest(*list(sheet.values())[header_at:], fillvalue=""))
    rows = np.array(list(sheet)[header_at + 1 :], dtype=int)
    headings = [column[0].replace(_UNSAVED, "") for column in columns]
    unsaved = {
        key: rows[[cell == _UNSAVED for cell in column[1:]]].tolist()
        for key, column in zip(name_columns(headings), columns, strict=True)
        if _UNSAVED in column[1:]
    }
    cells = [pa.array(column[1:], pa.string()) for column in columns]
    return replace(assemble(name, headings, cells, rows, ""), unsaved=unsaved)


def _visible_sheets(data: bytes, name: str, max_rows: int) -> dict[str, Sheet]:
    import openpyxl

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 1e6:
        raise UserError(
            f"{name} unpacks to more than the limit of {MAX_MEGABYTES} MB for a workbook. "
            "Save it as CSV."
        )
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    # openpyxl gives either a cell's value or its formula, so formulas take a second reading.
    has_formulas = any(_FORMULA_TAG.search(archive.read(part)) for part in archive.namelist())
    written = openpyxl.load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    sheets = {
        sheet.title: _filled_rows(sheet, written[sheet.title] if written else None, name, max_rows)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    return {title: rows for title, rows in sheets.items() if rows}


def _filled_rows(values: Any, formulas: Any, name: str, max_rows: int) -> Sheet:
    for sheet in filter(None, (values, formulas)):
        sheet.reset_dimensions()  # Some programs record the wrong extent
    rows, width = {}, 0
    pairs = zip_longest(values.iter_rows(), formulas.iter_rows() if formulas else (), fillvalue=())
    for number, (saved, written) in enumerate(pairs, 1):
        cells = [cell_text(cell.value) for cell in saved]
        for at, (cell, source) in enumerate(zip(saved, written, strict=False)):
            # A formula whose result is the empty text has no value either, but has that type.
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                cells[at] = _UNSAVED
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows[number], width = cells, max(width, len(cells))
        check_size(name, len(rows), width, max_rows)
        check_size(name, number, 0, MAX_ROWS)
    return rows


def _choose(sheets: dict[str, Sheet], name: str, expected: Expected) -> tuple[Sheet, int]:
    """Return the sheet with the most expected headings, and its header's position."""
    bodies = {title: list(rows.values()) for title, rows in sheets.items()}
    headers = {title: find_header(body, expected) for title, body in bodies.items()}
    names = {title: set(name_columns(bodies[title][at])) for title, (at, _) in headers.items()}
    best = max(sheets, key=lambda title: (headers[title][1], len(bodies[title])))
    at, hits = headers[best]
    alike = [t for t in sheets if names[t] == names[best] or (hits and headers[t][1] == hits)]
    if len(alike := [t for t in alike if len(bodies[t]) > headers[t][0] + 1]) > 1:
        raise UserError(
            f"{name} has such a table on several sheets ({', '.join(alike[:10])}). "
            "Put them on one sheet, or save each as its own file."
        )
    return sheets[best], at
