"""Price many trades on one chart."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.desk.assets import Asset, Side, Typed, check_distinct, parse_side
from pickworth.draft.desk.book import Prices
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import MAX_YEARS_AHEAD, numbered_pick
from pickworth.draft.trades.rounds import ROUNDS


def price_trades(
    trades: Iterable[Trade | tuple[Typed, Typed]],
    chart: str | Chart = "market",
    *,
    season: int | None = None,
    keep_rate: float | None = None,
) -> list[tuple[float, float]]:
    """Return (give, get) in the chart's points for each trade, in order.

    A trade is a pair of sides, as for `judge_trade`, or a `Trade` from `read_trades`, which is seen
    by the team moving up, in its own season. A side that holds a player or a pick of no known
    round is NaN, and so are both sides of a deal among three teams.
    """
    today = Prices.here(season, keep_rate)
    on = today.book.chart(chart) if isinstance(chart, str) else chart
    unknown = float("nan")
    usual = _usual_spellings(today.season)
    plain = set(usual.values()).__contains__

    @cache
    def value(asset: Asset, year: int) -> float:
        if isinstance(asset, Player) or (isinstance(asset, Pick) and not asset.round):
            return unknown
        return Prices(today.book, year, keep_rate).value(asset, on)

    def total(side: Side, year: int) -> float:
        return sum([value(asset, year) for asset in side])

    priced: list[tuple[float, float]] = []
    for position, trade in enumerate(trades, 1):
        if not isinstance(trade, Trade):
            try:
                give, get = (
                    _look_up(side, usual) or parse_side(side, today.season) for side in trade
                )
                if len({*give, *get}) < len(give) + len(get) or not all(map(plain, give + get)):
                    check_distinct(give, get)
            except UserError as error:
                raise UserError(f"Trade {position:,}: {error}") from None
            priced.append((total(give, today.season), total(get, today.season)))
        elif not trade.two_teams:
            priced.append((unknown, unknown))
        elif trade.picks_only:
            priced.append(
                (total(trade.down_gets, trade.season), total(trade.up_gets, trade.season))
            )
        else:
            give, get = trade.gets(trade.team_down), trade.gets(trade.team_up)
            priced.append((total(give, trade.season), total(get, trade.season)))
    return priced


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
