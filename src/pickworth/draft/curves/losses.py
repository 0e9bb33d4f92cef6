"""Losses on the residuals, and the step that each one takes on a linearised problem."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pickworth.core.evaluation import Floats


class Loss(Protocol):
    def value(self, residuals: Floats) -> Floats: ...

    def slope(self, residuals: Floats) -> Floats: ...

    def curvature(self, residuals: Floats) -> Floats:
        """Of a parabola that stands in for the loss near each residual; never negative."""
        ...


@dataclass(frozen=True)
class Lp:
    """|residual|^p: L1 is the mean absolute error and L2 the mean squared error."""

    p: float

    @classmethod
    def named(cls, name: str) -> "Lp":
        return cls(float(name.removeprefix("l")))

    def value(self, residuals: Floats) -> Floats:
        return residuals * residuals if self.p == 2 else np.abs(residuals) ** self.p

    def slope(self, residuals: Floats) -> Floats:
        if self.p == 2:
            return 2 * residuals
        return self.p * np.sign(residuals) * np.abs(residuals) ** (self.p - 1)

    def curvature(self, residuals: Floats) -> Floats:
        if self.p == 2:
            return np.array(2.0)
        # Below p = 2, Newton's parabola overshoots; the one through ±residual never does.
        return self.p * max(self.p - 1, 1) * np.maximum(np.abs(residuals), 1e-9) ** (self.p - 2)


@dataclass(frozen=True, eq=False)
class StudentT:
    """Less the log density of Student's t, with a scale for each row: outliers lose their pull."""

    scale: Floats
    freedom: float

    def value(self, residuals: Floats) -> Floats:
        return (self.freedom + 1) / 2 * np.log1p((residuals / self.scale) ** 2 / self.freedom)

    def slope(self, residuals: Floats) -> Floats:
        return residuals * self._pull(residuals)

    def curvature(self, residuals: Floats) -> Floats:
        # The pull alone is safe but too stiff; this share of it is the true curvature on average.
        return (self.freedom + 1) / (self.freedom + 3) * self._pull(residuals)

    def _pull(self, residuals: Floats) -> Floats:
        return (self.freedom + 1) / (self.freedom * self.scale**2 + residuals**2)


def gauss_newton_terms(
    loss: Loss, residuals: Floats, slopes: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """Each replicate's gradient (replicates, parameters) and its approximate Hessian."""
    gradient = np.vecdot(slopes, weights * loss.slope(residuals)).T
    bent = slopes * (weights * loss.curvature(residuals))
    if len(slopes) > 3:  # a matrix product wins only on larger Hessians
        return gradient, bent.transpose(1, 0, 2) @ slopes.transpose(1, 2, 0)
    return gradient, np.vecdot(bent[:, None], slopes).transpose(2, 0, 1)
