"""Tables and numbers as the desk shows them, in the shell and on the page."""

from collections.abc import Sequence
from typing import NamedTuple

from pickworth.draft.curves.chart import Chart

Cell = str | float | None


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    keys: list[list[Cell]]  # what each cell sorts by
    left: int = 1  # how many columns hold text

    def to_html(self) -> str:
        """For Jupyter."""
        from html import escape

        def row(cells: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(row(cells, "td") for cells in self.rows)
        return f"<table><thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"


def points(amount: float, chart: Chart | None = None, sign: str = "", fine: bool = False) -> str:
    """To about four figures of the chart's first pick, and with `fine` to one more."""
    first = chart.value(1) if chart else 3000
    decimals = sum(first < size for size in (1000, 100, 10, 1)) + fine
    return f"{amount:{sign if amount else ''}z,.{decimals}f}"


def steady_points(totals: Sequence[float], gaps: Sequence[float], chart: Chart) -> list[str]:
    """A row of totals and then signed gaps, all as precise as the smallest needs."""
    small = chart.value(1) / 60
    fine = any(abs(amount) < small and amount % 1 for amount in (*totals, *gaps))
    return [points(total, chart, fine=fine) for total in totals] + [
        points(gap, chart, "+", fine) for gap in gaps
    ]


def rounded(cell: Cell) -> Cell:
    return round(cell, 6) if isinstance(cell, float) else cell
