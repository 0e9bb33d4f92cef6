"""Game states as arrays, and the few quantities that every part of the model works out from one."""

from collections.abc import Mapping
from typing import Any

import numpy as np

# A table of plays after `states.game_states`, or any mapping of its columns to arrays.
States = Mapping[str, Any]
# The same as numbers alone, with each kickoff turned into the first down that it leads to.
Snaps = dict[str, np.ndarray]

STATE_COLUMNS = (
    *("kind", "quarter", "clock", "lead", "down", "distance", "yards_to_goal"),
    *("timeouts", "opponent_timeouts", "receives_second_half", "home", "favoured_by"),
)
# Columns that may be absent. A season later than any other stands for today's game.
DEFAULTS = {"season": 9999, "playoff": 0, "opening_drive": np.nan}
# Timeouts that a team is taken to have where they are not known.
USUAL_TIMEOUTS = 2


def as_snaps(states: States, kickoff_starts: Mapping[int, float]) -> Snaps:
    """`kickoff_starts` is each season's mean yards to goal after a kickoff; the nearest is used."""
    snaps = {name: np.asarray(states[name], np.float32) for name in STATE_COLUMNS[1:]}
    for name, default in DEFAULTS.items():
        snaps[name] = np.full(len(snaps["lead"]), states.get(name, default), np.float32)
    kind = np.asarray(states["kind"])
    snaps |= {"kickoff": kind == "kickoff", "try": kind == "try"}
    start = np.interp(snaps["season"], list(kickoff_starts), list(kickoff_starts.values()))
    snaps["kickoff_start"] = start.astype(np.float32)
    for name, value in first_down(snaps["kickoff_start"]).items():
        snaps[name] = np.where(snaps["kickoff"], value, snaps[name])
    return snaps


def first_down(yards_to_goal: np.ndarray) -> Snaps:
    ones = np.ones_like(yards_to_goal)
    return {"down": ones, "distance": 10 * ones, "yards_to_goal": yards_to_goal}


def handed_over(snaps: Snaps, yards_to_goal: np.ndarray) -> Snaps:
    """The same moment from the other team's side, with a first down at that spot."""
    other_side = {
        "lead": -snaps["lead"],
        "favoured_by": -snaps["favoured_by"],
        "home": 1 - snaps["home"],
        "receives_second_half": 1 - snaps["receives_second_half"],
        "timeouts": snaps["opponent_timeouts"],
        "opponent_timeouts": snaps["timeouts"],
        "opening_drive": np.zeros_like(snaps["lead"]),
    }
    return snaps | other_side | first_down(yards_to_goal)


def subset(snaps: Snaps, rows: np.ndarray | slice) -> Snaps:
    return {name: column[rows] for name, column in snaps.items()}


def seconds_left(states: States) -> np.ndarray:
    """In regulation, or in this period of overtime."""
    return np.asarray(states["clock"] + 900 * np.maximum(4 - states["quarter"], 0))


def ramp(x: np.ndarray, start: float, end: float) -> np.ndarray:
    """A straight line from 0 at `start` to 1 at `end`, and flat beyond them."""
    return np.clip((x - start) / (end - start), 0, 1)
