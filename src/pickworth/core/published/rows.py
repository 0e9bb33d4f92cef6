"""A publisher's table, with its malformed rows listed and skipped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from pickworth.core.left_out import LeftOutRows
from pickworth.core.published.lines import RAGGED, PublishedLines, require_columns
from pickworth.core.teams import is_team, team_code

Limits = tuple[float, float]
SEASON_AND_WEEK = {"season": (1920, 2200), "week": (1, 30)}


@dataclass
class PublishedRows:
    """The rows still standing, by their numbers in the file. Each one dropped joins `skipped`."""

    rows: pd.DataFrame
    file: str
    skipped: LeftOutRows

    @classmethod
    def read(
        cls,
        path: str | Path,
        what: str,
        needed: Sequence[str],
        optional: Sequence[str] | None = (),
        skipped: LeftOutRows | None = None,
    ) -> "PublishedRows":
        """Read the `needed` columns and any of the `optional` ones; with None, every other.

        A CSV file's cells come as text. `what` names the source, as in "nflverse's schedule".
        """
        path, skipped = Path(path), LeftOutRows() if skipped is None else skipped
        lines = PublishedLines(path) if path.suffix == ".csv" else None
        present = lines.headings if lines else pq.read_schema(path).names
        require_columns(path, what, needed, present)
        kept = [name for name in present if optional is None or name in (*needed, *optional)]
        if not lines:
            rows = pd.read_parquet(path, columns=kept)
            return cls(rows.set_axis(pd.RangeIndex(1, len(rows) + 1)), path.name, skipped)
        cells = dict(lines.rows(kept))
        file = cls(pd.DataFrame(cells.values(), list(cells), kept), path.name, skipped)
        file._note(lines.ragged, RAGGED)
        return file

    def _note(self, rows: Iterable[int], reason: str) -> None:
        self.skipped.add(reason, (f"{self.file} row {row}" for row in rows))

    def tell(self) -> None:
        """Name the skipped rows on standard error."""
        self.skipped.tell(listed_in="")

    def skip(self, bad: pd.Series, reason: str) -> None:
        if bad.any():
            self._note(self.rows.index[bad], reason)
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
