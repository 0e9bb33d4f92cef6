"""A curve with one more parameter, which marks down some of the picks in a trade."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Curve

MASSEY_THALER_KEEP_RATE = 0.424  # their discount rate of 136% a year


@dataclass(frozen=True)
class Discounted:
    """Repeats a curve's slots `times` more times, each copy worth `rate` times the one before.

    For future picks a copy is a later draft, and the rate is the keep rate. The last entry of
    theta is ln(rate / start), so that a ridge shrinks toward `start`.
    """

    curve: Curve
    times: int
    name: str = "keep_rate"
    start: float = MASSEY_THALER_KEEP_RATE

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.curve.names, self.name)

    def starts(self) -> Floats:
        return np.pad(self.curve.starts(), ((0, 0), (0, 1)))

    def parameters(self, theta: Floats) -> Floats:
        return np.concatenate([self.curve.parameters(theta[..., :-1]), self._rate(theta)], axis=-1)

    def _rate(self, theta: Floats) -> Floats:
        return self.start * np.exp(theta[..., -1:])

    def values(self, theta: Floats) -> Floats:
        plain = self.curve.values(theta[:, :-1])
        powers = np.arange(self.times + 1)[:, None]
        values = np.empty((len(plain) + 1, len(theta), self.times + 1, plain.shape[2]))
        np.multiply(plain[:, :, None], self._rate(theta)[..., None] ** powers, out=values[:-1])
        np.multiply(values[0], powers, out=values[-1])
        return values.reshape(len(values), len(theta), -1)

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        log_implied, by_worth, by_theta = self.curve.log_implied(theta[:, :-1], worth)
        return log_implied, by_worth, [*by_theta, np.zeros_like(worth)]
