"""How the drive in progress will end. The last minutes and overtime are priced from this.

A season has few close finishes, but thousands of drives, and every first half ends against the
clock. So the chance of scoring can be learnt much more exactly than the chance of winning.
"""

from dataclasses import dataclass

import numpy as np

from pickworth.winprob.network import Inputs, Network, probability, stack_inputs
from pickworth.winprob.situation import USUAL_TIMEOUTS, Snaps, ramp

# What the offence needs: nothing, so that it may punt; some score; or a touchdown.
FREE, MUST_SCORE, MUST_TOUCHDOWN = 0, 1, 2
# With more seconds than this, the clock makes no difference to a drive.
AMPLE_TIME = 600


@dataclass(frozen=True)
class Drives:
    """Three monotone networks, and what else the rules of the end of a game call for."""

    any_score: Network
    touchdown: Network
    field_goal: Network
    kick_rate: float
    two_point_rate: float
    # Later seasons are played as this one was.
    last_season: int

    def score_chance(self, snaps: Snaps, need: int) -> np.ndarray:
        """The chance of a field goal or a touchdown on this drive."""
        return probability(
            self.any_score.log_odds(*drive_inputs(snaps, need, self.last_season)[:2])
        )

    def kick_chance(self, snaps: Snaps) -> np.ndarray:
        """The chance of a field goal tried on this snap."""
        inputs = kick_inputs(snaps, self.last_season)
        # The longest kicks are tried only by the best kickers, in the best weather.
        tried = ramp(snaps["yards_to_goal"], 48, 38)
        return tried * probability(self.field_goal.log_odds(inputs.values, inputs.urgency))

    def touchdown_chance(self, snaps: Snaps, need: int) -> np.ndarray:
        return probability(
            self.touchdown.log_odds(*drive_inputs(snaps, need, self.last_season)[:2])
        )

    def best_try(self, missed: np.ndarray, one: np.ndarray, two: np.ndarray) -> np.ndarray:
        """The worth of a try, from the worth of its three results: the better of its two forms."""
        gains = self.kick_rate * (one - missed), self.two_point_rate * (two - missed)
        return missed + np.maximum(*gains)

    def chase(self, snaps: Snaps, level: np.ndarray) -> np.ndarray:
        """The chance of winning on a drive that must score. `level` is that after drawing level.

        The team kicks at once, drives on and settles for a kick, or refuses one, as is best.
        """

        def after(points: int) -> np.ndarray:
            return np.where(snaps["lead"] + points == 0, level, snaps["lead"] + points > 0)

        nothing, field_goal = after(0), after(3)
        touchdown = self.best_try(after(6), after(7), after(8))
        scores = self.score_chance(snaps, MUST_SCORE)
        reaches_goal = np.minimum(self.touchdown_chance(snaps, MUST_SCORE), scores)
        settling = scores * (field_goal - nothing) + reaches_goal * (touchdown - field_goal)
        refusing = self.touchdown_chance(snaps, MUST_TOUCHDOWN) * (touchdown - nothing)
        kicking = self.kick_chance(snaps) * (field_goal - nothing)
        return nothing + np.maximum.reduce([kicking, settling, refusing])


def drive_inputs(snaps: Snaps, need: int | np.ndarray, last_season: int) -> Inputs:
    to_goal, down = snaps["yards_to_goal"], snaps["down"]
    distance = np.log(np.maximum(snaps["distance"], 1) / 10)
    seconds = np.minimum(snaps["clock"] + 900 * np.isin(snaps["quarter"], (1, 3)), AMPLE_TIME)
    # A snap can always be got off, so the last three seconds are alike.
    seconds = np.maximum(seconds, 3).astype(np.float32)
    unknown = np.isnan(snaps["timeouts"])
    timeouts = np.where(unknown, USUAL_TIMEOUTS, snaps["timeouts"])
    hurry = np.exp(-seconds / 40)
    era = _era(snaps, last_season)
    # Kickers gain about three yards of range a decade.
    kick_distance = to_goal - 3 * era
    snaps_left = np.minimum(4 - down, (seconds - 3) / 6)
    need = np.broadcast_to(need, seconds.shape)
    helps = [
        (50 - to_goal) / 25,
        -np.log(to_goal / 30),
        *(probability((edge - kick_distance) / 3) for edge in (25, 35, 42)),
        np.log(seconds / 120) / 2,
        # The time in hand for each yard to field-goal range, and to the goal.
        *(np.tanh(np.log(seconds / (np.maximum(to_goal - y, 0) + 6)) / 2) for y in (35, 0)),
        snaps_left / 2,
        np.minimum(snaps_left, 1),
        np.minimum(timeouts, 1) * hurry,
        timeouts * np.exp(-seconds / 120) / 2,
        snaps["favoured_by"] / 14,
    ]
    hurts = [
        *(down > before for before in (1, 2, 3)),
        distance,
        (down > 2) * (distance + np.log(10)) / 2,
        # Only a team that may punt gives up on fourth down, when it is out of range.
        (need == FREE) * (down > 3) * 2 * probability((to_goal - 38) / 3),
    ]
    either = [
        *(np.exp(-seconds / scale) for scale in (10, 40, 120)),
        *(need >= MUST_SCORE, need == MUST_TOUCHDOWN, era, unknown * hurry),
    ]
    return stack_inputs(helps, hurts, either, hurry)


def kick_inputs(snaps: Snaps, last_season: int) -> Inputs:
    to_goal = snaps["yards_to_goal"] / 20
    era = _era(snaps, last_season)
    return stack_inputs([era], [to_goal - 1, np.log(to_goal + 0.5)], [], np.zeros_like(era))


def _era(snaps: Snaps, last_season: int) -> np.ndarray:
    """Decades after the last season of the fit, so 0 at the most."""
    return np.minimum(snaps["season"] - last_season, 0) / 10
