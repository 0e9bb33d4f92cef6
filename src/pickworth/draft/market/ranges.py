"""Fit the fair range to trades that no chart had seen, and test it on later seasons."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import linprog

from pickworth.draft.market.exchanges import COLUMNS, STAKES, Valuation
from pickworth.draft.market.future import price_held_out
from pickworth.draft.market.model import MARKET, chart_of, keep_rate_of
from pickworth.draft.market.premium import Positions, for_quarterbacks, quarterback_premium
from pickworth.draft.market.sample import Forecasts, Sample, rounds_of
from pickworth.draft.market.stored import Vintages
from pickworth.draft.prices.fairness import (
    FAIR_SHARE,
    LARGEST_SHARE,
    LATE_PICKS,
    PREMIUM_ENDS,
    Fairness,
    Stakes,
)
from pickworth.draft.prices.market import Estimate, Market, PastMarkets

LEAST_HISTORY = 30  # held-out trades that a range must rest on, to be used in a later season
LEAST_SHARE = 0.05  # so that a stretch of the chart with few trades keeps some range
SHORT_MOVE = 5  # slots
TOP_PICKS = 10
PERCENTILES = np.arange(1, 100) / 100


class HeldOut:
    """Every trade at the prices of its day, and the markets that those prices give."""

    def __init__(
        self, sample: Sample, vintages: Vintages, forecasts: Forecasts, positions: Positions
    ) -> None:
        self.sample, self.positions = sample, positions
        self.days = {
            season: Valuation(
                chart_of(MARKET, fits[MARKET]), float(keep_rate_of(fits[MARKET])), forecasts
            )
            for season, fits in vintages.items()
        }
        self.premiums = {season: self._premium_before(season) for season in self.days}
        priced = price_held_out(sample, vintages).rename(columns={"future": "has_future"})
        bought = zip(priced["season"], priced["best_pick"], strict=True)
        priced["position"] = list(map(positions.get, bought))
        trades = [sample.trades[number - 1] for number in priced["trade"]]
        paid = [[pick.number or np.nan for pick in trade.down_gets] for trade in trades]
        priced["slots_moved"] = (list(map(min, paid)) - priced["best_pick"]).mask(
            priced["has_future"]
        )
        self.priced = self._with_exchanges(priced)
        # The same trades made plainly unfair, which the range must tell from the real ones.
        has_second = np.array(list(map(len, paid))) > 1
        self.struck = self._with_exchanges(priced[has_second & ~priced["has_future"]], True)

    def _premium_before(self, season: int) -> float:
        earlier = (trade for trade in self.sample.trades if trade.season < season)
        quarterback_trades = for_quarterbacks(earlier, self.positions)
        return quarterback_premium(self.days[season].exchanges(quarterback_trades))

    def _with_exchanges(self, priced: pd.DataFrame, strike: bool = False) -> pd.DataFrame:
        tables = [pd.DataFrame(columns=COLUMNS, dtype=float)]
        for season, rows in priced.groupby("season"):
            trades = (self.sample.trades[number - 1] for number in rows["trade"])
            table = self.days[season].exchanges(trades, strike).set_index(rows.index)
            table["gain"] += (
                self.premiums[season] * table["top_points"] * (rows["position"] == "QB")
            )
            tables.append(table)
        return priced.join(pd.concat(tables))

    def market_before(self, season: int) -> Market:
        """The market as the trades before a season's draft show it, with no team's odds yet."""
        earlier = [trade for trade in self.sample.trades if trade.season < season]
        seasons, best = [trade.season for trade in earlier], [t.best_pick or 0 for t in earlier]
        quarterback_trades = for_quarterbacks(earlier, self.positions)
        return Market(
            seasons=(min(seasons), max(seasons)),
            trades=len(earlier),
            keep_rate=Estimate(*[self.days[season].keep_rate] * 3),
            quarterback_premium=Estimate(*[self.premiums[season]] * 3),
            fairness=fit_fairness(self.priced[self.priced["season"] < season]),
            early_trades=sorted(pick for pick in best if pick < PREMIUM_ENDS),
            quarterback_trades=sorted(trade.best_pick or 0 for trade in quarterback_trades),
            rounds=rounds_of(season),
            team_slots={},
        )

    def past_markets(self, odds_dates: Mapping[int, str]) -> PastMarkets:
        past = PastMarkets()
        for season in self.priced["season"].unique().tolist():
            if (self.priced["season"] < season).sum() >= LEAST_HISTORY:
                day, market = self.days[season], self.market_before(season)
                odds = day.forecasts.get(season, {})
                past[season] = (
                    day.chart,
                    market._replace(team_slots=odds, odds_date=odds_dates.get(season)),
                )
        return past


def scores(priced: pd.DataFrame, fairness: Fairness) -> pd.Series:
    """How far the team moving up overpaid: from -1 to 1 is fair."""
    at_stake = map(Stakes._make, priced[STAKES].to_numpy().tolist())
    return pd.Series(list(map(fairness.score, -priced["gain"], at_stake)), priced.index, float)


def fit_fairness(priced: pd.DataFrame) -> Fairness:
    """Quantile regression of each gain's size on the points at stake, as a linear program."""
    at_stake = priced[STAKES].to_numpy()
    size = at_stake.sum(axis=1)  # so that a trade of late picks counts as much as any other
    trades, kinds = at_stake.shape
    # The unknowns are the shares, then how far each trade lies outside its range, then inside.
    costs = np.repeat([0, FAIR_SHARE, 1 - FAIR_SHARE], [kinds, trades, trades])
    each = sparse.eye_array(trades)
    with_future = np.column_stack([np.eye(kinds - 1), np.ones(kinds - 1)])
    solution = linprog(
        costs,
        A_ub=np.pad(with_future, ((0, 0), (0, 2 * trades))),
        b_ub=np.full(kinds - 1, LARGEST_SHARE),
        A_eq=sparse.hstack([sparse.csr_array(at_stake / size[:, None]), each, -each]),
        b_eq=priced["gain"].abs() / size,
        bounds=[(LEAST_SHARE, None)] * kinds + [(0, None)] * 2 * trades,
    )
    shares = Stakes(*solution.x[:kinds].tolist())
    overpayments = scores(priced, Fairness(shares, ()))
    # At level * (n + 1), which is where a new trade's rank is expected to fall.
    return Fairness(shares, np.quantile(overpayments, PERCENTILES, method="weibull").tolist())


