"""Fit a conditional logit: of each set of options, one was chosen."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from pickworth.draft.prices.candidates import Floats, Indices

# Given the parameters: each option's score, and its derivatives as (options, parameters).
Scores = Callable[[Floats], tuple[Floats, Floats]]


class Choice(NamedTuple):
    terms: Floats  # (options, terms)
    stands_for: Floats  # how many options each one represents, where they are a sample
    chosen: int


def as_matrix(terms: Mapping[str, np.ndarray], names: Sequence[str]) -> Floats:
    return np.column_stack([terms[name] for name in names]).astype(float)


def thin(chances: Floats, size: int, chosen: int | None) -> tuple[Indices, Floats]:
    """About `size` options that stand for all of them, and how many each stands for.

    Likely options are all kept, and so is the one chosen. The rest are taken at even steps through
    their running total, so no seed is needed.
    """
    appeal = chances**0.75  # flatter than the chances, which may yet be wrong
    share = np.minimum(size * appeal / appeal.sum(), 1)
    if chosen is not None:
        share[chosen] = 0
    taken = np.diff(np.floor(np.cumsum(share) + 0.5), prepend=0) > 0
    if chosen is not None:
        share[chosen], taken[chosen] = 1, True
    kept = np.flatnonzero(taken)
    return kept, 1 / share[kept]


def fit_logit(
    choices: Sequence[Choice],
    weights: Floats,
    prior: Floats,
    prior_sd: Floats | float,
    start: Floats | None = None,
    scores: Scores | None = None,
) -> Floats:
    """The parameters of highest posterior density, under independent normal priors.

    Scores are linear in the terms, unless `scores` gives them.
    """
    sizes = [len(choice.stands_for) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    chosen = starts + [choice.chosen for choice in choices]
    offsets = np.log(np.concatenate([choice.stands_for for choice in choices]))
    terms = np.concatenate([choice.terms for choice in choices])
    precision = np.ones(len(prior)) / np.square(prior_sd)

    @lru_cache(maxsize=1)
    def evaluate(*values: float) -> tuple[float, Floats, Floats]:
        theta = np.array(values)
        score, slopes = scores(theta) if scores else (terms @ theta, terms)
        score = score + offsets
        odds = np.exp(score - np.repeat(np.maximum.reduceat(score, starts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = slopes * (chances * np.repeat(weights, sizes))[:, None]
        means = np.add.reduceat(weighted, starts)
        away = precision * (theta - prior)
        loss = -weights @ np.log(np.maximum(chances[chosen], 1e-300)) + away @ (theta - prior) / 2
        gradient = means.sum(axis=0) - weights @ slopes[chosen] + away
        information = weighted.T @ slopes - (means.T / weights) @ means
        return loss, gradient, information + np.diag(precision)

    return minimize(
        lambda theta: evaluate(*theta)[:2],
        prior if start is None else start,
        jac=True,
        hess=lambda theta: evaluate(*theta)[2],
        method="trust-exact",
        options={"gtol": 1e-3},
    ).x
