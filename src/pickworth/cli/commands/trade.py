from typing import TYPE_CHECKING, Annotated

import typer

from pickworth.cli.options import AsCsv, AsJson, KeepRate, Quarterback, Season
from pickworth.cli.output import (
    check_format,
    print_csv,
    print_desk_table,
    print_json,
    print_remarks,
    wrapped,
)

if TYPE_CHECKING:
    from pickworth.draft.desk.results import Verdict


def command(
    sides: Annotated[list[str], typer.Argument(metavar="GIVE GET", show_default=False)],
    season: Season = None,
    keep_rate: KeepRate = None,
    quarterback: Quarterback = False,
    norm: Annotated[
        float | None, typer.Option(metavar="P", help="Add the paper's Δ under this p-norm.")
    ] = None,
    chart: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Show these, as in hill,l1, or all.")
    ] = None,
    nearest: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="How many real trades to list.")
    ] = 3,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Judge a trade: who wins, by how much, and the pick that would even it.

    \b
    pickworth trade "5 78" "12 33 101"
    pickworth trade 3 "12 2029-R1:CLE 2029-R3:comp" --quarterback
    pickworth trade "18 101" "A.J. Brown" --season 2022
    pickworth trade "CHI to CAR: 1" "CAR to HOU: 9 39" "HOU to CHI: 2 65"
    """
    from pickworth.core.errors import UserError
    from pickworth.draft.desk import verdict_tables, wording
    from pickworth.draft.desk.assets import is_leg
    from pickworth.draft.desk.verdict import judge_deal, judge_trade

    check_format(as_json, as_csv)
    charts = ",".join(chart) if chart else None
    if any(map(is_leg, sides)):
        if quarterback:
            raise UserError("--quarterback needs a trade of two sides, GIVE and GET.")
        teams = judge_deal(sides, season=season, keep_rate=keep_rate, norm=norm, charts=charts)
        verdicts = list(teams.values())
        result = {"teams": {team: verdict.as_dict() for team, verdict in teams.items()}}
    elif len(sides) == 2:
        verdict = judge_trade(
            *sides,
            season=season,
            keep_rate=keep_rate,
            quarterback=quarterback,
            norm=norm,
            charts=charts,
            nearest=nearest,
        )
        teams, verdicts, result = {}, [verdict], verdict.as_dict()
    else:
        raise UserError('Give two sides, each in quotes: pickworth trade "5 78" "12 33 101"')

    first = verdicts[0]
    names = list(first.charts) if charts or as_json or as_csv else verdict_tables.main_charts(first)
    if not (charts or teams or norm or first.picks_both_ways):
        names = []
    if as_json:
        print_json(result)
    elif as_csv:
        print_csv(*verdict_tables.verdict_records(verdicts))
    else:
        for verdict in verdicts:
            _print_verdict(verdict, end="\n\n" if names else "\n")
        if teams:
            print_desk_table(verdict_tables.balances_table(verdicts, names))
        elif names:
            print_desk_table(verdict_tables.charts_table(first, names))
        if first.nearest:
            print()
            print_desk_table(verdict_tables.nearest_table(first))
    remarks = [remark for verdict in verdicts for remark in verdict.remarks]
    if names:
        others = len(first.charts) - len(names)
        more = f" --chart all shows {others} more." * bool(others)
        remarks.append(wording.origins(first.charts[name].chart for name in names) + more)
    print_remarks(remarks)


def _print_verdict(verdict: "Verdict", end: str) -> None:
    print(wrapped(verdict.terms))
    typer.secho(wrapped(verdict.headline), bold=True)
    print(wrapped(" ".join(verdict.sentences)), end=end)
