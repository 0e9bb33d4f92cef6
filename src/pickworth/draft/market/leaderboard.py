"""Rank charts by their miss: the distance from the pick a price should buy to the one it bought."""

from collections.abc import Collection, Iterable, Sequence
from math import log
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pickworth.core.errors import UserError
from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.store import all_charts
from pickworth.draft.market.model import MARKET, chart_of
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.stored import Vintages
from pickworth.draft.trades.model import LAST_PICK, Trade
from pickworth.draft.trades.rounds import round_of
from pickworth.draft.trades.select import LeftOut, left_out_rows, select

BALANCED = log(1.1) + 1e-12  # the larger package is at most 1.1 times the smaller


def scorable(
    trades: Iterable[Trade],
    vintages: Vintages,
    seasons: Collection[int] | None,
    name: str,
    keep_lopsided: bool = False,
) -> tuple[list[Trade], list[LeftOut]]:
    """The same-year trades of picks that come after some fit, and the others with reasons."""
    usable, left_out = select(trades, seasons, keep_lopsided=keep_lopsided)
    first = min(vintages)
    kept = [trade for trade in usable if trade.season >= first]
    reason = f"before {first}, so no fit is older"
    left_out += [LeftOut(trade, reason) for trade in usable if trade.season < first]
    if not kept:
        account = left_out_rows(left_out).summary("trade", listed_in="")
        raise UserError(f"{name} has no same-year trades of picks to score. {account}".strip())
    return kept, left_out


def fixed_charts() -> list[Chart]:
    """The published charts to hand and the user's own: those that we did not fit."""
    return [chart for chart in all_charts().values() if chart.seasons is None]


def predict(trades: Sequence[Trade], charts: Sequence[Chart], vintages: Vintages) -> pd.DataFrame:
    """A row for each trade and chart. A fitted chart is the latest that had not seen the season."""
    sample = Sample.of(trades)
    taken = {name for fits in vintages.values() for name in fits}
    charts = [
        each._replace(name=f"my_{each.name}") if each.name in taken else each
        for each in charts
        if prices_all(each, trades)
    ]
    tables = []
    for season in np.unique(sample.season).tolist():
        rows = sample.season == season
        tested = sample.where(rows)
        fits = vintages[max(before for before in vintages if before <= season)]
        for chart in [*(chart_of(*fit) for fit in fits.items()), *charts]:
            tables.append(_predictions(tested, chart, np.flatnonzero(rows) + 1))
    return pd.concat(tables, ignore_index=True)


def prices_all(chart: Chart, trades: Sequence[Trade]) -> bool:
    """Whether a chart reaches every pick of these trades, as it must to be ranked on them."""
    return chart.covers(LAST_PICK) or all(
        chart.covers(pick.number or LAST_PICK) for trade in trades for pick in trade.picks
    )


def clean_test(
    sample: Sample, frozen: Chart, rivals: Sequence[Chart], seed: int, level: float
) -> pd.DataFrame:
    """Standings on trades made after a market chart, and every choice of its design, was frozen."""
    assert frozen.seasons
    tested = sample.where(~sample.future & (sample.season > frozen.seasons[1]))
    if not len(tested):
        return pd.DataFrame(columns=["chart", "trades"])
    charts = [frozen._replace(name=MARKET), *rivals]
    predictions = pd.concat(_predictions(tested, each, np.arange(len(tested))) for each in charts)
    table = standings(predictions, seed, level)
    return table.assign(first_season=tested.season.min(), last_season=tested.season.max())


def _predictions(tested: Sample, chart: Chart, numbers: ArrayLike) -> pd.DataFrame:
    table = {
        "season": tested.season,
        "chart": chart.name,
        "best_pick": tested.best_pick,
        "implied_pick": tested.implied_picks(chart),
        "log_ratio": tested.log_ratios(chart),
        "trade": numbers,
    }
    return pd.DataFrame(table)


def _with_miss(predictions: pd.DataFrame) -> pd.DataFrame:
    return predictions.assign(
        miss=(predictions["implied_pick"] - predictions["best_pick"]).abs(),
        balanced=predictions["log_ratio"].abs() <= BALANCED,
    )


def standings(
    predictions: pd.DataFrame, seed: int, level: float = 0.95, against: str = MARKET
) -> pd.DataFrame:
    """The charts, best first. `behind` is a chart's mean miss less that of `against`.

    Its interval is paired: every chart is scored on the same resamples of the trades.
    """
    scored = _with_miss(predictions)
    table = scored.groupby("chart").agg(
        trades=("miss", "size"),
        mean_miss=("miss", "mean"),
        median_miss=("miss", "median"),
        within_10_percent=("balanced", "mean"),
    )
    misses = scored.pivot(index="trade", columns="chart", values="miss")[table.index]
    gaps = misses.sub(misses[against], axis=0)
    table["behind"] = gaps.mean()
    table["behind_low"], table["behind_high"] = interval(cluster_means(gaps, seed=seed), level)
    return table.sort_values("mean_miss", kind="stable").reset_index()


def by_round(predictions: pd.DataFrame) -> pd.DataFrame:
    """Each chart's mean miss, by the round of the trade's best pick."""
    rounds = map(round_of, predictions["season"].tolist(), predictions["best_pick"].tolist())
    return _mean_miss(predictions.assign(round=list(rounds)), "round")


def by_season(predictions: pd.DataFrame) -> pd.DataFrame:
    return _mean_miss(predictions, "season")


def _mean_miss(predictions: pd.DataFrame, by: str) -> pd.DataFrame:
    groups = _with_miss(predictions).groupby(["chart", by], as_index=False)
    return groups.agg(trades=("miss", "size"), mean_miss=("miss", "mean"))


def summary(predictions: pd.DataFrame, seed: int, level: float = 0.95) -> dict[str, Any]:
    """All that `pickworth leaderboard` prints, as plain values."""
    return {
        "seasons": [int(predictions["season"].min()), int(predictions["season"].max())],
        "trades": int(predictions["trade"].nunique()),
        "level": level,
        "charts": standings(predictions, seed, level).to_dict("records"),
        "by_round": by_round(predictions).to_dict("records"),
    }
