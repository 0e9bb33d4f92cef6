"""Paik's four figures, and three of our own."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from pickworth.core.labels import label
from pickworth.core.reporting.figures import BLUE, GREY, ORANGE, new_figure


def fit_chart(forecast: np.ndarray, points: np.ndarray) -> Figure:
    figure, axes = new_figure(size=(6.5, 4.2))
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.8, label="a perfect prediction")
    axes.plot(forecast, points, "o", ms=3.5, alpha=0.5, mew=0, label="one team in one game")
    axes.legend()
    axes.set(xlabel="Points predicted from eight statistics", ylabel="Points scored")
    return figure


def error_chart(
    curves: pd.DataFrame, names: list[str], setting: str, linear: float, log: bool = False
) -> Figure:
    """Mean squared error along a setting, with the middle 95% of splits shaded."""
    figure, axes = new_figure(size=(6.5, 3.4))
    for name in names:
        curve = curves[curves["curve"] == name]
        axes.plot(curve["x"], curve["mse"], label=name)
        axes.fill_between(curve["x"], curve["mse_low"], curve["mse_high"], alpha=0.15, lw=0)
    axes.axhline(linear, color=GREY, linestyle="--", linewidth=1, label="linear, Paik's eight")
    axes.set(xlabel=setting, ylabel="Mean squared error (points²)")
    if log:
        axes.set(xscale="log", yscale="log")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.legend(title="Bands cover the middle 95% of splits")
    return figure


def weights_chart(yearly: pd.DataFrame) -> Figure:
    figure, grid = new_figure(2, 4, size=(8.5, 4.2), sharex=True)
    for axes, (feature, rows) in zip(grid.flat, yearly.groupby("feature", sort=False), strict=True):
        axes.plot(rows["season"], rows["coefficient"], label="the season's weight")
        ends = rows["low"], rows["high"]
        axes.fill_between(rows["season"], *ends, alpha=0.15, lw=0, label="its 95% interval")
        axes.axhline(0, color=GREY, linewidth=0.8, label="no effect")
        axes.set_title(label(feature), fontsize=9)
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    figure.supylabel("Points for one more", fontsize=9)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def passers_chart(passers: pd.DataFrame, named: int = 6) -> Figure:
    """The two ratings of a season's passers, naming those on whom they differ most."""
    figure, axes = new_figure()
    old, new = passers["passer_rating"], passers["new_rating"]
    surprise = new - np.polyval(np.polyfit(old, new, 1), old)
    apart = passers.loc[surprise.abs().nlargest(named).index]
    axes.plot(old, new, "o", ms=4, color=BLUE, label="a passer")
    axes.plot(
        apart["passer_rating"],
        apart["new_rating"],
        "o",
        ms=4,
        color=ORANGE,
        label="where they differ most",
    )
    for passer in apart.itertuples():
        spot = passer.passer_rating, passer.new_rating
        # Away from the other passers: to the left above the trend, to the right below it.
        offset, side = ((-5, 0), "right") if surprise[passer.Index] > 0 else ((5, -4), "left")
        axes.annotate(passer.name, spot, offset, textcoords="offset points", fontsize=8, ha=side)
    axes.legend()
    axes.margins(x=0.13)
    axes.set(xlabel="Passer rating", ylabel="Paik's rating")
    return figure
