"""What the solver asks of a loss on the residuals."""

import numpy as np
from numpy.typing import NDArray

from pickworth.core.evaluation import Floats

# A typical residual: real trades miss their best pick's number by about 5%.
USUAL_RESIDUAL = 0.05


class Loss:
    """Each named loss is one subclass, in the file of its name in losses/."""

    def value(self, residuals: Floats) -> Floats:
        raise NotImplementedError

    def slope(self, residuals: Floats) -> Floats:
        raise NotImplementedError

    def curvature(self, residuals: Floats) -> Floats:
        """Of a parabola that stands in for the loss near each residual; never negative."""
        raise NotImplementedError

    @property
    def arms(self) -> tuple[float, float] | None:
        """If it is two straight lines that meet at 0, how steep the left and the right one are.

        Such a loss takes exact steps, and needs no curvature.
        """
        return None

    def on_rows(self, rows: NDArray[np.intp]) -> "Loss":
        """The loss for those rows only, which matters if it treats some rows differently."""
        return self
