"""A user's table, with the row numbers that messages need."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickworth.core.errors import UserError, suggest
from pickworth.core.problems import Problems, printable
from pickworth.core.tables import values
from pickworth.core.tables.header import squeezed

if TYPE_CHECKING:
    import pandas as pd

MAX_BAD_CELLS = 1000  # Looking for near spellings is slow, and such a file is hopeless.
SAMPLED_CELLS = 60
# How a number, a date or a flag can begin. Any other cell makes its column text at once.
_TYPED = re.compile(r"(?i)[^a-z]|inf|true$|false$|[a-z]{3,9} \d")
Value = TypeVar("Value")


@dataclass
class Table:
    """Cells under normalised column names. Methods take a column in any spelling."""

    name: str
    cells: pa.Table  # Text, except where the source gave a type or `reread` is set
    rows: list[int]  # Each row's number in the file, as a spreadsheet shows it
    headers: dict[str, str]  # Each column's heading as the user wrote it
    delimiter: str  # Empty unless the table was read from delimited text
    # By column, the rows whose cell is a formula that no spreadsheet has worked out
    unsaved: dict[str, list[int]] = field(default_factory=dict)
    # Where numbers were parsed from text as it was read: reads the same rows again, as written.
    reread: "Callable[[], Table] | None" = None

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def columns(self) -> list[str]:
        return list(self.headers)

    @property
    def by_position(self) -> dict[str, str]:
        return {str(position): key for position, key in enumerate(self.headers, 1)}

    def listed_headings(self) -> str:
        headings = [printable(heading[:40]) for heading in self.headers.values()]
        return ", ".join(headings[:20]) + (", ..." if len(headings) > 20 else "")

    def find(self, *names: str) -> str | None:
        """Return the first of these columns that the table has, if any."""
        for name in names:
            found = self._by_spelling.get(squeezed(name), [])
            exact = [key for key in found if self.headers[key] == name]
            if len(found) > 1 and len(exact) != 1:
                raise UserError(f"{self.name} has {len(found)} columns named '{name}'. Keep one.")
            if found or name in self.headers:
                return (exact or found or [name])[0]
        return None

    def require(self, *names: str) -> str:
        """Return the first of these columns that the table has, or say that it is missing."""
        if found := self.find(*names):
            return found
        headings = [printable(heading[:40]) for heading in self.headers.values()]
        raise UserError(
            f"{self.name} has no column '{names[0]}'.{suggest(names[0], headings)} "
            f"Its columns are: {self.listed_headings()}"
        )

    def text(self, column: str) -> list[str]:
        """Return a column's cells, trimmed; an empty cell is ""."""
        return self._strings(column).to_pylist()

    def parsed(
        self, column: str, read: Callable[[str], Value], problems: Problems
    ) -> list[Value | None]:
        """Read each distinct cell of a column once. A bad cell is reported and becomes None."""
        coded = self._strings(column).combine_chunks().dictionary_encode()
        heading = self.headers[self._key(column)]
        read_cells = np.full(len(coded.dictionary), None)
        causes: dict[int, str] = {}
        for code, cell in enumerate(coded.dictionary.to_pylist()):
            try:
                read_cells[code] = read(cell)
            except UserError as error:
                causes[code] = f"{heading}: {error}"
            if len(causes) > MAX_BAD_CELLS:
                problems.add(None, f"Over a thousand different cells of {heading} cannot be read.")
                break
        codes = coded.indices.to_numpy()
        for at in np.flatnonzero(np.isin(codes, list(causes))):
            problems.add(self.rows[at], causes[codes[at]])
        if len(causes) > MAX_BAD_CELLS:
            problems.check()
        return read_cells[codes].tolist()

    def sample(self, column: str) -> list[str]:
        """Return some filled cells from all through a column, to judge what it holds."""
        cells = self.cells[self._key(column)]
        if pa.types.is_nested(cells.type) or pa.types.is_binary(cells.type):
            return []
        filled = values.blank_to_null(cells.cast(pa.string())).drop_null()
        spread = np.linspace(0, len(filled) - 1, min(len(filled), SAMPLED_CELLS), dtype=int)
        return filled.take(spread).to_pylist()

    def numbers(self, column: str, problems: Problems | None = None) -> np.ndarray:
        """Return a column as floats, NaN where blank.

        Cells that are not numbers are added to `problems`, or raise if none is given.
        """
        if self._holds_numbers(column):
            return np.array(self._column(column), dtype=float)
        cells = values.blank_to_null(self._strings(column))
        parsed = self._numbers(column, cells)
        report = problems or Problems(self.name)
        heading = self.headers[self._key(column)]
        for at in np.flatnonzero(np.asarray(pc.and_(cells.is_valid(), parsed.is_null()))):
            report.add(self.rows[at], f"{heading} '{cells[at].as_py()[:40]}' is not a number.")
        if problems is None:
            report.check()
        return np.array(parsed, dtype=float)

    def is_numeric(self, column: str) -> bool:
        """Say whether most of a column's filled cells are numbers."""
        if self._holds_numbers(column):
            return self._column(column).null_count < len(self)
        cells = values.blank_to_null(self._strings(column)).drop_null()
        return any(values.numbers(cells, mark).null_count < len(cells) / 2 for mark in ".,")

    def dates(self, column: str) -> np.ndarray:
        """Return a column as datetime64, NaT where blank."""
        return self._dates(column, self._strings(column))

    def days(self, column: str) -> np.ndarray:
        """Return `dates` with no time of day, which may be written in any way."""
        return self._dates(column, values.without_times(self._strings(column)))

    def _dates(self, column: str, cells: pa.ChunkedArray) -> np.ndarray:
        readings = values.date_readings(values.blank_to_null(cells))
        if len(readings) != 1:
            cause = "could be day first or month first" if readings else "are not all dates"
            raise UserError(
                f"{self.name}: the cells of '{column}' {cause}. Write them as YYYY-MM-DD."
            )
        return readings[0].to_numpy()

    def frame(self) -> "pd.DataFrame":
        """Return the table indexed by row number, each column typed where all its cells agree.

        Codes with leading zeros, and dates whose day and month could swap, stay text.
        """
        import pandas as pd

        typed = pa.table({key: self._typed(key) for key in self.headers})
        frame = typed.to_pandas()
        frame.index = pd.Index(np.array(self.rows, dtype=int), name="row")
        return frame

    @cached_property
    def _as_written(self) -> "Table":
        return self.reread() if self.reread else self

    def _holds_numbers(self, column: str) -> bool:
        return self._column(column).type in (pa.float64(), pa.int64())

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for key, heading in self.headers.items():
            spellings.setdefault(squeezed(heading), []).append(key)
        return spellings

    def _key(self, column: str) -> str:
        return column if column in self.headers else self.require(column)

    def _column(self, column: str) -> pa.ChunkedArray:
        key = self._key(column)
        problems = Problems(self.name)
        for row in self.unsaved.get(key, ()):
            problems.add(
                row,
                f"{self.headers[key]} is a formula with no saved value. Open the workbook in a "
                "spreadsheet and save it again.",
            )
        problems.check()
        return self.cells[key]

    def _strings(self, column: str) -> pa.ChunkedArray:
        cells = self._as_written._column(column)
        try:
            return cells.cast(pa.string()).fill_null("")
        except pa.ArrowException:
            raise UserError(f"{self.name}: '{column}' holds neither text nor numbers.") from None

    def _typed(self, key: str) -> pa.ChunkedArray:
        if not pa.types.is_string(self._column(key).type):
            return self.cells[key]
        cells = values.blank_to_null(self.cells[key])
        if cells.null_count == len(cells):
            return cells.cast(pa.float64())
        first = pc.index(cells.is_valid(), True).as_py()
        if not _TYPED.match(cells[first].as_py()):
            return cells
        if (whole := values.cast(cells, pa.int64())) is not None:
            return cells if values.has_codes(cells) else whole
        head = cells.slice(first, 1000).drop_null().slice(0, 20)
        if values.cast(head, pa.float64()) or any(
            not values.numbers(head, mark).null_count for mark in ".,"
        ):
            parsed = self._numbers(key, cells)
            return parsed if parsed.null_count == cells.null_count else cells
        if values.cast(head, pa.bool_()) and (flags := values.cast(cells, pa.bool_())):
            return flags
        readings = values.date_readings(cells)
        return readings[0] if len(readings) == 1 else cells

    def _numbers(self, column: str, cells: pa.ChunkedArray) -> pa.ChunkedArray:
        plain = values.cast(cells, pa.float64())
        if plain is not None and self.delimiter != ";":
            return plain
        point = values.numbers(cells, ".") if plain is None else plain
        comma = values.numbers(cells, ",")
        if point.null_count != comma.null_count or point.equals(comma):
            return min(point, comma, key=lambda parsed: parsed.null_count)
        # Every cell reads both ways, as 1,250 does: the rest of the file has to decide.
        if len(self._decimal_marks) == 1:
            return comma if "," in self._decimal_marks else point
        if self.delimiter in ("", ","):
            return point
        at = max(pc.index(pc.not_equal(point, comma), True).as_py(), 0)
        raise UserError(
            f"{self.name}, row {self.rows[at]}: '{cells[at].as_py()}' in '{column}' has either a "
            "decimal mark or a thousands separator. Save the numbers without thousands "
            "separators, or with other than three decimals."
        )

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The decimal marks that some column of the file can only be read with."""
        marks = set()
        for cells in self._as_written.cells.slice(0, 2000).columns:
            if pa.types.is_string(cells.type):
                cells = values.blank_to_null(cells).drop_null()
                fits = [mark for mark in ".," if not values.numbers(cells, mark).null_count]
                if len(fits) == 1:
                    marks.add(fits[0])
        return marks
