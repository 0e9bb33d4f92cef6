from typing import Annotated

import typer

from pickworth.cli.options import AsJson
from pickworth.cli.output import (
    note,
    print_json,
    print_table,
    wrapped,
)


def command(
    name: Annotated[list[str], typer.Argument(metavar="NAME", show_default=False)],
    as_of: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Use only what was known then. [default: today]"),
    ] = None,
    comparables: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="How many similar trades to list.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Price an NFL player in draft picks.

    \b
    pickworth player "A.J. Brown"
    pickworth player "Khalil Mack" --as-of 2018-09-01
    """
    from pickworth.draft.desk.player import price_player

    price = price_player(" ".join(name), as_of, comparables)
    if as_json:
        print_json(price.as_dict())
        return
    typer.secho(wrapped(price.headline()) + "\n", bold=True)
    print_table(*price.driver_rows())
    if price.comparables:
        print()
        print_table(*price.comparable_rows(), left=3)
    print(flush=True)
    note("\n".join(map(wrapped, price.notes)))
