"""What every format goes through on its way to a Table: the limits, and the tidying."""

from collections.abc import Callable, Sequence
from datetime import datetime, time

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickworth.core.errors import UserError
from pickworth.core.tables.header import column_name, name_columns
from pickworth.core.tables.table import Table

MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000


def check_size(name: str, rows: int, columns: int, max_rows: int) -> None:
    for count, limit, unit in (
        (rows, max_rows, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise UserError(f"{name} has more than the limit of {limit:,} {unit}.")


def cell_text(value: object) -> str:
    """Write a cell of a workbook, a JSON record or a DataFrame as a person would type it."""
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.15g}"  # The digits that a spreadsheet keeps
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(cell_text, value))
    return "" if value is None else str(value).replace("\xa0", " ")


def assemble(
    name: str,
    headings: Sequence[str],
    columns: Sequence[pa.Array | pa.ChunkedArray],
    rows: np.ndarray,
    delimiter: str,
    reread: Callable[[], Table] | None = None,
) -> Table:
    """Trim the cells; drop empty rows, repeats of the header and empty unnamed columns."""
    kept = {}
    headings = [heading.strip() for heading in headings]
    for key, heading, column in zip(name_columns(headings), headings, columns, strict=True):
        if pa.types.is_dictionary(column.type):
            column = column.cast(column.type.value_type)
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            column = pc.utf8_trim_whitespace(column.cast(pa.string()))
            column = column if reread else column.fill_null("")
        if heading or not _reads(column, "").all():
            kept[key] = (heading, column)
    if not kept:
        raise UserError(f"{name} is empty.")
    empty, repeats_header = np.ones((2, len(rows)), bool)
    for heading, column in kept.values():
        if empty.any() or repeats_header.any():  # In most files the first column settles it.
            empty &= _reads(column, "")
            repeats_header &= _reads(column, heading)
    cells = pa.table({key: column for key, (_, column) in kept.items()})
    if not (keep := ~(empty | repeats_header)).all():
        cells, rows = cells.filter(keep), rows[keep]
    if len(cells) > 2 and _ends_in_total(cells):
        raise UserError(f"{name}, row {rows[-1]}: This is a total of the rows above. Delete it.")
    headers = {key: heading for key, (heading, _) in kept.items()}
    return Table(name, cells, rows.tolist(), headers, delimiter, reread=reread)


def _reads(column: pa.Array | pa.ChunkedArray, text: str) -> np.ndarray:
    """Mark the cells that hold this text. A missing value is the empty text."""
    if pa.types.is_string(column.type):
        return np.asarray(pc.equal(column, text).fill_null(not text))
    return np.asarray(column.is_null()) & (not text)


def _ends_in_total(cells: pa.Table) -> bool:
    labels = (column for column in cells.columns if pa.types.is_string(column.type))
    for column in labels:
        if label := column[-1].as_py():
            is_total = column_name(label) in ("total", "totals", "grand_total")
            return is_total and pc.index(column, label).as_py() == len(column) - 1
    return False
