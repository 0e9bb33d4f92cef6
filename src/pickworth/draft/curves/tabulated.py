"""Curves with no formula for their inverse, which is found in a table of their values."""

import numpy as np

from pickworth.core.compiled import compiled_with
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Family

compiled = compiled_with(nogil=True, error_model="numpy")


class Tabulated(Family):
    """ln v is straight between nodes, and past the last. A subclass gives only its depth, -ln v."""

    @property
    def nodes(self) -> Floats:
        """Picks in rising order, among which are all the whole ones."""
        return self.picks

    def depths(self, theta: Floats, picks: Floats) -> Floats:
        """The depth at those picks, then its derivatives: (1 + parameters, rows, picks)."""
        raise NotImplementedError

    def values(self, theta: Floats) -> Floats:
        values = self.depths(theta, self.picks)
        values[0] = np.exp(-values[0])
        values[1:] *= -values[0]
        return values

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        nodes = self.nodes
        found = _invert(nodes, self.depths(theta, nodes), -np.log(worth))
        return np.log(found[0]), -found[1] / worth, list(found[2:])


@compiled
def accumulated(falls: Floats, log_slopes: Floats) -> Floats:
    """Depths from the fall in ln v after each pick, (rows, picks - 1), with their derivatives.

    `log_slopes` holds the derivative of ln(fall) by each parameter, (picks - 1, parameters).
    """
    rows, steps = falls.shape
    depths = np.zeros((1 + log_slopes.shape[1], rows, steps + 1))
    for row in range(rows):
        for step in range(steps):
            fall = falls[row, step]
            depths[0, row, step + 1] = depths[0, row, step] + fall
            for axis in range(1, len(depths)):
                rise = fall * log_slopes[step, axis - 1]
                depths[axis, row, step + 1] = depths[axis, row, step] + rise
    return depths


@compiled
def _invert(nodes: Floats, depths: Floats, wanted: Floats) -> Floats:
    """The pick at each wanted depth, then its logarithm's derivatives by that depth and theta."""
    rows, trades = wanted.shape
    found = np.empty((len(depths) + 1, rows, trades))
    for row in range(rows):
        table, before = depths[0, row], np.zeros(trades, np.uint32)
        # Every trade's bisection advances together, so that none waits on a comparison.
        span = len(nodes) - 1
        while span > 1:
            half = np.uint32(span // 2)
            for trade in range(trades):
                before[trade] += half * (table[before[trade] + half] < wanted[row, trade])
            span -= span // 2
        for trade in range(trades):
            at = before[trade]
            width = nodes[at + 1] - nodes[at]
            per_depth = 1 / (table[at + 1] - table[at])
            share = (wanted[row, trade] - table[at]) * per_depth
            pick = nodes[at] + share * width
            by_depth = width * per_depth / pick
            found[0, row, trade], found[1, row, trade] = pick, by_depth
            for axis in range(1, len(depths)):
                start, end = depths[axis, row, at], depths[axis, row, at + 1]
                found[axis + 1, row, trade] = -by_depth * (start + share * (end - start))
    return found
