"""What a view shows: some words, and tables that sort and download as they are on screen."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pickworth.draft.desk.display import Cell, Table
from pickworth.web.form import Form

NUMBER = re.compile(r"(?:pick )?([-+]?\d[\d,]*(?:\.\d+)?)(?![-\d])")
Fields = Mapping[str, object]  # changes to the address


@dataclass
class Listing:
    name: str  # of its element and its download
    caption: str
    table: Table
    links: list[Fields] | None = None  # where each row leads
    link_text: str = ""
    folded: bool = False

    @classmethod
    def of_text(
        cls, name: str, caption: str, header: list[str], rows: list[list[str]], left: int
    ) -> "Listing":
        """For cells that are only text: one that opens with a number sorts by it."""

        def key(cell: str) -> Cell:
            return float(found[1].replace(",", "")) if (found := NUMBER.match(cell)) else cell

        return cls(name, caption, Table(header, rows, [[*map(key, row)] for row in rows], left))

    def sorting(self, form: Form) -> tuple[int, bool] | None:
        """The column that the address sorts this table by, and whether it falls."""
        found = re.fullmatch(rf"{self.name}\.([0-9]{{1,3}})\.(up|down)", form["sort"])
        if not found or int(found[1]) >= len(self.table.header):
            return None
        return int(found[1]), found[2] == "down"

    def row_order(self, form: Form) -> list[int]:
        rows = range(len(self.table.rows))
        if not (sorting := self.sorting(form)):
            return list(rows)
        keys = [keys[sorting[0]] for keys in self.table.keys]
        filled = [row for row in rows if keys[row] not in (None, "")]
        filled.sort(key=lambda row: (isinstance(keys[row], str), keys[row]), reverse=sorting[1])
        return filled + [row for row in rows if keys[row] in (None, "")]

    def records(self, form: Form) -> list[list[str]]:
        """The header and rows as shown, less the commas that hide a number from a spreadsheet."""
        rows = (self.table.rows[row] for row in self.row_order(form))
        plain = [[c.replace(",", "") if NUMBER.fullmatch(c) else c for c in row] for row in rows]
        return [self.table.header, *plain]


@dataclass
class Answer:
    headline: str = ""
    listings: list[Listing] = field(default_factory=list)
    remarks: Sequence[str] = ()
    extras: dict[str, Any] = field(default_factory=dict)  # for the view's own template


class View(NamedTuple):
    label: str
    title: str
    asked_by: tuple[str, ...]  # an address that names no view opens the one whose fields it has
    answer: Callable[[Form], Answer]
