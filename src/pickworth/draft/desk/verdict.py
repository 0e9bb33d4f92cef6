"""Judge a trade: both sides on every chart, and whether the market would call it fair."""

from collections.abc import Iterable
from dataclasses import replace

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk import assets, details
from pickworth.draft.desk.amounts import Amount, Range
from pickworth.draft.desk.assets import Side, Typed, players_in
from pickworth.draft.desk.context import Prices, PricingContext, prices_of_the_day
from pickworth.draft.desk.judgement import Direction, Outcome
from pickworth.draft.desk.nearest import describe_real_trades, nearest_trades
from pickworth.draft.desk.quotes import (
    Quotes,
    net_price,
    outcome_with_players,
    quote_players,
    respelled,
)
from pickworth.draft.desk.results import Verdict
from pickworth.draft.desk.weighing import player_must_be_worth, weigh
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.model import Pick, Player, Trade

OUTLOOK = ("market", "yield", "surplus")
MAX_ASSETS = 40

Charts = str | Chart | Iterable[str | Chart] | None


def judge_trade(
    give: Typed,
    get: Typed,
    *,
    season: int | None = None,
    keep_rate: float | None = None,
    quarterback: bool = False,
    norm: float | None = None,
    charts: Charts = None,
    nearest: int = 3,
) -> Verdict:
    """Judge giving `give` for `get`, each such as "12 33 2028-R2:CLE" or [12, 33].

    `season` is the draft of bare numbers, by default the next. `keep_rate` replaces the fitted
    share that a pick keeps for each year ahead. `quarterback` says that the team moving up wants
    one. `norm` adds the paper's Δ under that p-norm. `charts` are those to show, or their names;
    by default all.
    """
    prices = Prices.here(season, keep_rate)
    given, got = (assets.parse_side(side, prices.season) for side in (give, get))
    _check(given, got, norm)
    assets.check_distinct(given, got)
    if all(asset == Player("") for asset in given + got):
        raise UserError("There is no pick in this trade, so there is nothing to price.")
    chosen, quotes = _chosen(prices, charts), quote_players(given + got, prices.season)
    verdict = judge(prices, given, got, quarterback, charts=chosen, norm=norm, quotes=quotes)
    paid, received = assets.without(given, got), assets.without(got, given)
    if nearest <= 0 or verdict.player or not (paid and received):
        return verdict
    if not verdict.moving_up:
        paid, received = received, paid
    return replace(
        verdict,
        # At the fitted keep rate: the real trades were not made at the user's.
        nearest=nearest_trades(replace(prices, keep_rate=None), received, paid, nearest),
        remarks=[*verdict.remarks, describe_real_trades()],
    )


def judge_deal(
    legs: Iterable[str | tuple[str, str, Typed]],
    *,
    season: int | None = None,
    keep_rate: float | None = None,
    norm: float | None = None,
    charts: Charts = None,
) -> dict[str, Verdict]:
    """Judge a deal among any number of teams, from legs such as "CHI to CAR: 1".

    Returns each team's verdict under its code. The options are those of `judge_trade`.
    """
    prices = Prices.here(season, keep_rate)
    parsed = assets.parse_legs(legs.splitlines() if isinstance(legs, str) else legs, prices.season)
    chosen, verdicts = _chosen(prices, charts), {}
    quotes = quote_players(tuple(asset for leg in parsed for asset in leg.assets), prices.season)
    for team in assets.teams_of(parsed):
        give, get = assets.sides_of(parsed, team)
        _check(give, get, norm, team)
        verdicts[team] = judge(
            prices, give, get, team=team, charts=chosen, norm=norm, quotes=quotes
        )
    return verdicts


def judge_real(
    trade: Trade,
    quarterback: bool = False,
    team: str | None = None,
    context: PricingContext | None = None,
) -> Verdict | None:
    """A real trade at the prices of its day, as `team` saw it; by default, the team moving up.

    None where no fit is older than the trade, a side is empty, or a pick has no known round. For
    many trades, one `context` spares looking at the folder's files each time.
    """
    team = team or trade.team_up
    give = tuple(move.asset for move in trade.moves if move.giver == team)
    get, prices = trade.gets(team), prices_of_the_day(trade.season, context)
    vague = any(isinstance(each, Pick) and not (each.round or each.number) for each in give + get)
    if prices is None or vague or not (give and get):
        return None
    return judge(prices, give, get, quarterback, team)


