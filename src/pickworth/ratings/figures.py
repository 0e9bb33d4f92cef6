"""The study's figures."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.special import expit

from pickworth.core.reporting.figures import BLACK, BLUE, GREY, ORANGE, new_figure
from pickworth.ratings.claims import TEXT_K

BASES = {"in_sample": ("In sample", ORANGE, "s"), "earlier": ("From earlier games", BLUE, "o")}


def slot_ranges(outlook: pd.DataFrame) -> Figure:
    """Each team's median slot and 80% range, one panel a draft."""
    figure, panels = new_figure(1, 2, (6.5, 5.6), sharey=True)
    order = outlook[outlook.draft == outlook.draft.min()].sort_values("mean").team
    for axes, (draft, part) in zip(panels, outlook.groupby("draft"), strict=True):
        part = part.set_index("team").loc[order]
        axes.hlines(part.index, part.low, part.high, color=BLUE, alpha=0.35, linewidth=4)
        axes.plot(part["median"], part.index, "o", color=BLUE, markersize=4)
        axes.set(title=f"{draft} draft", xlabel="Slot: median and 80% range")
        axes.set(xlim=(0, 33), xticks=[1, 8, 16, 24, 32], ylim=(31.8, -0.8))
        axes.grid(axis="y", visible=False)
        axes.tick_params(axis="y", length=0, labelsize=8)
    return figure


def pick_worth(worth: pd.DataFrame) -> Figure:
    """A future first-round pick's worth, by where its team picked that spring."""
    figure, panels = new_figure(1, 2, (6.5, 3.3), sharey=True)
    titles = ("Its pick in the next draft", "Its pick in the draft after")
    for axes, name, (_, part) in zip(panels, titles, worth.groupby("drafts_ahead"), strict=True):
        groups = [f"{first}–{first + 3}" for first in part.slot_from]
        axes.plot(groups, part.forecast, color=BLUE, label="Forecast that spring")
        reach = 1.96 * part.standard_error
        label = "As it turned out, with 95% interval"
        axes.errorbar(groups, part.realised, reach, fmt="o", ms=4, lw=1, color=BLACK, label=label)
        axes.set(title=name, xlabel="The team's slot this spring")
        axes.tick_params(axis="x", labelsize=7)
    panels[0].set(ylabel="Johnson points, undiscounted", ylim=(0, None))
    panels[0].legend(loc="lower left")
    return figure


def upset_rates(bands: pd.DataFrame, slopes: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 3.6))
    gap = np.linspace(0, bands.mean_gap.max() + 0.03, 60)
    pooled = slopes[slopes.season == "all"].set_index("basis").k
    for basis, (name, colour, marker) in BASES.items():
        part, k = bands[bands.basis == basis], pooled[basis]
        reach = np.abs([part.upset_rate - part.low, part.high - part.upset_rate])
        style = {"fmt": marker, "ms": 4, "lw": 1, "color": colour}
        axes.errorbar(part.mean_gap, part.upset_rate, reach, label=f"{name}, k = {k:.1f}", **style)
        axes.plot(gap, expit(-k * gap), color=colour, linewidth=1)
    axes.plot(gap, expit(-TEXT_K * gap), "--", color=GREY, label=f"The text's debate, k = {TEXT_K}")
    axes.set(xlabel="Gap in weighted wins", ylabel="Games won by the lower-rated team")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend()
    return figure


def k_over_time(slopes: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 3.2))
    for basis, (name, colour, marker) in BASES.items():
        part = slopes[(slopes.basis == basis) & (slopes.season != "all")]
        style = {"fmt": marker, "ms": 4, "lw": 1, "color": colour}
        axes.errorbar(part.season.astype(int), part.k, part.high - part.k, label=name, **style)
    axes.axhline(TEXT_K, linestyle="--", color=GREY, label="The text's debate")
    axes.set(xlabel="Season", ylabel="k, with 95% interval")
    figure.legend(loc="outside upper center", ncols=3)
    return figure
