"""Families of value curves. A family has any number of parameters, `theta`.

Every array has a row for each replicate, so that one call serves many fits at once.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.chart import LAST_PICK
from pickworth.draft.curves.published import PUBLISHED_FITS

_PICKS_BEFORE = np.arange(LAST_PICK, dtype=float)
_LOG_PICKS_BEFORE = np.log(np.maximum(_PICKS_BEFORE, 1))


class Curve(Protocol):
    """A curve v with v(1) = 1, its inverse, and the derivatives of both."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def starts(self) -> Floats:
        """Values of theta to search from, a row each, the likeliest first."""
        ...

    def parameters(self, theta: Floats) -> Floats:
        """theta on the scale that `names` describes."""
        ...

    def values(self, theta: Floats) -> Floats:
        """v at each slot, then its derivative by each parameter: (1 + parameters, rows, slots).

        The slots are this draft's picks, then those of later drafts if the curve prices them.
        """
        ...

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        """ln v⁻¹(worth) for 0 < worth < 1, with its derivatives by worth and by each parameter."""
        ...


def weibull(pick: Floats, rate: float, shape: float) -> Floats:
    """The paper's curve, v(n) = exp(-λ (n - 1)^β)."""
    return np.exp(-rate * (pick - 1) ** shape)


@dataclass(frozen=True)
class Weibull:
    """`weibull` in theta = (ln λ, β), where the valley of the loss is nearly straight."""

    start: tuple[float, float] = PUBLISHED_FITS["massey-thaler"]
    # On a handful of trades the loss can fall for ever as β nears 0, so the search ends here.
    least_shape: float = 0.1
    names = ("lambda", "beta")

    def starts(self) -> Floats:
        starts = np.array([self.start, (0.05, 0.9), (0.3, 0.55), (0.02, 1.0)])
        starts[:, 0] = np.log(starts[:, 0])
        return starts

    def parameters(self, theta: Floats) -> Floats:
        return np.stack([np.exp(theta[..., 0]), theta[..., 1]], axis=-1)

    def values(self, theta: Floats) -> Floats:
        values = np.empty((3, len(theta), LAST_PICK))
        log_value = -np.exp(theta[:, :1] + theta[:, 1:2] * _LOG_PICKS_BEFORE)
        log_value[:, 0] = 0
        np.exp(log_value, out=values[0])
        np.multiply(values[0], log_value, out=values[1])
        np.multiply(values[1], _LOG_PICKS_BEFORE, out=values[2])
        values[:, theta[:, 1] <= self.least_shape] = np.nan
        return values

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        # implied = 1 + (-ln worth / λ)^(1/β), in place: this is the bootstrap's inner loop.
        power = 1 / theta[:, 1:2]
        depth = np.log(worth)
        np.negative(depth, out=depth)
        log_before = np.log(depth)
        log_before -= theta[:, :1]
        log_before *= power
        by_rate = np.exp(log_before)
        implied = by_rate + 1
        by_rate /= implied
        by_rate *= -power
        depth *= worth
        log_before *= by_rate
        return np.log(implied, out=implied), by_rate / depth, [by_rate, log_before]


@dataclass(frozen=True)
class Normed:
    """A curve whose packages are worth (Σ v^p)^(1/p), so that it is v^p that adds up."""

    curve: Curve
    p: float

    @property
    def names(self) -> tuple[str, ...]:
        return self.curve.names

    def starts(self) -> Floats:
        return self.curve.starts()

    def parameters(self, theta: Floats) -> Floats:
        return self.curve.parameters(theta)

    def values(self, theta: Floats) -> Floats:
        values = self.curve.values(theta)
        powered = values[0] ** self.p
        values[1:] *= self.p * powered / np.maximum(values[0], np.finfo(float).tiny)
        values[0] = powered
        return values

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        root = np.minimum(worth ** (1 / self.p), np.nextafter(1, 0))
        log_implied, by_root, by_theta = self.curve.log_implied(theta, root)
        return log_implied, by_root * root / (self.p * worth), by_theta


def chart_values(curve: Curve, theta: Floats) -> Floats:
    """v at picks 1 to LAST_PICK for each row of theta."""
    single = curve.curve if isinstance(curve, Normed) else curve
    pieces = np.array_split(theta, 1 + len(theta) // 1000)  # the derivatives are large
    return np.concatenate([single.values(piece)[0, :, :LAST_PICK] for piece in pieces])