def judge(
    prices: Prices,
    give: Side,
    get: Side,
    quarterback: bool = False,
    team: str | None = None,
    *,
    charts: list[Chart] | None = None,
    norm: float | None = None,
    quotes: Quotes | None = None,
) -> Verdict:
    """The verdict on sides that are already read. Players with no quote are unknowns."""
    paid, got = assets.without(give, get), assets.without(get, give)
    passed, quotes = assets.without(give, paid), quotes or {}
    if team:
        give, get = paid, got
    weighing, chart = weigh(prices, paid, got, quarterback), prices.price_chart(quarterback)
    gap, margin = weighing.gap, weighing.margin
    outcome: Outcome = weighing.outcome
    moving_up, worth, price = weighing.moving_up, None, None
    if player_side := _player_side(paid, got, gap):
        own, other = (paid, got) if player_side == "give" else (got, paid)
        worth = player_must_be_worth(prices, own, other, quarterback)
        price = net_price(own, other, quotes)
        outcome = outcome_with_players(own, other, player_side, worth, quotes)
        if worth.value > max(prices.values(paid + got), default=0):  # he is the best asset
            moving_up = player_side == "get"

    def in_points(estimate: Estimate) -> Range:
        return Range(*(Amount.on(chart, points) for points in estimate))

    shown, skipped = details.lines(prices, charts, give, get, quarterback, norm)
    known = [prices.context.charts[name] for name in OUTLOOK if name in prices.context.charts]
    outlook, _ = details.lines(prices, known, give, get, quarterback, norm)
    quoted = [quote for player, quote in quotes.items() if player in paid + got]
    remarks = [quote.remark for quote in quoted if quote.remark]
    remarks += prices.remarks(paid + got, quarterback)
    if team and players_in(passed):
        remarks.append(
            f"Any salary that {team} pays for a player whom it passes on is not counted."
        )
    return Verdict(
        season=prices.season,
        give=respelled(give, quotes),
        get=respelled(get, quotes),
        passed=respelled(passed, quotes),
        charts=shown,
        outcome=outcome,
        moving_up=moving_up,
        one_sided=weighing.one_sided and not worth,
        gap=in_points(Estimate(gap, gap - margin, gap + margin)),
        evener=None if worth else details.evener(prices, paid, got, gap, quarterback),
        scale=None if worth else details.scale(weighing),
        marks=details.marks(prices, paid, got, quarterback),
        price_ratio=None if worth else weighing.price_ratio,
        percentile=None if worth else weighing.percentile,
        player=worth and in_points(worth),
        player_price=price and in_points(price),
        player_side=player_side,
        no_ceiling=any(quote.no_ceiling for quote in quoted),
        outlook=outlook,
        rookie_pay_effect=details.rookie_pay_effect(prices, paid, got, outlook),
        evidence=details.evidence(prices, paid + got, gap, quarterback),
        nearest=[],
        norm=norm,
        keep_rate=prices.keep_rate_on(prices.market_chart),
        own_keep_rate=prices.keep_rate is not None,
        quarterback_premium=details.premium(prices, paid, got, weighing) if quarterback else None,
        odds_date=prices.odds_date if any(map(prices.has_odds, paid + got)) else None,
        remarks=remarks + skipped,
        team=team,
    )


def _chosen(prices: Prices, charts: Charts) -> list[Chart] | None:
    """The charts asked for, among which "all" is the usual ones. None if that is all there is."""
    names: list[str | Chart] = []
    for each in [charts] if isinstance(charts, str | Chart) else charts or ():
        names += map(str.strip, each.split(",")) if isinstance(each, str) else [each]
    if names in ([], ["all"]):
        return None
    context = prices.context
    groups = (context.usual_charts if name == "all" else [context.chart(name)] for name in names)
    return [chart for group in groups for chart in group]


def _check(give: Side, get: Side, norm: float | None, team: str | None = None) -> None:
    for verb, side in (("give", give), ("get", get)):
        if not side:
            who = f"{team} {verb}s" if team else f"You {verb}"
            raise UserError(f"{who} nothing. Each side needs a pick, such as 37, or a player.")
        if len(side) > MAX_ASSETS:
            raise UserError(f"A side may hold at most {MAX_ASSETS} picks, not {len(side)}.")
    if norm is not None and not norm >= 0.1:
        raise UserError(f"The p of a norm must be at least 0.1, unlike {norm:g}. Try 1 or 2.")


def _player_side(give: Side, get: Side, gap: float) -> Direction | None:
    """With players on both sides, the side whose players must make up for its picks."""
    if players_in(give) and players_in(get):
        return "give" if gap > 0 else "get"
    return "give" if players_in(give) else "get" if players_in(get) else None
