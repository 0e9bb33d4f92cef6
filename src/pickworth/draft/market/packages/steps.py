"""The workflow's steps for the likely package."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves import published
from pickworth.draft.curves.settings import BootstrapSettings
from pickworth.draft.market.inputs import read_forecasts
from pickworth.draft.market.model import MARKET, chart_of, keep_rate_of
from pickworth.draft.market.packages import scores
from pickworth.draft.market.packages.chart_fit import chart_misses
from pickworth.draft.market.packages.moves import JOHNSON, PricesOfTheDay, RealMove
from pickworth.draft.market.packages.walk import walk
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.market.stored import load_leaderboard
from pickworth.draft.trades.holdings import League
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.draft.trades.selections import read_selections

# Half as many again as any real draft has had. It bounds the step's time and memory.
MOST_IN_A_SEASON = 60
RANK_COLUMNS = ["season", "trade", "method", "rank", "chance"]
STATED_COLUMNS = ["same_year", "first_chance", "top_five_chance"]


def _prices_by_season(stored: Path, slots: Path, seasons: set[int]) -> dict[int, PricesOfTheDay]:
    """The first seasons have no chart of their own, and borrow the earliest there is."""
    vintages, forecasts = load_leaderboard(stored).vintages, read_forecasts(slots)
    days = {}
    for season in sorted(seasons):
        theta = vintages[max((s for s in vintages if s <= season), default=min(vintages))][MARKET]
        chart, keep_rate = chart_of(MARKET, theta), float(keep_rate_of(theta))
        days[season] = PricesOfTheDay(season, chart, keep_rate, forecasts.get(season, {}))
    return days


def _left_out(swaps: Mapping[int, Trade], league: League) -> dict[int, str]:
    """Why each trade that the choice model cannot use is left out, by its number."""
    reasons, of_season = {}, Counter[int]()
    for number, trade in swaps.items():
        of_season[trade.season] += 1
        if trade.season not in league.made:
            reasons[number] = "the list of who made each pick does not reach their draft"
        elif of_season[trade.season] > MOST_IN_A_SEASON:
            reasons[number] = f"only the first {MOST_IN_A_SEASON} of a season are used"
    return reasons


def fit_and_score(
    trades: Path,
    slots: Path,
    picks: Path,
    stored: Path,
    draft_values: Path,
    settings: MarketSettings,
    bootstrap: BootstrapSettings,
    seed: int,
) -> Outputs:
    league = League(read_trades(trades), read_selections(picks))
    trade_ids = {(trade.row, trade.moves): at for at, trade in enumerate(league.trades, 1)}
    swaps = {
        trade_ids[trade.row, trade.moves]: trade
        for trade in select(league.trades, future_picks=True)[0]
    }
    days = _prices_by_season(stored, slots, {trade.season for trade in swaps.values()})
    left_out = _left_out(swaps, league)
    moves = {
        number: RealMove.of(trade, league, days[trade.season])
        for number, trade in swaps.items()
        if number not in left_out
    }

    first_priced = min(load_leaderboard(stored).vintages)
    first_scored = max(settings.first_scored, first_priced)
    hill = next(chart for chart in published.nflverse_charts(draft_values) if chart.name == "hill")
    model, record, cases = walk(moves, [JOHNSON, hill], first_scored)
    earlier = {season: days[season] for season in days if first_priced <= season < first_scored}

    columns = RANK_COLUMNS + STATED_COLUMNS
    partners = [row | {"method": scores.PARTNER} for row in record.partners]
    ranks = pd.DataFrame(record.ranks + partners, columns=columns)
    ranks = ranks.astype({"rank": "Int64", "same_year": bool})
    chances = pd.DataFrame(record.chances, columns=["trade", "chance", "paid"])
    resampling = seed, bootstrap.level
    return {
        "model": model,
        "packages": ranks.loc[ranks["method"].isin(list(scores.METHODS)), RANK_COLUMNS],
        "package_scores": scores.hit_rates(ranks, *resampling),
        "package_calibration": scores.calibration(chances.astype(float), *resampling),
        "package_chart": scores.compare_charts(chart_misses(cases, earlier), *resampling),
        "package_left_out": pd.DataFrame(
            [(swaps[number].season, number, reason) for number, reason in left_out.items()],
            columns=["season", "trade", "reason"],
        ),
    }


def draw(package_scores: Frame, package_calibration: Frame) -> Outputs:
    # Imported here, so that the job that fits does not wait for Matplotlib.
    from pickworth.draft.market.packages.figures import record

    return {"package_record": record(package_scores, package_calibration)}
