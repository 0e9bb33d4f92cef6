"""Find a table's header among title rows, and name its columns."""

import re
from collections.abc import Callable, Sequence
from statistics import median_low

SEARCHED_ROWS = 60

# Says whether a cell could be a heading that the reader is looking for.
Expected = Callable[[str], bool]


def column_name(text: str) -> str:
    """Return the name that a heading goes by: " Team Up " is team_up."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def find_header(rows: Sequence[Sequence[str]], expected: Expected) -> tuple[int, int]:
    """Return the header's position, and how many expected names it holds.

    The header is the row with the most expected names, or the first as wide as the body.
    """
    rows = rows[:SEARCHED_ROWS]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return 0, 0
    widths = [width for width in filled if width]
    body = median_low(widths[len(widths) // 2 :])
    hits = []
    for row, width in zip(rows, filled, strict=True):
        # One expected word alone on its row is a title, unless the table has one column.
        cells = row if width >= min(body, 2) else ()
        hits.append(len({squeezed(cell) for cell in cells if expected(cell)}))
        if hits[-1] >= body:  # A name for every column: no later row can do better.
            break
    if any(hits):
        return hits.index(max(hits)), max(hits)
    # pandas and R leave the heading of their index column blank.
    blank_first = [bool(row) and not row[0].strip() for row in rows]
    return next(i for i, n in enumerate(filled) if n and n + blank_first[i] >= body), 0


def squeezed(text: str) -> str:
    """Return a heading's letters and digits alone, so that TeamUp matches team_up."""
    return column_name(text[:200]).replace("_", "")


def name_columns(headings: Sequence[str]) -> list[str]:
    """Return a distinct name for each heading; a repeated one gets its position added."""
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, 1):
        name = column_name(heading) or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)
