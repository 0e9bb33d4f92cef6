"""The experiments' figures."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from pickworth.core.labels.fitting import curve_label
from pickworth.core.reporting.figures import BLUE, COLOURS, GREY, literal, new_figure
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.plots import VALUE
from pickworth.draft.experiments.compare import YARDSTICK


def draw(scores: Frame, curves: Frame, pairs: Frame) -> Outputs:
    return {"curves": together(scores, curves), "misses": misses(scores, pairs)}


def together(scores: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """Every curve, and then each over the first. Many variants are coloured by their family."""
    figure, (plain, relative) = new_figure(1, 2, size=(7.5, 4.2))
    values = curves.pivot(index="pick", columns="variant", values="value")
    scaled = values / values.loc[YARDSTICK]
    families = scores["curve"].map(lambda name: curve_label(name).capitalize())
    groups = scores["label"] if len(scores) <= len(COLOURS) else families
    for (words, group), colour in zip(scores.groupby(groups, sort=False), cycle(COLOURS)):
        lines = plain.plot(values[group["variant"]], color=colour, lw=1)
        lines[0].set_label(literal(words))
        over_first = scaled[group["variant"]].div(scaled[scores["variant"].iloc[0]], axis=0)
        relative.plot(over_first - 1, color=colour, lw=1)
    plain.set(title="The curves, on a log scale", xlabel="Pick", ylabel=VALUE, yscale="log")
    plain.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    relative.set(title=f"Scaled to agree at pick {YARDSTICK}", xlabel="Pick")
    relative.set_ylabel(literal(f"Value above or below: {scores['label'].iloc[0]}"))
    relative.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower center", ncols=4 if groups is families else 2)
    return figure


def misses(scores: pd.DataFrame, pairs: pd.DataFrame) -> Figure:
    """Each variant's held-out miss less the first's, on the trades that both priced."""
    first, labels = scores.iloc[0], scores.set_index("variant")["label"]
    rows = pairs[pairs["against"] == first["variant"]].dropna(subset="miss_difference")
    rows = rows.sort_values("miss_difference", ascending=False)
    figure, axes = new_figure(size=(6.5, 1.6 + 0.2 * len(rows)))
    places = np.arange(len(rows))
    axes.axvline(0, color=GREY, lw=0.8, label=literal(first["label"]))
    ends = rows["miss_difference_low"], rows["miss_difference_high"]
    axes.hlines(places, *ends, color=BLUE, alpha=0.5, label="Interval")
    axes.plot(rows["miss_difference"], places, "o", ms=4, color=BLUE, label="Difference")
    axes.set_yticks(places, [literal(labels[name]) for name in rows["variant"]])
    axes.set_xlabel("Extra held-out miss, in picks (below 0 is better)")
    figure.legend(loc="outside lower center", ncols=3)
    return figure
