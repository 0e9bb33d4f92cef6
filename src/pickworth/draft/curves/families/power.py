"""Doubling a pick's number always costs the same share of its value."""

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Family


class PowerLaw(Family):
    """v(n) = n^(-α), in theta = ln α."""

    name = "power"
    names = ("alpha",)

    def starts(self) -> Floats:
        return np.log([[1.0], [0.5], [2.0]])

    def values(self, theta: Floats) -> Floats:
        log_value = -np.exp(theta) * np.log(self.picks)
        value = np.exp(log_value)
        return np.stack([value, value * log_value])

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        power = -np.exp(-theta)
        log_implied = power * np.log(worth)
        return log_implied, power / worth, [-log_implied]
