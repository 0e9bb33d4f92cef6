"""Read value charts as people keep them."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, column_name, read_table
from pickworth.draft.curves.chart import Chart
from pickworth.draft.trades import notation, rounds
from pickworth.draft.trades.cells import OVERALL, PICK, ROUND

MAX_MEGABYTES = 5
MAX_ROWS = 5_000

_PICK = (*OVERALL, *PICK)
_NOT_VALUES = {*_PICK, *ROUND, "year", "season", "first_season", "last_season", "low", "high"}
_DOTTED = re.compile(r"([1-7])[.,]([0-9][0-9]?)")


def read_charts(path: str | Path, *, name: str | None = None) -> list[Chart]:
    """Return a chart for each column of numbers that falls from the first pick to the last.

    One chart takes the file's name; several take the file's and their column's.
    """
    table = read_table(
        path, (*_PICK, *ROUND, "value"), name=name, max_megabytes=MAX_MEGABYTES, max_rows=MAX_ROWS
    )
    problems = Problems(table.name)
    found: dict[str, dict[int, tuple[int, float]]] = {}  # Heading, then pick: row and value
    for pick_column, columns in _blocks(table):
        picks = _picks(table, pick_column, problems)
        for column in columns:
            heading = column_name(table.headers[column])
            entries = found.setdefault(heading, {})
            for row, pick, text, value in zip(
                table.rows,
                picks,
                table.text(pick_column),
                table.numbers(column, problems),
                strict=True,
            ):
                if np.isnan(value):
                    continue
                if not text:
                    problems.add(row, "A value has no pick.")
                elif pick in entries:
                    problems.add(
                        row, f"Pick {pick} already has a value, in row {entries[pick][0]}."
                    )
                elif pick:
                    entries[pick] = row, value
    problems.check()
    falling = {
        heading: entries
        for heading, entries in found.items()
        if entries and entries[min(entries)][1] > entries[max(entries)][1]
    }
    if not falling:
        raise UserError(
            f"{table.name} has no column of values that fall from the first pick to the last. "
            "A chart has the columns pick and value."
        )
    for heading, entries in falling.items():
        _check_values(heading, entries, problems)
    problems.check()
    stem = column_name(Path(table.name).stem) or "chart"
    return [
        Chart.of(
            stem if len(falling) == 1 else f"{stem}_{heading}",
            [entries[pick][1] for pick in sorted(entries)],
            origin=table.name,
        )
        for heading, entries in falling.items()
    ]


def _blocks(table: Table) -> list[tuple[str, list[str]]]:
    """Pair each pick column with its values. A printed chart sets its rounds side by side."""
    names = {
        key: column_name(h) or ("pick" if h == "#" else "") for key, h in table.headers.items()
    }
    heading = next((name for name in _PICK if name in names.values()), None)
    pick_columns = [key for key in names if names[key] == heading] or [table.require(*PICK)]
    blocks: list[tuple[str, list[str]]] = [(pick_columns[0], [])]
    for key, name in names.items():
        if key in pick_columns[1:]:
            blocks.append((key, []))
        elif name and key != pick_columns[0] and name not in _NOT_VALUES and table.is_numeric(key):
            blocks[-1][1].append(key)
    return blocks


def _picks(table: Table, column: str, problems: Problems) -> list[int | None]:
    """Return each row's overall pick."""
    cells = table.text(column)
    if places := _places(table, cells):
        # The chart's own rounds set the numbers, since it may or may not count compensatory picks.
        sizes = dict(sorted(filter(None, places)))
        cells = [
            str(sum(sizes.get(before, 32) for before in range(1, at[0])) + at[1]) if at else ""
            for at in places
        ]
    picks: list[int | None] = []
    for row, cell in zip(table.rows, cells, strict=True):
        try:
            picks.append(_overall(cell) if cell else None)
        except UserError as error:
            picks.append(None)
            problems.add(row, error)
    return picks


def _overall(cell: str) -> int:
    if typed := re.fullmatch(r"[1-7]-([0-9]{1,3})", cell):  # A chart belongs to no one draft
        return notation.check_number(int(typed[1]))
    if number := notation.parse_pick(cell, rounds.LAST_KNOWN_SEASON + 1, exact=True).number:
        return number
    raise UserError(f"'{cell[:40]}' has no number. A chart values numbered picks.")


def _places(table: Table, cells: list[str]) -> list[tuple[int, int] | None] | None:
    """Return each row's round and place in it, if the chart counts picks within rounds."""
    dotted = [_DOTTED.fullmatch(cell) for cell in cells]
    if any(dotted) and all(match or not cell for match, cell in zip(dotted, cells, strict=True)):
        # Beside 1.01, a spreadsheet's 1.1 can only be 1.10.
        padded = any(match and len(match[2]) == 2 and match[2][0] == "0" for match in dotted)
        return [
            (int(match[1]), int(match[2].ljust(2 if padded else 1, "0"))) if match else None
            for match in dotted
        ]
    if Counter(cells)["1"] < 2 or not (column := table.find(*ROUND)):
        return None
    pairs = [
        re.fullmatch(r"([1-7]) ([0-9][0-9]?)", f"{round} {cell}")
        for round, cell in zip(table.text(column), cells, strict=True)
    ]
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair] if all(pairs) else None


def _check_values(heading: str, entries: dict[int, tuple[int, float]], problems: Problems) -> None:
    if missing := [pick for pick in range(1, max(entries)) if pick not in entries]:
        listed = ", ".join(map(str, missing[:10])) + (", ..." if len(missing) > 10 else "")
        problems.add(
            entries[min(pick for pick in entries if pick > missing[0])][0],
            f"{heading} has no value for pick {listed}. A chart needs every pick up to its last.",
        )
    for row, value in entries.values():
        if not 0 <= value < 1e15:
            problems.add(row, f"{heading} is {value:g}; a value must be finite and not negative.")
