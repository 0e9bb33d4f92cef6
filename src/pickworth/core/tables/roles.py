"""Find which column of a user's table plays each part that a reader needs."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pickworth.core import cells
from pickworth.core.errors import UserError, suggest
from pickworth.core.problems import Problems, printable
from pickworth.core.tables.header import squeezed
from pickworth.core.tables.table import Table
from pickworth.core.tables.words import ends_with, other_words, words_of


@dataclass(frozen=True)
class Role:
    """A part that a column plays.

    `phrases` lists what its heading may say, best first: "home|host team, home". The words may
    come in any order and among others, unless `exact`. The role's own name is always a phrase.
    `read` reads one cell, and raises a UserError for a cell that the role cannot hold.
    A `decisive` role changes the answer, so a column that plainly has it is used or stops the run.
    A heading with a word of `unless` never has the role.
    With `repeats`, the heading may stand several times, as over blocks set side by side.
    """

    name: str
    phrases: str = ""
    read: Callable[[str], Any] = cells.text
    required: bool = False
    decisive: bool = False
    unless: str = ""
    exact: bool = False
    repeats: bool = False

    @cached_property
    def wanted(self) -> list[str]:
        listed = [phrase.strip() for phrase in self.phrases.split(",") if phrase.strip()]
        own = self.name.replace("_", " ")
        return listed if any(other_words(own, x) == 0 for x in listed) else [own, *listed]

    def match(self, heading: str) -> "Match | None":
        if not set(words_of(heading)).isdisjoint(words_of(self.unless)):
            return None
        counts = [other_words(heading, phrase) for phrase in self.wanted]
        matches = [Match(n > 0, rank) for rank, n in enumerate(counts) if n is not None]
        best = min(matches, default=None)
        return None if best is None or (best.loose and self.exact) else best


class Match(NamedTuple):
    """How well a heading suits a role. The lesser match is the better."""

    loose: bool  # The heading has words besides the phrase's
    rank: int  # Which of the role's phrases it holds


Layout = Sequence[Role]


@dataclass(frozen=True)
class Columns:
    """A table, with the column found for each role. A role with no column reads as blanks."""

    table: Table
    layout: Layout
    keys: dict[str, str]  # By role, the column's name in `table`
    passed_over: frozenset[str]  # The roles that the user has said no column plays

    def __contains__(self, role: str) -> bool:
        return role in self.keys

    def __getitem__(self, role: str) -> str:
        return self.keys[role]

    def heading(self, role: str) -> str:
        return self.table.headers[self[role]]

    def every(self, role: str) -> list[str]:
        """Return each column under the heading of a role that repeats."""
        heading = words_of(self.heading(role))
        return [key for key, other in self.table.headers.items() if words_of(other) == heading]

    def text(self, role: str) -> list[str]:
        return self.table.text(self[role]) if role in self else [""] * len(self.table)

    def numbers(self, role: str, problems: Problems | None = None) -> np.ndarray:
        if role not in self:
            return np.full(len(self.table), np.nan)
        return self.table.numbers(self[role], problems)

    def values(self, role: str, problems: Problems) -> list[Any]:
        """Return each cell as the role reads it. A bad cell is reported and becomes None."""
        read = next(each.read for each in self.layout if each.name == role)
        if role not in self:
            return [read("")] * len(self.table)
        return self.table.parsed(self[role], read, problems)

    def summary(self) -> str:
        """Return one line on the columns taken, or "" if each is headed by its role's name."""
        if all(words_of(self.heading(role)) == words_of(role) for role in self.keys):
            return ""
        taken = ", ".join(f"{role}={self.heading(role)[:40] or '(blank)'}" for role in self.keys)
        return printable(f"Columns of {self.table.name}: {taken}.")

    def tell(self) -> None:
        if line := self.summary():
            print(line, file=sys.stderr)


def match_roles(
    table: Table, *layouts: Layout, columns: Mapping[str, str] | None = None
) -> Columns:
    """Find the roles of the layout that suits the table best; of equals, the first.

    `columns` gives a role's heading outright, or "" to say that no column has that role.
    """
    chosen = _chosen(table, layouts, columns or {})
    possible = [x for x in layouts if chosen.keys() <= {role.name for role in x}]
    if not possible:
        raise UserError(f"The roles {' and '.join(chosen)} belong to different layouts of a file.")
    best = min((_Matching(table, layout, chosen) for layout in possible), key=_Matching.shortfall)
    best.check()
    keys = {role.name: best.keys[role.name] for role in best.layout if role.name in best.keys}
    return Columns(table, best.layout, keys, frozenset(x for x in chosen if not chosen[x]))


