"""Fitting the model to plays, by temporal-difference learning.

A season has 44,000 plays but only 267 results, so a flexible model fitted to results alone learns
their noise. A fair forecast is the expectation of later fair forecasts, so each play's target is
a blend of the model's own later forecasts in that game and the result: TD(λ).
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from pickworth.winprob.drive_training import fit_drives, kickoff_starts
from pickworth.winprob.features import game_inputs
from pickworth.winprob.learner import Learner
from pickworth.winprob.model import Ending, Model, blocks
from pickworth.winprob.network import Inputs
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.situation import Snaps, as_snaps, subset

# The share of plays shown without their timeouts, so that the model can do without them.
TIMEOUTS_HIDDEN = 0.25
# The most plays that a round of training draws.
DRAWS = 300_000


def fit_model(plays: pd.DataFrame, settings: WinprobSettings, seed: int) -> Model:
    """Fit to the states of whole games, each in order of play."""
    rng = np.random.default_rng(seed)
    starts = kickoff_starts(plays)
    snaps = as_snaps(plays, starts)
    hidden = rng.random(len(plays)) < TIMEOUTS_HIDDEN
    for side in ("timeouts", "opponent_timeouts"):
        snaps[side] = np.where(hidden, np.nan, snaps[side])
    drives = fit_drives(plays, snaps, rng)

    results = plays.loc[~snaps["try"], ["game_id", "home", "won"]]
    snaps = subset(snaps, ~snaps["try"])
    ending = Ending.of(snaps, drives)
    inputs = _all_inputs(snaps, ending)
    pool = np.flatnonzero(snaps["quarter"] <= 4)

    learner = Learner(inputs, settings.width, settings.epochs, rng)
    targets = lambda_returns(results, settings.trace_decay)
    network = learner.train(rng.permutation(pool)[:DRAWS], results["won"].to_numpy(np.float32))
    for _ in range(settings.epochs - 1):
        log_odds = [
            network.log_odds(inputs.values[rows], inputs.urgency[rows])
            for rows in blocks(len(results))
        ]
        target = targets(ending.blend(np.concatenate(log_odds)))
        network = learner.train(rng.permutation(pool)[:DRAWS], target)
    return Model(network, drives, starts)


def lambda_returns(plays: pd.DataFrame, decay: float) -> Callable[[np.ndarray], np.ndarray]:
    """Return the function from these plays' forecasts to their targets.

    A target is (1 - λ) of the next forecast plus λ of the next target, and the last is the result.
    """
    home, won = plays["home"].to_numpy(), plays["won"].to_numpy()
    from_end = plays.groupby("game_id", sort=False).cumcount(ascending=False)
    steps_back = list(from_end.groupby(from_end).indices.values())[1:]

    def targets(forecast: np.ndarray) -> np.ndarray:
        home_forecast, target = np.where(home, forecast, 1 - forecast), np.where(home, won, 1 - won)
        for rows in steps_back:
            target[rows] = (1 - decay) * home_forecast[rows + 1] + decay * target[rows + 1]
        return np.where(home, target, 1 - target).astype(np.float32)

    return targets


def _all_inputs(snaps: Snaps, ending: Ending) -> Inputs:
    """Worked out a block at a time, which takes a fraction of the memory."""
    count = len(ending.chance)
    directions = game_inputs(subset(snaps, slice(1)), ending.chance[:1]).directions
    values, urgency = np.empty((count, len(directions)), np.float32), np.empty(count, np.float32)
    for rows in blocks(count):
        values[rows], urgency[rows], _ = game_inputs(subset(snaps, rows), ending.chance[rows])
    return Inputs(values, urgency, directions)
