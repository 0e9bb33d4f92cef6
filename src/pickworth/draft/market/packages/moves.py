"""Each real move up, with the picks that the teams held and the prices of the day."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.published import johnson
from pickworth.draft.market.sample import rounds_of
from pickworth.draft.prices.candidates import (
    MOST_PAID,
    MOST_RETURNED,
    Bundles,
    Candidates,
    Floats,
    Worth,
    may_be_offered,
)
from pickworth.draft.prices.choice import Bidder
from pickworth.draft.prices.market import TeamSlots, likely_slots
from pickworth.draft.trades.holdings import DRAFTS_AHEAD, League, matching_pick
from pickworth.draft.trades.model import LAST_PICK, Pick, Trade

JOHNSON = johnson()


class PricesOfTheDay:
    """What was known before one season's trades: a chart, a keep rate and each team's odds."""

    def __init__(self, season: int, chart: Chart, keep_rate: float, odds: TeamSlots) -> None:
        self.season, self.chart, self.keep_rate, self._odds = season, chart, keep_rate, odds
        self.slots, self.worth = cache(self._slots), cache(self._worth)
        self._market, self._johnson = np.array(chart.values), np.array(JOHNSON.values)

    def _slots(self, pick: Pick) -> Floats:
        """The pick's chance of each overall number."""
        numbers, chances = zip(*likely_slots(pick, rounds_of(self.season), self._odds), strict=True)
        return np.bincount(np.subtract(numbers, 1), chances, LAST_PICK).astype(float)

    def value(self, pick: Pick, values: Floats) -> float:
        return float(self.keep_rate ** (pick.season - self.season) * (self.slots(pick) @ values))

    def _worth(self, pick: Pick) -> Worth:
        market, on_johnson = self.value(pick, self._market), self.value(pick, self._johnson)
        return Worth(
            market, on_johnson, pick.round or 0, pick.season - self.season, bool(pick.number)
        )


@dataclass(frozen=True)
class RealMove:
    trade: Trade
    target: Pick
    prices: PricesOfTheDay
    offers: dict[str, list[Pick]]  # what each team could have put into the trade

    @classmethod
    def of(cls, trade: Trade, league: League, prices: PricesOfTheDay) -> "RealMove":
        season, number = trade.season, trade.best_pick or 0
        held = league.holdings(range(season, season + DRAFTS_AHEAD), league.moment(trade))
        offers = {
            team: [pick for pick in picks if may_be_offered(pick, season, number)]
            for team, picks in held.items()
        }
        target = next(pick for pick in trade.up_gets if pick.number == number)
        return cls(trade, target, prices, offers)

    @cached_property
    def _sides(self) -> tuple[Bundles[Pick], Bundles[Pick]]:
        up, down = (
            self.offers.get(team, []) for team in (self.trade.team_up, self.trade.team_down)
        )
        worth = self.prices.worth
        return (
            Bundles(up, worth, range(1, MOST_PAID + 1)),
            Bundles(down, worth, range(MOST_RETURNED + 1)),
        )

    def candidates(self, any_price: bool = False) -> Candidates[Pick]:
        parts = self.trade.best_pick or 0, self.prices.worth(self.target), *self._sides
        return Candidates.of(*parts, any_price)

    def real_package(self, candidates: Candidates[Pick]) -> int | None:
        """Where the package that was paid lies among the candidates, if it does."""
        trade = self.trade
        paid = self._as_held(trade.down_gets, trade.team_up)
        back = self._as_held(tuple(p for p in trade.up_gets if p != self.target), trade.team_down)
        return None if paid is None or back is None else candidates.find(paid, back)

    def _as_held(self, picks: tuple[Pick, ...], team: str) -> list[Pick] | None:
        left, found = list(self.offers.get(team, [])), []
        for pick in picks:
            if not (held := matching_pick(pick, team, left)):
                return None
            left.remove(held)
            found.append(held)
        return found

    def bidders(self) -> dict[str, Bidder]:
        """Every team but the one that held the pick."""
        return {
            team: Bidder(
                [pick.number for pick in picks if pick.number],
                [self.prices.worth(pick).market for pick in picks],
            )
            for team, picks in self.offers.items()
            if team != self.trade.team_down
        }
