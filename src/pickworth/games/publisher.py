"""A publisher's table, with its malformed rows listed and skipped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from pyarrow import csv

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.teams import is_team, team_code

Limits = tuple[float, float]


@dataclass
class PublishedRows:
    """The rows still standing, by their numbers in the file. Those dropped go into `skipped`."""

    rows: pd.DataFrame
    file: str
    skipped: LeftOutRows

    @classmethod
    def read(
        cls,
        path: str | Path,
        what: str,
        needed: Sequence[str],
        optional: Sequence[str] | None,
        skipped: LeftOutRows,
    ) -> "PublishedRows":
        """Read the `needed` columns and any of the `optional` ones; with None, every other."""
        path = Path(path)
        whole = _read_csv(path, skipped) if path.suffix == ".csv" else None
        present = pq.read_schema(path).names if whole is None else list(whole)
        if missing := [name for name in needed if name not in present]:
            raise UserError(f"{path} is not nflverse's {what}: it lacks {', '.join(missing)}.")
        kept = [name for name in present if optional is None or name in (*needed, *optional)]
        if whole is not None:
            return cls(whole[kept], path.name, skipped)
        rows = pd.read_parquet(path, columns=kept)
        return cls(rows.set_axis(pd.RangeIndex(1, len(rows) + 1)), path.name, skipped)

    def skip(self, bad: pd.Series, reason: str) -> None:
        if bad.any():
            self.skipped.add(reason, (f"{self.file} row {at}" for at in self.rows.index[bad]))
            self.rows = self.rows[~bad]

    def require(self, columns: Sequence[str], among: pd.Series | bool = True) -> None:
        """Skip the rows, among those marked, with a blank in one of these columns."""
        among = pd.Series(among, self.rows.index)
        for name in columns:
            self.skip(self.rows[name].isna() & among.loc[self.rows.index], f"no {name}")

    def read_numbers(self, limits: Mapping[str, Limits]) -> None:
        """Skip the rows where one of these columns is neither blank nor a number within limits."""
        for name in self.rows.columns.intersection(list(limits)):
            given = self.rows[name]
            self.rows[name] = values = pd.to_numeric(given, errors="coerce")
            self.skip(given.notna() & ~values.between(*limits[name]), f"impossible {name}")

    def read_teams(self, *columns: str) -> None:
        """Turn these columns into today's team codes, and skip the rows that name no team."""
        for name in columns:
            given = self.rows[name].replace("", np.nan)
            codes = {text: team_code(text) for text in given.dropna().unique() if is_team(text)}
            self.rows[name] = known = given.map(codes)
            self.skip(given.notna() & known.isna(), f"unknown {name}")

    def skip_repeats(self, *keys: str) -> None:
        self.skip(self.rows.duplicated(list(keys)), "repeats an earlier row")


def _read_csv(path: Path, skipped: LeftOutRows) -> pd.DataFrame:
    """Return the rows that have as many cells as the heading, which is row 1."""
    ragged: list[int] = []

    def set_aside(row: csv.InvalidRow) -> str:
        ragged.append(row.number)
        return "skip"

    rows = csv.read_csv(
        path,
        csv.ReadOptions(use_threads=False),  # or a row's number is not known
        csv.ParseOptions(invalid_row_handler=set_aside),
        csv.ConvertOptions(strings_can_be_null=True),
    ).to_pandas()
    skipped.add("wrong number of cells", (f"{path.name} row {at}" for at in ragged))
    return rows.set_axis(np.setdiff1d(np.arange(2, 2 + len(rows) + len(ragged)), ragged))
