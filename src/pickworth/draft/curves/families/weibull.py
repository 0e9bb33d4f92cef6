"""The curve of Massey and Thaler, and of the draft paper."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Family
from pickworth.draft.curves.published import PAPER_START


def weibull(pick: Floats, rate: Floats | float, shape: Floats | float) -> Floats:
    """The paper's formula, v(n) = exp(-λ (n - 1)^β)."""
    return np.exp(-rate * (pick - 1) ** shape)


@dataclass(frozen=True)
class Weibull(Family):
    """`weibull` in theta = (ln λ, β), where the valley of the loss is nearly straight."""

    start: tuple[float, float] = PAPER_START
    # On a handful of trades the loss can fall for ever as β nears 0, so the search ends here.
    least_shape: float = 0.1
    name = "weibull"
    names = ("lambda", "beta")

    def starts(self) -> Floats:
        starts = np.array([self.start, (0.05, 0.9), (0.3, 0.55), (0.02, 1.0)])
        starts[:, 0] = np.log(starts[:, 0])
        return starts

    def parameters(self, theta: Floats) -> Floats:
        return np.stack([np.exp(theta[..., 0]), theta[..., 1]], axis=-1)

    def values(self, theta: Floats) -> Floats:
        picks = self.picks
        values = np.empty((3, len(theta), len(picks)))
        values[0] = value = weibull(picks, np.exp(theta[:, :1]), theta[:, 1:2])
        np.multiply(value, np.log(value + np.finfo(float).tiny), out=values[1])
        np.multiply(values[1], np.log(np.maximum(picks - 1, 1)), out=values[2])
        values[:, theta[:, 1] <= self.least_shape] = np.nan
        return values

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        power = 1 / theta[:, 1:2]
        depth = -np.log(worth)
        log_before = (np.log(depth) - theta[:, :1]) * power
        before = np.exp(log_before)  # (-ln worth / λ)^(1/β)
        implied = 1 + before
        by_rate = before / implied * -power
        return np.log(implied), by_rate / (depth * worth), [by_rate, by_rate * log_before]
