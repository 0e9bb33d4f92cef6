"""Verdicts and searches as sentences and tables, for the shell and the page alike."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.desk.assets import Side, format_side
from pickworth.draft.desk.book import FAIR_SHARE
from pickworth.draft.desk.results import Amount, Found, Range, Verdict
from pickworth.draft.trades.model import Player

Cell = str | float | None


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    keys: list[list[Cell]]  # what each cell sorts by
    left: int = 1  # how many columns hold text


def terms(verdict: Verdict) -> str:
    give, get = (format_side(side, verdict.season) for side in (verdict.give, verdict.get))
    who, s = _subject(verdict)
    return f"{verdict.season} draft. {who} give{s} {give} and get{s} {get}."


def headline(verdict: Verdict) -> str:
    if verdict.player:
        return _player_headline(verdict, verdict.player)
    if verdict.outcome == "fair":
        return f"Fair for {verdict.team}." if verdict.team else "A fair trade."
    who, s = _subject(verdict)
    return f"{who} come{s} out {verdict.outcome} by {_worth(verdict.gap.value)}."


def sentences(verdict: Verdict) -> list[str]:
    if player := verdict.player:
        least, most = (end.as_pick() if end.points > 0 else "nothing" for end in player[1:])
        fair = f"The market would call it fair from {least} to {most}."
        return [fair] * (least != most) + ["The charts count the picks alone."]
    who, s = _subject(verdict)
    who, (gap, low, high) = who.replace("You", "you"), verdict.gap
    if gap.points:
        size = f"{points(abs(gap.points))} points"
        size += f" ({_worth(gap)})" if verdict.outcome == "fair" else ""
        market = f"At market prices {who} {'gain' if gap.points > 0 else 'lose'}{s} {size}"
    else:
        market = "At market prices the sides are level"
    noise = "inside" if verdict.outcome == "fair" else "beyond"
    return [
        f"{market}, {noise} the usual noise. Over the middle {FAIR_SHARE:.0%} of real prices, "
        f"that runs from {_signed(low)} to {_signed(high)}.",
        *_how_unusual(verdict),
        *_yield(verdict),
    ]


def search_summary(found: Found) -> str:
    move = (
        f"move up to pick {found.target}"
        if found.moving_up
        else f"move down from pick {found.target}"
    )
    limit = f"at most {found.max_picks} pick{'s' * (found.max_picks > 1)} a side"
    if not found.packages:
        return f"The market would call no package fair to {move} with {limit}."
    count = f"{found.acceptable:,} package{'s' * (found.acceptable > 1)}"
    return (
        f"The market would accept {count} to {move}, with {limit}. "
        f"The best for you by {found.ranked_by.name}:"
    )


def charts_table(verdict: Verdict) -> Table:
    header = ["chart", "give", "get", "gap", "gap as a pick"]
    header += [] if verdict.norm is None else [f"Δ, p={verdict.norm:g}"]
    table = Table([*header, "fitted on"], [], [])
    for name, line in verdict.charts.items():
        chart, gap = line.chart, line.gap
        deltas = [] if line.delta is None else [line.delta]
        seasons = "{}-{}".format(*chart.seasons) if chart.seasons else ""
        sides = [points(line.give, chart), points(line.get, chart), points(gap.points, chart, "+")]
        shown = [points(delta, chart, "+") for delta in deltas]
        table.rows.append([name, *sides, _short(gap), *shown, seasons])
        size = gap.firsts if gap.points > 0 else -gap.firsts
        table.keys.append([name, line.give, line.get, gap.points, size, *deltas, seasons])
    return table


def nearest_table(verdict: Verdict) -> Table:
    header = ["nearest real trades", "moving up", "paid", "paid / got"]
    table = Table(header, [], [], left=3)
    for trade in verdict.nearest:
        words = [f"{trade.season} {trade.team_up} with {trade.team_down}", f"got {trade.up_gets}"]
        table.rows.append([*words, trade.down_gets, f"{trade.price_ratio:.2f}"])
        table.keys.append([*words, trade.down_gets, trade.price_ratio])
    return table


def balances_table(verdicts: list[Verdict]) -> Table:
    """Each team's gain on each chart."""
    teams = [verdict.team or "you" for verdict in verdicts]
    deltas = [f"{team} Δ" for team in teams if verdicts[0].norm is not None]
    table = Table(["gain on", *teams, *deltas], [], [])
    for name in verdicts[0].charts:
        lines = [verdict.charts[name] for verdict in verdicts]
        amounts = [line.gap.points for line in lines]
        amounts += [line.delta for line in lines if line.delta is not None]
        table.rows.append([name, *(points(amount, lines[0].chart, "+") for amount in amounts)])
        table.keys.append([name, *amounts])
    return table


def packages_table(found: Found) -> Table:
    header = ["give", "get", f"{found.ranked_by.name} gain", "paid / got", "percentile"]
    table = Table(header, [], [], left=2)
    for package in found.packages:
        sides = [format_side(side, found.season) for side in (package.give, package.get)]
        gain, ratio, share = package.gain.points, package.price_ratio, package.percentile
        shown = [points(gain, found.ranked_by, "+"), f"{ratio:.2f}", f"{100 * share:.0f}"]
        table.rows.append([*sides, *shown])
        table.keys.append([*sides, gain, ratio, share])
    return table


