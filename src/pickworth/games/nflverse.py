"""nflverse's play-by-play, team-week and player-week files, as the tables of the games layer.

Each reader adds its file's malformed rows to `skipped`.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.left_out import LeftOutRows
from pickworth.core.published.rows import SEASON_AND_WEEK, PublishedRows
from pickworth.games.boxscores import BOX_COUNTS, PASSER_COUNTS, team_games
from pickworth.games.plays import SNAP_COLUMNS

_RENAMED = {
    "posteam": "team",
    "ydstogo": "distance",
    "yardline_100": "yards_to_goal",
    "posteam_score": "score",
    "defteam_score": "opponent_score",
    "posteam_timeouts_remaining": "timeouts",
    "defteam_timeouts_remaining": "opponent_timeouts",
    "vegas_wp": "nflfastr_wp",
}
_OPTIONAL = ["posteam_timeouts_remaining", "defteam_timeouts_remaining", "vegas_wp"]
PLAY_COLUMNS = [
    *(name for name in _RENAMED if name not in _OPTIONAL),
    *("game_id", "play_id", "play_type", "down", "game_seconds_remaining", "home_team"),
    *("posteam_score_post", "defteam_score_post"),
]
_PLAY_LIMITS = {
    **{"play_id": (0, 1e6), "down": (1, 4), "ydstogo": (0, 99), "yardline_100": (1, 99)},
    **{"game_seconds_remaining": (0, 3600), "vegas_wp": (0, 1)},
    **{name: (0, 200) for name in PLAY_COLUMNS if "_score" in name},
}
_WEEK_KEYS = ["season", "week", "team"]
_FUMBLES_LOST = [f"{play}_fumbles_lost" for play in ("sack", "rushing", "receiving")]
_PASSING = ["attempts", "completions", "passing_yards", "passing_interceptions"]
_PASSING += ["passing_first_downs"]
TEAM_COUNTS = [
    *(*_PASSING, "sacks_suffered", "sack_yards_lost", "carries", "rushing_yards"),
    *("rushing_first_downs", "penalties", "penalty_yards", "fumble_recovery_opp", *_FUMBLES_LOST),
]
PLAYER_COUNTS = [*_PASSING, "passing_tds"]


def read_play_by_play(path: str | Path, skipped: LeftOutRows) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the snaps of a play-by-play file, and the final score that each game's plays reach.

    Timeouts and nflfastR's `vegas_wp` (as `nflfastr_wp`) are NaN where the file lacks them.
    """
    file = PublishedRows.read(path, "nflverse's play-by-play", PLAY_COLUMNS, _OPTIONAL, skipped)
    file.read_numbers(_PLAY_LIMITS)
    file.read_teams("posteam", "home_team")
    file.require(["game_id", "play_id", "home_team"])
    # Rows with no down may be notes, such as the end of a quarter, which lack most of a state.
    state = ["posteam", "posteam_score", "defteam_score", "ydstogo", "yardline_100"]
    file.require(state, among=file.rows["down"].notna() & file.rows["play_type"].notna())
    file.skip_repeats("game_id", "play_id")
    rows = file.rows.reindex(columns=PLAY_COLUMNS + _OPTIONAL).rename(columns=_RENAMED)
    rows["quarter"], rows["clock"] = _quarter_and_clock(rows)
    rows = rows.dropna(subset=["team", "score", "opponent_score"])
    snaps = rows[rows["yards_to_goal"].notna() & (rows["play_type"].notna() | rows["down"].notna())]
    # The publisher's count of timeouts sometimes falls below zero.
    timeouts = snaps[["timeouts", "opponent_timeouts"]].astype(float).clip(0, 3)
    snaps = snaps.assign(
        kind=_kind(snaps), field_goal_try=snaps["play_type"] == "field_goal", **timeouts
    ).fillna({"down": 0, "distance": 0})
    return snaps[[*SNAP_COLUMNS, "nflfastr_wp"]].reset_index(drop=True), _finals(rows)


