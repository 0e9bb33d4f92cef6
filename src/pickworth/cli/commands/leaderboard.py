from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pickworth.cli.options import Column, chosen_columns
from pickworth.cli.output import check_format, note, print_csv, print_json, print_table, printable
from pickworth.core.errors import UserError
from pickworth.core.labels.charts import chart_label

if TYPE_CHECKING:
    from pickworth.draft.curves.chart import Chart

FEWEST_FOR_AN_INTERVAL = 5  # trades


def command(
    file: Annotated[
        Path | None, typer.Argument(help="Your own trades, to score in place of ours.")
    ] = None,
    seasons: Annotated[
        str | None, typer.Option(help="The seasons of FILE to score, as in 2014-2023.")
    ] = None,
    by_round: Annotated[
        bool, typer.Option("--by-round", help="Mean miss by the round of the best pick.")
    ] = False,
    keep_lopsided: Annotated[
        bool, typer.Option("--keep-lopsided", help="Score even wildly lopsided rows of FILE.")
    ] = False,
    column: Column = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print everything as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")] = False,
) -> None:
    """Rank the charts by how well they price trades that they had not seen."""
    from pickworth.draft.market.stored import load_leaderboard

    check_format(as_json, as_csv)
    if file:
        summary = _score(file, seasons, keep_lopsided, chosen_columns(column))
    elif seasons or column or keep_lopsided:
        option = "--seasons" if seasons else "--column" if column else "--keep-lopsided"
        raise UserError(f"{option} needs a FILE of trades, such as results/trades/trades.csv.")
    else:
        summary, _, origin = load_leaderboard()
        note(f"Leaderboard: {origin}.")
        _name_unranked(summary)

    rows = summary["by_round" if by_round else "charts"]
    if as_json:
        print_json(summary)
    elif as_csv:
        print_csv(list(rows[0]), [list(row.values()) for row in rows])
    else:
        span = "-".join(map(str, dict.fromkeys(summary["seasons"])))
        print(f"Miss in picks. Same-year trades of {span}: {summary['trades']:,}.")
        print("" if by_round else "Balanced: the share of trades with sides within 10%.\n")
        (_print_rounds if by_round else _print_standings)(summary)


def _score(
    file: Path, seasons: str | None, keep_lopsided: bool, columns: dict[str, str]
) -> dict[str, Any]:
    from pickworth.core.config.base import checked
    from pickworth.core.config.load import load_config
    from pickworth.draft.curves.published import NFLVERSE_COLUMNS
    from pickworth.draft.market import leaderboard
    from pickworth.draft.market.stored import load_leaderboard
    from pickworth.draft.trades.model import NFL
    from pickworth.draft.trades.readers import read_trades
    from pickworth.draft.trades.select import describe_lopsided, left_out_rows
    from pickworth.draft.trades.settings import TradesSettings

    config = load_config()
    wanted = checked(TradesSettings, {"seasons": seasons}, "--seasons").seasons
    _, vintages, origin = load_leaderboard()
    scored = range(wanted[0], wanted[1] + 1) if wanted else None
    given = read_trades(file, league=NFL, columns=columns)
    trades, left_out = leaderboard.scorable(given, vintages, scored, str(file), keep_lopsided)
    charts = leaderboard.fixed_charts()
    note(f"Fitted charts: {origin}; each season is priced by fits to earlier ones.")
    left_out_rows(left_out).tell("trade")
    for line in describe_lopsided(left_out):
        note(printable(line))
    for chart in charts:
        if not leaderboard.prices_all(chart, trades):
            note(_ends_early(chart))
    if missing := NFLVERSE_COLUMNS.keys() - {chart.name for chart in charts}:
        note(f"Run `pickworth data fetch` to add {', '.join(sorted(missing))}.")
    predictions = leaderboard.predict(trades, charts, vintages)
    return leaderboard.summary(predictions, config.seed, config.bootstrap.level) | {
        "left_out": left_out_rows(left_out).records()
    }


def _name_unranked(summary: dict[str, Any]) -> None:
    from pickworth.draft.curves.store import user_chart_files, user_charts
    from pickworth.draft.trades.model import LAST_PICK

    ranked = {row["chart"] for row in summary["charts"]}
    unranked = [chart for chart in user_charts(user_chart_files()) if chart.name not in ranked]
    if whole := [chart.name for chart in unranked if chart.covers(LAST_PICK)]:
        note(f"Run `pickworth run market` to rank your own: {', '.join(whole)}.")
    for chart in unranked:
        if not chart.covers(LAST_PICK):
            note(_ends_early(chart))


def _ends_early(chart: "Chart") -> str:
    return f"The chart {chart.name} ends at pick {chart.last_pick}, so it is not ranked."


def _print_standings(summary: dict[str, Any]) -> None:
    def behind(row: dict[str, Any]) -> tuple[str, str]:
        if row["chart"] == "market":
            return "", ""
        ends = f"{row['behind_low']:+.2f} to {row['behind_high']:+.2f}"
        enough = summary["trades"] >= FEWEST_FOR_AN_INTERVAL
        return f"{row['behind']:+.2f}", ends if enough else "too few trades"

    print_table(
        ["chart", "mean", "median", "balanced", "behind", f"{summary['level']:.0%} interval"],
        [
            [
                chart_label(row["chart"]),
                f"{row['mean_miss']:.2f}",
                f"{row['median_miss']:.2f}",
                f"{row['within_10_percent']:.0%}",
                *behind(row),
            ]
            for row in summary["charts"]
        ],
    )


def _print_rounds(summary: dict[str, Any]) -> None:
    misses = {(row["chart"], row["round"]): row["mean_miss"] for row in summary["by_round"]}
    counts = dict(sorted({(row["round"], row["trades"]) for row in summary["by_round"]}))
    rows = [
        [chart_label(row["chart"]), *(f"{misses[row['chart'], round]:.2f}" for round in counts)]
        for row in summary["charts"]
    ]
    print_table(
        ["chart", *(f"R{round}" for round in counts)], [*rows, ["(trades)", *counts.values()]]
    )
