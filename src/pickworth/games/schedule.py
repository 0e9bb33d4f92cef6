"""nflverse's schedule: every NFL game since 1999, played or still to come."""

import re
from pathlib import Path

import pandas as pd

from pickworth.core.left_out import LeftOutRows
from pickworth.core.published.rows import SEASON_AND_WEEK, PublishedRows
from pickworth.core.teams import is_team, team_name

_FILLED = ("game_id", "season", "game_type", "week", "gameday", "home_team", "away_team")
_SCORES = ("home_score", "away_score", "result")
REQUIRED = (*_FILLED, *_SCORES, "location", "spread_line", "old_game_id")
_LIMITS = SEASON_AND_WEEK | {"spread_line": (-60, 60)}
_LIMITS |= {"home_score": (0, 200), "away_score": (0, 200), "result": (-200, 200)}


def read_schedule(path: str | Path, skipped: LeftOutRows | None = None) -> pd.DataFrame:
    """Return `nflverse/games.parquet` in order of date, with today's team codes.

    The columns are nflverse's. `result` is the home margin and is NaN until a game is played;
    `gameday` is ISO text; `game_id` keeps the codes of its day, so that it joins to other files.
    Malformed rows are added to `skipped`, or else named on standard error.
    """
    file = PublishedRows.read(path, "nflverse's schedule", REQUIRED, None, skipped)
    file.read_numbers(_LIMITS)
    file.read_teams("home_team", "away_team")
    file.require(_FILLED)
    file.require(_SCORES[:2], among=file.rows["result"].notna())
    file.skip_repeats("game_id")
    if skipped is None:
        file.tell()
    games = file.rows.astype({"season": "int32", "week": "int32"})
    return games.sort_values("gameday", kind="stable", ignore_index=True)


def game_name(game_id: str) -> str:
    """Return "Washington Commanders at New Orleans Saints, week 11" for 2017_11_WAS_NO."""
    named = re.fullmatch(r"\d{4}_(\d+)_(\w+)_(\w+)", game_id)
    if not (named and is_team(named[2]) and is_team(named[3])):
        return game_id
    return f"{team_name(named[2])} at {team_name(named[3])}, week {int(named[1])}"
