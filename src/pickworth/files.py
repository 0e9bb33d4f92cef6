"""Where the pipeline's own files are, and writing that never leaves half a file."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

PACKAGE = Path(__file__).resolve().parent
# A wheel holds the workflow inside the package; a checkout holds it beside src/.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def sha256(path: Path) -> str:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(text: str, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(value: Any, path: Path) -> None:
    write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", path)


def as_text(cell: Any) -> Any:
    """Quote a text cell that a spreadsheet would run as a formula."""
    if not (isinstance(cell, str) and cell.startswith(FORMULA_STARTS)):
        return cell
    return cell if cell[1:].replace(".", "", 1).isdecimal() and cell[0] in "+-" else f"'{cell}"


def csv_text(frame: pd.DataFrame) -> str:
    """The table as CSV with ten significant digits and no index."""
    safe = frame.copy()
    for column in frame.select_dtypes(exclude=["number", "bool", "datetime"]):
        safe[column] = frame[column].astype(object).map(as_text)
    text = safe.rename(columns=as_text).to_csv(
        index=False, float_format="%.10g", lineterminator="\n"
    )
    return str(text)


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Write Parquet or CSV, as the suffix says."""
    if path.suffix == ".parquet":
        with atomic(path) as scratch:
            frame.to_parquet(scratch, index=False)
    else:
        write_text(csv_text(frame), path)
