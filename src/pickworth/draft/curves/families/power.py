"""A curve with a long tail: late picks keep more of their value than under an exponential."""

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Family


class PowerLaw(Family):
    """v(n) = (1 + (n - 1) / scale)^(-alpha), in the logarithms of alpha and the scale.

    A scale of 1 gives the plain n^(-alpha), which on NFL trades leaves pick 32 worth nothing.
    """

    name = "power"
    names = ("alpha", "scale")

    def starts(self) -> Floats:
        return np.log([(4.0, 0.3 * self.last_pick), (10.0, self.last_pick), (1.5, 5.0)])

    def values(self, theta: Floats) -> Floats:
        alpha, scaled = np.exp(theta[:, :1]), (self.picks - 1) * np.exp(-theta[:, 1:2])
        log_value = -alpha * np.log1p(scaled)
        value = np.exp(log_value)
        return np.stack([value, value * log_value, value * alpha * scaled / (1 + scaled)])

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        power, scale = -np.exp(-theta[:, :1]), np.exp(theta[:, 1:2])
        log_growth = power * np.log(worth)
        before = scale * np.expm1(log_growth)
        implied = 1 + before
        by_growth = (before + scale) / implied
        by_theta = [-by_growth * log_growth, before / implied]
        return np.log(implied), by_growth * power / worth, by_theta
