"""The paper's losses, and those between and beyond them."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.loss import Loss


@dataclass(frozen=True)
class Lp(Loss):
    """|residual|^p: L1 is the mean absolute error and L2 the mean squared error."""

    p: float
    name = "lp"

    @classmethod
    def named(cls, name: str) -> "Lp":
        return cls(float(name.removeprefix("l")))

    @property
    def arms(self) -> tuple[float, float] | None:
        return (1.0, 1.0) if self.p == 1 else None

    def value(self, residuals: Floats) -> Floats:
        return residuals * residuals if self.p == 2 else np.abs(residuals) ** self.p

    def slope(self, residuals: Floats) -> Floats:
        if self.p == 2:
            return 2 * residuals
        return np.copysign(self.p * np.abs(residuals) ** (self.p - 1), residuals)

    def curvature(self, residuals: Floats) -> Floats:
        if self.p == 2:
            return np.array(2.0)
        # Below p = 2, Newton's parabola overshoots; the one through ±residual never does.
        return self.p * max(self.p - 1, 1) * np.maximum(np.abs(residuals), 1e-9) ** (self.p - 2)
