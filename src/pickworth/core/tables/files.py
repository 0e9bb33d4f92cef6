"""Turn a file, bytes or a DataFrame into a Table."""

import os
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from pickworth.core.errors import UserError
from pickworth.core.tables.assemble import MAX_ROWS
from pickworth.core.tables.delimited import as_utf8, read_delimited
from pickworth.core.tables.header import Expected, squeezed
from pickworth.core.tables.records import is_json, read_frame, read_json, read_parquet
from pickworth.core.tables.roles import Columns, Layout, Role, match_roles
from pickworth.core.tables.table import Table
from pickworth.core.tables.workbook import read_workbook

if TYPE_CHECKING:
    import pandas as pd

MAX_MEGABYTES = 250

# A path, a file's contents (for pasted text, `text.encode()`), or a DataFrame.
Source: TypeAlias = "str | Path | bytes | pd.DataFrame"


def read_columns(
    source: Source,
    *layouts: Layout,
    columns: Mapping[str, str] | None = None,
    name: str | None = None,
    quiet: bool = False,
    overlong: list[tuple[int, str]] | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    max_rows: int = MAX_ROWS,
) -> Columns:
    """Read a table, find the column of each role, and unless `quiet` say which were taken."""
    expect: list[str | Role] = [role for layout in layouts for role in layout]
    expect += (columns or {}).values()
    table = read_table(
        source,
        expect,
        name=name,
        as_text=True,
        overlong=overlong,
        max_megabytes=max_megabytes,
        max_rows=max_rows,
    )
    found = match_roles(table, *layouts, columns=columns)
    if not quiet:
        found.tell()
    return found


def read_table(
    source: Source,
    expect: Collection[str | Role] = (),
    *,
    name: str | None = None,
    as_text: bool = False,
    overlong: list[tuple[int, str]] | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    max_rows: int = MAX_ROWS,
) -> Table:
    """Read CSV, TSV, xlsx, Parquet or JSON, told apart by content.

    `expect` lists headings or roles, which help to find the header and the sheet of a workbook.
    `name` is what messages call the table, by default its path. `as_text` spares a second reading
    to a caller who wants cells as they were written, not only `numbers` and `frame`.
    Given a list as `overlong`, a row with more cells than the header is no error: it is cut to fit,
    and the list gets its number and the cause, for the caller to skip it.
    """
    if isinstance(source, str | os.PathLike):
        name = name or str(source)
        data = _contents(Path(source), name, max_megabytes)
    elif isinstance(source, bytes):
        name, data = name or "The table", source
        _check_megabytes(len(data), name, max_megabytes)
    elif hasattr(source, "columns") and hasattr(source, "index"):
        return read_frame(source, name or "The DataFrame", max_rows)
    else:
        raise UserError(f"A table is a path or a pandas DataFrame, not a {type(source).__name__}.")

    if data.startswith(b"PAR1"):
        return read_parquet(data, name, max_rows)
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, name, _expected(expect), max_rows)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{name} is an old or password-protected workbook. Save it as xlsx or CSV.")
    data = as_utf8(data, name)
    if is_json(data):
        return read_json(data.decode(), name, _expected(expect), max_rows)
    return read_delimited(data, name, _expected(expect), max_rows, not as_text, overlong)


def _contents(path: Path, name: str, max_megabytes: int) -> bytes:
    try:
        _check_megabytes(path.stat().st_size, name, max_megabytes)
        with path.open("rb") as file:
            data = file.read(max_megabytes * 10**6 + 1)  # A pipe does not know its size
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
    _check_megabytes(len(data), name, max_megabytes)
    return data


def _check_megabytes(size: int, name: str, limit: int) -> None:
    if size > limit * 10**6:
        raise UserError(f"{name} is larger than the limit of {limit} MB.")


def _expected(expect: Collection[str | Role]) -> Expected:
    names = {squeezed(each) for each in expect if isinstance(each, str)} - {""}
    roles = {each for each in expect if isinstance(each, Role)}

    @cache
    def expected(cell: str) -> bool:
        if not expect or not (any(map(str.isalpha, cell)) or "#" in cell):
            return cell.strip() in names
        return squeezed(cell) in names or any(role.match(cell) for role in roles)

    return expected
