"""How the chance of an upset falls with the gap in ratings, after "Probability of upsets"."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import newton
from scipy.special import expit, ndtri

Z_95 = ndtri(0.975)


class Slope(NamedTuple):
    """The k of 1 / (1 + exp(-k gap)), with its 95% Wald interval."""

    k: float
    low: float
    high: float


def fit_k(gap: np.ndarray, won: np.ndarray) -> Slope:
    """Fit k by maximum likelihood. It is NaN where the games set no limit on it."""
    known = np.isfinite(gap + won)
    gap, won = gap[known], won[known]
    if not ((gap * (won - 1) < 0) | (gap * won < 0)).any() or not (gap * (won - 0.5) > 0).any():
        return Slope(np.nan, np.nan, np.nan)

    def excess_wins(k: float) -> float:
        return gap @ (expit(k * gap) - won)

    def information(k: float) -> float:
        return gap**2 @ (expit(k * gap) * expit(-k * gap))

    k = newton(excess_wins, 0.0, information, tol=1e-9)
    reach = Z_95 / information(k) ** 0.5
    return Slope(k, k - reach, k + reach)


def count_upsets(gap: np.ndarray, margin: np.ndarray, edges: np.ndarray) -> pd.DataFrame:
    """Count the lower-rated team's wins in each band of the gap.

    Ties, and games with no higher-rated team, can hold no upset and are not counted.
    """
    decided = np.abs(np.nan_to_num(gap * margin)) > 1e-12
    size, upset = np.abs(gap[decided]), (gap * margin)[decided] < 0
    table = pd.DataFrame({"gap_from": edges[:-1], "gap_to": edges[1:]})
    table["games"] = np.histogram(size, edges)[0]
    table["upsets"] = np.histogram(size[upset], edges)[0]
    table["mean_gap"] = np.histogram(size, edges, weights=size)[0] / table.games
    return table.assign(upset_rate=table.upsets / table.games)[table.games > 0]


def upsets(gap: np.ndarray, margin: np.ndarray, edges: np.ndarray) -> pd.DataFrame:
    """Return `count_upsets`, with each band's 95% Wilson interval."""
    from scipy.stats import binomtest

    table = count_upsets(gap, margin, edges)
    table[["low", "high"]] = [
        binomtest(band.upsets, band.games).proportion_ci(method="wilson")
        for band in table.itertuples()
    ]
    return table
