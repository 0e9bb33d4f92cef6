"""Fitting the model of drives, and measuring tries and kickoffs."""

import numpy as np
import pandas as pd

from pickworth.winprob.drives import (
    FREE,
    MUST_SCORE,
    MUST_TOUCHDOWN,
    Drives,
    drive_inputs,
    kick_inputs,
)
from pickworth.winprob.learner import Learner
from pickworth.winprob.network import Network
from pickworth.winprob.situation import Snaps, seconds_left, subset

WIDTH, ROUNDS, DRAWS = 16, 4, 150_000
KICK_WIDTH = 4
# A team that trails with less time than this hardly ever punts.
CHASING_SECONDS = 180
# Plays in the last minutes of a half are few and varied, so they are drawn more often.
HURRIED_SECONDS, HURRIED_WEIGHT = 120, 5


def fit_drives(plays: pd.DataFrame, snaps: Snaps, rng: np.random.Generator) -> Drives:
    """Fit to whole games, each in order of play. `snaps` holds the same plays."""
    points, lead, quarter = drive_points(plays), snaps["lead"], snaps["quarter"]
    last_season = int(plays["season"].max())
    chasing = (lead < 0) & (lead >= -8) & ((seconds_left(snaps) < CHASING_SECONDS) | (quarter > 4))
    need = np.select([chasing & (lead < -3), chasing], [MUST_TOUCHDOWN, MUST_SCORE], FREE)
    hurried = ~np.isin(quarter, (1, 3)) & (snaps["clock"] < HURRIED_SECONDS)
    weight = np.where(hurried | chasing, HURRIED_WEIGHT, 1) * ~(snaps["kickoff"] | snaps["try"])

    def fit(teaching: np.ndarray, happened: np.ndarray) -> Network:
        odds = weight * teaching
        drawn = rng.choice(len(odds), (ROUNDS, DRAWS), p=odds / odds.sum())
        rows, positions = np.unique(drawn, return_inverse=True)
        inputs = drive_inputs(subset(snaps, rows), need[rows], last_season)
        learner, target = Learner(inputs, WIDTH, ROUNDS, rng), happened[rows].astype(np.float32)
        return [learner.train(draw, target) for draw in positions][-1]

    # Each network learns from the teams that wanted what it forecasts: one that trails by 7 will
    # not kick, and one that trails by 1 has no need of a touchdown.
    early = quarter < 4
    return Drives(
        fit(early | (lead == 0) | (need == MUST_SCORE), points >= 3),
        fit(early | (chasing & (lead <= -3)), points >= 6),
        _fit_kicks(plays, snaps, last_season, rng),
        *try_rates(plays),
        last_season,
    )


def _fit_kicks(
    plays: pd.DataFrame, snaps: Snaps, last_season: int, rng: np.random.Generator
) -> Network:
    tried = plays["field_goal_try"].to_numpy()
    made = (plays["points"][tried] == 3).to_numpy(np.float32)
    learner = Learner(kick_inputs(subset(snaps, tried), last_season), KICK_WIDTH, 1, rng)
    return learner.train(rng.integers(len(made), size=ROUNDS * DRAWS), made)


def drive_points(plays: pd.DataFrame) -> np.ndarray:
    """Return what the offence scored on the last play of each play's drive."""
    marks = plays[["game_id", "team", "kind"]].assign(half=(plays["quarter"] + 1) // 2)
    drive = (marks != marks.shift()).any(axis=1).cumsum()
    return plays["points"].groupby(drive).transform("last").to_numpy()


def try_rates(plays: pd.DataFrame) -> tuple[float, float]:
    """Return how often kicks and two-point tries succeed.

    The spot tells the two apart only since 2015, when kicks moved back from the 2 to the 15.
    """
    retaken = plays["kind"].shift(-1) == "try"
    tries = plays[(plays["kind"] == "try") & ~retaken & (plays["season"] >= 2015)]
    kicked = tries["yards_to_goal"] >= 10
    kicks, two_pointers = tries["points"][kicked] == 1, tries["points"][~kicked] == 2
    # Twenty tries at the usual rates are added to each, for training seasons that have none.
    return (
        float((kicks.sum() + 19) / (len(kicks) + 20)),
        float((two_pointers.sum() + 10) / (len(two_pointers) + 20)),
    )


def kickoff_starts(plays: pd.DataFrame) -> dict[int, float]:
    """Return each season's mean yards to goal at the receiving team's first snap."""
    before = plays[["kind", "team"]].shift()
    first = (before["kind"] == "kickoff") & (before["team"] == plays["team"])
    starts = plays[first & (plays["kind"] == "scrimmage")].groupby("season")["yards_to_goal"].mean()
    return {int(season): round(start, 1) for season, start in starts.items()}
