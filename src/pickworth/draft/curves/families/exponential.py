"""Each pick is worth the same share of the one before."""

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Family


class Exponential(Family):
    """v(n) = exp(-λ (n - 1)), in theta = ln λ."""

    name = "exponential"
    names = ("lambda",)

    def starts(self) -> Floats:
        return np.log([[5.0], [2.0], [12.0]]) - np.log(self.last_pick)

    def values(self, theta: Floats) -> Floats:
        log_value = -np.exp(theta) * (self.picks - 1)
        value = np.exp(log_value)
        return np.stack([value, value * log_value])

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        rate = np.exp(theta)
        implied = 1 - np.log(worth) / rate
        inverse = 1 / implied
        return np.log(implied), inverse / (worth * -rate), [inverse - 1]
