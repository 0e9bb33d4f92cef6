"""The figures of the outcomes report."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from pickworth.core.reporting.figures import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    YELLOW,
    new_figure,
)
from pickworth.draft.curves.chart import Chart
from pickworth.draft.outcomes.questions import LATE_FIRST
from pickworth.draft.outcomes.smoothing import PICKS
from pickworth.draft.outcomes.yields import at_position
from pickworth.draft.trades.model import LAST_PICK

_POSITIONS = {"qb": ("Quarterbacks", ORANGE, "--"), "other": ("Other positions", BLUE, "-")}
_BINS = (0, 3, 8, 16, 32, 64, 100, 140, 180, 220, LAST_PICK)
_PICK_TICKS = (1, 4, 10, 32, 100, LAST_PICK)


def _log_picks(axes: Axes) -> None:
    axes.set(xscale="log", xlim=(0.9, LAST_PICK), xlabel="Pick")
    axes.set_xticks(_PICK_TICKS, map(str, _PICK_TICKS))
    axes.minorticks_off()


def _band(axes: Axes, rows: pd.DataFrame, outcome: str, label: str, colour: str, dash: str) -> None:
    ends = rows[f"{outcome}_low"], rows[f"{outcome}_high"]
    axes.fill_between(rows["pick"], *ends, color=colour, alpha=0.15, linewidth=0)
    axes.plot(rows["pick"], rows[outcome], dash, color=colour, label=label)


def _legend(figure: Figure, columns: int, *others: Line2D | Patch) -> None:
    """One legend for every labelled mark in the figure, and the bands."""
    marks = {
        label: mark
        for axes in figure.axes
        for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    band = Patch(color=GREY, alpha=0.25, linewidth=0, label="95% interval")
    figure.legend(
        handles=[*marks.values(), band, *others], loc="outside lower center", ncols=columns
    )


def price_against_yield(market: Chart, career: Chart, surplus: Chart) -> Figure:
    figure, (worth, bargain) = new_figure(1, 2, size=(8.5, 3.8))
    price = np.array(market.values) / market.values[0]
    for chart, label, colour, dash in (
        (career, "Yield: career value", BLUE, "-"),
        (surplus, "Yield: surplus", GREEN, "--"),
        (market, "Price: the market chart", BLACK, "-."),
    ):
        ends = {"value": chart.values, "value_low": chart.low, "value_high": chart.high}
        rows = pd.DataFrame({k: v or chart.values for k, v in ends.items()}) / chart.values[0]
        _band(worth, rows.assign(pick=PICKS), "value", label, colour, dash)
        if chart is not market:
            per_price = rows.div(price, axis=0).where(rows > 0)
            _band(bargain, per_price.assign(pick=PICKS), "value", label, colour, dash)
    worth.set(title="Worth, against pick 1", xlabel="Pick", xlim=(1, LAST_PICK), ylim=(0, 1.05))
    worth.yaxis.set_major_formatter(PercentFormatter(1))
    bargain.axhline(1, color=GREY, linewidth=0.8, label="The same as pick 1")
    bargain.set(title="Yield for each unit of price, against pick 1", xlabel="Pick", yscale="log")
    bargain.set_yticks([0.5, 1, 2, 5, 10, 20], ["0.5×", "1×", "2×", "5×", "10×", "20×"])
    bargain.set(xlim=(1, LAST_PICK), ylim=(0.5, 20))
    bargain.minorticks_off()
    _legend(figure, 5)
    return figure


def outcomes_by_pick(curves: pd.DataFrame, careers: pd.DataFrame, deals: pd.DataFrame) -> Figure:
    figure, grid = new_figure(2, 2, size=(8.5, 6.2))
    panels = (
        ("career_value", careers, "Career value"),
        ("pay", deals, "Second-contract pay, as a share of the cap"),
        ("bust", deals, "Chance of a bust"),
        ("star", deals, "Chance of a star"),
    )
    for axes, (outcome, players, title) in zip(grid.flat, panels, strict=True):
        for position, (label, colour, dash) in _POSITIONS.items():
            _band(axes, curves[curves["position"] == position], outcome, label, colour, dash)
            chosen = at_position(players, position)
            groups = chosen.groupby(pd.cut(chosen["pick"], _BINS), observed=True)
            means = groups[["pick", outcome]].mean()
            axes.plot(means["pick"], means[outcome], "o", color=colour, markersize=3)
        _log_picks(axes)
        axes.set_title(title)
        if outcome != "career_value":
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    grid[0, 1].plot(PICKS, curves["rookie_cost"][:LAST_PICK], ":", color=BLACK, label="Rookie pay")
    dots = Line2D([], [], color=GREY, marker="o", markersize=3, linestyle="")
    dots.set_label("Plain mean of a run of picks")
    _legend(figure, 5, dots)
    return figure


def surplus_by_pick(curves: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 3, size=(8.5, 3.2), sharey=True)
    styles = {"all": ("All players", GREEN, "-"), **_POSITIONS}
    for axes, (position, (label, colour, _)) in zip(panels, styles.items(), strict=True):
        _band(axes, curves[curves["position"] == position], "surplus", label, colour, "-")
        axes.axvspan(*LATE_FIRST, color=YELLOW, alpha=0.25, linewidth=0, label="Late first round")
        axes.set_title(label)
        _log_picks(axes)
    panels[0].set_ylabel("Yearly surplus, share of the cap")
    panels[0].locator_params("y", steps=[1, 2, 5, 10])  # whole percentages
    panels[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _legend(figure, 5)
    return figure


def depth_or_stars(curves: Mapping[str, np.ndarray]) -> Figure:
    figure, axes = new_figure()
    styles = {
        "l1": ("Price: L1", BLUE, "-"),
        "l2": ("Price: L2", ORANGE, "--"),
        "stars": ("Stars: the chance of an elite player", PURPLE, "-."),
        "depth": ("Depth: the chance of no bust", GREEN, ":"),
    }
    for name, (label, colour, dash) in styles.items():
        axes.plot(
            PICKS, curves[name].cumsum() / curves[name].sum(), dash, color=colour, label=label
        )
    axes.set(xlabel="Pick", ylabel="Share of the draft's total, up to this pick")
    axes.set(xlim=(1, LAST_PICK), ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    return figure
