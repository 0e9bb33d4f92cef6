"""Draft capital: what each team's picks add up to, on any chart."""

from collections.abc import Mapping
from datetime import date
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pickworth.core.errors import UserError
from pickworth.core.labels.charts import about_chart, chart_label
from pickworth.core.teams import team_code
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.assets import AnyPick, Picks, in_draft_order, number_of
from pickworth.draft.desk.capital_result import Capital, HeldPick, TeamCapital
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.holdings import who_holds
from pickworth.draft.desk.search import check_priced
from pickworth.draft.prices.market import expected_value
from pickworth.draft.trades.holdings import DRAFTS_AHEAD

if TYPE_CHECKING:
    from pickworth.core.tables import Source

RANGE = (0.1, 0.9)
DRAWS = 2000
SEED = 0


def draft_capital(
    team: str | None = None,
    *,
    season: int | None = None,
    chart: str | Chart = "market",
    drafts: int = 1,
    as_of: date | str | None = None,
    order: "Source | None" = None,
    columns: Mapping[str, str] | None = None,
    keep_rate: float | None = None,
) -> Capital:
    """Rank the teams by the worth of their picks in `drafts` drafts, from that of `season` on.

    With `team`, the result holds that team alone, with its rank. `as_of`, `order` and `columns`
    are those of `who_holds`.
    """
    if not 1 <= drafts <= DRAFTS_AHEAD:
        raise UserError(f"Count from 1 to {DRAFTS_AHEAD} drafts: later picks cannot be traded.")
    code = None if team is None else team_code(team)
    holdings = who_holds(season, as_of, order=order, columns=columns)
    if code:
        holdings.picks_of(code)  # a draft order may lack the team
    prices = Prices.here(holdings.season, keep_rate)
    on, last = prices.context.chart(chart), holdings.season + drafts - 1
    sides = {
        each: in_draft_order(pick for pick in side if pick.season <= last)
        for each, side in holdings.picks.items()
    }
    picks = tuple(pick for side in sides.values() for pick in side)
    check_priced(prices, picks, on)
    valuer = _Valuer(prices, Prices.here(holdings.odds_season, None), on)
    held = {each: [valuer.held(pick) for pick in side] for each, side in sides.items()}
    totals = {each: fsum(pick.points for pick in side) for each, side in held.items()}
    slots_open = any(not number_of(pick) for pick in picks)
    teams = [
        TeamCapital(
            each,
            1 + sum(total > totals[each] for total in totals.values()),
            totals[each],
            *(valuer.slot_range if slots_open else valuer.chart_range)(sides[each]),
            held[each],
        )
        for each in sorted(sides, key=lambda each: (-totals[each], each))
        if code in (None, each)
    ]

    remarks = [f"{chart_label(on.name)}: {about_chart(on.name)}", *holdings.remarks]
    if slots_open:
        remarks.append(
            f"A range holds {RANGE[1] - RANGE[0]:.0%} of the ways that the unknown slots may fall."
        )
        remarks.append(valuer.odds.odds_remark())
    elif on.low:
        remarks.append("Every slot is known, so a range is that of the chart's own interval.")
    if any(pick.season != holdings.season for pick in picks):
        remarks.append(f"A future pick keeps {prices.keep_rate_on(on):.0%} of its value a year.")
    odds_date = valuer.odds.odds_date if slots_open else None
    span = holdings.season, last
    return Capital(*span, on, holdings.as_of, odds_date, teams, len(sides), code, remarks)


class _Valuer(NamedTuple):
    prices: Prices
    odds: Prices  # of the day of the holdings
    chart: Chart

    def _slots_at(self, pick: AnyPick, shares: ArrayLike) -> NDArray[np.intp]:
        """The overall number at each quantile of a pick's odds."""
        numbers, chances = zip(*self.odds.slots(pick), strict=True)
        return np.take(numbers, np.searchsorted(np.cumsum(chances), shares), mode="clip")

    def held(self, pick: AnyPick) -> HeldPick:
        points = self.prices.kept(pick, self.chart) * expected_value(
            self.chart, self.odds.slots(pick)
        )
        earliest, middle, latest = self._slots_at(pick, [RANGE[0], 0.5, RANGE[1]]).tolist()
        return HeldPick(pick, points, None if number_of(pick) else (earliest, middle, latest))

    def slot_range(self, side: Picks) -> tuple[float, float]:
        """One season sets a team's slot in every round. Different teams count as independent."""
        rng, values = np.random.default_rng(SEED), np.array(self.chart.values)
        totals, seasons = np.zeros(DRAWS), {}
        for at, pick in enumerate(side):
            if (key := (pick.season, getattr(pick, "original", None) or at)) not in seasons:
                seasons[key] = (rng.permutation(DRAWS) + 0.5) / DRAWS
            totals += (
                self.prices.kept(pick, self.chart) * values[self._slots_at(pick, seasons[key]) - 1]
            )
        low, high = np.quantile(totals, RANGE).tolist()
        return low, high

    def chart_range(self, side: Picks) -> tuple[float, float]:
        chart = self.chart
        ends = (chart._replace(values=end or chart.values) for end in (chart.low, chart.high))
        low, high = (fsum(self.prices.values(side, end)) for end in ends)
        return low, high
