"""A publisher's CSV file, line by line. No NumPy, so that commands which need it start at once."""

import csv
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows

RAGGED = "wrong number of cells"
_BLANK = ("", "NA")

Cells = list[str | None]


class PublishedLines:
    """Each line is parsed alone, so that a stray quotation mark spoils no other row."""

    def __init__(self, path: Path) -> None:
        self._path = path
        header, *self._lines = path.read_text("utf-8-sig", "replace").split("\n")
        self.headings = _cells(header)
        self.ragged: list[int] = []  # Rows passed over, whose cells may be in the wrong columns

    def rows(
        self, columns: Sequence[str], unwanted: Container[str] = ()
    ) -> Iterator[tuple[int, Cells]]:
        """Yield each row's number and its cells in these columns, with None for a blank.

        A line whose first cell is `unwanted` is passed over unparsed.
        """
        places = [self.headings.index(name) if name in self.headings else -1 for name in columns]
        for row, line in enumerate(self._lines, 2):
            if line[: line.find(",")] in unwanted:
                continue
            cells = _cells(line)
            if len(cells) == len(self.headings):
                cells.append("")  # What a column that the file lacks reads as
                yield row, [None if cells[at] in _BLANK else cells[at] for at in places]
            elif any(cells):
                self.ragged.append(row)

    def tell(self, unreadable: Iterable[int]) -> None:
        """Name these rows and the ragged ones, once however often the file is read."""
        _tell_once(self._path, tuple(sorted([*unreadable, *self.ragged])))


@cache
def _tell_once(path: Path, rows: tuple[int, ...]) -> None:
    LeftOutRows((row, "cannot be read") for row in rows).tell(source=path.as_posix(), listed_in="")


def require_columns(path: Path, what: str, needed: Sequence[str], present: Sequence[str]) -> None:
    if missing := [name for name in needed if name not in present]:
        raise UserError(f"{path} is not {what}: it lacks {', '.join(missing)}.")


def _cells(line: str) -> list[str]:
    try:
        return next(csv.reader([line])) if '"' in line else line.split(",")
    except csv.Error:
        return [line]
