"""The market study's figures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from pickworth.core.reporting.figures import (
    BLUE,
    COLOURS,
    DASHES,
    GREY,
    ORANGE,
    literal,
    new_figure,
)
from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.estimates import YARDSTICK
from pickworth.draft.market.model import MARKET
from pickworth.draft.market.noise import RANGE_LEVEL
from pickworth.draft.prices.market import Noise

RIVALS = ("johnson", "massey-thaler", "hill")
CLOSE_RIVAL = 2  # within this many times the best chart's miss


def _dots(axes: Axes, values: pd.Series, low: pd.Series, high: pd.Series) -> None:
    rows = np.arange(len(values))
    axes.hlines(rows, low, high, color=BLUE)
    axes.plot(values, rows, "o", color=BLUE, markersize=4)
    axes.axvline(0, color=GREY, linewidth=0.8)


def ranking(standings: pd.DataFrame) -> Figure:
    figure, (left, right) = new_figure(1, 2, (7.5, 1 + 0.25 * len(standings)), width_ratios=[3, 2])
    colours = np.where(standings["chart"] == MARKET, BLUE, GREY)
    bars = left.barh(standings["chart"].map(literal), standings["mean_miss"], color=colours)
    left.bar_label(bars, fmt="%.2f", padding=3)
    left.margins(x=0.17, y=0.02)
    left.set(title="Mean miss on unseen trades", xlabel="Picks")
    left.grid(axis="y", visible=False)
    close = standings[standings["mean_miss"] <= CLOSE_RIVAL * standings["mean_miss"].min()]
    close = close[close["chart"] != MARKET]
    _dots(right, close["behind"], close["behind_low"], close["behind_high"])
    right.set_yticks(range(len(close)), close["chart"].map(literal))
    right.margins(y=0.15)
    right.set(title="The close rivals, paired", xlabel="Picks behind the market chart")
    left.invert_yaxis()
    right.invert_yaxis()
    return figure


def curves(chart: Chart, relative: pd.DataFrame, rivals: Sequence[Chart]) -> Figure:
    figure, (left, right) = new_figure(1, 2, (7.5, 3.4))
    picks, value = relative["pick"], relative["value"]
    left.fill_between(picks, chart.low, chart.high, color=BLUE, alpha=0.25, linewidth=0)
    left.plot(picks, chart.values, color=BLUE)
    left.set(title="The market chart", xlabel="Pick", ylabel="Points", ylim=(0, None))
    band = relative["low"] / value, relative["high"] / value
    right.fill_between(picks, *band, color=BLUE, alpha=0.25, linewidth=0)
    right.axhline(1, color=BLUE, label=MARKET)
    for rival, colour, dash in zip(rivals, COLOURS[1:], DASHES[1:], strict=False):
        ratio = np.array(rival.values) / rival.value(YARDSTICK) / value
        right.plot(picks, ratio, dash, color=colour, label=rival.name)
    right.set(title=f"Against the market, level at pick {YARDSTICK}", xlabel="Pick", yscale="log")
    right.yaxis.set_minor_formatter(NullFormatter())
    ticks = (0.5, 0.75, 1, 1.5, 2)
    right.set_yticks(ticks, [f"{tick:.0%}" for tick in ticks])
    right.set_ylim(ticks[0], ticks[-1])
    right.legend(loc="upper left", ncols=2)
    return figure


def prices(priced: pd.DataFrame, noise: Noise) -> Figure:
    figure, panels = new_figure(1, 2, (7.5, 3.4), sharey=True)
    picks = np.geomspace(1, 262, 60)
    for axes, future in zip(panels, (False, True), strict=True):
        low, high = (
            np.exp([noise.quantile(level, pick, future) for pick in picks])
            for level in ((1 - RANGE_LEVEL) / 2, (1 + RANGE_LEVEL) / 2)
        )
        axes.fill_between(picks, low, high, color=BLUE, alpha=0.2, linewidth=0)
        trades = priced[priced["future"] == future]
        ratios = np.exp(trades["log_ratio"]).clip(0.4, 2)
        axes.scatter(trades["best_pick"], ratios, s=6, color=BLUE, linewidths=0)
        kind = "With a future pick" if future else "Same-year picks only"
        axes.set(title=kind, xlabel="Best pick in the trade", yscale="log", ylim=(0.38, 2.1))
    panels[0].set_yticks((0.5, 0.75, 1, 1.25, 1.5, 2))
    panels[0].yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    panels[0].yaxis.set_minor_formatter(NullFormatter())
    panels[0].set_ylabel("Paid / received, moving up")
    return figure


def drift(windows: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, windows["pick"].nunique(), (7.5, 2.6))
    for axes, (pick, rows) in zip(panels, windows.groupby("pick"), strict=True):
        axes.fill_between(rows["last_season"], rows["low"], rows["high"], alpha=0.25, linewidth=0)
        axes.plot(rows["last_season"], rows["value"], "o-", markersize=3)
        axes.set(title=f"Pick {pick}", ylim=(0, 1.15 * rows["high"].max()))
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 10], min_n_ticks=1))
    panels[0].set_ylabel(f"Value, with pick {YARDSTICK} at 1")
    figure.supxlabel("Last season of the window", fontsize="medium")
    return figure


def overpayers(teams: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 1.2 + 0.15 * len(teams)))
    _dots(axes, teams["overpays"], teams["low"], teams["high"])
    axes.lines[0].set_label("shrunk, with its interval")
    axes.plot(teams["seen"], range(len(teams)), "x", color=ORANGE, markersize=4, label="as seen")
    axes.set_yticks(range(len(teams)), teams["team"].map(literal), fontsize=8)
    axes.set(xlabel="Pays over the market by", ylim=(len(teams), -1))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper right", ncols=2)
    return figure
