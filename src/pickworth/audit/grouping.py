"""Find a column whose rows share their luck, as the plays of one game do."""

from math import sqrt

import numpy as np
import pandas as pd

from pickworth.audit.scores import Target
from pickworth.core.tables.words import words_of

_FEWEST_GROUPS = 15
_LEAST_EXCESS = 0.25  # Below this, treating the rows as independent does little harm.
_STEPS = 3


def shared_luck(facts: pd.DataFrame, sought: list[Target], min_size: int) -> str | None:
    """Name the prepared fact within whose values the errors move together most, if there is one.

    A column whose usual value could be a slice by itself is a fact to search, not a group.
    """
    strongest, best = None, 0.0
    for name, column in facts.items():
        codes = pd.factorize(column, sort=True)[0]
        known = codes >= 0
        sizes = np.bincount(codes[known])
        if not _FEWEST_GROUPS <= len(sizes) <= known.sum() / 1.5:
            continue
        if np.median(sizes) >= min_size and not _is_id(str(name)):
            continue
        for target in sought:
            values = target.values[known]
            means = np.bincount(codes[known], values) / sizes
            within = ((values - means[codes[known]]) ** 2).sum() / (len(values) - len(sizes))
            share = (1 - within / values.var()) * known.mean() if values.var() else 0.0
            if share > best and _means_scatter(means, sizes, within):
                strongest, best = str(name), share
    return strongest


def _is_id(heading: str) -> bool:
    return bool(set(words_of(heading)[-1:]) & {"game", "match", "id"})


def _means_scatter(means: np.ndarray, sizes: np.ndarray, within: float) -> bool:
    """Say whether neighbouring values' means differ by more than independent rows would.

    A real effect of a measure such as age is smooth, or has a few steps, and so does not count.
    """
    jumps = np.sort(np.diff(means) ** 2 / (1 / sizes[1:] + 1 / sizes[:-1]))[:-_STEPS]
    by_chance = 4 * sqrt(3 / len(jumps))  # Four standard errors of their mean
    return jumps.mean() > within * (1 + max(by_chance, _LEAST_EXCESS))
