"""One figure style, and saving that repeats byte for byte."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import matplotlib as mpl
import matplotlib.style
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pickworth.files import atomic

if TYPE_CHECKING:
    import pandas as pd

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
YELLOW, SKY, BLACK, GREY = "#E69F00", "#56B4E9", "#222222", "#888888"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, YELLOW, SKY, BLACK, GREY)
DASHES = ("-", "--", "-.", ":")

STYLE = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "grid.color": "#E6E6E6",
    "grid.linewidth": 0.6,
    "font.size": 9,
    "legend.frameon": False,
    "lines.linewidth": 1.6,
    "pdf.fonttype": 42,
    "svg.hashsalt": "pickworth",
    "text.parse_math": True,
}
METADATA: dict[str, dict[str, Any]] = {
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None},
    ".png": {},
}


def new_figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] = (6.5, 4.0), **subplots: Any
) -> tuple[Figure, Any]:
    """A figure and its axes in the project's style, whatever the user's matplotlibrc says."""
    mpl.style.use(["default", STYLE])
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, **subplots)


def literal(label: str) -> str:
    """A user's text as a label that Matplotlib will not read as mathematics."""
    return label.replace("$", r"\$")


def calibration_chart(bins: pd.DataFrame) -> Figure:
    """Plot `evaluation.calibrations`. A dot's area grows with its number of forecasts."""
    figure, axes = new_figure(size=(6.5, 4.6))
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, label="Perfect calibration")
    for model, curve in bins.groupby("model", sort=False):
        points = curve["forecast"], curve["observed"]
        (line,) = axes.plot(*points, linewidth=1.2, label=literal(model))
        axes.scatter(*points, 4 + 40 * curve["count"] / bins["count"].max(), line.get_color())
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Mean forecast in the bin", ylabel="Share that won")
    axes.legend()
    return figure


def save(figure: Figure, path: Path, suffixes: tuple[str, ...] = tuple(METADATA)) -> None:
    """Write the figure beside `path` as SVG, PDF and PNG."""
    for suffix in suffixes:
        with atomic(path.with_suffix(suffix)) as scratch:
            figure.savefig(scratch, dpi=200, metadata=METADATA[suffix.lower()])
        # Laying out is half the cost of saving, and once serves every format.
        figure.set_layout_engine(None)
