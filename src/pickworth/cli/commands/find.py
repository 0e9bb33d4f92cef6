from typing import Annotated

import typer

from pickworth.cli.options import (
    AsCsv,
    AsJson,
    Column,
    KeepRate,
    Order,
    Quarterback,
    Season,
    chosen_columns,
)
from pickworth.cli.output import (
    check_format,
    print_csv,
    print_desk_table,
    print_json,
    print_remarks,
    wrapped,
)


def command(
    mine: Annotated[str, typer.Argument(help="Your team, or your picks.")],
    theirs: Annotated[str | None, typer.Argument(help="The other team, or its picks.")] = None,
    up_to: Annotated[str | None, typer.Option(metavar="PICK", help="Their pick to get.")] = None,
    down_from: Annotated[
        str | None, typer.Option(metavar="PICK", help="Your pick to give.")
    ] = None,
    order: Order = None,
    column: Column = None,
    rank_by: Annotated[
        str,
        typer.Option(
            "--rank-by",
            "--chart",
            metavar="likely|CHART",
            help="By chance, or by your gain on a chart.",
        ),
    ] = "likely",
    top: Annotated[int, typer.Option(metavar="N", help="How many packages to list.")] = 10,
    max_picks: Annotated[int, typer.Option(metavar="N", help="The most picks on a side.")] = 4,
    season: Season = None,
    keep_rate: KeepRate = None,
    quarterback: Quarterback = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """List the likely packages for a move up or down, with their chances.

    \b
    pickworth find Bengals --up-to 5
    pickworth find Giants --down-from 9
    pickworth find "12 44 76 108 2029-R2" "5 37 101 140" --up-to 5
    """
    from pickworth.draft.desk.packages import find_packages

    check_format(as_json, as_csv)
    found = find_packages(
        mine,
        theirs,
        up_to=up_to,
        down_from=down_from,
        order=order,
        columns=chosen_columns(column),
        rank_by=rank_by,
        top=top,
        max_picks=max_picks,
        season=season,
        keep_rate=keep_rate,
        quarterback=quarterback,
    )
    remarks = found.remarks
    if as_json:
        print_json(found.as_dict())
    elif as_csv:
        print_csv(*found.records())
        remarks = [*filter(None, [found.assumption]), *remarks]
    else:
        print("\n\n".join(map(wrapped, filter(None, [found.assumption, found.headline]))))
        if found.packages:
            print()
            print_desk_table(found.table())
    print_remarks(remarks)
