"""The figures of the audit report."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from pickworth.audit.confirm import CONFIRMED, FEW_PLAYER, NOT_CONFIRMED
from pickworth.core.labels import label
from pickworth.core.reporting.figures import BLUE, GREY, ORANGE, new_figure

_MARKS = {NOT_CONFIRMED: (GREY, "x"), FEW_PLAYER: (ORANGE, "^"), CONFIRMED: (BLUE, "o")}


def found_against_held_out(patterns: Mapping[str, pd.DataFrame]) -> Figure:
    """Each pattern's excess error where it was found, against its excess in the other folds."""
    figure, panels = new_figure(1, len(patterns), size=(8.5, 4))
    for axes, (title, table) in zip(panels, patterns.items(), strict=True):
        for verdict, (colour, marker) in _MARKS.items():
            rows = table[table["verdict"] == verdict]
            name = f"{label(verdict).capitalize()} ({len(rows)})"
            style = {"color": colour, "markersize": 3.5, "alpha": 0.7, "markeredgewidth": 0.7}
            axes.plot(rows["found"], rows["held_out"], marker, label=name, **style)
        axes.axline(
            (0, 0), slope=1, color=GREY, linewidth=0.8, linestyle="--", label="Repeats in full"
        )
        axes.axhline(0, color=GREY, linewidth=0.8, label="Mere luck")
        axes.set(title=title, xlabel="Excess error where found (standard deviations)")
        axes.legend(loc="upper left")
    panels[0].set_ylabel("Excess error in the other folds")
    return figure
