"""Read one cell. Each function returns its value, or raises a UserError that says what is wrong."""

import re
from contextlib import suppress

from pickworth.core.errors import UserError

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "-", "–", "—")
BLANK = frozenset(MISSING)
_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "x"), True)
_FLAGS |= dict.fromkeys(("false", "f", "no", "n"), False)


def text(cell: str) -> str | None:
    return None if cell in BLANK else cell


def name(cell: str) -> str | None:
    """Text with a letter in it, which tells a column of names from one of scores."""
    if cell not in BLANK and not any(map(str.isalpha, cell)):
        raise UserError(f"'{cell[:40]}' is not a name.")
    return text(cell)


def number(cell: str) -> float | None:
    """A plain number. `Table.numbers` reads a whole column, with its thousands and decimals."""
    if cell in BLANK:
        return None
    with suppress(ValueError):
        bare = re.sub(r"[,.](?=.*[,.])|[\s$€£%]", "", cell).replace(",", ".").replace("−", "-")
        return float(bare) / (100 if cell.endswith("%") else 1)
    raise UserError(f"'{cell[:40]}' is not a number.")


def whole(cell: str) -> int | None:
    if cell in BLANK:
        return None
    grouped = re.fullmatch(r"([12])[,. ](?!000)([0-9]{3})(?:[.,]00?)?", cell)  # A year as 2,024
    with suppress(ValueError):
        value = float(grouped[1] + grouped[2] if grouped else cell.replace(",", "."))
        if value.is_integer() and 0 <= value < 1e9:
            return int(value)
    raise UserError(f"'{cell[:40]}' is not a whole number.")


def year(cell: str) -> int | None:
    """A year, or the first of a season such as 2024-25."""
    if cell in BLANK:
        return None
    with suppress(UserError):
        first = whole(re.sub(r"(?<=^\d{4})\s?[-–/]\s?(\d\d){1,2}$", "", cell))
        if first and 1000 <= first < 3000:
            return first
    raise UserError(f"'{cell[:40]}' is not a year, such as 2024 or 2024-25.")


def flag(cell: str) -> bool:
    """Yes or no. A blank is no."""
    if cell.casefold() in _FLAGS:
        return _FLAGS[cell.casefold()]
    with suppress(UserError):
        if (value := whole(cell)) in (None, 0, 1):
            return bool(value)
    raise UserError(f"'{cell[:40]}' is not yes or no.")
