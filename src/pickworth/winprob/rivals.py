"""The models that ours is set beside. Each is fitted to plays and returns its forecaster."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression

from pickworth.winprob.situation import seconds_left

Forecaster = Callable[[pd.DataFrame], np.ndarray]


def fit_logistic(plays: pd.DataFrame) -> Forecaster:
    """Logistic regression in which the lead counts for more, and the spread less, as time runs."""
    decided = plays[plays["won"] != 0.5]
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(_logistic_inputs(decided), decided["won"])
    return lambda states: model.predict_proba(_logistic_inputs(states))[:, 1]


def fit_forest(plays: pd.DataFrame, trees: int, seed: int) -> Forecaster:
    """A regression forest on Lock and Nettleton's (2014) ten variables, two tried at each split.

    Each tree sees a fifth of the plays, which is much quicker: plays of one game are near copies.
    """
    model = RandomForestRegressor(
        trees, max_features=2, min_samples_leaf=40, max_samples=0.2, random_state=seed
    )
    model.fit(_forest_inputs(plays), plays["won"])
    return lambda states: model.predict(_forest_inputs(states))


def _start_of_play(plays: pd.DataFrame) -> np.ndarray:
    """Yards to goal, with a kickoff taken as a touchback."""
    return np.where(plays["kind"] == "kickoff", 75, plays["yards_to_goal"])


def _logistic_inputs(plays: pd.DataFrame) -> np.ndarray:
    share = seconds_left(plays) / 3600
    late = 1 / np.sqrt(share + 0.01)
    tries, kickoffs = plays["kind"] == "try", plays["kind"] == "kickoff"
    field = np.where(tries, 75, _start_of_play(plays)) / 100
    lead, spread = plays["lead"] / 10, plays["favoured_by"] / 7
    return np.column_stack(
        [
            *(lead, lead * late, spread * share, spread * np.sqrt(share), field, field * late),
            *(late, plays["down"], plays["distance"] / 10, kickoffs, tries, tries * late),
        ]
    )


def _forest_inputs(plays: pd.DataFrame) -> np.ndarray:
    seconds = seconds_left(plays)
    given = ["down", "lead", "favoured_by", "timeouts", "opponent_timeouts", "distance"]
    derived = [seconds, plays["lead"] / np.sqrt(seconds + 1), _start_of_play(plays)]
    return np.column_stack([plays[given], *derived, plays["score"] + plays["opponent_score"]])
