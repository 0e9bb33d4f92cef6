"""The Weibull, bent by a spline: still smooth and strictly falling, whatever its parameters."""

import numpy as np
from scipy.interpolate import BSpline

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.published import johnson
from pickworth.draft.curves.tabulated import Tabulated, accumulated
from pickworth.draft.trades.model import LAST_PICK

BUMPS = 8
JOHNSON_SMOOTHING = 5.0  # in picks
JOHNSON_FOLLOWED_TO = 205  # after this his chart dives to nothing

_STEPS = np.arange(1.0, LAST_PICK)  # from each of these picks to the next
_LOG_PICKS_BEFORE = np.log([1, *_STEPS])


def _bumps() -> Floats:
    """Cubic B-splines, evenly spaced in √pick, since early picks need more detail."""
    place = np.sqrt(_STEPS) - 1
    bump = BSpline.basis_element(np.arange(-2, 3), extrapolate=False)
    return np.nan_to_num(bump(place * (BUMPS - 1) / place[-1] - np.arange(BUMPS)[:, None]))


def _johnson_bend() -> Floats:
    """How Johnson's chart, smoothed, departs from a Weibull. Many teams price trades with it."""
    steps = _STEPS[:JOHNSON_FOLLOWED_TO]
    log_falls = np.log(-np.diff(np.log(johnson().values))[:JOHNSON_FOLLOWED_TO])
    nearness = np.exp(-0.5 * ((_STEPS[:, None] - steps) / JOHNSON_SMOOTHING) ** 2)
    weibull_like = np.polyval(np.polyfit(np.log(steps), log_falls, 1), np.log(steps))
    return nearness @ (log_falls - weibull_like) / nearness.sum(axis=1)


_BASIS = np.vstack([_johnson_bend(), _bumps()])


class BentWeibull(Tabulated):
    """From each pick to the next, ln v falls by the Weibull's step times exp(bend).

    theta is (ln λ, β), the share of Johnson's bend, and a coefficient for each bump of a spline.
    With all but the first two at 0 this is the Weibull, so a ridge on them shrinks toward it.
    """

    name = "bent-weibull"
    names = (*Weibull.names, "johnson", *(f"bump_{number + 1}" for number in range(BUMPS)))

    def starts(self) -> Floats:
        # The few trades for the top picks can leave two optima: a steep start and a flat one.
        return np.pad(Weibull().starts()[:2], ((0, 0), (0, len(_BASIS))))

    def parameters(self, theta: Floats) -> Floats:
        return np.concatenate([Weibull().parameters(theta), theta[..., 2:]], axis=-1)

    def depths(self, theta: Floats, picks: Floats) -> Floats:
        depth = np.exp(theta[:, :1] + theta[:, 1:2] * _LOG_PICKS_BEFORE)
        depth[:, 0] = 0
        bend = np.exp(theta[:, 2:] @ _BASIS)
        bend[theta[:, 1] <= 0] = np.nan  # not a falling curve
        depths = np.empty((1 + len(self.names), len(theta), LAST_PICK))
        by_bend = accumulated(np.diff(depth) * bend, _BASIS.T)
        depths[:2], depths[3:], depths[2, :, 0] = by_bend[0], by_bend[1:], 0
        np.cumsum(np.diff(depth * _LOG_PICKS_BEFORE) * bend, axis=1, out=depths[2, :, 1:])
        return depths