def _quarter_and_clock(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Work the period out from the game clock, since copies cut to fewer columns have no `qtr`."""
    game = rows["game_id"]
    left = rows["game_seconds_remaining"].groupby(game).ffill().fillna(3600)
    before = left.groupby(game).shift()
    overtimes = ((left - before > 300) & (before < 300)).groupby(game).cumsum()
    quarter = (4 - (left - 1) // 900).clip(upper=4)
    # A play at 0:00 shares its game clock with the next period's 15:00, but precedes the row that
    # marks the period's end.
    ends = (left % 900 == 0) & left.between(900, 2700) & rows["team"].isna()
    ends &= rows["play_type"].isna()
    quarter -= ends[::-1].groupby([game, left]).cummax()[::-1].astype(int)
    clock = left - 900 * (4 - quarter)
    return quarter.where(overtimes == 0, 4 + overtimes), clock.where(overtimes == 0, left)


def _kind(snaps: pd.DataFrame) -> np.ndarray:
    play_type = snaps["play_type"]
    scrimmage = snaps["down"].notna() | (play_type == "field_goal")
    foul_on_kickoff = (play_type == "no_play") & (snaps["yards_to_goal"] >= 30)
    kickoff = (play_type == "kickoff") | foul_on_kickoff
    return np.select([scrimmage, kickoff], ["scrimmage", "kickoff"], "try")


def _finals(rows: pd.DataFrame) -> pd.DataFrame:
    home = rows["team"] == rows["home_team"]
    ours, theirs = rows["posteam_score_post"], rows["defteam_score_post"]
    scores = {"home_score": ours.where(home, theirs), "away_score": theirs.where(home, ours)}
    return pd.DataFrame(scores).groupby(rows["game_id"]).last().reset_index()


def read_team_weeks(path: str | Path, schedule: pd.DataFrame, skipped: LeftOutRows) -> pd.DataFrame:
    """Return the box-score counts of a `stats_team_week` file."""
    file = PublishedRows.read(path, "nflverse's team weeks", _WEEK_KEYS + TEAM_COUNTS, (), skipped)
    weeks = _lines(file, TEAM_COUNTS, schedule)
    # Fumbles lost on kicks and returns show only as the other team's recoveries; those lost out
    # of the end zone only in the team's own columns.
    recovered = weeks.groupby("game_id")["fumble_recovery_opp"].transform("sum")
    own_count = weeks[_FUMBLES_LOST].sum(axis=1)
    fumbles_lost = np.maximum(recovered - weeks["fumble_recovery_opp"], own_count)
    sack_yards = weeks["sack_yards_lost"].abs()
    boxes = weeks.assign(
        cut_short=False,
        first_downs=np.nan,
        scrimmage_first_downs=weeks["passing_first_downs"] + weeks["rushing_first_downs"],
        net_pass_yards=weeks["passing_yards"] - sack_yards,
        interceptions=weeks["passing_interceptions"],
        sacks=weeks["sacks_suffered"],
        sack_yards=sack_yards,
        rush_yards=weeks["rushing_yards"],
        turnovers=weeks["passing_interceptions"] + fumbles_lost,
    )
    return boxes[["game_id", "team", "cut_short", *BOX_COUNTS]]


def read_passer_weeks(
    path: str | Path, schedule: pd.DataFrame, skipped: LeftOutRows
) -> pd.DataFrame:
    """Return the passing lines of a `stats_player_week` file."""
    needed = [*_WEEK_KEYS, "player_id", "player_name", *PLAYER_COUNTS]
    file = PublishedRows.read(path, "nflverse's player weeks", needed, (), skipped)
    file.rows = file.rows[pd.to_numeric(file.rows["attempts"], errors="coerce") != 0]
    names = {f"passing_{count}": count for count in ("yards", "interceptions", "first_downs")}
    names |= {"passing_tds": "touchdowns", "player_name": "name"}
    passers = _lines(file, PLAYER_COUNTS, schedule, "player_id").rename(columns=names)
    return passers[["game_id", "team", "player_id", "name", *PASSER_COUNTS]]


def _lines(
    file: PublishedRows, counts: list[str], schedule: pd.DataFrame, *ids: str
) -> pd.DataFrame:
    """Return the rows that have every count, each with the id of its game."""
    file.read_numbers(dict.fromkeys(counts, (-999, 999)) | SEASON_AND_WEEK)
    file.read_teams("team")
    file.require([*_WEEK_KEYS, *ids, *counts])
    file.skip_repeats(*_WEEK_KEYS, *ids)
    file.rows = file.rows.join(team_games(schedule).set_index(_WEEK_KEYS)["game_id"], _WEEK_KEYS)
    file.skip(file.rows["game_id"].isna(), "no finished game in the schedule")
    return file.rows.reset_index(drop=True)
