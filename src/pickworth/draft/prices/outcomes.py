"""What a pick becomes, from the outcomes study. No NumPy here, so that commands start at once."""

import json
from collections.abc import Mapping, Sequence
from math import exp, log
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file
from pickworth.draft.curves.chart import TOP_VALUE
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.model import LAST_PICK
from pickworth.files import write_text

EVERYONE = "all"


def curve_terms(pick: int) -> tuple[float, ...]:
    """A constant, and four shapes that fall from 0 at the first pick to -1 at the last."""
    return (
        1.0,
        -log(pick) / log(LAST_PICK),
        -log((pick + 10) / 11) / log((LAST_PICK + 10) / 11),
        -(pick - 1) / (LAST_PICK - 1),
        -(pick**2 - 1) / (LAST_PICK**2 - 1),
    )


class PickOutcomes(NamedTuple):
    classes: Sequence[int]  # the first and last whose second contracts count
    players: int
    bust_pay: float  # a bust's second contract pays this share of the cap or less
    star_pay: Mapping[str, float]  # by position: a star's pays this share or more
    earliest: Mapping[str, int]  # by position: the earliest pick spent on it in those classes
    rookie_cost: Sequence[float]  # by pick, as a yearly share of the cap
    # By outcome, the coefficients of `curve_terms` for the log of its mean: the fit, then refits.
    curves: Mapping[str, Sequence[Sequence[float]]]
    # By "bust" or "star" and then by position or EVERYONE: each pick's chance and its 95% interval.
    chances: Mapping[str, Mapping[str, Sequence[Sequence[float]]]]

    def chance(self, outcome: str, pick: int, position: str = EVERYONE) -> Estimate:
        return Estimate(*self.chances[outcome][position][_known(pick) - 1])

    def rookie_pay(self, pick: int) -> float:
        return self.rookie_cost[_known(pick) - 1]

    def worth(self, pick: int) -> float:
        """The yearly share of the cap that the pick's player can expect on his second contract."""
        return _mean(self.curves["pay"][0], pick)

    def gap(self, chart: str, weights: Mapping[int, float]) -> Estimate:
        """The points gained on "yield" or "surplus", and their 95% interval.

        A pick received has a weight of 1 and a pick given -1; one of unknown slot, its chances.
        """
        fit, *refits = self.curves["career_value" if chart == "yield" else "pay"]

        def outcome(curve: Sequence[float], pick: int) -> float:
            return _mean(curve, pick) - (self.rookie_pay(pick) if chart == "surplus" else 0)

        def total(curve: Sequence[float], picks: Mapping[int, float]) -> float:
            replacement = outcome(curve, LAST_PICK)
            return sum(
                weight * max(outcome(curve, pick) - replacement, 0)
                for pick, weight in picks.items()
            )

        scale = TOP_VALUE / total(fit, {1: 1})
        low, *_, high = quantiles([total(curve, weights) for curve in refits], n=40)
        return Estimate(scale * total(fit, weights), scale * low, scale * high)

    def save(self, path: Path) -> None:
        """One line a field: a line for each number would make the file five times as long."""
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in self._asdict().items())
        write_text("{\n" + ",\n".join(lines) + "\n}\n", path)


def load_outcomes(path: Path | None = None) -> PickOutcomes:
    """Read the working folder's fit, or else the packaged one."""
    path = path or fitted_file("outcomes.json")
    with reading_back(path, "`pickworth run outcomes`"):
        return PickOutcomes(**json.loads(path.read_bytes()))


def _known(pick: int) -> int:
    if pick < 1:
        raise ValueError(f"There is no pick {pick}.")
    return min(pick, LAST_PICK)


def _mean(curve: Sequence[float], pick: int) -> float:
    return exp(sum(b * term for b, term in zip(curve, curve_terms(_known(pick)), strict=True)))
