"""How the eight weights have moved, season by season."""

import numpy as np
import pandas as pd

from pickworth.boxscore import linear
from pickworth.boxscore.features import EIGHT, season_rows
from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import interval

# A season in progress joins the comparison once it has this many games.
FEWEST_GAMES = 128


def weights_by_season(
    boxscores: pd.DataFrame, replicates: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each season's coefficients, and each one's straight-line change per decade.

    First downs are from scrimmage in every season, and the 95% intervals resample games.
    """
    games = boxscores.groupby("season")["game_id"].nunique()
    seasons = games.index[games >= FEWEST_GAMES].to_numpy()
    # Each season has its own seed, or seasons of one length would be resampled alike.
    each = [_fits(season_rows(boxscores, s, official=False), replicates, seed + s) for s in seasons]
    fits = np.stack(each, axis=1)
    years = seasons - seasons.mean()
    slopes = 10 * years @ fits / (years @ years)

    low, high = interval(fits[1:]).reshape(2, -1)
    index = pd.MultiIndex.from_product([seasons, EIGHT], names=["season", "feature"])
    yearly = pd.DataFrame({"coefficient": fits[0].ravel(), "low": low, "high": high}, index)
    low, high = interval(slopes[1:])
    drift = {"mean": fits[0].mean(axis=0), "per_decade": slopes[0], "low": low, "high": high}
    return yearly.reset_index(), pd.DataFrame({"feature": EIGHT} | drift)


def _fits(rows: pd.DataFrame, replicates: int, seed: int) -> np.ndarray:
    """The eight weights in all the games, and then in each resample of them."""
    features, points = rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float)

    def refit(drawn: np.ndarray) -> np.ndarray:
        return linear.weighted_fits(features, points, drawn.repeat(2, axis=1))

    resampled = bootstrap(refit, len(rows) // 2, replicates, seed)
    return np.vstack([linear.least_squares(features, points), resampled])[:, :-1]
