"""Drawings of fits, for notebooks and for the reports."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from pickworth.core.reporting.figures import BLACK, BLUE, GREY, literal

if TYPE_CHECKING:
    from pickworth.draft.curves.result import Fit

VALUE = "Value (pick 1 = 3,000)"
WHOLE_NUMBERS = "{x:,.0f}"
TREND_GROUPS, LEAST_IN_A_GROUP = 10, 10


def new_axes() -> Axes:
    """Made by pyplot, so that a notebook shows it and the user's own style applies."""
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def draw_fits(fits: Iterable[Fit], axes: Axes) -> Axes:
    for fit in fits:
        chart = fit.chart.to_frame()
        (line,) = axes.plot(chart["pick"], chart["value"], label=literal(fit.label))
        if "low" in chart:
            ends, words = (
                (chart["pick"], chart["low"], chart["high"]),
                f"Its {fit.level:.0%} interval",
            )
            axes.fill_between(*ends, color=line.get_color(), alpha=0.18, lw=0, label=words)
    axes.legend()
    axes.set(xlabel="Pick", ylabel=VALUE)
    axes.yaxis.set_major_formatter(StrMethodFormatter(WHOLE_NUMBERS))
    return axes


def draw_residuals(trades: pd.DataFrame, title: str, axes: Axes, colour: str = BLUE) -> Axes:
    """`trades` has the columns best_pick and residual."""
    points = trades[["best_pick", "residual"]].sort_values("best_pick", ignore_index=True)
    axes.axhline(0, color=GREY, lw=0.8, label="The curve's price")
    style: dict[str, Any] = {"s": 10, "alpha": 0.55, "lw": 0, "rasterized": len(points) > 2000}
    axes.scatter(points["best_pick"], points["residual"], color=colour, label="A trade", **style)
    if (groups := min(TREND_GROUPS, len(points) // LEAST_IN_A_GROUP)) > 1:
        trend = points.groupby(points.index * groups // len(points)).median()
        axes.plot(trend["best_pick"], trend["residual"], color=BLACK, label="Median of like trades")
    axes.set(
        title=literal(title),
        xlabel="The best pick traded",
        ylabel="Residual (above 0, the team moving up overpaid)",
    )
    axes.legend(loc="upper right")
    return axes
