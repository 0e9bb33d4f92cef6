"""A loss that fits the dear or the cheap end of the market, and not its middle."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.loss import Loss


@dataclass(frozen=True)
class Quantile(Loss):
    """Aims for a curve on which that share of the teams moving up paid the price or less."""

    level: float = 0.5
    name = "quantile"

    def __post_init__(self) -> None:
        if not 0 < self.level < 1:
            raise ValueError("a quantile lies between 0 and 1, as in quantile:0.75")

    @property
    def arms(self) -> tuple[float, float]:
        return 1 - self.level, self.level

    def value(self, residuals: Floats) -> Floats:
        return residuals * self.slope(residuals)

    def slope(self, residuals: Floats) -> Floats:
        return np.where(residuals < 0, self.level - 1, self.level)
