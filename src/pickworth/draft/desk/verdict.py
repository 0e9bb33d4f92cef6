"""Judge a trade: both sides on every chart, and whether the market would call it fair."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk import assets
from pickworth.draft.desk.amounts import Amount, Line, Range
from pickworth.draft.desk.assets import Side, Typed
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.nearest import describe_real_trades, nearest_trades
from pickworth.draft.desk.results import Verdict
from pickworth.draft.trades.model import Player

OUTLOOK = ("market", "yield", "surplus")
MAX_ASSETS = 40


def judge_trade(
    give: Typed,
    get: Typed,
    *,
    season: int | None = None,
    keep_rate: float | None = None,
    quarterback: bool = False,
    norm: float | None = None,
    charts: str | Iterable[str] | None = None,
    nearest: int = 3,
) -> Verdict:
    """Judge giving `give` for `get`, each such as "12 33 2028-R2:CLE" or [12, 33].

    `season` is the draft of bare numbers, by default the next. `keep_rate` replaces the fitted
    share that a pick keeps for each year ahead. `quarterback` says that the team moving up wants
    one. `norm` adds the paper's Δ under that p-norm. `charts` names those to show, by default all.
    """
    prices = Prices.here(season, keep_rate)
    sides = [assets.parse_side(side, prices.season) for side in (give, get)]
    verdict = _judge(prices, sides[0], sides[1], _chosen(prices, charts), norm, quarterback)
    if nearest <= 0 or verdict.player:
        return verdict
    paid, received = sides if verdict.moving_up else sides[::-1]
    return replace(
        verdict,
        # At the fitted keep rate: the real trades were not made at the user's.
        nearest=nearest_trades(replace(prices, keep_rate=None), received, paid, nearest),
        remarks=[*verdict.remarks, describe_real_trades(prices.context)],
    )


def judge_deal(
    legs: Iterable[str | tuple[str, str, Typed]],
    *,
    season: int | None = None,
    keep_rate: float | None = None,
    norm: float | None = None,
    charts: str | Iterable[str] | None = None,
) -> dict[str, Verdict]:
    """Judge a deal among any number of teams, from legs such as "CHI to CAR: 1".

    Returns each team's verdict under its code. The options are those of `judge_trade`.
    """
    prices = Prices.here(season, keep_rate)
    parsed = assets.parse_legs(legs.splitlines() if isinstance(legs, str) else legs, prices.season)
    chosen, verdicts = _chosen(prices, charts), {}
    for team in assets.teams_of(parsed):
        give, get = assets.sides_of(parsed, team)
        give, get = assets.without(give, get), assets.without(get, give)
        verdicts[team] = _judge(prices, give, get, chosen, norm, quarterback=False, team=team)
    return verdicts


def p_norm(values: list[float], p: float) -> float:
    """(Σ v^p)^(1/p), scaled by the largest value so that a large p cannot overflow."""
    top = max(map(abs, values), default=0.0)
    return top and top * sum((abs(value) / top) ** p for value in values) ** (1 / p)


def _chosen(prices: Prices, names: str | Iterable[str] | None) -> list[Chart]:
    names = names.split(",") if isinstance(names, str) else names
    return [prices.context.chart(name) for name in names] if names else prices.context.usual_charts


def _judge(
    prices: Prices,
    give: Side,
    get: Side,
    charts: list[Chart],
    norm: float | None,
    quarterback: bool,
    team: str | None = None,
) -> Verdict:
    _check(give, get, norm, team)
    context, chart = prices.context, prices.market_chart
    given, gotten = sum(prices.values(give)), sum(prices.values(get))
    player_side = _player_side(give, get, given, gotten)
    # To tell who moves up, a player stands in as the pick that would even the trade.
    moving_up, best_pick = _move(
        prices,
        (give, gotten - given if player_side == "give" else 0),
        (get, given - gotten if player_side == "get" else 0),
    )
    future = any(prices.widens_range(asset, best_pick) for asset in give + get)
    paid, received = (given, gotten) if moving_up else (gotten, given)
    if not player_side and prices.values(give) == prices.values(get):
        quarterback = False  # neither team moves up
    ratios = prices.fair_ratios(best_pick, future, quarterback)

    def over_the_range(amounts: Iterable[float]) -> Range:
        value, *ends = amounts
        return Range(*(Amount.on(chart, points) for points in (value, *sorted(ends))))

    owed = [ratio * received - paid for ratio in ratios]  # by the team moving up
    gap = over_the_range(points if moving_up else -points for points in owed)
    outcome: Literal["fair", "ahead", "behind", "depends"]
    player = price_ratio = percentile = None
    if player_side:
        goes_up = (player_side == "get") == moving_up
        player = over_the_range([paid / ratio - received for ratio in ratios] if goes_up else owed)
        outcome = "depends"
    else:
        outcome = "ahead" if gap.low.points > 0 else "behind" if gap.high.points < 0 else "fair"
        price_ratio = paid / received if received else None
        percentile = context.market.price_percentile(paid, received, best_pick, future, quarterback)
    lines = {chart.name: _line(prices, chart, give, get, norm) for chart in charts}
    outlook = {
        name: lines.get(name) or _line(prices, context.charts[name], give, get, norm)
        for name in OUTLOOK
        if name in context.charts
    }
    return Verdict(
        season=prices.season,
        give=give,
        get=get,
        charts=lines,
        outcome=outcome,
        moving_up=moving_up,
        gap=gap,
        price_ratio=price_ratio,
        percentile=percentile,
        player=player,
        player_side=player_side,
        outlook=outlook,
        nearest=[],
        norm=norm,
        keep_rate=prices.keep_rate_on(chart),
        own_keep_rate=prices.keep_rate is not None,
        quarterback_premium=context.market.quarterback_premium.value if quarterback else None,
        remarks=prices.remarks(give + get, quarterback),
        team=team,
    )


def _check(give: Side, get: Side, norm: float | None, team: str | None) -> None:
    for verb, side in (("give", give), ("get", get)):
        if not side:
            who = f"{team} {verb}s" if team else f"You {verb}"
            raise UserError(f"{who} nothing. Each side needs a pick, such as 37, or a player.")
        if len(side) > MAX_ASSETS:
            raise UserError(f"A side may hold at most {MAX_ASSETS} picks, not {len(side)}.")
    assets.check_distinct(give, get)
    if not team and all(isinstance(asset, Player) for asset in give + get):
        raise UserError("There is no pick in this trade, so there is nothing to price.")
    if norm is not None and not norm >= 0.1:
        raise UserError(f"The p of a norm must be at least 0.1, unlike {norm:g}. Try 1 or 2.")


def _player_side(
    give: Side, get: Side, given: float, gotten: float
) -> Literal["give", "get"] | None:
    """With players on both sides, the side whose players must make up for its picks."""
    gives, gets = (any(isinstance(asset, Player) for asset in side) for side in (give, get))
    if gives and gets:
        return "give" if given < gotten else "get"
    return "give" if gives else "get" if gets else None


def _move(prices: Prices, give: tuple[Side, float], get: tuple[Side, float]) -> tuple[bool, float]:
    """Whether `get` holds the trade's best pick, and that pick's number.

    As in the market's fit, that is the earliest numbered pick. Failing one, it is the most valuable
    asset. Each side comes with the worth of its player.
    """
    chart = prices.market_chart
    numbered = any(map(assets.number_of, give[0] + get[0]))

    def rank(side: Side, player: float) -> tuple[float, float, list[float]]:
        values = prices.values(side)
        picks: list[float] = [number for number in map(assets.number_of, side) if number]
        picks += [chart.implied_pick(player)] if player > 0 else []
        picks += [] if numbered else [chart.implied_pick(values[0])]
        return -min(picks, default=float("inf")), player, values

    giving, getting = rank(*give), rank(*get)
    return getting > giving, -max(giving, getting)[0]


def _line(prices: Prices, chart: Chart, give: Side, get: Side, norm: float | None) -> Line:
    given, gotten = prices.values(give, chart), prices.values(get, chart)
    delta = None if norm is None else p_norm(given, norm) - p_norm(gotten, norm)
    # Rounded, so that steps such as Johnson's 0.4 add up as they do on paper.
    give_total, get_total = round(sum(given), 9), round(sum(gotten), 9)
    gap = Amount.on(chart, round(get_total - give_total, 9))
    return Line(chart, give_total, get_total, gap, delta)
