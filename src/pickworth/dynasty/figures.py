"""The dynasty report's figures."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pickworth.core.reporting.figures import BLUE, GREY, ORANGE, new_figure
from pickworth.dynasty.grading import equal_groups
from pickworth.dynasty.valuation import RANGE


def costs(by_year: pd.DataFrame, by_kind: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, (7.5, 3.4), sharey=True, width_ratios=(3, 5))
    titles = ("By draft year", "By kind of trade")
    for axes, table, title in zip(panels, (by_year, by_kind), titles, strict=True):
        table = table[table.iloc[:, 0] != "all"]
        places = np.arange(len(table))
        for shift, column, label, colour in (
            (-0.2, "market_cost", "Calls by market price", GREY),
            (0.2, "cost", "Calls by playoff odds", BLUE),
        ):
            bars = axes.bar(places + shift, table[column], 0.4, color=colour, label=label)
            axes.bar_label(bars, fmt="%.1f", fontsize=8, padding=1)
        axes.set_xticks(places, table.iloc[:, 0])
        axes.set_title(title)
        axes.margins(y=0.1)
        axes.grid(axis="x", visible=False)
    panels[0].set_ylabel("Mean cost of a call (points; lower is better)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def calibration(sides: pd.DataFrame) -> Figure:
    figure, (value, chance) = new_figure(1, 2, (7.5, 3.6))
    for axes, forecast, outcome in (
        (value, "predicted", "realized"),
        (chance, "chance_gain", "replays_gained"),
    ):
        for (year, group), marker in zip(sides.groupby("draft_year"), "os^", strict=False):
            bins = equal_groups(group[forecast], 12)
            means = group.groupby(bins)[[forecast, outcome]].mean()
            axes.plot(
                means[forecast],
                means[outcome],
                marker=marker,
                markersize=4,
                label=f"{year} leagues",
            )
        axes.axline((0.5, 0.5), slope=1, color=GREY, linestyle="--", linewidth=1, label="Perfect")
    value.set(title="Value", xlabel="Predicted (points)", ylabel="Replayed (points)")
    chance.set(title="Chance that it gains", xlabel="Predicted", ylabel="Replays that gained")
    for axis in (chance.xaxis, chance.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    value.legend()
    return figure


def ranges(sides: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 3.6))
    bins = sides.assign(
        below=sides.low - sides.predicted, above=sides.high - sides.predicted, surprise=-sides.miss
    ).groupby(equal_groups(sides.stakes, 12))
    stakes = bins.stakes.median()
    label = f"The model's {RANGE:.0%} range"
    axes.fill_between(stakes, bins.below.mean(), bins.above.mean(), alpha=0.2, label=label)
    for share, label in (
        ((1 - RANGE) / 2, f"Middle {RANGE:.0%} of outcomes"),
        ((1 + RANGE) / 2, ""),
    ):
        axes.plot(stakes, bins.surprise.quantile(share), "o-", color=ORANGE, ms=4, label=label)
    axes.set(
        xlabel="Stakes (market price of both sides)", ylabel="Replayed less predicted (points)"
    )
    axes.legend(loc="upper left")
    return figure
