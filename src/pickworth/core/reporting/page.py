"""What a report's notebook calls to show its results. All that it shows is escaped.

A notebook writes nothing. What must be saved beside its report travels with what it displays.
"""

import base64
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from IPython.display import display

from pickworth.core.labels import TERMS
from pickworth.core.reporting import markup
from pickworth.core.reporting.frame import part
from pickworth.core.reporting.markup import phrase, prose, slug
from pickworth.core.reporting.markup import plain as plain
from pickworth.core.steps import read_result
from pickworth.files import csv_text

# Each verdict on a claim, as said of one claim and of several.
TALLIED = {
    "holds": ("holds", "hold"),
    "partly": ("holds in part", "hold in part"),
    "does not hold": ("does not hold", "do not hold"),
    "cannot be tested": ("cannot be tested", "cannot be tested"),
}
_table_names: Counter[str] = Counter()


def _show(html: str, **carried: Any) -> None:
    display({"text/html": html}, metadata={"pickworth": carried}, raw=True)


def title(text: str) -> None:
    _table_names.clear()
    _show(f"<h1>{phrase(text)}</h1>", title=" ".join(text.split()))


def lead(text: str) -> None:
    """The report's answer, which the front page and the run repeat."""
    _show(f'<p class="lead">{phrase(text)}</p>', lead=phrase(text))


def heading(text: str) -> None:
    _show(part("heading", phrase(text), slug(text)), heading=(slug(text), phrase(text)))


def say(text: str) -> None:
    """Paragraphs of Markdown. Pass a user's own words through `plain` first."""
    _show(prose(text))


def define(*terms: str) -> None:
    """Explain terms from the shared list, before the report uses them."""
    _show(part("terms", {term: phrase(TERMS[term]) for term in terms}))


def numbers(**headline: object) -> None:
    """Name the headline numbers, as they should be printed, for a manuscript and the README."""
    _show("", numbers={name: str(value) for name, value in headline.items()})


def figure(path: Path | str, caption: str) -> None:
    """Embed an SVG file that lies under results/STUDY/."""
    path = Path(path)
    drawing = base64.b64encode(path.read_bytes()).decode()
    study, *within = path.parts[len(path.parts) - path.parts[::-1].index("results") :]
    shown = {"path": Path(study, *within).as_posix(), "caption": phrase(caption)}
    anchor = slug("-".join([*within[:-2], "figure", path.stem]))
    source = f"data:image/svg+xml;base64,{drawing}"
    _show(part("figure", source, root="../", anchor=anchor, **shown), figure=shown)


def table(
    frame: pd.DataFrame,
    formats: Mapping[str, str] | None = None,
    folded: str | None = None,
    *,
    name: str | None = None,
    caption: str | None = None,
) -> None:
    """Show a table, which is also saved as tables/NAME.csv and tables/NAME.tex.

    `formats` maps columns to format specs, and `folded` hides the table behind that label.
    """
    name = name or slug("-".join(map(str, frame.columns)))[:60]
    _table_names[name] += 1
    name += f"-{_table_names[name]}" if _table_names[name] > 1 else ""
    shown = markup.as_shown(frame, formats or {})
    numeric = [kind.kind in "iuf" for kind in frame.dtypes]
    html = markup.html_table(shown, numeric)
    files = {"csv": csv_text(frame), "tex": markup.latex_table(shown, numeric)}
    _show(
        part("table", html, name, phrase(caption or ""), phrase(folded or ""), saved=True),
        table=(name, files),
    )


def claims(path: Path | str) -> None:
    """Show a table made by `claims_table`, under a tally of its verdicts."""
    judged = pd.read_csv(path, dtype=str, keep_default_na=False)
    counts = judged["verdict"].value_counts()
    *others, last = [
        f"**{counts[verdict]} {one if counts[verdict] == 1 else many}**"
        for verdict, (one, many) in TALLIED.items()
        if verdict in counts
    ]
    tally = f"{', '.join(others)} and {last}" if others else last
    say(f"Of these {len(judged)} claims, {tally}.")
    table(judged, name="claims", caption="Each published claim, beside what we found.")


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
        return read_result(self.folder / f"{name}.csv")

    def figure(self, name: str, caption: str) -> None:
        figure(self.folder / "figures" / f"{name}.svg", caption)

    def claims(self) -> None:
        claims(self.folder / "claims.csv")

    def settings(self, section: str) -> dict[str, Any]:
        """A section of the config that the report was made with."""
        return dict(yaml.safe_load((self.folder / "config.yaml").read_bytes())[section])
