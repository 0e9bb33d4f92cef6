"""The Weibull, bent by a spline: still smooth and strictly falling, whatever its parameters."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.chart import LAST_PICK
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.published import johnson

BUMPS = 8
JOHNSON_SMOOTHING = 5.0  # in picks
JOHNSON_FOLLOWED_TO = 205  # after this his chart dives to nothing

_STEPS = np.arange(1.0, LAST_PICK)  # from each of these picks to the next
_LOG_PICKS_BEFORE = np.log([1, *_STEPS])


def _bumps() -> Floats:
    """Cubic B-splines, evenly spaced in √pick, since early picks need more detail."""
    place = np.sqrt(_STEPS) - 1
    away = np.abs(place * (BUMPS - 1) / place[-1] - np.arange(BUMPS)[:, None])
    return (np.maximum(2 - away, 0) ** 3 - 4 * np.maximum(1 - away, 0) ** 3) / 6


def _johnson_bend() -> Floats:
    """How Johnson's chart, smoothed, departs from a Weibull. Many teams price trades with it."""
    steps = _STEPS[:JOHNSON_FOLLOWED_TO]
    log_falls = np.log(-np.diff(np.log(johnson().values))[:JOHNSON_FOLLOWED_TO])
    nearness = np.exp(-0.5 * ((_STEPS[:, None] - steps) / JOHNSON_SMOOTHING) ** 2)
    weibull_like = np.polyval(np.polyfit(np.log(steps), log_falls, 1), np.log(steps))
    return nearness @ (log_falls - weibull_like) / nearness.sum(axis=1)


_BASIS = np.vstack([_johnson_bend(), _bumps()])


@dataclass(frozen=True)
class BentWeibull:
    """From each pick to the next, ln v falls by the Weibull's step times exp(bend).

    theta is (ln λ, β), the share of Johnson's bend, and a coefficient for each bump of a spline.
    With all but the first two at 0 this is the Weibull, so a ridge on them shrinks toward it.
    """

    names = (*Weibull.names, "johnson", *(f"bump_{number + 1}" for number in range(BUMPS)))

    def starts(self) -> Floats:
        # The few trades for the top picks can leave two optima: a steep start and a flat one.
        return np.pad(Weibull().starts()[:2], ((0, 0), (0, len(_BASIS))))

    def parameters(self, theta: Floats) -> Floats:
        return np.concatenate([Weibull().parameters(theta), theta[..., 2:]], axis=-1)

    def _falls(self, theta: Floats) -> Floats:
        """The fall in ln v after each pick, then its derivative by each parameter."""
        depth = np.exp(theta[:, :1] + theta[:, 1:2] * _LOG_PICKS_BEFORE)
        depth[:, 0] = 0
        bend = np.exp(theta[:, 2:] @ _BASIS)
        bend[theta[:, 1] <= 0] = np.nan  # not a falling curve
        falls = np.empty((1 + len(self.names), len(theta), LAST_PICK - 1))
        falls[:2] = np.diff(depth) * bend
        falls[2] = np.diff(depth * _LOG_PICKS_BEFORE) * bend
        np.multiply(falls[0], _BASIS[:, None], out=falls[3:])
        return falls

    @staticmethod
    def _depths(falls: Floats) -> Floats:
        """-ln v at each pick, then its derivatives."""
        depths = np.zeros((*falls.shape[:2], LAST_PICK))
        np.cumsum(falls, axis=2, out=depths[..., 1:])
        return depths

    def values(self, theta: Floats) -> Floats:
        values = self._depths(self._falls(theta))
        values[0] = np.exp(-values[0])
        values[1:] *= -values[0]
        return values

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        # ln v is straight between picks, and goes on as it ends.
        falls = self._falls(theta)
        depths = self._depths(falls).reshape(len(falls), -1)
        depth = -np.log(worth)
        knots = depths[0].reshape(len(theta), LAST_PICK)[:, 1:-1]
        before = np.array([np.searchsorted(*each) for each in zip(knots, depth, strict=True)])
        cells = before + LAST_PICK * np.arange(len(theta))[:, None]
        start = depths.take(cells, axis=1)
        fall = depths.take(cells + 1, axis=1) - start
        share = (depth - start[0]) / fall[0]
        implied = before + 1 + share
        by_depth = 1 / (fall[0] * implied)
        by_theta = (start[1:] + share * fall[1:]) * -by_depth
        return np.log(implied), -by_depth / worth, list(by_theta)
