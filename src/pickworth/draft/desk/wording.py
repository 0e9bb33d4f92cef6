"""Verdicts as sentences and tables, for the shell and the page alike."""

from collections.abc import Iterable, Sequence

from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.desk.amounts import Amount, Range
from pickworth.draft.desk.assets import Side, format_side
from pickworth.draft.desk.context import FAIR_SHARE
from pickworth.draft.desk.display import Cell, Table, points, rounded
from pickworth.draft.desk.found import package_records as package_records
from pickworth.draft.desk.found import packages_table as packages_table
from pickworth.draft.desk.judgement import Judgement
from pickworth.draft.trades.model import Player


def terms(verdict: Judgement) -> str:
    give, get = (format_side(side, verdict.season) for side in (verdict.give, verdict.get))
    who, s = _subject(verdict)
    return f"{verdict.season} draft. {who} give{s} {give} and get{s} {get}."


def headline(verdict: Judgement) -> str:
    if verdict.player:
        return _player_headline(verdict, verdict.player)
    if verdict.outcome == "fair":
        return f"Fair for {verdict.team}." if verdict.team else "A fair trade."
    who, s = _subject(verdict)
    return f"{who} come{s} out {verdict.outcome} by {_worth(verdict.gap.value)}."


def sentences(verdict: Judgement) -> list[str]:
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


def charts_table(verdict: Judgement) -> Table:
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


def nearest_table(verdict: Judgement) -> Table:
    header = ["nearest real trades", "moving up", "paid", "paid / got"]
    table = Table(header, [], [], left=3)
    for trade in verdict.nearest:
        words = [f"{trade.season} {trade.team_up} with {trade.team_down}", f"got {trade.up_gets}"]
        table.rows.append([*words, trade.down_gets, f"{trade.price_ratio:.2f}"])
        table.keys.append([*words, trade.down_gets, trade.price_ratio])
    return table


def balances_table(verdicts: list[Judgement]) -> Table:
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


def values_table(charts: Sequence[Chart]) -> Table:
    """Every pick on every chart."""
    table = Table(["pick", *(chart.name for chart in charts)], [], [], left=0)
    for pick in range(1, LAST_PICK + 1):
        table.rows.append([str(pick), *(points(chart.value(pick), chart) for chart in charts)])
        table.keys.append([pick, *(rounded(chart.value(pick)) for chart in charts)])
    return table


def verdict_records(verdicts: Iterable[Judgement]) -> tuple[list[str], list[list[Cell]]]:
    """A header and a row for each chart, and for each team of a deal, for CSV."""
    records = [
        ({"team": verdict.team} if verdict.team else {}) | {"chart": name} | line.as_dict()
        for verdict in verdicts
        for name, line in verdict.charts.items()
    ]
    return list(records[0]), [list(map(rounded, record.values())) for record in records]


def origins(charts: Iterable[Chart]) -> str:
    """Which charts are packaged, which published and which the user's."""
    names: dict[str, list[str]] = {}
    for chart in charts:
        names.setdefault(chart.origin, []).append(chart.name)
    return "Charts: " + "; ".join(f"{', '.join(n)} ({origin})" for origin, n in names.items()) + "."


def _subject(verdict: Judgement) -> tuple[str, str]:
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


def _how_unusual(verdict: Judgement) -> list[str]:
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


def _yield(verdict: Judgement) -> list[str]:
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


def _player_headline(verdict: Judgement, player: Range) -> str:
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