def judged(priced: pd.DataFrame, past: PastMarkets) -> pd.DataFrame:
    """Add each trade's score by the range of its day, where there was one."""
    priced = priced.assign(score=np.nan)
    for season, (_, market) in past.items():
        rows = priced["season"] == season
        priced.loc[rows, "score"] = scores(priced[rows], market.fairness)
    return priced


def coverage(priced: pd.DataFrame, struck: pd.DataFrame) -> pd.DataFrame:
    """The share of `judged` trades that were called fair, by kind."""
    score, best, moved = priced["score"], priced["best_pick"], priced["slots_moved"]
    kinds = {
        "all trades": score,
        "same-year picks only": score[~priced["has_future"]],
        "with a future pick": score[priced["has_future"]],
        f"short moves, of up to {SHORT_MOVE} slots": score[moved <= SHORT_MOVE],
        f"long moves, of over {SHORT_MOVE} slots": score[moved > SHORT_MOVE],
        f"for a top-{TOP_PICKS} pick": score[best <= TOP_PICKS],
        f"for picks {TOP_PICKS + 1}-{LATE_PICKS}": score[best.between(TOP_PICKS + 1, LATE_PICKS)],
        f"for a late pick, after {LATE_PICKS}": score[best > LATE_PICKS],
        "with the second pick paid struck out": struck["score"],
    }
    rows = [(kind, each.count(), (each.dropna().abs() <= 1).mean()) for kind, each in kinds.items()]
    return pd.DataFrame(rows, columns=["kind", "trades", "inside"])
