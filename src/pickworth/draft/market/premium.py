"""What teams paid beyond the chart to move to the top of the draft for a quarterback.

This is measured on prices. The fit's residual cannot see it where it matters most, because no
price, however high, implies a pick better than the first. Few trades fix the top of the chart, so
the premium is measured against the very chart that it will be added to.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import Floats, interval
from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.exchanges import STAKES
from pickworth.draft.prices.fairness import PREMIUM_ENDS, top_points
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.select import MIN_TRADES

PRIOR_SD = 1.0  # of the premium, around none
PRICE_SD = 0.25  # of a price, as a share of the points at stake
REPLICATES = 2000
LISTED_PICKS = (1, 2, 3, 5, 10)
GROUPS = {"1-3": 3, "4-10": 10, "11-32": 32}  # of best picks, each with its last

Positions = Mapping[tuple[int, int], str]  # of the player taken, by season and pick


def for_quarterbacks(trades: Iterable[Trade], positions: Positions) -> list[Trade]:
    """The trades for a pick near the top that was then spent on a quarterback."""
    return [
        trade
        for trade in trades
        if trade.best_pick
        and trade.best_pick < PREMIUM_ENDS
        and positions.get((trade.season, trade.best_pick)) == "QB"
    ]


def fit_premium(priced: pd.DataFrame, counts: Floats | None = None) -> Floats:
    """Regress what was overpaid on the top points gained, with a ridge, as trades are few.

    Each row of `counts` weighs the trades, and gives one premium.
    """
    size = priced[STAKES].to_numpy().sum(axis=1)
    top, overpaid = priced["top_points"].to_numpy() / size, -priced["gain"].to_numpy() / size
    counts = np.ones(len(priced)) if counts is None else counts
    return counts @ (top * overpaid) / (counts @ top**2 + (PRICE_SD / PRIOR_SD) ** 2)


def quarterback_premium(priced: pd.DataFrame) -> float:
    """Never below nothing: wanting a quarterback cannot make a pick cheaper."""
    return max(float(fit_premium(priced)), 0.0)


def premium_estimate(priced: pd.DataFrame, seed: int, level: float) -> Estimate:
    """With its interval, which is the prior's where hardly a trade bears on it."""
    value = quarterback_premium(priced)
    if len(priced) < MIN_TRADES:
        return Estimate(value, *(value + PRIOR_SD * ndtri([(1 - level) / 2, (1 + level) / 2])))
    replicates = bootstrap(
        lambda counts: fit_premium(priced, counts), len(priced), REPLICATES, seed
    )
    return Estimate(value, *interval(replicates, level))


def premiums_by_pick(premium: Estimate, best_picks: Sequence[int], chart: Chart) -> pd.DataFrame:
    """The premium as a share of a few picks' values, and the trades for that pick or a better."""
    rows = [
        (
            pick,
            sum(best <= pick for best in best_picks),
            *(each * top_points(chart.value(pick), chart) / chart.value(pick) for each in premium),
        )
        for pick in LISTED_PICKS
    ]
    return pd.DataFrame(rows, columns=["pick", "trades", *Estimate._fields])


def first_round_prices(priced: pd.DataFrame) -> pd.DataFrame:
    """The median paid over the chart, by best pick and by whether it became a quarterback."""
    groups = priced.assign(
        picks=pd.cut(priced["best_pick"], [0, *GROUPS.values()], labels=list(GROUPS)),
        quarterback=priced["position"] == "QB",
        overpaid=np.expm1(priced["log_ratio"]),
    )[priced["position"].notna()].groupby(["picks", "quarterback"], observed=True, as_index=False)
    return groups.agg(trades=("overpaid", "size"), overpaid=("overpaid", "median"))
