"""The workflow's steps that build the tables of plays and box scores."""

from pathlib import Path

import pandas as pd

from pickworth.core.left_out import LeftOutRows
from pickworth.core.steps import Frame, Outputs
from pickworth.games import FIRST_SEASON, LAST_FEED_SEASON, nflverse
from pickworth.games.boxscores import build_boxscores, compare_boxscores
from pickworth.games.plays import build_plays, compare_plays
from pickworth.games.schedule import read_schedule


def parse_feed(schedule: Path, workers: int) -> Outputs:
    from pickworth.games.gamecenter import read_feed

    # The two later steps list the schedule's malformed rows.
    games = _seasons(read_schedule(schedule, LeftOutRows()), later=[])
    return dict(vars(read_feed(games, workers)))


def tabulate_plays(
    schedule: Path, snaps: Frame, finals: Frame, overlap: Path, later: list[Path]
) -> Outputs:
    """`later` is nflverse's play-by-play of each season after the feed's, `overlap` of its last."""
    skipped = LeftOutRows()
    games = _seasons(read_schedule(schedule, skipped), later)
    second_reading = nflverse.read_play_by_play(overlap, skipped)[0]
    sources = [(snaps, finals), *(nflverse.read_play_by_play(path, skipped) for path in later)]
    all_snaps, all_finals = (pd.concat(tables) for tables in zip(*sources, strict=True))
    plays, left_out = build_plays(all_snaps, all_finals, games)
    first_reading = snaps[snaps["game_id"].isin(second_reading["game_id"])]
    return {
        "plays": plays,
        "plays_left_out": left_out,
        "plays_skipped": skipped.to_frame(),
        "plays_check": compare_plays(first_reading, second_reading),
    }


def tabulate_boxscores(
    schedule: Path,
    boxes: Frame,
    feed_passers: Frame,
    overlap: Path,
    team_weeks: list[Path],
    player_weeks: list[Path],
) -> Outputs:
    skipped = LeftOutRows()
    games = read_schedule(schedule, skipped)
    second_reading = nflverse.read_team_weeks(overlap, games, skipped)
    lines = [boxes, *(nflverse.read_team_weeks(path, games, skipped) for path in team_weeks)]
    boxscores, left_out = build_boxscores(pd.concat(lines), _seasons(games, team_weeks))
    passing = [nflverse.read_passer_weeks(path, games, skipped) for path in player_weeks]
    return {
        "boxscores": boxscores,
        "passers": games[["game_id", "season", "game_type"]].merge(
            pd.concat([feed_passers, *passing])
        ),
        "boxscores_left_out": left_out,
        "boxscores_skipped": skipped.to_frame(),
        "boxscores_check": compare_boxscores(boxes, second_reading),
    }


def _seasons(schedule: pd.DataFrame, later: list[Path]) -> pd.DataFrame:
    """The feed's seasons, and one more for each later file."""
    return schedule[schedule["season"].between(FIRST_SEASON, LAST_FEED_SEASON + len(later))]
