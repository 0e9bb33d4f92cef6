"""Real trades in the verdict's terms: the gain of the team moving up, and the points at stake."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.sample import Forecasts, rounds_of
from pickworth.draft.prices.fairness import Stakes, Worth, stakes, top_points
from pickworth.draft.prices.market import expected_value, likely_slots
from pickworth.draft.trades.model import Pick, Trade

STAKES = list(Stakes._fields)
COLUMNS = ["received", "gain", "top_points", *STAKES]


class Valuation(NamedTuple):
    """One chart and keep rate. Teams' odds are always those of a trade's own day."""

    chart: Chart
    keep_rate: float
    forecasts: Forecasts

    def exchanges(self, trades: Iterable[Trade], strike_second_paid: bool = False) -> pd.DataFrame:
        """A row for each trade, as seen by the team that gets the most valuable pick."""
        rows = []
        for trade in trades:
            sides = (trade.up_gets, trade.down_gets)
            paid, received = sorted(self._worths(side, trade.season) for side in sides)
            if strike_second_paid:
                del paid[1]
            signed = [(1, points) for points, _ in received] + [(-1, points) for points, _ in paid]
            rows.append(
                (
                    sum(points for points, _ in received),
                    sum(sign * points for sign, points in signed),
                    sum(sign * top_points(points, self.chart) for sign, points in signed),
                    *stakes(paid, received, self.chart),
                )
            )
        return pd.DataFrame(rows, columns=COLUMNS, dtype=float)

    def _worths(self, side: Sequence[Pick], season: int) -> list[Worth]:
        worths = []
        for pick in side:
            years = pick.season - season
            known = pick._replace(number=None) if years else pick
            slots = likely_slots(known, rounds_of(season), self.forecasts.get(season, {}))
            worths.append((self.keep_rate**years * expected_value(self.chart, slots), years > 0))
        return sorted(worths, reverse=True)
