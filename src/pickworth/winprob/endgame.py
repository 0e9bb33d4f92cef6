"""What the rules settle at the end of the fourth quarter: the last drive, and kneeling."""

import numpy as np

from pickworth.winprob.drives import Drives
from pickworth.winprob.network import probability
from pickworth.winprob.situation import Snaps, ramp, seconds_left

PLAY_CLOCK, KNEEL_SECONDS, WARNING = 40, 2, 120
# Overtime goes to a 7-point favourite about 60% of the time.
OVERTIME_SLOPE = 0.06
SAFE_KNEEL = 0.999
# The last drive's worth is an input of the network from this many seconds before the end.
LAST_MINUTES = 300


def last_drive(snaps: Snaps, drives: Drives) -> np.ndarray:
    """Return the chance of winning if the other team never has the ball again."""
    level = probability(OVERTIME_SLOPE * snaps["favoured_by"])
    return drives.chase(snaps, level)


def last_drive_weight(snaps: Snaps) -> np.ndarray:
    """Return how far the last drive alone sets the forecast: wholly at 0:05, not at all at 0:30."""
    return ramp(seconds_left(snaps), 30, 5)


def left_after_kneeling(snaps: Snaps, opponent_timeouts: np.ndarray) -> np.ndarray:
    """Return the seconds that would be left when a kneeling team had to give up the ball."""

    def run_off(stoppages: np.ndarray) -> np.ndarray:
        down = snaps["down"]
        return PLAY_CLOCK * np.maximum(4 - down - stoppages, 0) + KNEEL_SECONDS * (5 - down)

    seconds = seconds_left(snaps)
    left = seconds - run_off(opponent_timeouts)
    # The two-minute warning stops the clock once more, at 2:00 at the latest.
    cost = np.maximum(WARNING - run_off(opponent_timeouts + 1) - left, 0)
    return left + _warning_to_come(seconds) * cost


def kneel_weight(snaps: Snaps) -> np.ndarray:
    """Return how surely a team kneels out the game: 1 if it can, fading as that gets harder."""
    timeouts = np.nan_to_num(snaps["opponent_timeouts"], nan=3)
    unwarned = snaps | {"clock": np.minimum(snaps["clock"], WARNING)}
    in_time = ramp(left_after_kneeling(unwarned, timeouts), 20, 0)
    # Cubed, so that it fades early in the warning's seconds, while the network falls late in them.
    past_warning = (1 - _warning_to_come(seconds_left(snaps))) ** 3
    has_room = ramp(snaps["yards_to_goal"], 99, 94)
    return in_time * past_warning * has_room * (snaps["lead"] > 0) * ~snaps["kickoff"]


def _warning_to_come(seconds: np.ndarray) -> np.ndarray:
    """Phased in over the length of a play, so that one second never makes the forecast jump."""
    return ramp(seconds, WARNING, WARNING + 7)
