from typing import Annotated

import typer

from pickworth.cli.options import (
    AsCsv,
    AsJson,
    Column,
    KeepRate,
    Order,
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
    team: Annotated[str | None, typer.Argument(help="A team, to list its picks.")] = None,
    season: Annotated[
        int | None, typer.Option(metavar="YEAR", help="The draft. By default the next.")
    ] = None,
    chart: Annotated[str, typer.Option(metavar="NAME", help="The chart to count on.")] = "market",
    drafts: Annotated[int, typer.Option(metavar="N", help="How many drafts to count, to 3.")] = 1,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="The holdings of a day, as 2024-03-01.")
    ] = None,
    order: Order = None,
    column: Column = None,
    keep_rate: KeepRate = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Rank the teams by what their picks are worth, or list one team's picks.

    \b
    pickworth capital
    pickworth capital Jets --drafts 3 --chart johnson
    """
    from pickworth.draft.desk.capital import draft_capital

    check_format(as_json, as_csv)
    capital = draft_capital(
        team,
        season=season,
        chart=chart,
        drafts=drafts,
        as_of=as_of,
        order=order,
        columns=chosen_columns(column),
        keep_rate=keep_rate,
    )
    if as_json:
        print_json(capital.as_dict())
    elif as_csv:
        print_csv(*capital.records())
    else:
        print(wrapped(str(capital)), end="\n\n")
        print_desk_table(capital.table())
    print_remarks(capital.remarks)
