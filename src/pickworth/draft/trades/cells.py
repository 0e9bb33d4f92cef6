"""The headings and cells of tables of picks, as people write them."""

import re
from collections.abc import Callable
from contextlib import suppress

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table
from pickworth.core.tables.values import MISSING
from pickworth.core.teams import team_code
from pickworth.draft.trades import notation
from pickworth.draft.trades.model import UNKNOWN_TEAM, Player

SEASON = ("season", "year", "draft", "draft_year")
ROUND = ("round", "rnd", "rd")
OVERALL = ("overall", "overall_pick", "pick_overall", "ovr")
PICK = ("pick", "pk", "pick_number", "pick_no", "draft_pick", "number", "selection", "slot", "no")
BLANK = frozenset(MISSING)


def parsed(table: Table, problems: Problems, parse: Callable[[str], object], *names: str) -> list:
    """Parse a column, each distinct cell once. A bad cell is reported and becomes None."""
    if not (column := table.find(*names)):
        return [parse("")] * len(table)
    cells = table.text(column)
    values: dict[str, object] = {}
    causes: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        try:
            if len(causes) > 1000:  # Looking for near spellings is slow, and the file is hopeless
                problems.add(None, f"Over a thousand different cells of {column} cannot be read.")
                break
            values[cell] = parse(cell)
        except UserError as error:
            values[cell], causes[cell] = None, f"{column}: {error}"
    if causes:
        for row, cell in zip(table.rows, cells, strict=True):
            if cell in causes:
                problems.add(row, causes[cell])
    if len(values) < len(set(cells)):
        problems.check()
    return [values[cell] for cell in cells]


def optional_text(cell: str) -> str | None:
    return None if cell in BLANK else cell


def whole(cell: str) -> int | None:
    if cell in BLANK:
        return None
    year = re.fullmatch(r"([12])[,. ](?!000)([0-9]{3})(?:[.,]00?)?", cell)  # Formatted as 2,024
    with suppress(ValueError):
        number = float(year[1] + year[2] if year else cell.replace(",", "."))
        if number.is_integer() and 0 <= number < 1e9:
            return int(number)
    raise UserError(f"'{cell[:40]}' is not a whole number.")


def season(cell: str) -> int:
    if (year := whole(cell)) is None:
        raise UserError("The season is missing.")
    return notation.check_season(year)


def flag(cell: str) -> bool:
    words = {"true": True, "yes": True, "false": False, "no": False}
    return words[cell.lower()] if cell.lower() in words else bool(whole(cell))


def team_or_unknown(cell: str) -> str:
    return cell if cell == UNKNOWN_TEAM else team_code(cell)


def optional_team(cell: str) -> str | None:
    return None if cell in BLANK else team_code(cell)


def players(cell: str) -> tuple[Player, ...]:
    names = () if cell in BLANK else re.split(r"[;+&]|,(?! ?[JS]r\b)", cell)
    return tuple(Player(name.strip()) for name in names if name.strip())
