from pathlib import Path
from typing import Annotated

import typer

from pickworth.cli.commands import trade
from pickworth.cli.output import check_format, print_csv, print_json, wrapped


def command(
    mine: Annotated[str, typer.Argument(help="Your picks or, with --order, your team.")],
    theirs: Annotated[
        str | None, typer.Argument(help="Their picks or, with --order, their team.")
    ] = None,
    up_to: Annotated[str | None, typer.Option(metavar="PICK", help="Their pick to get.")] = None,
    down_from: Annotated[
        str | None, typer.Option(metavar="PICK", help="Your pick to give.")
    ] = None,
    order: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A draft order, with columns pick and team.")
    ] = None,
    rank_by: Annotated[
        str, typer.Option("--rank-by", "--chart", metavar="CHART", help="The chart to rank by.")
    ] = "surplus",
    top: Annotated[int, typer.Option(metavar="N", help="How many packages to list.")] = 10,
    max_picks: Annotated[int, typer.Option(metavar="N", help="The most picks on a side.")] = 4,
    season: trade.Season = None,
    keep_rate: trade.KeepRate = None,
    quarterback: trade.Quarterback = False,
    as_json: trade.AsJson = False,
    as_csv: trade.AsCsv = False,
) -> None:
    """List the fair packages for a move up or down, best first.

    \b
    pickworth find "12 44 76 108 2029-R2" "5 37 101 140" --up-to 5
    pickworth find CHI DEN --order order.csv --down-from 10
    """
    from pickworth.draft.desk import wording
    from pickworth.draft.desk.packages import find_packages

    check_format(as_json, as_csv)
    found = find_packages(
        mine,
        theirs,
        up_to=up_to,
        down_from=down_from,
        order=order,
        rank_by=rank_by,
        top=top,
        max_picks=max_picks,
        season=season,
        keep_rate=keep_rate,
        quarterback=quarterback,
    )
    if as_json:
        print_json(found.as_dict())
    elif as_csv:
        print_csv(*wording.package_records(found))
    else:
        print(wrapped(str(found)))
        if found.packages:
            print()
            trade.show(wording.packages_table(found))
    trade.show_remarks(found.remarks)