def _chosen(
    table: Table, layouts: Sequence[Layout], columns: Mapping[str, str]
) -> dict[str, str | None]:
    names = {squeezed(role.name): role.name for layout in layouts for role in layout}
    required = {role.name for layout in layouts for role in layout if role.required}
    chosen: dict[str, str | None] = {}
    for role, heading in columns.items():
        if squeezed(role) not in names:
            raise UserError(
                f"'{printable(role[:40])}' is not a role of a column here."
                f"{suggest(role, names.values())} The roles are: {', '.join(names.values())}."
            )
        key: str | None
        if heading.isdecimal() and not table.find(heading) and heading in table.by_position:
            key = table.by_position[heading]
        else:
            key = table.require(heading) if heading else None
        # One column may both group rows and sort them into folds, but it cannot be both teams.
        alike = [other for other, taken in chosen.items() if key and taken == key]
        if required.intersection([*alike, names[squeezed(role)]]) and alike:
            raise UserError(f"The column '{printable(heading[:40])}' cannot play two roles.")
        chosen[names[squeezed(role)]] = key
    return chosen


class _Candidate(NamedTuple):
    match: Match
    role: Role
    key: str
    fits: bool  # Most of the column's filled cells suit the role


class _Matching:
    """One layout set against a table: the best matches take their columns first."""

    def __init__(self, table: Table, layout: Layout, chosen: dict[str, str | None]) -> None:
        self.table, self.layout = table, layout
        self.keys = {role: key for role, key in chosen.items() if key}
        self.taken: dict[str, _Candidate] = {}
        self.candidates = [
            _Candidate(match, role, key, self._fits(role, key, match))
            for role in layout
            if role.name not in chosen
            for key, heading in table.headers.items()
            if (match := role.match(heading))
        ]
        # A needed column under the very heading is taken even if its cells are wrong, so that the
        # reader can name the rows.
        for each in sorted(self.candidates, key=lambda each: (not each.fits, each.match)):
            needed = not each.match.loose and (each.role.required or each.role.decisive)
            if (each.fits or needed) and each.role.name not in self.keys and self._free(each):
                self.keys[each.role.name], self.taken[each.role.name] = each.key, each

    def shortfall(self) -> tuple[float, int]:
        """The share of required roles that are missing, then the number that are in doubt."""
        required = [role.name for role in self.layout if role.required]
        doubtful = sum(
            each.match.loose or not each.fits for each in self.taken.values() if each.role.required
        )
        return sum(name not in self.keys for name in required) / max(len(required), 1), doubtful

    def check(self) -> None:
        """Stop where a required role has no column, or where a guess could change the answer."""
        if missing := [x.name for x in self.layout if x.required and x.name not in self.keys]:
            raise UserError(
                f"{self.table.name} has no column for {' or '.join(missing)}. Name it with "
                f"--column {missing[0]}=HEADING. Its columns are: {self.table.listed_headings()}"
            )
        for each in filter(self._free, self.candidates):
            role, taken = each.role, self.taken.get(each.role.name)
            heading = printable(self.table.headers[each.key][:40])
            if taken and self._rivals(each, taken):
                if role.required or role.decisive:
                    first = printable(self.table.headers[taken.key][:40])
                    raise UserError(
                        f"{self.table.name}: the {role.name} could be '{first}' or '{heading}'. "
                        f"Choose with --column {role.name}=HEADING, or give the column's position."
                    )
                self.keys.pop(role.name, None)
            elif not taken and role.decisive and self._plainly_has_role(each):
                raise UserError(
                    f"{self.table.name}: '{heading}' seems to give the {role.name}, but its cells "
                    f"do not read as that. Mend them, name the right column with --column "
                    f"{role.name}=HEADING, or pass it over with --column {role.name}="
                )

    def _free(self, candidate: _Candidate) -> bool:
        return candidate.key not in self.keys.values()

    def _fits(self, role: Role, key: str, match: Match) -> bool:
        if not (sample := self.table.sample(key)):
            return False
        wrong = 0
        for cell in sample:
            try:
                role.read(cell)
            except UserError:
                wrong += 1
        # The less a heading says, the more the cells must bear it out.
        return wrong <= len(sample) * (0.34 if match.loose else 0.5)

    def _rivals(self, other: _Candidate, taken: _Candidate) -> bool:
        """Say whether a column that was passed over has as good a claim as the one taken."""
        headings = [words_of(self.table.headers[each.key]) for each in (other, taken)]
        if other.fits != taken.fits or (taken.role.repeats and headings[0] == headings[1]):
            return False
        # league_owner is a looser match than team, but of the better phrase.
        better_phrase = other.match.rank < taken.match.rank and self._plainly_has_role(other)
        if other.match != taken.match and not (better_phrase and taken.role.decisive):
            return False
        return self._read(other) != self._read(taken)

    def _read(self, candidate: _Candidate) -> list[Any]:
        return self.table.parsed(candidate.key, candidate.role.read, Problems(self.table.name))

    def _plainly_has_role(self, candidate: _Candidate) -> bool:
        phrase = candidate.role.wanted[candidate.match.rank]
        filled = bool(self.table.sample(candidate.key))
        return filled and ends_with(self.table.headers[candidate.key], phrase)
