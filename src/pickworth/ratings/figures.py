"""The study's figures."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.special import expit

from pickworth.core.labels import label
from pickworth.core.reporting.figures import BLACK, BLUE, GREY, ORANGE, new_figure
from pickworth.core.teams import team_name
from pickworth.ratings.claims import PUBLISHED_K

BASES = {"in_sample": (ORANGE, "s"), "earlier": (BLUE, "o")}
DEBATE = f"College debating, as published: k = {PUBLISHED_K}"


def slot_ranges(outlook: pd.DataFrame) -> Figure:
    """Each team's median slot and 80% range, one panel a draft."""
    figure, panels = new_figure(1, 2, (6.5, 5.6), sharey=True)
    order = outlook[outlook.draft == outlook.draft.min()].sort_values("mean").team
    for axes, (draft, part) in zip(panels, outlook.groupby("draft"), strict=True):
        part = part.set_index("team").loc[order].rename(index=team_name)
        axes.hlines(part.index, part.low, part.high, BLUE, alpha=0.35, lw=4, label="80% range")
        axes.plot(part["median"], part.index, "o", color=BLUE, markersize=4, label="Median")
        axes.set(title=f"{draft} draft", xlabel="Slot in the first round")
        axes.set(xlim=(0, 33), xticks=[1, 8, 16, 24, 32], ylim=(31.8, -0.8))
        axes.grid(axis="y", visible=False)
        axes.tick_params(axis="y", length=0, labelsize=8)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def pick_worth(worth: pd.DataFrame) -> Figure:
    """A future first-round pick's worth, by where its team picked that spring."""
    figure, panels = new_figure(1, 2, (6.5, 3.3), sharey=True)
    titles = ("Its pick in the next draft", "Its pick in the draft after")
    for ahead, (axes, name) in enumerate(zip(panels, titles, strict=True), 1):
        part = worth[worth.drafts_ahead == ahead]
        groups = [f"{first}–{first + 3}" for first in part.slot_from]
        axes.plot(groups, part.forecast, color=BLUE, label="Forecast that spring")
        reach = 1.96 * part.standard_error
        style = {"fmt": "o", "ms": 4, "lw": 1, "color": BLACK}
        axes.errorbar(groups, part.realised, reach, label="Real, with 95% interval", **style)
        axes.set(title=name, xlabel="The team's slot this spring")
        axes.tick_params(axis="x", labelsize=7)
    panels[0].set(ylabel="Points on Jimmy Johnson's chart", ylim=(0, None))
    panels[0].legend(loc="lower left")
    return figure


def upset_rates(bands: pd.DataFrame, slopes: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 4.2))
    gap = np.linspace(0, bands.mean_gap.max() + 0.03, 60)
    pooled = slopes[slopes.season == "all"].set_index("basis").k
    for basis, (colour, marker) in BASES.items():
        part, k = bands[bands.basis == basis], pooled[basis]
        reach = np.abs([part.upset_rate - part.low, part.high - part.upset_rate])
        style = {"fmt": marker, "ms": 4, "lw": 1, "color": colour}
        name = f"{label(basis)}, with 95% interval"
        axes.errorbar(part.mean_gap, part.upset_rate, reach, label=name, **style)
        axes.plot(gap, expit(-k * gap), color=colour, linewidth=1, label=f"Fitted: k = {k:.1f}")
    axes.plot(gap, expit(-PUBLISHED_K * gap), "--", color=GREY, label=DEBATE)
    axes.set(xlabel="Gap in weighted wins", ylabel="Games won by the lower-rated team")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def k_over_time(slopes: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 3.2))
    for basis, (colour, marker) in BASES.items():
        part = slopes[(slopes.basis == basis) & (slopes.season != "all")]
        style = {"fmt": marker, "ms": 4, "lw": 1, "color": colour}
        axes.errorbar(
            part.season.astype(int), part.k, part.high - part.k, label=label(basis), **style
        )
    axes.axhline(PUBLISHED_K, linestyle="--", color=GREY, label=DEBATE)
    axes.set(xlabel="Season", ylabel="k, with 95% interval")
    figure.legend(loc="outside upper center", ncols=2)
    return figure
