"""The market study's figures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter

from pickworth.core.labels.charts import chart_label
from pickworth.core.reporting.figures import (
    BLUE,
    COLOURS,
    DASHES,
    GREY,
    ORANGE,
    literal,
    new_figure,
)
from pickworth.core.teams import is_team, team_name
from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.estimates import YARDSTICK
from pickworth.draft.market.model import MARKET
from pickworth.draft.prices.fairness import FAIR_SHARE

RIVALS = ("johnson", "massey-thaler", "hill")
CLOSE_RIVAL = 2  # within this many times the best chart's miss


def _dots(axes: Axes, values: pd.Series, low: pd.Series, high: pd.Series, name: str) -> None:
    rows = np.arange(len(values))
    axes.plot(values, rows, "o", color=BLUE, markersize=4, label=name)
    axes.hlines(rows, low, high, color=BLUE, label="Its interval")
    axes.axvline(0, color=GREY, linewidth=0.8)


def _name(chart: str) -> str:
    return literal(chart_label(chart))


def ranking(standings: pd.DataFrame) -> Figure:
    figure, (left, right) = new_figure(1, 2, (7.5, 1.3 + 0.25 * len(standings)))
    colours = np.where(standings["chart"] == MARKET, BLUE, GREY)
    bars = left.barh(standings["chart"].map(_name), standings["mean_miss"], color=colours)
    left.bar_label(bars, fmt="%.2f", padding=3)
    left.margins(x=0.25, y=0.02)
    left.set(title="Mean miss on unseen trades", xlabel="Picks")
    left.grid(axis="y", visible=False)
    close = standings[standings["mean_miss"] <= CLOSE_RIVAL * standings["mean_miss"].min()]
    close = close[close["chart"] != MARKET]
    _dots(right, close["behind"], close["behind_low"], close["behind_high"], "Extra miss")
    right.set_yticks(range(len(close)), close["chart"].map(_name))
    right.margins(y=0.15)
    right.set(title="The close rivals", xlabel="Picks behind the market chart")
    figure.legend(loc="outside lower right", ncols=2)
    left.invert_yaxis()
    right.invert_yaxis()
    return figure


def curves(chart: Chart, relative: pd.DataFrame, rivals: Sequence[Chart]) -> Figure:
    figure, (left, right) = new_figure(1, 2, (7.5, 3.4))
    picks, value = relative["pick"], relative["value"]
    left.fill_between(picks, chart.low, chart.high, color=BLUE, alpha=0.25, linewidth=0)
    left.plot(picks, chart.values, color=BLUE)
    left.set(title="The market chart", xlabel="Pick", ylabel="Points", ylim=(0, None))
    right.axhline(1, color=BLUE, label=_name(MARKET))
    band = relative["low"] / value, relative["high"] / value
    right.fill_between(picks, *band, color=BLUE, alpha=0.25, linewidth=0, label="Its interval")
    for rival, colour, dash in zip(rivals, COLOURS[1:], DASHES[1:], strict=False):
        ratio = np.array(rival.values) / rival.value(YARDSTICK) / value
        right.plot(picks, ratio, dash, color=colour, label=_name(rival.name))
    right.set(title=f"Against the market, level at pick {YARDSTICK}", xlabel="Pick", yscale="log")
    right.yaxis.set_minor_formatter(NullFormatter())
    ticks = (0.5, 0.75, 1, 1.5, 2)
    right.set_yticks(ticks, [f"{tick:.0%}" for tick in ticks])
    right.set_ylim(ticks[0], ticks[-1])
    figure.legend(loc="outside upper center", ncols=5)
    return figure


def prices(priced: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, (7.5, 3.6), sharey=True)
    for axes, future in zip(panels, (False, True), strict=True):
        fair = f"Fair: {FAIR_SHARE:.0%} of real trades"
        axes.axhspan(-1, 1, color=BLUE, alpha=0.2, linewidth=0, label=fair)
        trades = priced[priced["has_future"] == future]
        passer = trades["position"] == "QB"
        for rows, style, colour, name in (
            (trades[~passer], ".", BLUE, "A real trade"),
            (trades[passer], "x", ORANGE, "For a quarterback"),
        ):
            axes.plot(rows["best_pick"], rows["score"], style, color=colour, ms=4, label=name)
        kind = "With a future pick" if future else "Same-year picks only"
        axes.set(title=kind, xlabel="Best pick in the trade")
    words = ["Better pick for pick", "Underpaid", "Even", "Overpaid", "Worse pick for pick"]
    panels[0].set_yticks((-2, -1, 0, 1, 2), words)
    panels[0].set_ylabel("The team moving up")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


def drift(windows: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, windows["pick"].nunique(), (7.5, 2.6))
    for axes, (pick, rows) in zip(panels, windows.groupby("pick"), strict=True):
        seasons, ends = rows["last_season"], (rows["low"], rows["high"])
        axes.plot(seasons, rows["value"], "o-", markersize=3, label="The fit to one window")
        axes.fill_between(seasons, *ends, alpha=0.25, linewidth=0, label="Its interval")
        axes.set(title=f"Pick {pick}", ylim=(0, 1.15 * rows["high"].max()))
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 10], min_n_ticks=1))
    panels[0].set_ylabel(f"Value, with pick {YARDSTICK} at 1")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    figure.supxlabel("Last season of the window", fontsize="medium")
    return figure


def overpayers(teams: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 1.2 + 0.15 * len(teams)))
    _dots(axes, teams["overpays"], teams["low"], teams["high"], "Allowing for luck")
    axes.plot(teams["seen"], range(len(teams)), "x", color=ORANGE, markersize=4, label="As seen")
    axes.set_yticks(
        range(len(teams)),
        [literal(team_name(team) if is_team(team) else team) for team in teams["team"]],
        fontsize=8,
    )
    axes.set(xlabel="Pays over the market by", ylim=(len(teams), -1))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper right", ncols=3)
    return figure
