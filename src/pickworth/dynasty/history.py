"""Every player's weekly fantasy points, as one array."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.dynasty.league import POSITIONS
from pickworth.dynasty.scoring import COLUMNS, FUMBLE_TOTALS, fantasy_points

NFL_WEEKS = 18
# With this many weeks played, a season counts as a past one.
_FANTASY_SEASON = 14
_KEYS = ["player_id", "season", "week", "season_type"]
_OPTIONAL = ["player_display_name", *FUMBLE_TOTALS]


@dataclass(frozen=True)
class History:
    """`points[player, season - first_season, week - 1]`, NaN where he did not play."""

    players: pd.DataFrame
    first_season: int
    points: np.ndarray

    @property
    def next_season(self) -> int:
        return self.first_season + self.points.shape[1]

    @cached_property
    def position(self) -> np.ndarray:
        return self.players.position.map(POSITIONS.index).to_numpy(np.int32)

    @cached_property
    def games(self) -> np.ndarray:
        return (~np.isnan(self.points)).sum(axis=2)

    @cached_property
    def totals(self) -> np.ndarray:
        return np.nansum(self.points, axis=2, dtype=float)

    @cached_property
    def weeks_played(self) -> np.ndarray:
        """For each season, its whole weeks so far. A Thursday's game does not make a week."""
        playing = (~np.isnan(self.points)).sum(axis=0)
        return (playing > playing.max() / 3).sum(axis=1)

    @property
    def open_season(self) -> int:
        """The first season that is still to be played, or is in progress."""
        return self.next_season - int(self.weeks_played[-1] < _FANTASY_SEASON)

    def before(self, season: int, last_class: int | None = None) -> "History":
        """What was known when `season` began: earlier games, and the rookies up to its own."""
        entered = int(np.flatnonzero(self.players.entry <= (last_class or season))[-1]) + 1
        return History(
            self.players.iloc[:entered],
            self.first_season,
            self.points[:entered, : season - self.first_season],
        )

    def last_seen(self, player: int) -> int:
        """The last season in which he played, or else the one in which he entered the league."""
        played = np.flatnonzero(self.games[player])
        return self.first_season + played[-1] if len(played) else self.players.entry.iat[player]


def read_weeks(files: Iterable[Path]) -> pd.DataFrame:
    """Regular-season rows of nflverse's weekly player statistics."""
    weeks = pa.concat_tables(map(_read_season, files), promote_options="permissive")
    return weeks.to_pandas()


def _read_season(path: Path) -> pa.Table:
    file = pq.ParquetFile(path)
    table = file.read(
        [each for each in (*_KEYS, *COLUMNS, *_OPTIONAL) if each in file.schema.names]
    )
    filled = {name for name in table.column_names if table[name].null_count < len(table)}
    if missing := [each for each in (*_KEYS, *COLUMNS) if each not in filled]:
        raise UserError(f"{path} has no values of {', '.join(missing)}, which scores are made of.")
    season = pc.mode(table["season"])[0]["mode"].as_py()
    seasons, weeks = (table[name].to_numpy() for name in ("season", "week"))
    regular = pc.equal(table["season_type"], "REG").fill_null(False).to_numpy()
    dated = (seasons == season) & (weeks >= 1) & (weeks <= NFL_WEEKS)
    undated = np.flatnonzero(regular & ~dated) + 1
    LeftOutRows((int(row), f"not a week of {season:g}") for row in undated).tell(
        "row", path.name, ""
    )
    return table.filter(regular & dated)


def score_history(
    players: pd.DataFrame, weeks: pd.DataFrame, scoring: Mapping[str, float]
) -> History:
    known = players.gsis_id.dropna()
    codes, ids = pd.factorize(weeks.player_id, use_na_sentinel=False)
    found = pd.Index(known).get_indexer(ids)[codes]
    first, last = int(weeks.season.min()), int(weeks.season.max())
    weeks, player = weeks[found >= 0], known.index.to_numpy()[found[found >= 0]]
    points = np.full((len(players), last - first + 1, NFL_WEEKS), np.nan, np.float32)
    season, week = (weeks[name].to_numpy(int) for name in ("season", "week"))
    points[player, season - first, week - 1] = fantasy_points(
        weeks, players.position.to_numpy()[player], scoring
    )
    return History(players, first, points)
