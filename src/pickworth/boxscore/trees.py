"""Paik's tree models. Each returns its forecasts after every tree: (trees, queries)."""

import numpy as np
from sklearn import config_context
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor

# (features tried at a split, least rows in a leaf). Paik gives no settings.
FORESTS = ((2, 1), (3, 3), (5, 5))


def forest_ensemble(
    features: np.ndarray, points: np.ndarray, queries: np.ndarray, trees: int, seed: int
) -> np.ndarray:
    """Average several forests, each weighted by one over its error on rows its trees left out."""
    rows = np.vstack([features, queries]).astype(np.float32)
    stages, errors = [], []
    for tried, leaf in FORESTS:
        forest = RandomForestRegressor(trees, max_features=tried, min_samples_leaf=leaf)
        with config_context(skip_parameter_validation=True):
            forest.set_params(random_state=seed + tried).fit(features, points)
        votes = np.array([tree.predict(rows, check_input=False) for tree in forest.estimators_])
        seen, new = np.hsplit(votes, [len(points)])
        drawn = [np.bincount(bag, minlength=len(points)) for bag in forest.estimators_samples_]
        held_out = np.ma.masked_array(seen, np.array(drawn) > 0).mean(axis=0)
        errors.append(((held_out - points) ** 2).mean())
        stages.append(new.cumsum(axis=0) / np.arange(1, trees + 1)[:, None])
    return np.average(stages, axis=0, weights=1 / np.array(errors))


def boosting(
    features: np.ndarray,
    points: np.ndarray,
    queries: np.ndarray,
    depth: int,
    rounds: int,
    rate: float,
) -> np.ndarray:
    model = GradientBoostingRegressor(
        n_estimators=rounds, learning_rate=rate, max_depth=depth, random_state=0
    )
    with config_context(skip_parameter_validation=True):
        return np.array(list(model.fit(features, points).staged_predict(queries)))
