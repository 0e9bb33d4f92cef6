"""The figure of the choice model's record."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator, PercentFormatter

from pickworth.core.reporting.figures import BLUE, GREEN, GREY, ORANGE, new_figure
from pickworth.draft.market.packages.scores import METHODS, PLACE_NAMES, PLACES


def record(scores: pd.DataFrame, calibration: pd.DataFrame) -> Figure:
    figure, (hits, chances) = new_figure(1, 2, size=(7.5, 3.6))
    rates = scores[scores["subset"] == "all"].set_index("method")
    shown = [method for method in METHODS if method in rates.index]
    for at, (method, colour) in enumerate(zip(shown, (BLUE, ORANGE, GREEN), strict=False)):
        shares = rates.loc[method, list(PLACES)].to_numpy(float)
        places = np.arange(len(PLACES)) + 0.28 * (at - 1)
        bars = hits.bar(places, shares, 0.28, color=colour, label=METHODS[method])
        hits.bar_label(bars, fmt="{:.0%}", fontsize=7)
    hits.set_xticks(range(len(PLACES)), list(PLACE_NAMES.values()))
    hits.set(title="Where the real package ranked", ylabel="Share of trades", ylim=(0, 1))
    hits.yaxis.set_major_formatter(PercentFormatter(1))
    hits.grid(axis="x", visible=False)
    hits.legend(loc="upper left")

    stated, paid = calibration["stated"], calibration["paid"]
    chances.plot([0.001, 1], [0.001, 1], color=GREY, linewidth=0.8, label="As often as stated")
    ends = np.maximum([paid - calibration["paid_low"], calibration["paid_high"] - paid], 0)
    chances.errorbar(stated, paid, ends, fmt="o", color=BLUE, label="A group, with its interval")
    chances.set(xscale="log", yscale="log", xlim=(0.001, 1), ylim=(0.001, 1))
    chances.set(title="Do the chances hold?", xlabel="Stated chance", ylabel="Share that were paid")
    for axis in (chances.xaxis, chances.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
        axis.set_minor_locator(NullLocator())
    chances.legend(loc="upper left")
    return figure