def values_table(charts: Sequence[Chart]) -> Table:
    """Every pick on every chart."""
    table = Table(["pick", *(chart.name for chart in charts)], [], [], left=0)
    for pick in range(1, LAST_PICK + 1):
        table.rows.append([str(pick), *(points(chart.value(pick), chart) for chart in charts)])
        table.keys.append([pick, *(_rounded(chart.value(pick)) for chart in charts)])
    return table


def verdict_records(verdicts: Iterable[Verdict]) -> tuple[list[str], list[list[Cell]]]:
    """A header and a row for each chart, and for each team of a deal, for CSV."""
    records = [
        ({"team": verdict.team} if verdict.team else {}) | {"chart": name} | line.as_dict()
        for verdict in verdicts
        for name, line in verdict.charts.items()
    ]
    return list(records[0]), [list(map(_rounded, record.values())) for record in records]


def package_records(found: Found) -> tuple[list[str], list[list[Any]]]:
    header = ["give", "get", "gain", "gain_as_pick", "market_gain", "price_ratio", "percentile"]
    return header, [
        [" ".join(package[key]) for key in header[:2]]
        + [_rounded(package[key]) for key in header[2:]]
        for package in found.as_dict()["packages"]
    ]


def origins(charts: Iterable[Chart]) -> str:
    """Which charts are packaged, which published and which the user's."""
    names: dict[str, list[str]] = {}
    for chart in charts:
        names.setdefault(chart.origin, []).append(chart.name)
    return "Charts: " + "; ".join(f"{', '.join(n)} ({origin})" for origin, n in names.items()) + "."


def points(amount: float, chart: Chart | None = None, sign: str = "") -> str:
    """To about four figures of the chart's first pick, and one more for a small amount."""
    first = chart.value(1) if chart else 3000
    small = abs(amount) < first / 300 and amount % 1 != 0
    decimals = sum(first < size for size in (1000, 100, 10, 1)) + small
    return f"{amount:{sign}z,.{decimals}f}" if amount else "0"


def _rounded(cell: Cell) -> Cell:
    return round(cell, 6) if isinstance(cell, float) else cell


def _subject(verdict: Verdict) -> tuple[str, str]:
    """Who the verdict is about, and the ending of its verbs."""
    return (verdict.team, "s") if verdict.team else ("You", "")


def _worth(amount: Amount) -> str:
    return f"the worth of {amount.as_pick()}" if amount.pick else amount.as_pick()


def _signed(amount: Amount) -> str:
    tiny = amount.pick is None and amount.firsts < 1
    size = f"{points(abs(amount.points))} points" if tiny else amount.as_pick()
    return f"{'gaining' if amount.points > 0 else 'losing'} {size}"


def _short(gap: Amount) -> str:
    if not gap.points:
        return "level"
    verb = "gain" if gap.points > 0 else "lose"
    return f"{verb} {gap.as_pick().replace('less than any pick', '< last pick')}"


def _how_unusual(verdict: Verdict) -> list[str]:
    if verdict.price_ratio is None or verdict.percentile is None:
        return []
    who, s = _subject(verdict)
    other = "the other side pays" if verdict.team else "they pay"
    payer = f"{who.replace('You', 'you')} pay{s}" if verdict.moving_up else other
    share = verdict.percentile
    rank = f"more than in {share:.0%}" if share >= 0.5 else f"less than in {1 - share:.0%}"
    premium = ", allowing for the quarterback" if verdict.quarterback_premium is not None else ""
    price = f"{verdict.price_ratio:.0%} of the value received"
    return [f"To move up {payer} {price}, {rank} of real trades{premium}."]


def _yield(verdict: Verdict) -> list[str]:
    if not (line := verdict.outlook.get("yield")):
        return []
    if line.gap.pick is None and line.gap.firsts < 1:
        return ["By what the picks tend to yield, the sides are about level."]
    who, s = _subject(verdict)
    gains = line.gap.points > 0
    agrees = verdict.outcome == "fair" or gains == (verdict.outcome == "ahead")
    return [
        f"By what the picks tend to yield, {'' if agrees else 'though, '}"
        f"{who.replace('You', 'you')} {'gain' if gains else 'lose'}{s} {_worth(line.gap)}."
    ]


def _player_headline(verdict: Verdict, player: Range) -> str:
    own, other = (verdict.give, verdict.get)[:: 1 if verdict.player_side == "give" else -1]
    who, s = _subject(verdict)
    verbs = ("give", "get")[:: 1 if verdict.player_side == "give" else -1]
    first, second = (
        _name(side, f"{who.replace('You', 'you')} {verb}{s}")
        for side, verb in zip((own, other), verbs, strict=True)
    )
    subject = first[0].upper() + first[1:]
    worth = player.value
    if second:
        more = f"{worth.as_pick()} more than" if worth.points > 0 else "as much as"
        return f"{subject} must be worth {more} {second}."
    if worth.points > 0:
        return f"{subject} must be worth {worth.as_pick()} to even the trade."
    spare = f", with {_worth(worth)} to spare" if worth.points else ""
    return f"{subject} need be worth nothing: the picks alone cover the price{spare}."


def _name(side: Side, clause: str) -> str:
    names = [asset.name for asset in side if isinstance(asset, Player)]
    if not names or all(names):
        return " and ".join(names) + " together" * (len(names) > 1)
    return f"the player{'s' * (len(names) > 1)} {clause}"
