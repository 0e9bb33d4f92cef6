"""What a verdict shows beside its outcome: other charts, the pick to add, and what to draw."""

from bisect import bisect_right
from collections import defaultdict

from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount, Line
from pickworth.draft.desk.assets import Side, number_of, picks_in
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.judgement import Direction, Evener, Evidence, Mark, Scale
from pickworth.draft.desk.weighing import Weighing, weigh
from pickworth.draft.prices.fairness import PREMIUM_ENDS
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.model import LAST_PICK
from pickworth.draft.trades.notation import format_asset, numbered_pick

VERY_TOP = 3  # the picks that are hardly ever traded


def p_norm(values: list[float], p: float) -> float:
    """(Σ v^p)^(1/p), scaled by the largest value so that a large p cannot overflow."""
    top = max(map(abs, values), default=0.0)
    return top and top * sum((abs(value) / top) ** p for value in values) ** (1 / p)


def lines(
    prices: Prices,
    charts: list[Chart] | None,
    give: Side,
    get: Side,
    quarterback: bool,
    norm: float | None,
) -> tuple[dict[str, Line], list[str]]:
    """Both sides on each chart, by default the usual ones, and a remark on any that ends too soon.

    A chart that was asked for and cannot price a pick raises an error instead.
    """
    found: dict[str, Line] = {}
    remarks = []
    for chart in charts or prices.context.usual_charts:
        if not (charts or prices.can_price(give + get, chart)):
            remarks.append(f"The chart {chart.name} ends at pick {chart.last_pick}: not shown.")
            continue
        given, got, shown = prices.values(give, chart), prices.values(get, chart), chart
        if quarterback and chart is prices.market_chart:
            given, got = (list(map(prices.with_premium, side)) for side in (given, got))
            shown = prices.price_chart(quarterback)
        delta = None if norm is None else p_norm(given, norm) - p_norm(got, norm)
        # Rounded, so that steps such as Johnson's 0.4 add up as they do on paper.
        give_total, get_total = round(sum(given), 9), round(sum(got), 9)
        gap = Amount.on(shown, round(get_total - give_total, 9))
        name = chart.name
        while name in found and found[name].chart != shown:
            name += "'"  # two fits may share a name
        found[name] = Line(shown, give_total, get_total, gap, delta)
    return found, remarks


def evener(prices: Prices, give: Side, get: Side, gap: float, quarterback: bool) -> Evener | None:
    """The pick nearest the gap in value that is not in the trade, if adding it makes that fair."""
    chart = prices.price_chart(quarterback)
    if (exact := Amount.on(chart, gap).pick) is None:
        return None
    taken = set(map(number_of, give + get))
    near = range(max(int(exact) - len(taken), 1), min(int(exact) + len(taken) + 1, LAST_PICK) + 1)
    number = min(sorted(set(near) - taken), key=lambda each: abs(chart.value(each) - abs(gap)))
    pick = numbered_pick(prices.season, number)
    sides = ((*give, pick), get) if gap > 0 else (give, (*get, pick))
    if weigh(prices, *sides, quarterback).outcome != "fair":
        return None
    return Evener(number, "give" if gap > 0 else "get")


def scale(weighing: Weighing) -> Scale:
    paid, received = weighing[:2] if weighing.moving_up else (weighing.get, weighing.give)
    return Scale(paid, received - weighing.margin, received, received + weighing.margin)


def marks(prices: Prices, give: Side, get: Side, quarterback: bool) -> list[Mark]:
    sides: dict[Direction, Side] = {"give": give, "get": get}
    found = []
    for direction, side in sides.items():
        for pick in picks_in(side):
            value = prices.value(pick)
            place = number_of(pick) or prices.market_chart.implied_pick(value)
            points = prices.with_premium(value) if quarterback else value
            found.append(Mark(format_asset(pick, prices.season), direction, place, points))
    return found


def premium(prices: Prices, give: Side, get: Side, weighing: Weighing) -> float:
    """What wanting a quarterback adds to the fair price, as a share of the value moved up for."""
    plain = weigh(prices, give, get)
    added = (weighing.gap - plain.gap) * (1 if plain.moving_up else -1)
    return added and added / scale(plain).even


def evidence(prices: Prices, picks: Side, gap: float, quarterback: bool) -> Evidence | None:
    """For the very top picks, a gap as large as they are, or a quarterback's premium."""
    chart, market = prices.market_chart, prices.context.market
    best = max([abs(gap), *prices.values(picks)])
    if best <= chart.value(PREMIUM_ENDS if quarterback else VERY_TOP + 1):
        return None
    up_to = max(round(chart.implied_pick(best)), VERY_TOP)
    counts = (
        bisect_right(each, up_to) for each in (market.early_trades, market.quarterback_trades)
    )
    return Evidence(up_to, *counts)


def rookie_pay_effect(
    prices: Prices, give: Side, get: Side, outlook: dict[str, Line]
) -> Estimate | None:
    """The gap in surplus with its interval, where it runs against the players' own worth."""
    surplus, yields = outlook.get("surplus"), outlook.get("yield")
    if not (surplus and yields and surplus.gap.points * yields.gap.points < 0):
        return None
    from pickworth.draft.prices.outcomes import load_outcomes

    weights: dict[int, float] = defaultdict(float)
    for sign, side in ((-1, give), (1, get)):
        for pick in picks_in(side):
            weights[round(prices.mean_slot(pick))] += sign * prices.kept(pick, surplus.chart)
    outcomes, gap = load_outcomes(), surplus.gap.points
    replacement = outcomes.worth(LAST_PICK)
    worth = sum(weight * (outcomes.worth(pick) - replacement) for pick, weight in weights.items())
    if worth * gap > 0:
        return None
    # An unnumbered pick stood at its mean slot, so the interval is moved to the gap that is shown.
    near, low, high = outcomes.gap("surplus", weights)
    return Estimate(gap, low + gap - near, high + gap - near)
