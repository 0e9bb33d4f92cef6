"""Price many trades on one chart."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from math import nan
from typing import TYPE_CHECKING

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.store import find_chart
from pickworth.draft.desk.assets import Asset, Side, Typed, check_distinct, parse_side
from pickworth.draft.desk.context import Prices
from pickworth.draft.trades.model import LAST_PICK, NFL, Pick, Player, Trade
from pickworth.draft.trades.notation import MAX_YEARS_AHEAD, numbered_pick
from pickworth.draft.trades.rounds import ROUNDS

if TYPE_CHECKING:
    from pickworth.core.tables import Source
    from pickworth.draft.trades.trade_list import TradeList

Totals = tuple[float, float]


def price_trades(
    trades: "Source | Iterable[Trade | tuple[Typed, Typed]]",
    chart: str | Chart = "market",
    *,
    season: int | None = None,
    keep_rate: float | None = None,
) -> list[Totals]:
    """Return (give, get) in the chart's points for each trade, in order.

    `trades` is a DataFrame such as `load_trades` gives, a file, or a list. A real trade is seen by
    the team moving up, in its own season. A list may also hold pairs of sides, as for
    `judge_trade`, and so may the columns `give` and `get` of a DataFrame. `chart` is a chart's
    name, or a chart such as `fit.chart`.

    A side that holds a player or a pick of no known round is NaN, and so are both sides of a deal
    among three teams. In another league only numbered picks have a price.
    """
    today = Prices.here(season, keep_rate)
    on = today.context.chart(chart) if isinstance(chart, str) else find_chart(chart)
    usual = _usual_spellings(today.season)
    plain = set(usual.values()).__contains__

    @cache
    def value(asset: Asset, year: int, league: str) -> float:
        if isinstance(asset, Pick) and asset.number:
            return float(on.value(asset.number))
        if isinstance(asset, Player) or not asset.round or league != NFL:
            return nan
        return Prices(today.context, year, keep_rate).value(asset, on)

    def total(side: Side, year: int, league: str = NFL) -> float:
        return sum([value(asset, year, league) for asset in side])

    def real(trade: Trade) -> Totals:
        if not trade.two_teams:
            return nan, nan
        give, get = trade.gets(trade.team_down), trade.gets(trade.team_up)
        return total(give, trade.season, trade.league), total(get, trade.season, trade.league)

    def typed(position: int, sides: tuple[Typed, Typed]) -> Totals:
        try:
            give, get = (_look_up(side, usual) or parse_side(side, today.season) for side in sides)
            if len({*give, *get}) < len(give) + len(get) or not all(map(plain, give + get)):
                check_distinct(give, get)
        except UserError as error:
            raise UserError(f"Trade {position:,}: {error}") from None
        return total(give, today.season), total(get, today.season)

    if {"give", "get"} <= set(getattr(trades, "columns", ())):
        trades = zip(trades["give"], trades["get"], strict=True)  # type: ignore[index, call-overload]
    if isinstance(trades, str | os.PathLike | bytes) or any(
        hasattr(type(trades), name) for name in ("iloc", "numbers")
    ):
        from pickworth.draft.trades.readers import as_trades

        return _by_columns(as_trades(trades), on, real)
    return [
        real(trade) if isinstance(trade, Trade) else typed(position, trade)
        for position, trade in enumerate(trades, 1)
    ]


def _by_columns(trades: "TradeList", chart: Chart, real: Callable[[Trade], Totals]) -> list[Totals]:
    """Price the swaps of numbered picks all at once, and only the others one by one."""
    import numpy as np

    numbers = trades.numbers
    totals = np.column_stack(
        [
            np.where(side > 0, chart.value(np.maximum(side, 1)), 0).sum(axis=1)
            for side in (numbers.down, numbers.up)
        ]
    )
    others = np.flatnonzero(~numbers.plain)
    totals[others] = np.reshape([real(trade) for trade in trades.take(others)], (-1, 2))
    return list(zip(*totals.T.tolist(), strict=True))


def _usual_spellings(season: int) -> dict[object, Pick]:
    """37, "37" and "2028-R2": a side of nothing else, as most are, can skip the parser."""
    spellings: dict[object, Pick] = {}
    for number in range(1, LAST_PICK + 1):
        spellings[number] = spellings[str(number)] = numbered_pick(season, number)
    for year, round in product(range(season, season + MAX_YEARS_AHEAD), range(1, ROUNDS + 1)):
        spellings[f"{year}-R{round}"] = Pick(year, round)
    return spellings


def _look_up(side: Typed, spellings: dict[object, Pick]) -> Side | None:
    words = side.split() if isinstance(side, str) else side
    try:
        return tuple([spellings[word] for word in words]) if type(words) is list else None
    except (KeyError, TypeError):
        return None
