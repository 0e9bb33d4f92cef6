"""Read value charts as people keep them."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.tables import Columns, Problems, Role, column_name, read_columns
from pickworth.draft.curves.chart import Chart
from pickworth.draft.trades import notation, rounds
from pickworth.draft.trades.model import LAST_PICK

MAX_MEGABYTES = 5
MAX_ROWS = 5_000

_DOTTED = re.compile(r"([1-7])[.,]([0-9][0-9]?)")
_NOT_A_PICK = "value val points pts worth label team"
_SAVED_WITH_A_FIT = ("low", "high", "first_season", "last_season")
LAYOUT = (
    Role(
        "pick",
        "overall|ovr pick, overall|ovr, pick|pk|selection|slot, number",
        required=True,
        repeats=True,
        unless=_NOT_A_PICK,
    ),
    Role("round", "round|rd|rnd", repeats=True, exact=True),
    # Every other column that falls is a chart too, unless the user names this one.
    Role("value", read=cells.number, repeats=True, exact=True),
    Role("season", "season, year", exact=True),
    *(Role(name, read=cells.number, exact=True) for name in _SAVED_WITH_A_FIT),
)

Entries = dict[int, tuple[int, float]]  # By pick: its row and its value


def read_charts(
    path: str | Path, *, name: str | None = None, columns: Mapping[str, str] | None = None
) -> list[Chart]:
    """Return a chart for each column of numbers that falls from the first pick to the last.

    One chart takes the file's name; several take the file's and their column's.
    """
    roles = read_columns(
        path, LAYOUT, columns=columns, name=name, max_megabytes=MAX_MEGABYTES, max_rows=MAX_ROWS
    )
    table = roles.table
    problems = Problems(table.name)
    found: dict[str, Entries] = {}  # By heading
    row_of: dict[int | None, int] = {}
    for pick_column, value_columns in _blocks(roles, only_value="value" in (columns or {})):
        picks = _picks(roles, pick_column, problems)
        row_of |= zip(picks, table.rows, strict=True)
        for column in value_columns:
            entries = found.setdefault(column_name(table.headers[column]), {})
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
    falling = {heading: entries for heading, entries in found.items() if _falls(entries)}
    if not falling:
        raise UserError(
            f"{table.name} has no column of values that fall from the first pick to the last. "
            "A chart has the columns pick and value."
        )
    for heading, entries in falling.items():
        _check_values(heading, entries, row_of, problems)
    problems.check()
    stem = column_name(Path(table.name).stem) or "chart"
    return [
        _chart(stem if len(falling) == 1 else f"{stem}_{heading}", entries, roles)
        for heading, entries in falling.items()
    ]


def _values(entries: Entries) -> list[float]:
    return [entries[pick][1] for pick in sorted(entries)]


def _falls(entries: Entries) -> bool:
    """Judged on medians, so that a mistyped end does not hide a chart."""
    values, ends = _values(entries), min(5, len(entries) // 2)
    return bool(ends and np.median(values[:ends]) > np.median(values[-ends:]))


def _chart(name: str, entries: Entries, roles: Columns) -> Chart:
    values, length = _values(entries), len(entries)
    if all(role in roles for role in _SAVED_WITH_A_FIT) and length == len(roles.table):
        order = np.argsort(np.argsort([entries[pick][0] for pick in sorted(entries)]))
        low, high, first, last = (roles.numbers(role)[order] for role in _SAVED_WITH_A_FIT)
        ends = (low, high) if np.isfinite([low, high]).all() else (None, None)
        seasons = (first[0], last[0]) if np.isfinite(first[0] + last[0]) else None
        return Chart.of(name, values, ends[0], ends[1], seasons, roles.table.name, length)
    # A chart of seven rounds may stop short of the last compensatory picks, which are worth little.
    last_pick = max(length, LAST_PICK) if length >= rounds.SHORTEST_DRAFT else length
    return Chart.of(name, values, origin=roles.table.name, last_pick=last_pick)


def _blocks(roles: Columns, only_value: bool) -> list[tuple[str, list[str]]]:
    """Pair each pick column with its values. A printed chart sets its rounds side by side."""
    table, picks = roles.table, roles.every("pick")
    taken = {key for role in roles.keys if role != "value" for key in roles.every(role)}
    wanted = roles.every("value") if only_value and "value" in roles else table.columns
    blocks: list[tuple[str, list[str]]] = [(picks[0], [])]
    for key, heading in table.headers.items():
        if key in picks[1:]:
            blocks.append((key, []))
        elif key in wanted and key not in taken and column_name(heading) and table.is_numeric(key):
            blocks[-1][1].append(key)
    return blocks


def _picks(roles: Columns, column: str, problems: Problems) -> list[int | None]:
    """Return each row's overall pick."""
    texts = roles.table.text(column)
    if places := _places(roles, texts):
        # The chart's own rounds set the numbers, since it may or may not count compensatory picks.
        sizes = dict(sorted(filter(None, places)))
        texts = [
            str(sum(sizes.get(before, 32) for before in range(1, at[0])) + at[1]) if at else ""
            for at in places
        ]
    picks: list[int | None] = []
    for row, cell in zip(roles.table.rows, texts, strict=True):
        try:
            picks.append(_overall(cell, len(texts)) if cell else None)
        except UserError as error:
            picks.append(None)
            problems.add(row, error)
    return picks


