"""Whether a trade is fair, judged on what changes hands and not on the two totals.

Sort each side by value and pair them off: only the differences within the pairs change hands. The
fair range is a share of those points, and a further share of the net points paid in future picks.
Together the shares stay below 1, so a side that is worse pick for pick always lies outside the
range, and a further point received can never make a verdict worse.

No NumPy here, so that commands start at once.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import zip_longest
from math import copysign
from typing import Any, NamedTuple

from pickworth.draft.curves.chart import Chart

FAIR_SHARE = 0.8  # of real trades, whose prices are called fair
FIRST_ROUND = 32
LATE_PICKS = 160
PREMIUM_ENDS = 16  # the pick by which a premium for a quarterback has faded away
LARGEST_SHARE = 0.95  # for any stretch of the chart and future picks together
ONE_SIDED = 2.0  # the score of a trade in which one side is better pick for pick

# A pick's points, and whether it is of a later draft. Both may be arrays, for many trades at once.
Worth = tuple[Any, Any]


class Stakes(NamedTuple):
    """The points at stake in a trade, or the share of each kind that real prices stray by."""

    early: Any  # points above the value of pick 32
    middle: Any
    late: Any  # points below the value of pick 160
    future: Any


def stakes(give: Sequence[Worth], get: Sequence[Worth], chart: Chart) -> Stakes:
    """What changes hands. Each side lists its most valuable pick first."""
    early, late = chart.values[FIRST_ROUND - 1], chart.values[LATE_PICKS - 1]
    above_early = above_late = everything = future = 0.0
    for (given, given_later), (got, got_later) in zip_longest(give, get, fillvalue=(0.0, False)):
        above_early += abs(_above(got, early) - _above(given, early))
        above_late += abs(_above(got, late) - _above(given, late))
        everything += abs(got - given)
        future += got * got_later - given * given_later
    return Stakes(above_early, above_late - above_early, everything - above_late, abs(future))


def top_points(points: Any, chart: Chart) -> Any:
    """The part of a pick's points that a premium for the top of the draft applies to.

    A step up counts for nothing at pick 16, for more the higher it is, and in full at pick 1.
    """
    first, last = chart.values[0], chart.values[PREMIUM_ENDS - 1]
    return _above(points, last) ** 2 / (2 * (first - last))


class Fairness(NamedTuple):
    """How far real prices stray from the chart, on trades that no fit had seen."""

    shares: Stakes
    overpayments: Sequence[float]  # percentiles 1 to 99 of the score of the team moving down

    def margin(self, at_stake: Stakes) -> Any:
        """The largest gain or loss, in points, that is still fair."""
        return sum(share * points for share, points in zip(self.shares, at_stake, strict=True))

    def score(self, gain: float, at_stake: Stakes) -> float:
        """A gain on one scale for all trades: 1 at the edge of the fair range, and at most 2."""
        margin = self.margin(at_stake)
        if abs(gain) <= margin:
            return gain / margin if gain else 0.0
        most = max(at_stake.early + at_stake.middle + at_stake.late, margin / LARGEST_SHARE)
        return copysign(min(1 + (abs(gain) - margin) / (most - margin), ONE_SIDED), gain)

    def percentile(self, overpayment: float) -> float:
        """The share of real trades in which the team moving up overpaid by a lower score."""
        levels = [(place + 1) / 100 for place in range(len(self.overpayments))]
        return interpolate(overpayment, self.overpayments, levels)


def interpolate(at: float, places: Sequence[float], values: Sequence[float]) -> float:
    """Linear between the places, which rise, and level beyond them."""
    after = bisect_left(places, at)
    if after in (0, len(places)):
        return values[min(after, len(places) - 1)]
    share = (at - places[after - 1]) / (places[after] - places[after - 1])
    return values[after - 1] + share * (values[after] - values[after - 1])


def _above(points: Any, level: float) -> Any:
    """max(points - level, 0), for a number or an array."""
    return (points - level) * (points > level)
