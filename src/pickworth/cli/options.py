"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from pickworth.core.errors import UserError

Column = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=HEADING",
        help="Say which column of your file plays a role, as in season=Yr. May be repeated.",
    ),
]
Order = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A draft order to use, with columns pick and team."),
]
Season = Annotated[
    int | None,
    typer.Option(metavar="YEAR", help="The draft of bare pick numbers. [default: the next]"),
]
KeepRate = Annotated[
    float | None,
    typer.Option(
        metavar="0-1", help="The share that a pick keeps for each year ahead. [default: fitted]"
    ),
]
Quarterback = Annotated[
    bool, typer.Option("--quarterback", "--qb", help="The team moving up wants a quarterback.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


def chosen_columns(given: list[str] | None, bare: str | None = None) -> dict[str, str]:
    """Return each role's heading. A heading given alone is for the role `bare`, if there is one."""
    chosen: dict[str, str] = {}
    for text in given or ():
        role, equals, heading = (part.strip() for part in text.partition("="))
        if not equals and bare:
            role, heading = bare, role
        elif not (equals and role):
            raise UserError(f"--column takes ROLE=HEADING, as in season=Yr, not {text[:40]!r}.")
        if chosen.setdefault(role, heading) != heading:
            raise UserError(f"--column gives the role {role[:40]!r} twice.")
    return chosen
