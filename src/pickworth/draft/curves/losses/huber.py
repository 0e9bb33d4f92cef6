"""Squared error for ordinary trades, and absolute error for odd ones."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.loss import USUAL_RESIDUAL, Loss


@dataclass(frozen=True)
class Huber(Loss):
    """residual² / 2 up to the threshold, and straight beyond it."""

    threshold: float = USUAL_RESIDUAL
    name = "huber"

    def __post_init__(self) -> None:
        if self.threshold <= 0:
            raise ValueError("Huber's threshold must be above 0")

    def value(self, residuals: Floats) -> Floats:
        slope = self.slope(residuals)
        return slope * (residuals - slope / 2)

    def slope(self, residuals: Floats) -> Floats:
        return np.clip(residuals, -self.threshold, self.threshold)

    def curvature(self, residuals: Floats) -> Floats:
        # It is truly 0 beyond the threshold. A little is kept, in case few residuals lie within.
        size = np.abs(residuals)
        return np.where(size <= self.threshold, 1.0, 0.1 * self.threshold / size)