def _overall(cell: str, rows: int) -> int:
    if cell.isdecimal() and LAST_PICK < int(cell) <= rows:  # Another league's longer draft
        return int(cell)
    if typed := re.fullmatch(r"[1-7]-([0-9]{1,3})", cell):  # A chart belongs to no one draft
        return notation.check_number(int(typed[1]))
    if re.fullmatch(r"[0-9.]+[eE]\+?[0-9]+", cell):  # As a spreadsheet may format any number
        return notation.check_number(cells.whole(cell) or 0)
    try:
        if number := notation.parse_pick(cell, rounds.LAST_KNOWN_SEASON + 1, exact=True).number:
            return number
    except UserError as error:
        if "is not a pick" not in str(error):  # That advice is about trades
            raise
    raise UserError(f"'{cell[:40]}' is not a numbered pick. In a chart, write 37, 2-37 or 2.05.")


def _places(roles: Columns, texts: list[str]) -> list[tuple[int, int] | None] | None:
    """Return each row's round and place in it, if the chart counts picks within rounds."""
    dotted = [_DOTTED.fullmatch(cell) for cell in texts]
    if any(dotted) and all(match or not cell for match, cell in zip(dotted, texts, strict=True)):
        # Beside 1.01, a spreadsheet's 1.1 can only be 1.10.
        padded = any(match and len(match[2]) == 2 and match[2][0] == "0" for match in dotted)
        return [
            (int(match[1]), int(match[2].ljust(2 if padded else 1, "0"))) if match else None
            for match in dotted
        ]
    if Counter(texts)["1"] < 2 or "round" not in roles:
        return None
    pairs = [
        re.fullmatch(r"([1-7]) ([0-9][0-9]?)", f"{round} {cell}")
        for round, cell in zip(roles.text("round"), texts, strict=True)
    ]
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair] if all(pairs) else None


def _check_values(
    heading: str, entries: Entries, row_of: Mapping[int | None, int], problems: Problems
) -> None:
    if missing := [pick for pick in range(1, max(entries)) if pick not in entries]:
        listed = ", ".join(map(str, missing[:10])) + (", ..." if len(missing) > 10 else "")
        problems.add(
            row_of.get(missing[0]) or entries[min(n for n in entries if n > missing[0])][0],
            f"{heading} has no value for pick {listed}. A chart needs every pick up to its last.",
        )
    for row, value in entries.values():
        if not 0 <= value < 1e15:
            problems.add(row, f"{heading} is {value:g}; a value must be finite and not negative.")
    for pick in _out_of_line(_values(entries)) if not missing else ():
        near = " and ".join(f"{entries[n][1]:,g}" for n in (pick - 1, pick + 1) if n in entries)
        row, value = entries[pick]
        problems.add(row, f"{heading} is {value:,g} at pick {pick}, beside {near}. Is it mistyped?")


def _out_of_line(listed: list[float]) -> list[int]:
    """The picks whose values break the run of their neighbours', by far more than others do."""
    values = np.array(listed)
    if len(values) < 8 or not (np.isfinite(values) & (values >= 0)).all():
        return []
    # Where values fall, each is the median of the five around it. Pick 1 may well be twice pick 2.
    top = 4 * values[1:3].max()
    expected = np.median(sliding_window_view(np.r_[top, top, values, 0, 0], 5), axis=1)
    steps = np.pad(np.abs(np.diff(values)), (5, 6), mode="reflect")
    usual_step = np.median(sliding_window_view(steps, 11), axis=1)
    least = np.maximum(np.maximum(5 * usual_step, 0.2 * expected), 0.005 * np.median(values[:5]))
    return [int(at) + 1 for at in np.flatnonzero(np.abs(values - expected) > least)]
