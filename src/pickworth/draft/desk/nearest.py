"""The real trades most like a proposed one."""

from dataclasses import replace
from functools import cache
from heapq import nsmallest
from math import log
from typing import NamedTuple

from pickworth.draft.desk.assets import Asset, Side, format_side, is_future
from pickworth.draft.desk.context import Prices
from pickworth.draft.trades.model import Trade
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
    as_of = cache(lambda season: replace(prices, season=season))

    @cache
    def value(asset: Asset, season: int) -> float:
        return as_of(season).value(asset)

    def move(season: int, *sides: Side) -> list[float]:
        tops = [log(max([LEAST_VALUE, *(value(x, season) for x in side)])) for side in sides]
        future = any(is_future(asset, season) for side in sides for asset in side)
        return [*tops, FUTURE_MISMATCH * future]

    wanted = move(prices.season, received, paid)

    def distance(trade: Trade) -> tuple[float, int]:
        made = move(trade.season, trade.up_gets, trade.down_gets)
        return sum(abs(a - b) for a, b in zip(made, wanted, strict=True)), -trade.season

    nearest = nsmallest(count, _swaps_of_picks(), key=distance)
    drafted = downloaded_selections({trade.season for trade in nearest})
    return [
        RealTrade(
            trade.season,
            trade.team_up,
            trade.team_down,
            format_side(trade.up_gets, trade.season),
            format_side(trade.down_gets, trade.season),
            sum(as_of(trade.season).values(trade.down_gets))
            / sum(as_of(trade.season).values(trade.up_gets)),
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
    return [trade for trade in known_trades() if not trade.obstacle(future_picks=True)]
