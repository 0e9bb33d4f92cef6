"""nflverse's play-by-play, team-week and player-week files, as the tables of the games layer."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code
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
_NEEDED = [name for name in _RENAMED if name not in _OPTIONAL]
_NEEDED += ["game_id", "play_id", "play_type", "down", "game_seconds_remaining", "home_team"]
_NEEDED += ["posteam_score_post", "defteam_score_post"]


def read_play_by_play(path: str | Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the snaps of a play-by-play file, and the final score that each game's plays reach.

    Timeouts and nflfastR's `vegas_wp` (as `nflfastr_wp`) are NaN where the file lacks them.
    """
    present = pq.read_schema(path).names
    if missing := [name for name in _NEEDED if name not in present]:
        raise UserError(f"{path} is not nflverse's play-by-play: it lacks {', '.join(missing)}.")
    rows = pd.read_parquet(path, columns=[name for name in _NEEDED + _OPTIONAL if name in present])
    rows = rows.reindex(columns=_NEEDED + _OPTIONAL).rename(columns=_RENAMED)
    rows["quarter"], rows["clock"] = _quarter_and_clock(rows)
    rows = rows[rows["team"].notna() & (rows["team"] != "") & rows["score"].notna()]
    rows = rows.assign(team=_codes(rows["team"]), home_team=_codes(rows["home_team"]))
    snaps = rows[rows["yards_to_goal"].notna() & (rows["play_type"].notna() | rows["down"].notna())]
    snaps = snaps.assign(kind=_kind(snaps), down=snaps["down"].fillna(0))
    return snaps[[*SNAP_COLUMNS, "nflfastr_wp"]].reset_index(drop=True), _finals(rows)


def _codes(teams: pd.Series) -> pd.Series:
    return teams.map({code: team_code(code) for code in teams.unique()})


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


def read_team_weeks(path: str | Path, schedule: pd.DataFrame) -> pd.DataFrame:
    """Return the box-score counts of a `stats_team_week` file."""
    weeks = _with_game_id(pd.read_csv(path, engine="pyarrow"), schedule)
    # Fumbles lost on kicks and returns show only as the other team's recoveries; those lost out
    # of the end zone only in the team's own columns.
    recovered = weeks.groupby("game_id")["fumble_recovery_opp"].transform("sum")
    own_count = weeks[[f"{play}_fumbles_lost" for play in ("sack", "rushing", "receiving")]]
    fumbles_lost = np.maximum(recovered - weeks["fumble_recovery_opp"], own_count.sum(axis=1))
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


def read_passer_weeks(path: str | Path, schedule: pd.DataFrame) -> pd.DataFrame:
    """Return the passing lines of a `stats_player_week` file."""
    names = {f"passing_{count}": count for count in ("yards", "interceptions", "first_downs")}
    names |= {"passing_tds": "touchdowns", "player_name": "name"}
    columns = ["season", "week", "team", "player_id", "attempts", "completions", *names]
    weeks = pd.read_parquet(path, columns=columns, filters=[("attempts", ">", 0)])
    passers = _with_game_id(weeks.rename(columns=names), schedule)
    return passers[["game_id", "team", "player_id", "name", *PASSER_COUNTS]]


def _with_game_id(weeks: pd.DataFrame, schedule: pd.DataFrame) -> pd.DataFrame:
    keys = ["season", "week", "team"]
    weeks = weeks.dropna(subset="team").drop(columns="game_id", errors="ignore")
    weeks = weeks.assign(team=_codes(weeks["team"]))
    return weeks.merge(team_games(schedule)[[*keys, "game_id"]], on=keys)
