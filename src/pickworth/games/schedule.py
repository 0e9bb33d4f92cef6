"""nflverse's schedule: every NFL game since 1999, played or still to come."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code

REQUIRED = (
    "game_id",
    "season",
    "game_type",
    "week",
    "gameday",
    "home_team",
    "away_team",
    "home_score",
    "away_score",
    "result",
    "location",
)


def read_schedule(path: str | Path) -> pd.DataFrame:
    """Return `nflverse/games.parquet` in order of date, with today's team codes.

    The columns are nflverse's. `result` is the home margin and is NaN until a game is played;
    `gameday` is ISO text; `game_id` keeps the codes of its day, so that it joins to other files.
    """
    games = pd.read_parquet(path)
    if missing := [column for column in REQUIRED if column not in games]:
        raise UserError(f"{path} is not nflverse's schedule: it lacks {', '.join(missing)}.")
    for side in ("home_team", "away_team"):
        games[side] = games[side].map({code: team_code(code) for code in games[side].unique()})
    return games.sort_values("gameday", kind="stable", ignore_index=True)
