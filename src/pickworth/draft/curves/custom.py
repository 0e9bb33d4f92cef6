"""A user's own curve or loss: a plain function, whose derivatives we find by differences."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pickworth.core.errors import UserError
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.loss import Loss
from pickworth.draft.curves.tabulated import Tabulated

Function = Callable[..., Any]

NUDGE = 1e-7
NODE_SPACING = 0.02  # in ln pick; the inverse is then right to about 1e-5
GUESSES = (1.0, 0.1, 0.01, 10.0)  # for a parameter that has no default


def _on_arrays(function: Function, *trial: Floats) -> Function:
    """The function itself if it takes arrays. One written with `math` or `if` is looped over."""
    try:
        with np.errstate(all="ignore"):
            function(*trial)
    except (TypeError, ValueError):

        def or_nan(*numbers: float) -> float:
            try:
                return float(function(*numbers))
            except (ArithmeticError, TypeError, ValueError):  # as NumPy does outside a domain
                return np.nan

        function(*(float(each.flat[-1]) for each in trial))  # a fault of its own should show
        return np.vectorize(or_nan, otypes=[float])
    return function


@dataclass(frozen=True)
class FunctionCurve(Tabulated):
    """`function(pick, a, b, ...)`, divided by its value at pick 1.

    The parameters' defaults are where the search starts, and theta is in units of them.
    """

    function: Function = field(kw_only=True)

    def __post_init__(self) -> None:
        if not self.names:
            raise UserError(
                "Your curve needs a pick and at least one parameter, as in "
                "def curve(pick, rate=0.02)."
            )
        if not len(self.starts()):
            raise UserError(
                "Your curve must be above 0 at pick 1, and fall from there to pick "
                f"{self.last_pick}. Give its parameters defaults at which it does."
            )

    @cached_property
    def _defaults(self) -> dict[str, float]:
        _, *others = inspect.signature(self.function).parameters.values() or [None]
        return {
            each.name: np.nan if each.default is each.empty else float(each.default)
            for each in others
            if each and each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        }

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._defaults)

    @cached_property
    def _units(self) -> Floats:
        return np.array([abs(each) if abs(each) > 0 else 1.0 for each in self._defaults.values()])

    @cached_property
    def _guesses(self) -> Floats:
        """The defaults, and then each with one parameter moved."""
        given = np.array(list(self._defaults.values())) / self._units
        moved = np.eye(len(given)) > 0
        if not np.isnan(given).any():
            return np.vstack([given, *(np.where(moved, given * by, given) for by in (0.5, 1.5))])
        level = [np.where(np.isnan(given), guess, given) for guess in GUESSES]
        return np.vstack([*level, *(np.where(moved, each, level[0]) for each in level[1:])])

    @cached_property
    def _on_arrays(self) -> Function:
        trial = self.parameters(self._guesses[[0, 0]]).T[..., None]
        return _on_arrays(self.function, self.picks, *trial)

    @cached_property
    def nodes(self) -> Floats:
        early = np.exp(np.arange(0, np.log(1 / NODE_SPACING), NODE_SPACING))
        beyond = self.last_pick * np.geomspace(1, 40, 30)
        return np.unique(np.concatenate([early, self.picks, beyond]))

    def starts(self) -> Floats:
        with np.errstate(all="ignore"):
            depths = self.depths(self._guesses, self.picks)
        return self._guesses[np.isfinite(depths).all(axis=(0, 2)) & (depths[0, :, -1] > 0)]

    def parameters(self, theta: Floats) -> Floats:
        return theta * self._units

    def depths(self, theta: Floats, picks: Floats) -> Floats:
        nudges = NUDGE * np.eye(theta.shape[1] + 1, theta.shape[1], k=-1)
        points = self.parameters(theta + nudges[:, None]).reshape(-1, theta.shape[1])
        values = self._on_arrays(picks, *points.T[..., None]) * np.ones((len(points), 1))
        values[values[:, 0] <= 0] = np.nan
        depths = -np.log(np.maximum(values / values[:, :1], 1e-300))
        depths = depths.reshape(len(nudges), len(theta), -1)
        in_draft = depths[0, :, : picks.searchsorted(self.last_pick) + 1]
        depths[:, (np.diff(in_draft) < 0).any(axis=1)] = np.nan  # not a falling curve
        depths[1:] -= depths[0]
        # A parameter that only scales the curve has no effect but rounding, and must stay put.
        depths[1:] *= (np.abs(depths[1:]).max(axis=2, keepdims=True) > 1e-12) / NUDGE
        return depths


class FunctionLoss(Loss):
    """`function(residual)`, of which the mean is minimised."""

    TRIAL = np.outer([-1, 1], np.geomspace(1e-4, 10, 30))

    def __init__(self, function: Function) -> None:
        self.function = _on_arrays(function, self.TRIAL)
        values = np.asarray(self.function(self.TRIAL), dtype=float)
        self.least = float(np.ravel(self.function(np.zeros((1, 1))))[0])
        if values.shape != self.TRIAL.shape:
            raise UserError(
                "Your loss must give one number for each residual, as "
                "abs does. The fit takes their mean."
            )
        if not ((values >= self.least).all() and (values[:, -1] > self.least).all()):
            raise UserError(
                "Your loss must be least where the residual is 0, and rise on both sides."
            )
        steepness = (values - self.least) / np.abs(self.TRIAL)
        straight = self.least == 0 and np.allclose(steepness, steepness[:, :1], rtol=1e-9, atol=0)
        self._arms = (float(steepness[0, 0]), float(steepness[1, 0])) if straight else None

    @property
    def arms(self) -> tuple[float, float] | None:
        return self._arms

    def value(self, residuals: Floats) -> Floats:
        return np.asarray(self.function(residuals), dtype=float)

    def slope(self, residuals: Floats) -> Floats:
        nudge = 1e-4 * np.abs(residuals) + 1e-9
        return (self.value(residuals + nudge) - self.value(residuals - nudge)) / (2 * nudge)

    def curvature(self, residuals: Floats) -> Floats:
        # The parabola from 0 that has this slope, which is right for a square.
        away = np.copysign(np.maximum(np.abs(residuals), 1e-8), residuals)
        return np.abs(self.slope(away) / away)
