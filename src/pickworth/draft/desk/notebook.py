"""A desk answer as Jupyter shows it."""

from collections.abc import Iterable
from html import escape

Rows = tuple[list[str], list[list[str]]]  # a header, and formatted cells


def notebook_html(headline: str, tables: Iterable[Rows], notes: Iterable[str]) -> str:
    def line(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    shown = "".join(
        f"<table>{line(header, 'th')}{''.join(line(row, 'td') for row in rows)}</table>"
        for header, rows in tables
        if rows
    )
    return f"<p><b>{escape(headline)}</b></p>{shown}<p>{escape(' '.join(notes))}</p>"
