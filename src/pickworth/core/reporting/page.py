"""What a report's notebook calls to show its results. All that it shows is escaped."""

import base64
import html
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from IPython.display import display_html


def _show(markup: str) -> None:
    display_html(markup, raw=True)


def _inline(text: str) -> str:
    escaped = html.escape(" ".join(text.split()), quote=False)
    bold = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escaped)
    return re.sub(r"`(.+?)`", r"<code>\1</code>", bold)


def title(text: str) -> None:
    _show(f"<h1>{_inline(text)}</h1>")


def lead(text: str) -> None:
    """The report's answer, which the front page repeats."""
    _show(f'<p class="lead">{_inline(text)}</p>')


def heading(text: str) -> None:
    _show(f"<h2>{_inline(text)}</h2>")


def say(text: str) -> None:
    """Paragraphs, with **bold** and `code` as in Markdown."""
    _show("".join(f"<p>{_inline(part)}</p>" for part in re.split(r"\n\s*\n", text.strip())))


def figure(path: Path | str, caption: str) -> None:
    """Embed an SVG file."""
    data = base64.b64encode(Path(path).read_bytes()).decode()
    _show(
        f'<figure><img src="data:image/svg+xml;base64,{data}" alt="{html.escape(caption)}">'
        f"<figcaption>{_inline(caption)}</figcaption></figure>"
    )


def table(
    frame: pd.DataFrame, formats: Mapping[str, str] | None = None, folded: str | None = None
) -> None:
    """Show a table. `formats` maps columns to format specs; `folded` hides it behind that label."""
    kinds = ["number" if kind.kind in "iuf" else "text" for kind in frame.dtypes]
    specs = [(formats or {}).get(column) for column in frame.columns]
    head = "".join(
        f'<th class="{kind}">{html.escape(str(column).replace("_", " "))}</th>'
        for column, kind in zip(frame.columns, kinds, strict=True)
    )
    body = "".join(
        f"<tr>{''.join(map(_cell, row, kinds, specs))}</tr>"
        for row in frame.itertuples(index=False)
    )
    markup = f'<div class="scroll"><table><thead><tr>{head}</tr></thead>{body}</table></div>'
    _show(f"<details><summary>{_inline(folded)}</summary>{markup}</details>" if folded else markup)


def _cell(value: Any, kind: str, spec: str | None) -> str:
    if pd.isna(value):
        return "<td></td>"
    if spec is None and isinstance(value, float):
        spec = ".4g" if abs(value) < 1000 else ",.0f"
    text = format(value, spec or "")
    if kind == "text" and re.match(r"'[-+=@]", text):
        text = text[1:]  # the quote that guards it in a CSV file
    return f'<td class="{kind}">{html.escape(text)}</td>'


def claims(path: Path | str) -> None:
    """Show a table written by `write_claims`."""
    table(pd.read_csv(path, dtype=str, keep_default_na=False))


def with_interval(
    rows: pd.DataFrame, column: str, spec: str = ".4f", prefix: str | None = None
) -> list[str]:
    """Each row as "value (low to high)". The ends are COLUMN_low and COLUMN_high by default."""
    prefix = f"{column}_" if prefix is None else prefix
    parts = zip(rows[column], rows[f"{prefix}low"], rows[f"{prefix}high"], strict=True)
    return [f"{value:{spec}} ({low:{spec}} to {high:{spec}})" for value, low, high in parts]


class Results:
    """A study's folder of results, whose tables and figures go by their bare names."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)

    def read(self, name: str) -> pd.DataFrame:
        # A user's chart may be called 2024, or NA.
        return pd.read_csv(self.folder / f"{name}.csv", converters={"chart": str})

    def figure(self, name: str, caption: str) -> None:
        figure(self.folder / "figures" / f"{name}.svg", caption)

    def claims(self) -> None:
        claims(self.folder / "claims.csv")

    def settings(self, section: str) -> dict[str, Any]:
        """A section of the config that the report was made with."""
        return dict(yaml.safe_load((self.folder / "config.yaml").read_bytes())[section])
