"""Read tables that come with their columns named: JSON, Parquet and DataFrames."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pickworth.core.errors import UserError
from pickworth.core.tables.assemble import assemble, cell_text, check_size
from pickworth.core.tables.header import Expected
from pickworth.core.tables.table import Table

if TYPE_CHECKING:
    import pandas as pd

Record = dict[str, Any]


def is_json(data: bytes) -> bool:
    return bool(re.match(rb'\s*(\{\s*["}]|\[\s*[\[{\]])', data))


def read_json(text: str, name: str, expected: Expected, max_rows: int) -> Table:
    """Read a list of records, alone or inside an object, or one record a line."""
    try:
        lists = dict(_record_lists(_parse_json(text), "", {}))
    except json.JSONDecodeError as error:
        raise UserError(f"{name}, line {error.lineno}: This is not valid JSON.") from None
    except (RecursionError, ValueError):
        raise UserError(f"{name} is nested too deeply, or has a number far too long.") from None
    if not lists:
        raise UserError(f'{name} holds no list of records, such as [{{"pick": 1, "team": "CHI"}}].')
    headings = {at: list({key: 0 for row in rows for key in row}) for at, rows in lists.items()}
    hits = {at: sum(map(expected, keys)) for at, keys in headings.items()}
    best, *others = (at for at in lists if hits[at] == max(hits.values()))
    if others:
        listed = ", ".join(repr(at.strip()[:40]) for at in (best, *others[:9]))
        raise UserError(f"{name} has such a table in several lists ({listed}). Make them one.")
    rows = lists[best]
    check_size(name, len(rows), len(headings[best]), max_rows)
    try:
        columns = [pa.array([cell_text(row.get(key)) for row in rows]) for key in headings[best]]
    except UnicodeError:
        raise UserError(f"{name} holds text that is not valid Unicode.") from None
    return assemble(name, headings[best], columns, np.arange(len(rows)) + 1, "")


def _parse_json(text: str) -> Any:
    if re.match(r"\s*\{.*\}[ \r]*\n\s*\{", text):
        return json.loads("[" + re.sub(r"\}(?=[ \r]*\n\s*\{)", "},", text) + "]")
    return json.loads(text)


def _record_lists(value: Any, path: str, shared: Record) -> Iterator[tuple[str, list[Record]]]:
    """Yield each list of records. A value beside the list, such as a season, holds for all."""
    if isinstance(value, dict):
        shared = shared | {k: v for k, v in value.items() if not isinstance(v, dict | list)}
        for key, inner in value.items():
            yield from _record_lists(inner, f"{path} {key}", shared)
    elif isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        rows = [_flat(row) for row in value]
        own = {key for row in rows for key in row}
        shared = {key: cell for key, cell in shared.items() if key not in own}
        yield path, [row | shared for row in rows]


def _flat(record: Record, prefix: str = "") -> Record:
    """{"home": {"score": 7}} becomes {"home score": 7}."""
    flat: Record = {}
    for key, value in record.items():
        flat |= (
            _flat(value, f"{prefix}{key} ") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


def read_parquet(data: bytes, name: str, max_rows: int) -> Table:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        check_size(name, file.metadata.num_rows, file.metadata.num_columns, max_rows)
        table = file.read()
    except (pa.ArrowException, OSError, ValueError):
        raise UserError(f"{name} is a damaged Parquet file.") from None
    return assemble(name, table.column_names, table.columns, np.arange(len(table)) + 1, "")


def read_frame(frame: "pd.DataFrame", name: str, max_rows: int) -> Table:
    """Rows are counted from 1. An index with a name of its own is a column."""
    check_size(name, len(frame), len(frame.columns), max_rows)
    if all(level and level not in frame for level in frame.index.names):
        frame = frame.reset_index()
    columns = [
        pa.array(map(cell_text, column.where(column.notna(), None)), pa.string())
        if column.dtype == object
        else pa.array(column)
        for _, column in frame.items()
    ]
    return assemble(name, list(map(str, frame.columns)), columns, np.arange(len(frame)) + 1, "")
