"""The workflow's costly steps: fit the models, and forecast the test seasons."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.files import write_table
from pickworth.winprob import names
from pickworth.winprob.features import STATE_COLUMNS
from pickworth.winprob.model import Model, load_model, save_model
from pickworth.winprob.scoring import overall
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.states import game_states, rated_margin
from pickworth.winprob.training import fit_model

PREDICTION_COLUMNS = [
    *("season", "week", "game_id", "play_id", "team", "opponent", "score", "opponent_score"),
    *(*STATE_COLUMNS, "wp", "won"),
]
TUNING_FOLDS = 3


def fit_with(plays: pd.DataFrame, settings: WinprobSettings, seed: int) -> Model:
    chosen = settings.model_dump(include={"trace_decay", "width", "epochs"})
    return fit_model(plays, **chosen, seed=seed)


def fit(plays: Path, ratings: Path, settings: WinprobSettings, seed: int, model: Path) -> None:
    save_model(fit_with(_read(plays, ratings, *settings.train_seasons), settings, seed), model)


def forecast(
    plays: Path,
    ratings: Path,
    model: Path,
    settings: WinprobSettings,
    seed: int,
    predictions: Path,
    rivals: Path,
) -> None:
    from pickworth.winprob.rivals import fit_forest, fit_logistic

    train = _read(plays, ratings, *settings.train_seasons)
    test = _read(plays, ratings, settings.test_season, settings.last_season)
    if not settings.playoffs:
        test = test[test["game_type"] == "REG"]
    ours, forest = load_model(model), fit_forest(train, settings.trees, seed)
    plain = fit_with(train.assign(favoured_by=0.0), settings, seed)
    others = {
        names.LOGISTIC: fit_logistic(train)(test),
        names.FOREST: forest(test),
        names.NO_STRENGTH: plain.predict(test.assign(favoured_by=0.0)),
        names.RATED: ours.predict(test.assign(favoured_by=rated_margin(test, ratings))),
        names.FLIPPED: forest(test.assign(favoured_by=-test["favoured_by"])),
        names.NFLFASTR: test.get("nflfastr_wp", np.nan),
    }
    write_table(test.assign(wp=ours.predict(test))[PREDICTION_COLUMNS], predictions)
    write_table(pd.DataFrame(others, test.index).astype("float32"), rivals)


def tune(plays: Path, ratings: Path, settings: WinprobSettings, seed: int, tuning: Path) -> None:
    """Score the settings and their neighbours on held-out seasons of the training years alone."""
    from pickworth.winprob.rivals import Forecaster, fit_logistic

    def ours(**changes: float) -> Callable[[pd.DataFrame], Forecaster]:
        return lambda train: fit_with(train, settings.model_copy(update=changes), seed).predict

    neighbours = [("trace_decay", 0.6), ("trace_decay", 0.95), ("trace_decay", 1.0)]
    neighbours += [("width", 16), ("width", 64), ("epochs", 20)]
    candidates = {"as configured": ours(), names.LOGISTIC: fit_logistic}
    candidates |= {f"{key} {value}": ours(**{key: value}) for key, value in neighbours}
    states = _read(plays, ratings, *settings.train_seasons)
    fold = states["season"] % TUNING_FOLDS
    forecasts = pd.DataFrame(np.nan, states.index, list(candidates))
    for _, held_out in states.groupby(fold):
        for name, fitter in candidates.items():
            forecasts.loc[held_out.index, name] = fitter(states.drop(held_out.index))(held_out)
    write_table(overall(states, forecasts, settings.bootstrap, seed), tuning)


def _read(plays: Path, ratings: Path, first: int, last: int) -> pd.DataFrame:
    seasons = [("season", ">=", first), ("season", "<=", last)]
    return game_states(pd.read_parquet(plays, filters=seasons), ratings)
