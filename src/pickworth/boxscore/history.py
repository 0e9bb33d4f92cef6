"""How the eight weights have moved, season by season."""

import numpy as np
import pandas as pd

from pickworth.boxscore import linear
from pickworth.boxscore.features import EIGHT, season_rows
from pickworth.core.evaluation import interval


def weights_by_season(
    boxscores: pd.DataFrame, replicates: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each season's coefficients, and each one's straight-line change per decade.

    First downs are from scrimmage in every season, and the 95% intervals resample games.
    """
    rng = np.random.default_rng(seed)
    seasons = np.unique(boxscores["season"])
    fits = np.empty((1 + replicates, len(seasons), len(EIGHT)))
    for at, season in enumerate(seasons):
        rows = season_rows(boxscores, season, official=False)
        weights = np.vstack([np.ones(len(rows)), linear.game_resamples(len(rows), replicates, rng)])
        features, points = rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float)
        fits[:, at] = linear.weighted_fits(features, points, weights)[:, :-1]
    years = seasons - seasons.mean()
    slopes = 10 * years @ fits / (years @ years)

    low, high = interval(fits[1:]).reshape(2, -1)
    index = pd.MultiIndex.from_product([seasons, EIGHT], names=["season", "feature"])
    yearly = pd.DataFrame({"coefficient": fits[0].ravel(), "low": low, "high": high}, index)
    low, high = interval(slopes[1:])
    drift = {"mean": fits[0].mean(axis=0), "per_decade": slopes[0], "low": low, "high": high}
    return yearly.reset_index(), pd.DataFrame({"feature": EIGHT} | drift)
