"""One exhaustive count of slices, and the two methods that read it: SliceLine and SliceFinder."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import stdtr

from pickworth.audit.confirm import discoveries
from pickworth.audit.facts import common_levels, is_text
from pickworth.audit.patterns import Between, Condition, Equals, Pattern, Slice
from pickworth.core.errors import UserError

SMALL_COUNT = 10  # a column with no more distinct numbers than this is kept as it is
MAX_CONDITIONS = 3000  # the table of pairs grows with the square of this
_BLOCK = 2048  # rows multiplied at a time, so that memory does not grow with the table


def conditions_for(name: str, column: pd.Series, min_size: int) -> list[Condition]:
    """Cut one fact into categories, small counts or quartiles, and its missing values."""
    missing: list[Condition] = [Equals(name, None)]
    if is_text(column):
        return [*(Equals(name, level) for level in common_levels(column, min_size)), *missing]
    values = np.sort(column.dropna().to_numpy())
    distinct = values[np.diff(values, prepend=-np.inf) > 0]
    if len(distinct) <= SMALL_COUNT:
        return [*(Equals(name, float(value)) for value in distinct), *missing]
    quartiles = values[(len(values) - 1) * np.arange(1, 4) // 4]
    # A cut at the largest value would cut nothing off, so it moves just below it.
    cuts = [-np.inf, *np.unique(np.minimum(quartiles, distinct[-2])).tolist(), np.inf]
    return [*(Between(name, low, high) for low, high in pairwise(cuts)), *missing]


class SliceCount:
    """Every condition and every pair of conditions that holds at least `min_size` rows.

    With H the rows-by-conditions table of 0 and 1, H'H holds the size of every pair, and that of
    every single condition on its diagonal. Slice i is the conditions `first[i]` and `second[i]`.
    """

    def __init__(self, facts: pd.DataFrame, min_size: int) -> None:
        self.rows = len(facts)
        self.conditions: list[Condition] = []
        masks = []
        for name, column in facts.items():
            for condition in conditions_for(name, column, min_size):
                mask = condition.holds(column)
                if min_size <= np.count_nonzero(mask) < self.rows:
                    self.conditions.append(condition)
                    masks.append(mask)
            if len(masks) > MAX_CONDITIONS:
                raise UserError(
                    f"The facts make more than {MAX_CONDITIONS:,} conditions, which is the limit. "
                    "Leave some columns out, or raise the smallest slice size."
                )
        self._holds = np.array(masks, dtype=bool).reshape(len(masks), self.rows)
        self._sums: dict[bytes, np.ndarray] = {}

        # Counts within one block are exact in single precision, which is twice as fast.
        sizes = self._products(np.ones(self.rows, dtype=np.float32))
        alone = sizes.diagonal()
        # A pair with all the rows of one of its conditions is that condition over again.
        narrower = np.triu((sizes >= min_size) & (sizes < np.minimum.outer(alone, alone)))
        singles, pairs = np.arange(len(masks)), np.nonzero(narrower)
        self.first, self.second = (np.concatenate([singles, side]) for side in pairs)
        self.sizes = sizes[self.first, self.second]

    def _products(self, weights: np.ndarray) -> np.ndarray:
        """H' diag(weights) H for weights of 0 or more, as a symmetric product at half the cost."""
        total = np.zeros((len(self.conditions),) * 2)
        roots = np.sqrt(weights)
        for start in range(0, self.rows, _BLOCK):
            rows = slice(start, start + _BLOCK)
            block = self._holds[:, rows] * roots[rows]
            total += block @ block.T
        return total

    def sums(self, values: np.ndarray) -> np.ndarray:
        """The sum of `values` over each slice, remembered for the next method that asks."""
        values = np.asarray(values, dtype=float)
        key = values.tobytes()
        if key not in self._sums:
            floor = min(values.min(), 0.0)
            raised = self._products(values - floor)[self.first, self.second]
            self._sums[key] = raised + floor * self.sizes
        return self._sums[key]

    def patterns(self, method: str, chosen: np.ndarray, scores: np.ndarray) -> list[Pattern]:
        def rule(i: int) -> Slice:
            used = dict.fromkeys((self.first[i], self.second[i]))
            return Slice(tuple(self.conditions[c] for c in used))

        return [
            Pattern(method, rule(i), int(self.sizes[i]), float(scores[i]), len(self.sizes))
            for i in chosen
        ]


def sliceline(
    count: SliceCount, loss: np.ndarray, alpha: float = 0.95, top: int = 10
) -> list[Pattern]:
    """The exact top slices by SliceLine's score, for a loss that is never negative."""
    if not loss.any():
        return []
    slice_mean = count.sums(loss) / count.sizes
    scores = alpha * (slice_mean / loss.mean() - 1) - (1 - alpha) * (count.rows / count.sizes - 1)
    # Rounding lets equal scores tie, and the simpler slice then comes first.
    best = np.argsort(-scores.round(12), kind="stable")[:top]
    return count.patterns("sliceline", best, scores)


def slicefinder(
    count: SliceCount,
    values: np.ndarray,
    min_effect: float = 0.2,
    false_discovery_rate: float = 0.05,
    top: int = 10,
) -> list[Pattern]:
    """Slices whose values exceed the rest's by Welch's test, simplest and then largest first.

    The score is Cohen's d. Pairs are formed only from conditions that did not pass alone, and the
    singles and the pairs each spend half of the false-discovery rate.
    """
    squares = values**2
    inside, outside = count.sizes, count.rows - count.sizes
    sums, sums_of_squares = count.sums(values), count.sums(squares)
    mean_in, mean_out = sums / inside, (values.sum() - sums) / outside
    spread_in = np.maximum(sums_of_squares - inside * mean_in**2, 0)
    spread_out = np.maximum(squares.sum() - sums_of_squares - outside * mean_out**2, 0)
    # The floor keeps a slice that separates the values perfectly from dividing by zero.
    floor = 1e-12 * squares.mean() + np.finfo(float).tiny ** 0.25
    noise_in = (spread_in + floor) / np.maximum(inside - 1, 1) / inside
    noise_out = (spread_out + floor) / np.maximum(outside - 1, 1) / outside
    freedom = (noise_in + noise_out) ** 2 / (
        noise_in**2 / np.maximum(inside - 1, 1) + noise_out**2 / np.maximum(outside - 1, 1)
    )
    p_values = stdtr(freedom, (mean_out - mean_in) / np.sqrt(noise_in + noise_out))
    deviation = np.sqrt((spread_in + spread_out + floor) / (count.rows - 2))
    effects = (mean_in - mean_out) / deviation
    # With signed errors, an unbiased slice is not flagged merely because the rest lie below 0.
    large = np.minimum(effects, mean_in / deviation) >= min_effect

    def passing(tested: np.ndarray) -> np.ndarray:
        found = tested[discoveries(p_values[tested], false_discovery_rate / 2)]
        found = found[large[found]]
        return found[np.lexsort((-effects[found], -count.sizes[found]))]

    is_pair = count.first != count.second
    singles = passing(np.flatnonzero(~is_pair))
    flagged = np.isin(count.first, singles) | np.isin(count.second, singles)
    pairs = passing(np.flatnonzero(is_pair & ~flagged))
    return count.patterns("slicefinder", np.concatenate([singles, pairs])[:top], effects)
