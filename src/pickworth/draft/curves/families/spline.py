"""A smooth curve of almost any shape, which falls whatever its parameters."""

from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.families.weibull import Weibull
from pickworth.draft.curves.tabulated import Tabulated, accumulated

KNOTS = np.array([0.03, 0.12, 0.3, 0.55, 0.9])  # as shares of the draft's length


class MonotoneSpline(Tabulated):
    """The logarithm of the fall in ln v from pick n to the next is a natural spline in ln(n - ½).

    theta is its height at each knot. It is straight before the first knot, as a Weibull's is, which
    carries the curve up to the top picks that are seldom traded.
    """

    name = "spline"

    @cached_property
    def knots(self) -> Floats:
        roots = np.sqrt(KNOTS * self.last_pick)
        first = np.clip(np.sqrt(self.traded_from), roots[0], roots[2])
        knots = np.round(np.interp(roots, roots[[0, -1]], [first, roots[-1]]) ** 2)
        return np.maximum(knots, knots[0] + np.arange(len(knots)))  # apart, even in a tiny draft

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"fall_at_{knot:.0f}" for knot in self.knots)

    @cached_property
    def basis(self) -> Floats:
        knots, places = np.log(self.knots - 0.5), np.log(self.picks[:-1] - 0.5)
        spline = CubicSpline(knots, np.eye(len(knots)), bc_type="natural")
        inside = np.clip(places, knots[0], knots[-1])
        return np.array(spline(inside) + spline(inside, 1) * (places - inside)[:, None])

    def starts(self) -> Floats:
        log_rate, shape = Weibull().starts().T[..., None]
        return log_rate + np.log(shape) + (shape - 1) * np.log(self.knots - 0.5)

    def depths(self, theta: Floats, picks: Floats) -> Floats:
        return accumulated(np.exp(theta @ self.basis.T), self.basis)
