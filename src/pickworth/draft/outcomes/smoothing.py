"""An outcome's mean by pick: a smooth curve that never rises, and its bootstrap.

    link(mean at pick n) = a - b1 ln n - b2 ln(n + 10) - b3 n - b4 n² + c(group),  every b >= 0

The link is the logarithm for an amount (quasi-Poisson) and the logit for a chance. Either way the
fitted means add up to the observed total. A prior pulls each group's shift c towards 0.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import minimize, nnls
from scipy.special import expit

from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import interval
from pickworth.draft.prices.outcomes import curve_terms
from pickworth.draft.trades.model import LAST_PICK

PICKS = np.arange(1, LAST_PICK + 1)
_FINISHING_STEPS = 3
GROUP_SPREAD = 0.5  # the prior's standard deviation of a shift: odds seldom differ threefold
_BASIS = np.array([curve_terms(pick) for pick in PICKS.tolist()])
_TERMS = _BASIS.shape[1]
_RIDGE = 1e-4  # keeps the curve finite where its few stars are all at the top
_LOWEST = -30.0  # the bound of a term that may have either sign; no fit comes near it


@dataclass(frozen=True)
class ByPick:
    values: np.ndarray
    replicates: np.ndarray  # (resamples, picks)

    def __sub__(self, known: np.ndarray) -> "ByPick":
        return ByPick(self.values - known, self.replicates - known)

    def __rsub__(self, known: float) -> "ByPick":
        return ByPick(known - self.values, known - self.replicates)

    def table(self) -> pd.DataFrame:
        low, high = interval(self.replicates)
        return pd.DataFrame({"pick": PICKS, "value": self.values, "low": low, "high": high})


@dataclass(frozen=True)
class Smoothed:
    coefficients: np.ndarray  # a row for the fit and one for each resample: a, each b, each c
    chance: bool

    def curve(self, group: int | None = None) -> ByPick:
        linked = self.coefficients[:, :_TERMS] @ _BASIS.T
        if group is not None:
            linked += self.coefficients[:, [_TERMS + group]]
        means = expit(linked) if self.chance else np.exp(linked)
        return ByPick(means[0], means[1:])


def fit_by_pick(
    picks: ArrayLike,
    outcomes: ArrayLike,
    chance: bool = False,
    replicates: int = 0,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Smoothed:
    """Fit one row a player, and refit on resamples of them. `groups` has a 0/1 column a group."""
    outcomes = np.asarray(outcomes, dtype=float)
    # Amounts are fitted in units of their mean, so that one tolerance suits pay and careers.
    unit = 1.0 if chance or outcomes.mean() <= 0 else outcomes.mean()
    outcomes = outcomes / unit
    design = _BASIS[np.asarray(picks) - 1]
    if groups is not None:
        design = np.column_stack([design, groups])
    is_shift = np.arange(design.shape[1]) >= _TERMS
    precision = np.where(is_shift, GROUP_SPREAD**-2, _RIDGE)
    lowest = np.where(is_shift, _LOWEST, 0.0)
    lowest[0] = _LOWEST

    def means(terms: np.ndarray) -> np.ndarray:
        return expit(design @ terms) if chance else np.exp(design @ terms)

    def loss(terms: np.ndarray) -> tuple[float, np.ndarray]:
        linked, mean = design @ terms, means(terms)
        cumulant = np.logaddexp(0, linked) if chance else mean
        total = cumulant.sum() - outcomes @ linked + precision @ terms**2 / 2
        return total, (mean - outcomes) @ design + precision * terms

    def information(terms: np.ndarray) -> np.ndarray:
        mean = means(terms)
        return design.T * (mean * (1 - mean) if chance else mean) @ design + np.diag(precision)

    bounds = [(low, None) for low in lowest]
    fit = minimize(loss, np.zeros(len(lowest)), jac=True, bounds=bounds, tol=1e-14).x
    # That stops short, by an amount that differs between processors.
    for _ in range(_FINISHING_STEPS):
        fit = _newton_steps(fit, information(fit), -loss(fit)[1][None], lowest)[0]
    coefficients = fit[None].copy()
    if replicates:
        slopes = design * (outcomes - means(fit))[:, None]
        scores = bootstrap(lambda counts: counts @ slopes, len(design), replicates, seed)
        # The centre of each shift's prior is drawn too, or a tiny group would look certain.
        centres = is_shift * np.random.default_rng(seed).normal(0, GROUP_SPREAD, scores.shape)
        scores += precision * (centres - fit)
        coefficients = np.vstack([fit, _newton_steps(fit, information(fit), scores, lowest)])
    coefficients[:, 0] += np.log(unit)
    return Smoothed(coefficients, chance)


def _newton_steps(
    fit: np.ndarray, information: np.ndarray, scores: np.ndarray, lowest: np.ndarray
) -> np.ndarray:
    """One step from the fit for each resample's score, kept within the bounds."""
    root = cholesky(information)
    targets = root @ (fit - lowest) + solve_triangular(root, scores.T, trans="T").T
    return np.array([lowest + nnls(root, target)[0] for target in targets])
