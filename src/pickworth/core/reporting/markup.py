"""Prose and tables as HTML and LaTeX. Whatever they hold stays text."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
from markdown_it import MarkdownIt
from pylatexenc.latexencode import unicode_to_latex
from tabulate import tabulate

from pickworth.core.labels import LABELS, label

MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["image", "code", "lheading"])
DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
WRAPPED_FROM = 40  # characters in a cell, past which LaTeX wraps its column


def prose(text: str) -> str:
    return str(MARKDOWN.render(re.sub(r"(?m)^[ \t]+", "", text)))


def phrase(text: str) -> str:
    return str(MARKDOWN.renderInline(" ".join(text.split())))


def plain(text: object) -> str:
    """A user's text, such as the name of a chart, made safe to put into Markdown."""
    return re.sub(r"[\\`*_\[\]<&#]", r"\\\g<0>", str(text))


def slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.casefold()).strip("-")


def as_shown(frame: pd.DataFrame, formats: Mapping[str, str]) -> pd.DataFrame:
    """Every heading and cell as the text that a reader sees."""
    cells = [[_cell(value, formats.get(name)) for value in frame[name]] for name in frame]
    headings = [_capital(label(name)) for name in frame]
    return pd.DataFrame(zip(*cells, strict=True), columns=headings, dtype=object)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:] if text[:1].isascii() else text  # λ is not Λ


def _cell(value: Any, spec: str | None) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, str):
        # A CSV file guards a would-be formula with a quote.
        return LABELS.get(value) or re.sub(r"^'(?=[-+=@])", "", value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if spec is None and isinstance(value, float):
        spec = ".4g" if abs(value) < 1000 else ",.0f"
    return format(value, spec or "")


def html_table(shown: pd.DataFrame, numeric: list[bool]) -> str:
    sides = ["right" if is_number else "left" for is_number in numeric] if len(shown) else None
    rows, headings = shown.to_numpy().tolist(), list(shown)
    markup = tabulate(rows, headings, "html", colalign=sides, disable_numparse=True)
    return re.sub(" {2,}", " ", markup)


def latex(text: object) -> str:
    return str(
        unicode_to_latex(str(text), unknown_char_policy="replace", unknown_char_warning=False)
    )


def latex_table(shown: pd.DataFrame, numeric: list[bool]) -> str:
    """A booktabs tabular, for the manuscript to put into its own float."""
    long = [cells.str.len().max() > WRAPPED_FROM for _, cells in shown.items()]
    wrapped = rf"p{{{0.6 / max(sum(long), 1):.2f}\linewidth}}"
    columns = "".join(
        "r" if is_number else wrapped if is_long else "l"
        for is_number, is_long in zip(numeric, long, strict=True)
    )
    # The braces keep a cell's opening [ or * from joining the line break before it.
    escaped = shown.map(lambda cell: re.sub(r"^[\[*]", r"{}\g<0>", latex(cell)))
    headings = ["{}" * name.startswith("[") + latex(name) for name in shown]
    escaped = escaped.set_axis(range(len(headings)), axis=1)
    # pandas formats each heading, and so reads a brace as a field.
    doubled = [name.replace("{", "{{").replace("}", "}}") for name in headings]
    return str(escaped.to_latex(index=False, header=doubled, column_format=columns))


def latex_macros(study: str, numbers: Mapping[str, str]) -> str:
    r"""A macro for each number. LaTeX allows only letters: pick_32 is \paperPickThreeTwo."""
    lines = []
    for name, value in numbers.items():
        words = "".join(word[:1].upper() + word[1:] for word in name.split("_"))
        letters = re.sub(r"\d", lambda digit: DIGITS[int(digit[0])], words)
        lines.append(rf"\newcommand{{\{study}{letters}}}{{{latex(value)}}}")
    return "\n".join(lines) + "\n"
