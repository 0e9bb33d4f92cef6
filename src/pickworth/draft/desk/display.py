"""Tables and numbers as the desk shows them, in the shell and on the page."""

from typing import NamedTuple

from pickworth.draft.curves.chart import Chart

Cell = str | float | None


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    keys: list[list[Cell]]  # what each cell sorts by
    left: int = 1  # how many columns hold text


def points(amount: float, chart: Chart | None = None, sign: str = "") -> str:
    """To about four figures of the chart's first pick, and one more for a small amount."""
    first = chart.value(1) if chart else 3000
    small = abs(amount) < first / 300 and amount % 1 != 0
    decimals = sum(first < size for size in (1000, 100, 10, 1)) + small
    return f"{amount:{sign}z,.{decimals}f}" if amount else "0"


def rounded(cell: Cell) -> Cell:
    return round(cell, 6) if isinstance(cell, float) else cell
