"""A desk answer as Jupyter shows it."""

from collections.abc import Iterable
from html import escape

from pickworth.draft.desk.display import Table

Rows = tuple[list[str], list[list[str]]]  # a header, and formatted cells


def notebook_html(headline: str, tables: Iterable[Rows], notes: Iterable[str]) -> str:
    shown = "".join(Table(header, rows, []).to_html() for header, rows in tables if rows)
    return f"<p><b>{escape(headline)}</b></p>{shown}<p>{escape(' '.join(notes))}</p>"
