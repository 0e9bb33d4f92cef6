"""Plays of chosen games, straight from their sources, for use outside the workflow."""

from collections.abc import Iterable

import pandas as pd

from pickworth.core.errors import UserError, suggest
from pickworth.core.left_out import LeftOutRows
from pickworth.core.sources import fetch
from pickworth.core.teams import team_code
from pickworth.games import FIRST_SEASON, LAST_FEED_SEASON
from pickworth.games.nflverse import read_play_by_play
from pickworth.games.plays import build_plays
from pickworth.games.schedule import read_schedule


def load_schedule() -> pd.DataFrame:
    return read_schedule(fetch("nflverse/games.parquet"))


def load_plays(
    game_ids: Iterable[str], schedule: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the plays of those games of 2009 on, and the games left out, with why."""
    games = schedule[schedule["game_id"].isin(set(game_ids)) & schedule["result"].notna()]
    games = games[games["season"] >= FIRST_SEASON]
    if games.empty:
        raise UserError(
            f"There are plays only for finished games of {FIRST_SEASON} on, under nflverse's "
            "ids, such as 2017_11_WAS_NO."
        )
    from_feed = games["season"] <= LAST_FEED_SEASON
    skipped = LeftOutRows()
    sources = [
        read_play_by_play(fetch(f"nflverse/play_by_play_{season}.parquet"), skipped)
        for season in games.loc[~from_feed, "season"].unique()
    ]
    skipped.tell(listed_in="")
    if from_feed.any():
        from pickworth.games.gamecenter import read_feed

        feed = read_feed(games[from_feed])
        sources.append((feed.snaps, feed.finals))
    snaps, finals = (pd.concat(tables) for tables in zip(*sources, strict=True))
    return build_plays(snaps, finals, games)


def find_game(words: list[str], schedule: pd.DataFrame, week: int | None = None) -> str:
    """Return the id of the game that an id names, or a season and one or two teams do."""
    if len(words) == 1:
        if (wanted := words[0].strip().upper()) in set(schedule["game_id"]):
            return wanted
        raise UserError(
            f"No game has the id '{words[0][:40]}'.{suggest(wanted, schedule['game_id'])} "
            "A season and teams also name a game: 2017 WAS NO."
        )
    seasons = [word for word in words if word.isdecimal()]
    teams = [team_code(w) for w in words if w not in seasons and w not in ("at", "@", "v", "vs")]
    if len(seasons) != 1 or len(seasons[0]) != 4 or not 1 <= len(teams) <= 2:
        raise UserError("Name a game by its id, 2017_11_WAS_NO, or season and teams: 2017 WAS NO.")
    games = schedule[schedule["season"] == int(seasons[0])]
    for team in teams:
        games = games[(games["home_team"] == team) | (games["away_team"] == team)]
    if week is not None:
        games = games[games["week"] == week]
    if len(games) == 1:
        return str(games["game_id"].iloc[0])
    asked = f"{' and '.join(teams)} in {seasons[0]}" + (f", week {week}" if week else "")
    if games.empty:
        raise UserError(f"The schedule has no game of {asked}.")
    raise UserError(
        f"Add --week to choose among the games of {asked}: {', '.join(games['game_id'])}."
    )
