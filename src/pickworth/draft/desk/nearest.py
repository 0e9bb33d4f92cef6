"""The real trades most like a proposed one."""

from dataclasses import replace
from heapq import nsmallest
from math import log

from pickworth.draft.desk.assets import Side, format_side, is_future
from pickworth.draft.desk.book import Book, Prices
from pickworth.draft.desk.history import BUNDLED_TRADES
from pickworth.draft.desk.results import RealTrade
from pickworth.draft.trades.model import Trade

FUTURE_MISMATCH = 0.15  # counts as much as a best pick that is 15% off in value
LEAST_VALUE = 1e-9


def nearest_trades(prices: Prices, received: Side, paid: Side, count: int) -> list[RealTrade]:
    """Compare the move, from the best pick paid to the best received, and never its price."""
    wanted = _move(prices, received, paid)
    by_season = {
        season: replace(prices, season=season)
        for season in {trade.season for trade in prices.book.real_trades}
    }

    def distance(trade: Trade) -> tuple[float, int]:
        move = _move(by_season[trade.season], trade.up_gets, trade.down_gets)
        return sum(abs(a - b) for a, b in zip(move, wanted, strict=True)), -trade.season

    return [
        RealTrade(
            trade.season,
            trade.team_up,
            trade.team_down,
            format_side(trade.up_gets, trade.season),
            format_side(trade.down_gets, trade.season),
            sum(by_season[trade.season].values(trade.down_gets))
            / sum(by_season[trade.season].values(trade.up_gets)),
        )
        for trade in nsmallest(count, prices.book.real_trades, key=distance)
    ]


def describe_real_trades(book: Book) -> str:
    seasons = [trade.season for trade in book.real_trades]
    span = f" of {min(seasons)}-{max(seasons)}" if seasons else ""
    more = "; `pickworth data fetch` brings the rest" if book.trades_file == BUNDLED_TRADES else ""
    return f"The nearest trades are chosen from {len(seasons):,} real ones{span}{more}."


def _move(prices: Prices, received: Side, paid: Side) -> tuple[float, float, float]:
    top_received, top_paid = (max([LEAST_VALUE, *map(prices.value, s)]) for s in (received, paid))
    future = any(is_future(asset, prices.season) for asset in received + paid)
    return log(top_received), log(top_paid), FUTURE_MISMATCH * future
