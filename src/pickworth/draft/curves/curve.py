"""What the solver asks of a value curve. A curve has any number of parameters, `theta`.

Every array has a row for each replicate, so that one call serves many fits at once.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.draft.trades.model import LAST_PICK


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


@dataclass(frozen=True)
class Family:
    """What the named curves share. Each is one subclass, in the file of its name in families/."""

    last_pick: int = LAST_PICK
    traded_from: int = 1  # before this pick, trades are too few to shape a flexible curve

    @property
    def picks(self) -> Floats:
        return np.arange(1.0, self.last_pick + 1)

    def parameters(self, theta: Floats) -> Floats:
        return np.exp(theta)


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


def chart_values(curve: Curve, theta: Floats, last_pick: int = LAST_PICK) -> Floats:
    """v at each pick of one draft, for each row of theta."""
    single = curve.curve if isinstance(curve, Normed) else curve
    pieces = np.array_split(theta, 1 + len(theta) // 100)  # the derivatives are large
    with np.errstate(all="ignore"):
        return np.concatenate([single.values(piece)[0, :, :last_pick] for piece in pieces])
