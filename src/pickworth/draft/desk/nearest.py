"""The real trades most like a proposed one."""

from functools import cache
from heapq import nsmallest
from math import log
from typing import NamedTuple

from pickworth.draft.desk.assets import Side, format_side, is_future
from pickworth.draft.desk.context import Prices
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.selections import downloaded_selections
from pickworth.draft.trades.stored import FETCH_HINT, is_reconciled, known_trades

FUTURE_MISMATCH = 0.15  # counts as much as a best pick that is 15% off in value
LEAST_VALUE = 1e-9


class RealTrade(NamedTuple):
    season: int
    team_up: str
    team_down: str
    up_gets: str
    down_gets: str
    price_ratio: float  # what the team moving up paid over what it got, on the market chart
    player: str | None = None  # who was drafted with the best pick, once the drafts are downloaded


def nearest_trades(prices: Prices, received: Side, paid: Side, count: int) -> list[RealTrade]:
    """Compare the move, from the best pick paid to the best received, and never its price."""
    top_received, top_paid = (max([LEAST_VALUE, *prices.values(side)]) for side in (received, paid))
    future = any(is_future(asset, prices.season) for asset in received + paid)

    @cache
    def value(years_ahead: int, round: int | None, number: int | None) -> float:
        return max(LEAST_VALUE, prices.value(Pick(prices.season + years_ahead, round, number)))

    def values(side: tuple[Pick, ...], season: int) -> list[float]:
        """What the same picks would be worth today."""
        return [value(pick.season - season, pick.round, pick.number) for pick in side]

    def distance(trade: Trade) -> tuple[float, int]:
        apart = abs(log(max(values(trade.up_gets, trade.season)) / top_received))
        apart += abs(log(max(values(trade.down_gets, trade.season)) / top_paid))
        return apart + FUTURE_MISMATCH * (trade.same_year == future), -trade.season

    nearest = nsmallest(count, _swaps_of_picks(), key=distance)
    drafted = downloaded_selections({trade.season for trade in nearest})
    return [
        RealTrade(
            trade.season,
            trade.team_up,
            trade.team_down,
            format_side(trade.up_gets, trade.season),
            format_side(trade.down_gets, trade.season),
            sum(values(trade.down_gets, trade.season)) / sum(values(trade.up_gets, trade.season)),
            made.player if (made := drafted.get((trade.season, trade.best_pick or 0))) else None,
        )
        for trade in nearest
    ]


def describe_real_trades() -> str:
    seasons = [trade.season for trade in _swaps_of_picks()]
    span = f" of {min(seasons)}-{max(seasons)}" if seasons else ""
    more = "" if is_reconciled() else f"; {FETCH_HINT}"
    return f"The nearest trades are chosen from {len(seasons):,} real ones{span}{more}."


def _swaps_of_picks() -> list[Trade]:
    return [trade for trade in known_trades(players=False) if not trade.obstacle(future_picks=True)]
