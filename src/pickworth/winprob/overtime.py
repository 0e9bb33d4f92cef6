"""Overtime, worked out drive by drive under the rules of its season.

Few games have been played under any one set of rules, far too few to learn from their results.
"""

import numpy as np

from pickworth.winprob.drives import AMPLE_TIME, FREE, Drives
from pickworth.winprob.situation import Snaps, handed_over, ramp, subset

# The first season, in the regular season and in the playoffs, in which the other team may reply to
# a field goal on the opening drive, and to a touchdown.
REPLY_TO_FIELD_GOAL, REPLY_TO_TOUCHDOWN = (2012, 2010), (2025, 2022)
# About how long the rest of a drive takes from a first down, and from a fourth.
DRIVE_SECONDS = (150, 30)
# Sudden death is followed for this many drives, and counts as even after them.
DRIVES_AHEAD = 4


def overtime_chance(snaps: Snaps, drives: Drives) -> np.ndarray:
    """The chance of winning before a snap in overtime, a tie counting as half a win."""
    # A later down hands over more time, which now and then comes out a shade better. It is not:
    # on an earlier down the team could have done the same. So each is held to those before it.
    rows, earlier = np.nonzero(np.arange(4) < np.maximum(snaps["down"], 1)[:, None])
    chances = _by_possession(subset(snaps, rows) | {"down": earlier + np.float32(1)}, drives)
    return np.minimum.reduceat(chances, np.flatnonzero(earlier == 0))


def _by_possession(snaps: Snaps, drives: Drives) -> np.ndarray:
    opening = np.where(
        np.isnan(snaps["opening_drive"]), _likely_opening(snaps), snaps["opening_drive"]
    )
    # A playoff game goes on until it is won.
    snaps = snaps | {"clock": np.where(snaps["playoff"], 2 * AMPLE_TIME, snaps["clock"])}
    # A team that is level can do at least as well as one that trails by a point.
    later = np.maximum(
        _sudden_death(snaps, drives), _reply(snaps | {"lead": snaps["lead"] - 1}, drives)
    )
    level = opening * _opening_drive(snaps, drives) + (1 - opening) * later
    return np.select([snaps["lead"] > 0, snaps["lead"] == 0], [1, level], _reply(snaps, drives))


def _likely_opening(snaps: Snaps) -> np.ndarray:
    """Where nobody says whose possession it is: few opening drives last seven minutes."""
    played = np.where(snaps["playoff"], 900, 600) - snaps["clock"]
    return ramp(played, 420, 0)


def _sudden_death(snaps: Snaps, drives: Drives, ahead: int = DRIVES_AHEAD) -> np.ndarray:
    """The score is level, and the next to score wins."""
    scores = np.maximum(drives.score_chance(snaps, FREE), drives.kick_chance(snaps))
    return scores + (1 - scores) * _after_stop(snaps, drives, ahead - 1)


def _reply(snaps: Snaps, drives: Drives) -> np.ndarray:
    """The other team has scored, and this drive must match or beat it."""
    level = _after_kickoff_level(snaps, drives)
    return drives.chase(snaps, level)


def _opening_drive(snaps: Snaps, drives: Drives) -> np.ndarray:
    kickoff = _next_drive(snaps, snaps["kickoff_start"])

    def after(points: int, first_seasons: tuple[int, int]) -> np.ndarray:
        regular, playoff = first_seasons
        may_reply = snaps["season"] >= np.where(snaps["playoff"], playoff, regular)
        reply = _reply(kickoff | {"lead": np.full_like(snaps["lead"], -points)}, drives)
        return 1 - may_reply * _has_time(kickoff) * reply

    stopped = _after_stop(snaps, drives, DRIVES_AHEAD - 1)
    field_goal = np.maximum(after(3, REPLY_TO_FIELD_GOAL), stopped)
    touchdown = drives.best_try(*(after(points, REPLY_TO_TOUCHDOWN) for points in (6, 7, 8)))
    scores = drives.score_chance(snaps, FREE)
    reaches_goal = np.minimum(drives.touchdown_chance(snaps, FREE), scores)
    bonus = np.maximum(touchdown - field_goal, 0)
    return stopped + scores * (field_goal - stopped) + reaches_goal * bonus


def _after_stop(snaps: Snaps, drives: Drives, ahead: int) -> np.ndarray:
    """The worth of a drive that ends with no score, by a punt, a turnover or a missed kick."""
    # The other team starts near its own 20 after a stop beyond midfield. It starts further up
    # after a deeper stop, and more so when few downs were left to gain ground with.
    deep = np.maximum(snaps["yards_to_goal"] + 3 * (snaps["down"] - 1) - 66, 0)
    return _given_away(_next_drive(snaps, 78 - 0.65 * deep), drives, ahead)


def _after_kickoff_level(snaps: Snaps, drives: Drives) -> np.ndarray:
    return _given_away(_next_drive(snaps, snaps["kickoff_start"]), drives, DRIVES_AHEAD - 1)


def _given_away(theirs: Snaps, drives: Drives, ahead: int) -> np.ndarray:
    """Our chance once sudden death has passed to the other team."""
    if not ahead:
        return np.full_like(theirs["lead"], 0.5)
    return 0.5 - _has_time(theirs) * (_sudden_death(theirs, drives, ahead) - 0.5)


def _next_drive(snaps: Snaps, yards_to_goal: np.ndarray) -> Snaps:
    usual = np.interp(snaps["down"], (1, 4), DRIVE_SECONDS)
    # A short clock hurries the drive, which then takes up to four fifths of it.
    used = usual * (1 - np.exp(-0.8 * snaps["clock"] / usual))
    return handed_over(snaps, yards_to_goal) | {"clock": snaps["clock"] - used}


def _has_time(snaps: Snaps) -> np.ndarray:
    return ramp(snaps["clock"], 0, 6)
