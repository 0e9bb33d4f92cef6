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
    pick: Annotated[int, typer.Argument(metavar="N", help="The overall pick, from 1 to 262.")],
    as_json: AsJson = False,
) -> None:
    """Give a pick's chance of a star and of a bust, by position.

    \b
    pickworth pick 32
    """
    from pickworth.draft.desk.pick import describe_pick

    outlook = describe_pick(pick)
    if as_json:
        print_json(outlook.as_dict())
        return
    typer.secho(wrapped(outlook.headline()) + "\n", bold=True)
    print_table(*outlook.position_rows())
    print(flush=True)
    note("\n".join(map(wrapped, outlook.notes)))
