"""Reading a publisher's CSV file, whose bad rows must not stop a run."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows


def read_published(
    path: Path, needed: Sequence[str], optional: Sequence[str] = (), numbers: Sequence[str] = ()
) -> pd.DataFrame:
    """These columns, as text or `numbers`. Rows with too few or too many cells are listed."""
    ragged = LeftOutRows()

    def skip(row: csv.InvalidRow) -> str:
        ragged.add("the wrong number of cells", [row.number])
        return "skip"

    table = csv.read_csv(
        path,
        csv.ReadOptions(use_threads=False),
        csv.ParseOptions(invalid_row_handler=skip, newlines_in_values=True),
        csv.ConvertOptions(
            column_types=dict.fromkeys([*needed, *optional], pa.string()),
            include_columns=[*needed, *optional],
            include_missing_columns=True,
            strings_can_be_null=True,
        ),
    )
    if missing := [name for name in needed if table[name].null_count == len(table)]:
        raise UserError(f"{path} has no values of {', '.join(missing)}.")
    ragged.tell("row", path.name, "")
    frame = table.to_pandas()
    return frame.assign(**{name: pd.to_numeric(frame[name], errors="coerce") for name in numbers})
