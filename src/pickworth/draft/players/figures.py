"""The figure of the players report."""

import pandas as pd
from matplotlib.figure import Figure

from pickworth.core.reporting.figures import BLUE, GREY, ORANGE, new_figure
from pickworth.draft.trades.model import LAST_PICK

_TICKS = (1, 32, 64, 100, 150, 200, LAST_PICK)


def predicted_against_real(tested: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 5.2))
    ranges = tested["predicted_pick"], tested["low"], tested["high"]
    axes.vlines(*ranges, color=GREY, alpha=0.18, linewidth=1, label="80% range")
    axes.plot([1, LAST_PICK], [1, LAST_PICK], color=GREY, linewidth=1, label="Priced exactly")
    quarterback = tested["position"] == "QB"
    for rows, label, colour, mark in (
        (tested[~quarterback], "Other positions", BLUE, "o"),
        (tested[quarterback], "Quarterbacks", ORANGE, "^"),
    ):
        axes.scatter(
            rows["predicted_pick"], rows["real_pick"], 14, colour, marker=mark, label=label
        )
    axes.set(xlabel="Predicted price, as a pick", ylabel="Real price, as a pick")
    axes.set(xlim=(LAST_PICK + 5, -4), ylim=(LAST_PICK + 5, -4), xticks=_TICKS, yticks=_TICKS)
    figure.legend(loc="outside upper center", ncols=4)
    return figure
