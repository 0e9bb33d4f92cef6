"""The workflow's costly steps: fit the models, and forecast the test seasons."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.steps import Frame, Outputs
from pickworth.games import FIRST_SEASON
from pickworth.winprob import names
from pickworth.winprob.model import load_model
from pickworth.winprob.scoring import overall
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.situation import STATE_COLUMNS
from pickworth.winprob.states import game_states, rated_margin
from pickworth.winprob.training import fit_model

PREDICTION_COLUMNS = [
    *("season", "week", "game_id", "play_id", "team", "opponent", "score", "opponent_score"),
    *(*STATE_COLUMNS, "playoff", "opening_drive", "wp", "won"),
]
TUNING_FOLDS = 3


def fit_every_season(plays: Frame, ratings: Frame, settings: WinprobSettings, seed: int) -> Outputs:
    states = _states(plays, ratings, FIRST_SEASON, settings.last_season)
    return {"winprob": fit_model(states, settings, seed)}


def fit_study(plays: Frame, ratings: Frame, settings: WinprobSettings, seed: int) -> Outputs:
    states = _states(plays, ratings, *settings.train_seasons)
    return {"winprob_study": fit_model(states, settings, seed)}


def forecast(
    plays: Frame, ratings: Frame, model: Path, settings: WinprobSettings, seed: int
) -> Outputs:
    """Forecast the seasons that the study's fit has not seen, with it and with its rivals."""
    from pickworth.winprob.rivals import fit_forest, fit_logistic

    train = _states(plays, ratings, *settings.train_seasons)
    test = _states(plays, ratings, settings.test_season, settings.last_season)
    if not settings.playoffs:
        test = test[~test["playoff"]]
    ours, forest = load_model(model), fit_forest(train, settings.trees, seed)
    plain = fit_model(train.assign(favoured_by=0.0), settings, seed)
    flipped = test[test["season"] == settings.test_season].eval("favoured_by = -favoured_by")
    others = {
        names.LOGISTIC: fit_logistic(train)(test),
        names.FOREST: forest(test),
        names.NO_STRENGTH: plain.predict(test.assign(favoured_by=0.0)),
        names.RATED: ours.predict(test.assign(favoured_by=rated_margin(test, ratings))),
        names.FLIPPED: pd.Series(forest(flipped), flipped.index),
        names.NFLFASTR: test.get("nflfastr_wp", np.nan),
    }
    return {
        "predictions": test.assign(wp=ours.predict(test))[PREDICTION_COLUMNS],
        "rivals": pd.DataFrame(others, test.index).astype("float32"),
    }


def tune(plays: Frame, ratings: Frame, settings: WinprobSettings, seed: int) -> Outputs:
    """Score the settings and their neighbours on held-out seasons of the training years alone."""
    from pickworth.winprob.rivals import Forecaster, fit_logistic

    def ours(**changes: float) -> Callable[[pd.DataFrame], Forecaster]:
        return lambda train: fit_model(train, settings.model_copy(update=changes), seed).predict

    neighbours = [("trace_decay", 0.6), ("trace_decay", 0.95), ("trace_decay", 1.0)]
    neighbours += [("width", 16), ("width", 64), ("epochs", 20)]
    candidates = {"as configured": ours(), names.LOGISTIC: fit_logistic}
    candidates |= {f"{key} {value}": ours(**{key: value}) for key, value in neighbours}
    states = _states(plays, ratings, *settings.train_seasons)
    fold = states["season"] % TUNING_FOLDS
    forecasts = pd.DataFrame(np.nan, states.index, list(candidates))
    for _, held_out in states.groupby(fold):
        for name, fitter in candidates.items():
            forecasts.loc[held_out.index, name] = fitter(states.drop(held_out.index))(held_out)
    return {"tuning": overall(states, forecasts, settings.bootstrap, seed)}


def _states(plays: pd.DataFrame, ratings: pd.DataFrame, first: int, last: int) -> pd.DataFrame:
    return game_states(plays[plays["season"].between(first, last)], ratings)
