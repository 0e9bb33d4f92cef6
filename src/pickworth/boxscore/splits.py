"""Run every method on many random splits of a season, since Paik's one split is unknown."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pickworth.boxscore import linear, trees
from pickworth.boxscore.features import CANDIDATES, EIGHT
from pickworth.boxscore.settings import BoxscoreSettings
from pickworth.core.errors import UserError

FOLDS = 5
TAUS = np.array([0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 30, 100])
LINEAR, SELECTED = "linear, Paik's eight", "linear, eight selected in each split"
LOCAL, FOREST = "locally weighted", "forest ensemble"
BOOSTED = {1: "boosting, depth 1", 2: "boosting, depth 2"}
SELECTION_CV, SELECTION_TEST = "cross-validation", "test games"


@dataclass(frozen=True)
class Trials:
    """A row to each split and: model; point on a curve; feature's rank; coefficient."""

    scores: pd.DataFrame
    curves: pd.DataFrame
    ranks: pd.DataFrame
    coefficients: pd.DataFrame


def run_splits(rows: pd.DataFrame, settings: BoxscoreSettings, seed: int) -> Trials:
    """Hold out `test_games` whole games at a time. Tree models run on the first few splits."""
    games = len(rows) // 2
    if games < 2 * settings.test_games:
        raise UserError(f"{games} games are too few to hold {settings.test_games} out.")
    every, eight = rows[CANDIDATES].to_numpy(float), rows[EIGHT].to_numpy(float)
    points = rows["points"].to_numpy(float)
    scores, curves, ranks, coefficients = [], [], [], []
    for split in range(settings.splits):
        rng = np.random.default_rng([seed, split])
        shuffled = (2 * rng.permutation(games)[:, None] + [0, 1]).ravel()
        test, train = np.split(shuffled, [2 * settings.test_games])
        known, data = points[train], (eight[train], points[train], eight[test])

        resamples = linear.game_resamples(len(train), settings.resamples, rng)
        coefficients.append(fit := linear.averaged_fit(eight[train], known, resamples))
        folds = np.arange(len(train)) // 2 % FOLDS
        order, validated = linear.forward_selection(every[train], known, folds)
        ranks.append(np.argsort(order) + 1)
        nested = linear.nested_forecasts(every[train][:, order], known, every[test][:, order])
        stages = {SELECTION_TEST: nested, LOCAL: linear.local_forecasts(*data, TAUS)}
        final = {LINEAR: linear.with_intercept(eight[test]) @ fit, SELECTED: nested[len(EIGHT) - 1]}
        if split < settings.tree_splits:
            stages[FOREST] = trees.forest_ensemble(*data, settings.trees, int(rng.integers(2**30)))
            for depth, name in BOOSTED.items():
                rounds, rate = settings.boosting_rounds, settings.boosting_rate
                stages[name] = trees.boosting(*data, depth, rounds, rate)
            final |= {name: stages[name][-1] for name in (FOREST, *BOOSTED.values())}

        scores += [{"split": split, "model": m} | score(f, points[test]) for m, f in final.items()]
        errors = {
            name: ((stage - points[test]) ** 2).mean(axis=1) for name, stage in stages.items()
        }
        for name, error in (errors | {SELECTION_CV: validated}).items():
            steps = TAUS if name == LOCAL else range(1, len(error) + 1)
            curves += [(split, name, *pair) for pair in zip(steps, error, strict=True)]
    return Trials(
        pd.DataFrame(scores),
        pd.DataFrame(curves, columns=["split", "curve", "x", "mse"]),
        pd.DataFrame(ranks, columns=CANDIDATES),
        pd.DataFrame(coefficients, columns=[*EIGHT, "intercept"]),
    )


def score(forecast: np.ndarray, points: np.ndarray) -> dict[str, float]:
    """Score rows that come in pairs. Tied games have no winner to pick, and do not count."""
    mse = float(((forecast - points) ** 2).mean())
    picked, margin = forecast[::2] - forecast[1::2], points[::2] - points[1::2]
    right = (picked * margin > 0)[margin != 0]
    return {"mse": mse, "rmse": mse**0.5, "r2": 1 - mse / points.var(), "accuracy": right.mean()}


def spread(values: pd.DataFrame, by: str | list[str]) -> pd.DataFrame:
    """Return each column's mean over the splits, and the range of the middle 95% of them."""
    groups = values.drop(columns="split", errors="ignore").groupby(by, sort=False)
    parts = [groups.quantile(0.025).add_suffix("_low"), groups.quantile(0.975).add_suffix("_high")]
    return pd.concat([groups.size().rename("splits"), groups.mean(), *parts], axis=1).reset_index()


def selection_table(ranks: pd.DataFrame) -> pd.DataFrame:
    """Return how early each feature is selected, earliest first, beside Paik's rank."""
    table = pd.DataFrame({"median_rank": ranks.median(), "in_top_eight": (ranks <= 8).mean()})
    table["published_rank"] = pd.Series(range(1, len(EIGHT) + 1), EIGHT, dtype="Int64")
    table = table.sort_values(["median_rank", "in_top_eight"], ascending=[True, False])
    return table.rename_axis("feature").reset_index()
