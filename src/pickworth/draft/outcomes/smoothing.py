"""An outcome's mean by pick: a smooth curve that never rises, and its bootstrap.

    link(mean at pick n) = a - b1 ln n - b2 ln(n + 10) - b3 n - b4 n²,    every b at least 0

The link is the logarithm for an amount (quasi-Poisson) and the logit for a chance. Either way the
fitted means add up to the observed total.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from scipy.special import expit

from pickworth.core.evaluation import cluster_weights, interval
from pickworth.draft.curves.chart import LAST_PICK

PICKS = np.arange(1, LAST_PICK + 1)
_SHAPES = np.column_stack([np.log(PICKS), np.log(PICKS + 10), PICKS, PICKS**2])
_BASIS = np.column_stack([np.ones(LAST_PICK), (_SHAPES[0] - _SHAPES) / np.ptp(_SHAPES, axis=0)])
_FLOOR = -30.0  # `a` is counted up from here, so that it too is at least 0
# Keeps the slopes finite where a resample has its few stars all at the top.
_RIDGE = 1e-2 * np.eye(_BASIS.shape[1])[1:]
_MAX_STEPS = 100


def _solve(
    counts: np.ndarray, sums: np.ndarray, chance: bool, start: np.ndarray | None = None
) -> np.ndarray:
    """Newton's method with each step a non-negative least squares, halved until the loss falls."""

    def loss(terms: np.ndarray) -> float:
        linked = _FLOOR + _BASIS @ terms
        cumulant = np.logaddexp(0, linked) if chance else np.exp(np.minimum(linked, 50))
        return counts @ cumulant - sums @ linked + ((_RIDGE @ terms) ** 2).sum() / 2

    terms = np.array([-_FLOOR, 0, 0, 0, 0]) if start is None else start
    current = loss(terms)
    for _ in range(_MAX_STEPS):
        mean = _curve(terms, chance)
        root = np.sqrt(counts * (mean * (1 - mean) if chance else mean) + 1e-12)
        working = root * (_BASIS @ terms) + (sums - counts * mean) / root
        design = np.vstack([_BASIS * root[:, None], _RIDGE])
        step = nnls(design, np.concatenate([working, np.zeros(len(_RIDGE))]))[0] - terms
        while (reached := loss(terms + step)) > current and abs(step).max() > 1e-9:
            step /= 2
        terms, gain, current = terms + step, current - reached, reached
        if gain < 1e-5:
            break
    return terms


def _curve(terms: np.ndarray, chance: bool) -> np.ndarray:
    linked = _FLOOR + _BASIS @ terms
    return expit(linked) if chance else np.exp(linked)


@dataclass(frozen=True)
class Estimate:
    values: np.ndarray  # by pick
    replicates: np.ndarray  # (resamples, picks)

    def __sub__(self, known: np.ndarray) -> "Estimate":
        return Estimate(self.values - known, self.replicates - known)

    def __rsub__(self, known: float) -> "Estimate":
        return Estimate(known - self.values, known - self.replicates)

    def table(self) -> pd.DataFrame:
        low, high = interval(self.replicates)
        return pd.DataFrame({"pick": PICKS, "value": self.values, "low": low, "high": high})


def fit_by_pick(
    picks: ArrayLike, outcomes: ArrayLike, chance: bool = False, replicates: int = 0, seed: int = 0
) -> Estimate:
    """Fit one row a player, and refit on that many resamples of the players."""
    slots, outcomes = np.asarray(picks) - 1, np.asarray(outcomes, dtype=float)
    # Amounts are fitted in units of their mean, so that one tolerance suits pay and careers.
    unit = 1.0 if chance or outcomes.mean() <= 0 else outcomes.mean()

    def totals(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sums = np.bincount(slots, weights * outcomes, LAST_PICK) / unit
        # A few careers are rated below 0, which a mean with a logarithm cannot follow.
        return np.bincount(slots, weights, LAST_PICK), np.maximum(sums, 0)

    terms = _solve(*totals(np.ones(len(slots))), chance)
    rng = np.random.default_rng(seed)
    refits = [
        _curve(_solve(*totals(cluster_weights(len(slots), 1, rng)[0]), chance, terms), chance)
        for _ in range(replicates)
    ]
    return Estimate(unit * _curve(terms, chance), unit * np.reshape(refits, (-1, LAST_PICK)))
