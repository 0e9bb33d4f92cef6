"""A loss under which the oddest trades lose their pull."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.loss import USUAL_RESIDUAL, Loss


@dataclass(frozen=True, eq=False)
class StudentT(Loss):
    """Less the log density of Student's t, with one scale or with one for each row."""

    scale: Floats | float = USUAL_RESIDUAL
    freedom: float = 3.0
    name = "student"

    def __post_init__(self) -> None:
        if self.freedom <= 0:
            raise ValueError("the degrees of freedom must be above 0")

    @classmethod
    def with_number(cls, freedom: float) -> "StudentT":
        return cls(freedom=freedom)

    def on_rows(self, rows: NDArray[np.intp]) -> "StudentT":
        return replace(self, scale=np.take(self.scale, rows)) if np.ndim(self.scale) else self

    def value(self, residuals: Floats) -> Floats:
        return (self.freedom + 1) / 2 * np.log1p((residuals / self.scale) ** 2 / self.freedom)

    def slope(self, residuals: Floats) -> Floats:
        return residuals * self._pull(residuals)

    def curvature(self, residuals: Floats) -> Floats:
        # The pull alone is safe but too stiff; this share of it is the true curvature on average.
        return (self.freedom + 1) / (self.freedom + 3) * self._pull(residuals)

    def _pull(self, residuals: Floats) -> Floats:
        return (self.freedom + 1) / (self.freedom * self.scale**2 + residuals**2)
