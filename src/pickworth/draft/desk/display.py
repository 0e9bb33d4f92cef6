"""Tables and numbers as the desk shows them, in the shell, on the page and in Jupyter."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pickworth.draft.curves.chart import Chart

if TYPE_CHECKING:
    import pandas as pd

Cell = str | float | None
Rows = tuple[list[str], list[list[str]]]  # a header, and formatted cells


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    keys: list[list[Cell]]  # what each cell sorts by
    left: int = 1  # how many columns hold text


def notebook_html(
    headline: str, tables: Iterable[Table | Rows], notes: Iterable[str] = (), words: str = ""
) -> str:
    """An answer as Jupyter shows it. `words` follow the headline, and `notes` the tables."""
    from html import escape

    def row(cells: list[str], tag: str = "td") -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    shown = "".join(
        f"<table><thead>{row(header, 'th')}</thead><tbody>{''.join(map(row, rows))}</tbody></table>"
        for header, rows, *_ in tables
        if rows
    )
    opening = f"<b>{escape(headline)}</b> {escape(words)}"
    return f"<p>{opening}</p>{shown}<p>{escape(' '.join(notes))}</p>"


def as_frame(header: list[str], rows: list[list[Cell]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows, columns=header)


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
