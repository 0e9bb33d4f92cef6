"""Weigh one side's picks against the other's at market prices, with no words or other charts."""

from __future__ import annotations

from collections.abc import Sequence
from operator import ge
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pickworth.draft.desk.assets import Side, is_future, picks_in
from pickworth.draft.desk.context import Prices
from pickworth.draft.prices.fairness import FIRST_ROUND, LATE_PICKS, Worth, interpolate, stakes
from pickworth.draft.prices.market import Estimate

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Weighing(NamedTuple):
    """A trade in market points, with any premium for a quarterback. Like picks have cancelled."""

    give: float
    get: float
    margin: float  # the largest gain or loss that is still fair
    moving_up: bool  # whether the most valuable pick is among those received
    percentile: float  # the share of real trades that were cheaper for the team moving up
    one_sided: bool  # not fair, and one side is better pick for pick

    @property
    def gap(self) -> float:
        return self.get - self.give

    @property
    def outcome(self) -> Literal["fair", "ahead", "behind"]:
        return "fair" if abs(self.gap) <= self.margin else "ahead" if self.gap > 0 else "behind"

    @property
    def price_ratio(self) -> float | None:
        """What the team moving up pays for each point that it gets."""
        paid, received = (self.give, self.get) if self.moving_up else (self.get, self.give)
        return paid / received if received else None


def weigh(prices: Prices, give: Side, get: Side, quarterback: bool = False) -> Weighing:
    """Judge the picks alone: a player counts as nothing."""
    given, got = _worths(prices, give), _worths(prices, get)
    for worth in list(given):
        if worth in got:
            given.remove(worth)
            got.remove(worth)
    fairness, at_stake = prices.context.market.fairness, stakes(given, got, prices.market_chart)
    give_total, get_total = (_total(prices, side, quarterback) for side in (given, got))
    gap, margin, moving_up = get_total - give_total, fairness.margin(at_stake), got > given
    percentile = fairness.percentile(fairness.score(-gap if moving_up else gap, at_stake))
    better, worse = (got, given) if moving_up else (given, got)
    dominates = len(better) >= len(worse) and all(map(ge, better, worse))
    one_sided = dominates and abs(gap) > margin
    return Weighing(give_total, get_total, margin, moving_up, percentile, one_sided)


def are_fair(
    prices: Prices,
    paid: NDArray[Any],
    paid_future: NDArray[Any],
    received: NDArray[Any],
    received_future: NDArray[Any],
    quarterback: bool = False,
) -> NDArray[Any]:
    """Whether `weigh` would call each of many trades fair.

    Each array has a row for each trade: its picks' market values, best first and padded with
    zeros, or whether each of those picks is of a later draft.
    """
    given = list(zip(paid.T, paid_future.T, strict=True))
    got = list(zip(received.T, received_future.T, strict=True))
    gap = _total(prices, got, quarterback) - _total(prices, given, quarterback)
    margin = prices.context.market.fairness.margin(stakes(given, got, prices.market_chart))
    return abs(gap) <= margin


def player_must_be_worth(prices: Prices, own: Side, other: Side, quarterback: bool) -> Estimate:
    """The points at which a player evens the trade, and the ends of the range in which it is fair.

    He goes with the picks of `own`. Below zero, those picks alone outweigh the other side's.
    """
    mine, theirs = _worths(prices, own), _worths(prices, other)
    shortfall = _total(prices, theirs, quarterback) - _total(prices, mine, quarterback)
    chart, fairness = prices.market_chart, prices.context.market.fairness
    # The margin is straight between the values at which he would pass a pick or a stretch's end.
    bends = {0.0, chart.value(FIRST_ROUND), chart.value(LATE_PICKS), *(v for v, _ in mine + theirs)}
    worths = [*sorted(bends), 100 * (chart.value(1) + abs(shortfall))]
    margins = [
        fairness.margin(stakes(sorted([*mine, (worth, False)], reverse=True), theirs, chart))
        for worth in worths
    ]

    def end(sign: int) -> float:
        beyond = [w - shortfall - sign * margin for w, margin in zip(worths, margins, strict=True)]
        return -beyond[0] if beyond[0] > 0 else interpolate(0, beyond, worths)

    return Estimate(shortfall, end(-1), end(1))


def _worths(prices: Prices, side: Side) -> list[Worth]:
    worths = ((prices.value(pick), is_future(pick, prices.season)) for pick in picks_in(side))
    return sorted((worth for worth in worths if worth[0]), reverse=True)


def _total(prices: Prices, side: Sequence[Worth], quarterback: bool) -> Any:
    return sum(prices.with_premium(points) if quarterback else points for points, _ in side)
