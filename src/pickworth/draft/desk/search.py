"""The exact search for the best pairs of packages, without looking at every pair.

Sorted by price, the packages that can pay for a given one lie in a window. The best of each window
is a range maximum, and the k best pairs lie in the k windows with the best maxima.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Item = TypeVar("Item", bound=Hashable)


class Subsets(Generic[Item]):
    """Every distinct choice of at most `largest` items. Equal items are interchangeable."""

    def __init__(self, items: Sequence[Item], largest: int) -> None:
        self.items = list(Counter(items).elements())  # equal items side by side
        # For each item, the earlier subsets that it extends; subset 0 is the empty one.
        self._extends: list[Indices] = []
        sizes = np.zeros(1, dtype=np.int8)
        newest = 0
        for at, item in enumerate(self.items):
            first = newest if at and item == self.items[at - 1] else 0
            self._extends.append(first + np.flatnonzero(sizes[first:] < largest))
            newest = len(sizes)
            sizes = np.concatenate([sizes, sizes[self._extends[-1]] + 1])
        self._starts = np.cumsum([1, *map(len, self._extends)])

    def sums(self, values: Sequence[float]) -> Floats:
        """The total of each subset, given a value for each of `items`."""
        sums = np.zeros(self._starts[-1])
        for start, extends, value in zip(self._starts, self._extends, values, strict=False):
            sums[start : start + len(extends)] = sums[extends] + value
        return sums

    def members(self, subset: int) -> tuple[Item, ...]:
        if not subset:
            return ()
        last = int(self._starts.searchsorted(subset, side="right")) - 1
        return (*self.members(self._extends[last][subset - self._starts[last]]), self.items[last])


def best_pairs(
    price: Floats, score: Floats, least: Floats, most: Floats, other_score: Floats, top: int
) -> tuple[list[tuple[float, int, int]], int]:
    """Maximise score[i] + other_score[j] where least[j] <= price[i] <= most[j].

    Returns the `top` best (total, i, j), best first, and how many pairs qualify.
    """
    order = np.argsort(price, kind="stable")
    price, score = price[order], score[order]
    starts, ends = price.searchsorted(least), price.searchsorted(most, side="right")
    pairs = []
    for j in _largest(_range_maxima(score, starts, ends) + other_score, top):
        window = score[starts[j] : ends[j]]
        pairs += [
            (float(window[i] + other_score[j]), int(order[starts[j] + i]), int(j))
            for i in _largest(window, top)
        ]
    pairs.sort(key=lambda pair: (-pair[0], *pair[1:]))
    return pairs[:top], int(np.maximum(ends - starts, 0).sum())


def _range_maxima(values: Floats, starts: Indices, ends: Indices) -> Floats:
    """max(values[start:end]) for each range, from two overlapping spans of a power of two."""
    maxima = np.full(len(starts), -np.inf)
    widths, span = ends - starts, 1
    while len(values):
        now = np.flatnonzero((span <= widths) & (widths < 2 * span))
        maxima[now] = np.maximum(values[starts[now]], values[ends[now] - span])
        values, span = np.maximum(values[:-span], values[span:]), 2 * span
    return maxima


def _largest(values: Floats, count: int) -> Indices:
    return (
        np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    )
