"""Verdicts and charts as tables, for the shell and the page alike."""

from collections.abc import Iterable, Sequence

from pickworth.core.labels.charts import chart_label
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount
from pickworth.draft.desk.context import is_users
from pickworth.draft.desk.display import Cell, Table, points, rounded, steady_points
from pickworth.draft.desk.judgement import Judgement
from pickworth.draft.trades.model import LAST_PICK

MAIN_CHARTS = ("market", "johnson", "hill", "yield", "surplus")
MAIN_CHARTS_SHOWN = 4


def main_charts(verdict: Judgement) -> list[str]:
    """The names of the few charts that a short answer shows, and of the user's own."""
    main = [name for name in MAIN_CHARTS if name in verdict.charts][:MAIN_CHARTS_SHOWN]
    return main + [name for name, line in verdict.charts.items() if is_users(line.chart)]


def charts_table(verdict: Judgement, names: Iterable[str] | None = None) -> Table:
    """Both sides on the charts named; by default, on all the verdict's."""
    header = ["chart", "give", "get", "gap", "gap as a pick"]
    table = Table(header + ([] if verdict.norm is None else [f"Δ, p={verdict.norm:g}"]), [], [])
    for name in names or verdict.charts:
        line = verdict.charts[name]
        deltas = [] if line.delta is None else [line.delta]
        give, get, gap, *shown = steady_points(
            [line.give, line.get], [line.gap.points, *deltas], line.chart
        )
        label, rank = chart_label(name), _rank(line.gap)
        table.rows.append([label, give, get, gap, _short(line.gap), *shown])
        table.keys.append([label, line.give, line.get, line.gap.points, rank, *deltas])
    return table


def nearest_table(verdict: Judgement) -> Table:
    header = ["nearest real trades", "first team got", "paid", "paid / got"]
    table = Table(header, [], [], left=3)
    for trade in verdict.nearest:
        best, plus, others = trade.up_gets.partition(" + ")
        got = f"{best} ({trade.player}){plus}{others}" if trade.player else trade.up_gets
        words = [f"{trade.season} {trade.team_up} with {trade.team_down}", got]
        table.rows.append([*words, trade.down_gets, f"{trade.price_ratio:.2f}"])
        table.keys.append([*words, trade.down_gets, trade.price_ratio])
    return table


def balances_table(verdicts: Sequence[Judgement], names: Iterable[str] | None = None) -> Table:
    """Each team's gain on the charts named; by default, on all that price the whole deal."""
    teams = [verdict.team or "you" for verdict in verdicts]
    deltas = [f"{team} Δ" for team in teams if verdicts[0].norm is not None]
    table = Table(["gain on", *teams, *deltas], [], [])
    for name in names or verdicts[0].charts:
        if all(name in verdict.charts for verdict in verdicts):
            lines = [verdict.charts[name] for verdict in verdicts]
            amounts = [line.gap.points for line in lines]
            amounts += [line.delta for line in lines if line.delta is not None]
            table.rows.append([chart_label(name), *steady_points([], amounts, lines[0].chart)])
            table.keys.append([chart_label(name), *amounts])
    return table


def values_table(charts: Sequence[Chart]) -> Table:
    """Every pick on every chart. A chart that ends early is blank after its last pick."""
    table = Table(["pick", *(chart_label(chart.name) for chart in charts)], [], [], left=0)
    for pick in range(1, LAST_PICK + 1):
        values = [chart.value(pick) if chart.covers(pick) else None for chart in charts]
        shown = [
            "" if value is None else points(value, chart, fine=True)
            for value, chart in zip(values, charts, strict=True)
        ]
        table.rows.append([str(pick), *shown])
        table.keys.append([pick, *map(rounded, values)])
    return table


def verdict_records(verdicts: Iterable[Judgement]) -> tuple[list[str], list[list[Cell]]]:
    """A header and a row for each chart, and for each team of a deal, for CSV."""
    records = [
        ({"team": verdict.team} if verdict.team else {}) | {"chart": name} | line.as_dict()
        for verdict in verdicts
        for name, line in verdict.charts.items()
    ]
    return list(records[0]), [list(map(rounded, record.values())) for record in records]


def _short(gap: Amount) -> str:
    if not gap.points:
        return "level"
    verb = "gain" if gap.points > 0 else "lose"
    return f"{verb} {gap.as_pick().replace('less than any pick', '< last pick')}"


def _rank(gap: Amount) -> float:
    """Orders gaps as they are shown: from the loss of the best pick to the gain of it."""
    size = LAST_PICK + 1 - gap.pick if gap.pick else gap.firsts + LAST_PICK * (gap.firsts > 1)
    return size if gap.points > 0 else -size
