"""Trades as arrays, with each future pick spread over the slots that it might have taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pickworth.core.evaluation import Floats, Mask
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.discount import future_slot
from pickworth.draft.curves.residual import Equations, FutureSlots, Terms, equations
from pickworth.draft.prices.market import Rounds, TeamSlots, likely_slots
from pickworth.draft.trades.model import LAST_PICK, Pick, Trade
from pickworth.draft.trades.rounds import ROUNDS, round_picks

Forecasts = Mapping[int, TeamSlots]  # by the season before which they were made


@cache
def rounds_of(season: int) -> Rounds:
    rounds = (round_picks(season, number) for number in range(1, ROUNDS + 1))
    return tuple((picks[0], picks[-1]) for picks in rounds)


def known_at_the_time(forecasts: Forecasts) -> FutureSlots:
    """Spread a future pick over its round, laid out as in the draft of the trade's own season."""

    def slots(pick: Pick, trade: Trade) -> Terms:
        unnumbered = pick._replace(number=None)
        likely = likely_slots(unnumbered, rounds_of(trade.season), forecasts.get(trade.season, {}))
        return [(future_slot(number, pick, trade), chance) for number, chance in likely]

    return slots


def a_round_later(pick: Pick, trade: Trade) -> Terms:
    """The rule of thumb: a pick is worth one of this draft, a round later for each year ahead."""
    later = (pick.round or ROUNDS) + pick.season - trade.season
    if later > ROUNDS:
        return [(LAST_PICK - 1, 1.0)]
    return known_at_the_time({})(Pick(trade.season, later), trade)


@dataclass(frozen=True)
class Sample:
    """Two-team trades of picks. Every array has an entry for each trade."""

    trades: Sequence[Trade]
    net: csr_array  # (trades, slots): picks paid, less those received beside the best

    @classmethod
    def of(cls, trades: Sequence[Trade], future_slots: FutureSlots | None = None) -> "Sample":
        merged = equations(trades, future_slots)
        return cls(trades, merged.paid[merged.row_of])

    def where(self, chosen: Mask) -> "Sample":
        rows = np.flatnonzero(chosen)
        return Sample([self.trades[row] for row in rows.tolist()], self.net[rows])

    def __len__(self) -> int:
        return len(self.trades)

    @cached_property
    def season(self) -> NDArray[np.int64]:
        return np.array([trade.season for trade in self.trades], dtype=np.int64)

    @cached_property
    def best_pick(self) -> NDArray[np.int64]:
        return np.array([trade.best_pick for trade in self.trades], dtype=np.int64)

    @cached_property
    def future(self) -> Mask:
        return np.array([not trade.same_year for trade in self.trades], dtype=bool)

    @cached_property
    def equations(self) -> Equations:
        return Equations(self.net, np.log(self.best_pick), np.arange(len(self)))

    @property
    def years_ahead(self) -> int:
        return int(self.net.shape[1]) // LAST_PICK - 1

    @cached_property
    def paid(self) -> csr_array:
        """The part of `net` that the team moving up pays."""
        paid = self.net.copy()
        paid.data = np.maximum(paid.data, 0)
        return paid

    def _slot_values(self, values: Sequence[float], keep_rate: float) -> Floats:
        return np.concatenate(
            [
                np.multiply(values[:LAST_PICK], keep_rate**years)
                for years in range(self.years_ahead + 1)
            ]
        )

    def implied_picks(self, chart: Chart, keep_rate: float = 1.0) -> Floats:
        """The best pick that each trade's price should have bought."""
        worths = self.net @ self._slot_values(chart.values, keep_rate)
        return np.array(chart.implied_picks(worths.tolist()))

    def log_ratios(self, chart: Chart, keep_rate: float = 1.0) -> Floats:
        """ln(paid / received), for the team moving up."""
        slots = self._slot_values(chart.values, keep_rate)
        paid = self.paid @ slots
        received = paid - self.net @ slots + slots[np.minimum(self.best_pick, LAST_PICK) - 1]
        least = 1e-9 * max(chart.values)  # some charts count late picks as nothing
        return np.log(np.maximum(paid, least) / np.maximum(received, least))
