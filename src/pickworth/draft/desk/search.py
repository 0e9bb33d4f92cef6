"""Rank the packages that one team could pay another for a pick."""

from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.assets import AnyPick, Picks, in_draft_order, number_of
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.found import POOR_FIT
from pickworth.draft.desk.weighing import are_fair
from pickworth.draft.prices.candidates import Bundles, Candidates, Floats, Mask, Worth
from pickworth.draft.prices.choice import Bidder, ChoiceModel

MOST_PAIRS = 6_000_000  # of payments and returns, over all partners: this bounds time and memory
CLOSEST = 3
FAIR_AT_ONCE = 20_000  # packages; small blocks stay in the processor's cache


class Limits(NamedTuple):
    """The most picks that the team moving up pays, and gets besides the target."""

    paid: int
    returned: int

    def within_reach(self, payers: list[Picks], holder: Picks) -> "Limits":
        """These limits, lowered if they would leave too many packages to weigh."""
        paid, returned = self
        while (
            sum(_choices(side, paid) for side in payers) * _choices(holder, returned) > MOST_PAIRS
        ):
            paid, returned = (paid, returned - 1) if returned >= paid - 2 else (paid - 1, returned)
        return Limits(paid, returned)


def _choices(side: Picks, most: int) -> int:
    return sum(comb(len(side), size) for size in range(most + 1))


class Offer(NamedTuple):
    merit: float  # what it is ranked by
    chance: float
    paid: Picks
    received: Picks


@dataclass
class Search:
    """One pick on offer, with all that its holder could add to it."""

    prices: Prices
    model: ChoiceModel
    prize: AnyPick
    extras: Picks
    limits: Limits
    quarterback: bool

    def __post_init__(self) -> None:
        self.target = number_of(self.prize) or 0
        self._johnson = self.prices.context.chart("johnson")
        self._prize_worth = self._worth(self.prize)
        self._returns = Bundles(self.extras, self._worth, range(self.limits.returned + 1))

    def _worth(self, pick: AnyPick) -> Worth:
        market, johnson = self.prices.value(pick), self.prices.value(pick, self._johnson)
        factor = self.prices.with_premium(market) / market if self.quarterback and market else 1
        when = pick.round or 0, pick.season - self.prices.season, bool(number_of(pick))
        return Worth(factor * market, factor * johnson, *when)

    def partner_chances(self, payers: list[Picks]) -> Floats:
        """Given that one of these teams moves up, the chance of each."""
        bidders = [
            Bidder([*filter(None, map(number_of, side))], self.prices.values(side))
            for side in payers
        ]
        return self.model.partner_chances(bidders, self.target, self._prize_worth.market)

    def candidates(self, payer: Picks) -> Candidates[AnyPick]:
        payments = Bundles(payer, self._worth, range(1, self.limits.paid + 1))
        return Candidates.of(self.target, self._prize_worth, payments, self._returns)

    def fair(self, candidates: Candidates[AnyPick]) -> Mask:
        """Which of them `trade` would call fair."""
        paid, paid_future = self._values(candidates.payments)
        back, back_future = self._values(candidates.returns)
        received = np.column_stack([np.full(len(back), self.prices.value(self.prize)), back])
        received_future = np.column_stack([np.zeros(len(back), bool), back_future])
        fair = np.zeros(len(candidates), bool)
        for start in range(0, len(candidates), FAIR_AT_ONCE):
            block = slice(start, start + FAIR_AT_ONCE)
            i, j = candidates.paid[block], candidates.back[block]
            sides = paid[i], paid_future[i], received[j], received_future[j]
            fair[block] = are_fair(self.prices, *sides, self.quarterback)
        return fair

    def _values(self, bundles: Bundles[AnyPick]) -> tuple[Floats, Mask]:
        values = bundles.each([self.prices.value(pick) for pick in bundles.picks])
        return values, bundles.each([each.future for each in bundles.worths]) > 0

    def worth_listing(self, candidates: Candidates[AnyPick], chances: Floats, fair: Mask) -> Mask:
        """Where the picks suit poorly, the likeliest packages are simple ones at absurd prices.

        Then only the fair ones are listed or, failing that, the few that come closest.
        """
        if 1 - chances.sum() < POOR_FIT:
            return np.ones(len(candidates), bool)
        if fair.any():
            return fair
        sides = candidates.payments.market, candidates.returns.market, candidates.prize.market
        closest = np.argsort(np.abs(candidates.log_ratios(*sides)), kind="stable")[:CLOSEST]
        return np.isin(np.arange(len(candidates)), closest)

    def gains(self, candidates: Candidates[AnyPick], chart: Chart) -> Floats:
        """On a chart, for the team moving up."""
        paid, back = (
            side.total([self.prices.value(pick, chart) for pick in side.picks])
            for side in (candidates.payments, candidates.returns)
        )
        return self.prices.value(self.prize, chart) + back[candidates.back] - paid[candidates.paid]

    def best(
        self, candidates: Candidates[AnyPick], merits: Floats, chances: Floats, top: int
    ) -> list[Offer]:
        """The `top` offers of the highest merit. One with a merit of -inf is never listed."""
        cut = np.partition(merits, -top)[-top] if len(merits) > top else -np.inf
        leading = np.flatnonzero((merits >= cut) & (merits > -np.inf))
        # Of equal merits, the likelier comes first.
        leading = leading[np.lexsort((-chances[leading], -merits[leading]))[:top]]
        return [
            Offer(
                float(merits[at]),
                float(chances[at]),
                in_draft_order(candidates.payments.members(candidates.paid[at])),
                in_draft_order((self.prize, *candidates.returns.members(candidates.back[at]))),
            )
            for at in leading
        ]


def check_priced(prices: Prices, picks: Picks, chart: Chart) -> None:
    if not prices.can_price(picks, chart):
        raise UserError(
            f"The chart {chart.name} ends at pick {chart.last_pick}, so it cannot price all of "
            "these picks. Choose a longer chart."
        )
