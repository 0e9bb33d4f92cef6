"""The paper's figures, and two that show why its numbers and ours differ."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import BoundaryNorm
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, StrMethodFormatter

from pickworth.core.evaluation import Floats
from pickworth.core.reporting.figures import BLACK, BLUE, COLOURS, GREY, ORANGE, literal, new_figure
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.plots import VALUE, WHOLE_NUMBERS, draw_residuals
from pickworth.draft.curves.published import johnson
from pickworth.draft.paper.settings import LOSSES
from pickworth.draft.paper.tables import TABLE_1

Surface = Callable[[Floats], Floats]  # a loss at each row of (λ, β)

LINES: dict[str, dict[str, Any]] = {
    "l1": {"color": BLUE, "linestyle": "-", "label": "L1 (absolute error)"},
    "l2": {"color": ORANGE, "linestyle": "--", "label": "L2 (squared error)"},
}
JOHNSON: dict[str, Any] = {"color": BLACK, "linestyle": ":", "label": "Jimmy Johnson"}
GRID = 56  # points a side of a loss surface
LEVELS = (1, 1.05, 1.1, 1.25, 1.5, 2, 3, 5, 10)
SHADES = BoundaryNorm(LEVELS, 256, extend="max")


def norms() -> Figure:
    """Figure 1: the unit ball of each norm, and the norm as a surface."""
    figure, flat = new_figure(2, 2, size=(6.5, 6.2))
    angle = np.linspace(0, 2 * np.pi, 129)
    x, y = np.meshgrid(*[np.linspace(-1, 1, 13)] * 2)
    for column, (p, name) in enumerate(enumerate(LOSSES, 1)):
        colour, axes = LINES[name]["color"], flat[0, column]
        ball = np.array([np.cos(angle), np.sin(angle)])
        ball /= np.linalg.norm(ball, p, axis=0)
        axes.fill(*ball, color=colour, alpha=0.15)
        axes.plot(*ball, color=colour)
        ticks = (-1, 0, 1)
        labels = {"xlabel": "x₁", "ylabel": "x₂", "xticks": ticks, "yticks": ticks}
        axes.set(title=f"L{p} norm in 2D: pairs of size 1", aspect="equal", **labels)
        flat[1, column].remove()
        solid: Any = figure.add_subplot(flat[0, 0].get_gridspec()[1, column], projection="3d")
        solid.plot_surface(x, y, np.linalg.norm([x, y], p, axis=0), cmap="cividis", vmin=0, vmax=2)
        solid.set(title=f"L{p} norm in 3D: size as height", zticks=(0, 1, 2), **labels)
        solid.set_box_aspect(None, zoom=0.9)
    return figure


def value_curves(curves: pd.DataFrame, title: str) -> Figure:
    """Figure 2a."""
    figure, axes = new_figure()
    _draw_curves(axes, curves, title)
    axes.legend()
    return figure


def bands(curves: pd.DataFrame, title: str, level: float) -> Figure:
    """Figure 2b, and beside it the paired difference where there is one."""
    paired = "difference" in curves
    figure, panels = new_figure(1, 1 + paired, size=(7.5 if paired else 6.5, 4), squeeze=False)
    axes = panels[0, 0]
    _draw_curves(axes, curves, f"{title}, with {level:.0%} intervals")
    for name in LOSSES:
        low, high = curves[f"{name}_low"], curves[f"{name}_high"]
        band = {"color": LINES[name]["color"], "label": f"Interval of {name.upper()}"}
        axes.fill_between(curves["pick"], low, high, alpha=0.18, lw=0, **band)
    axes.legend()
    if paired:
        axes = panels[0, 1]
        low, high = curves["difference_low"], curves["difference_high"]
        axes.fill_between(
            curves["pick"], low, high, color=GREY, alpha=0.3, lw=0, label="Its interval"
        )
        axes.plot(curves["pick"], curves["difference"], color=BLACK, label="L1 minus L2")
        axes.axhline(0, color=GREY, lw=0.8, label="No difference")
        axes.legend()
        axes.set(title="The difference between them", xlabel="Pick", ylabel="Points")
    return figure


def against_johnson(curves: pd.DataFrame, title: str, own: Sequence[Chart] = ()) -> Figure:
    """Figure 3, again on a log scale so that late picks can be read."""
    figure, panels = new_figure(1, 2, size=(7.5, 3.8))
    for axes, heading in zip(panels, (title, "On a log scale"), strict=True):
        _draw_curves(axes, curves, heading, johnson_too=True)
        for chart, colour in zip(own, cycle(COLOURS[2:])):
            values = np.array(chart.columns()["value"]) * TOP_VALUE / chart.values[0]
            axes.plot(
                np.arange(len(values)) + 1,
                values,
                "-.",
                color=colour,
                lw=1,
                label=literal(chart.name),
            )
    panels[1].set(yscale="log", ylim=(0.8, 4000), ylabel="")
    panels[1].yaxis.set_major_formatter(StrMethodFormatter(WHOLE_NUMBERS))
    panels[1].minorticks_off()
    _legend_below(figure, panels[0])
    return figure


def overview(published: pd.DataFrame, corrected: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, size=(7.5, 3.6), sharey=True)
    _draw_curves(panels[0], published, "As published", johnson_too=True)
    _draw_curves(panels[1], corrected, "As corrected", johnson_too=True)
    panels[1].set_ylabel("")
    _legend_below(figure, panels[0])
    return figure


def implied_against_actual(implied: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, size=(7.5, 4), sharex=True, sharey=True)
    for axes, name in zip(panels, LOSSES, strict=True):
        miss = (implied[name] - implied["best_pick"]).abs().mean()
        axes.plot([1, 300], [1, 300], color=GREY, lw=0.8, label="Priced exactly")
        axes.scatter(
            implied["best_pick"],
            implied[name],
            s=10,
            color=LINES[name]["color"],
            alpha=0.55,
            lw=0,
            label="A trade",
            rasterized=len(implied) > 2000,
        )
        axes.set(
            title=f"{name.upper()}: mean miss {miss:.2f} picks on the trades fitted",
            xlabel="The best pick traded",
            xscale="log",
            yscale="log",
            aspect="equal",
        )
        axes.legend(loc="upper left")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(LogLocator(subs=(1, 3)))
            axis.set_major_formatter(StrMethodFormatter(WHOLE_NUMBERS))
        axes.minorticks_off()
    panels[0].set_ylabel("The pick that its price implies")
    return figure


def residuals(implied: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, size=(7.5, 3.8), sharey=True)
    for axes, name in zip(panels, LOSSES, strict=True):
        trades = implied.assign(residual=np.log(implied["best_pick"] / implied[name]))
        draw_residuals(trades, LINES[name]["label"], axes, LINES[name]["color"])
    panels[1].set_ylabel("")
    return figure


def loss_surfaces(
    published: Mapping[str, Surface],
    corrected: Mapping[str, Surface],
    stops: pd.DataFrame,
    fits: pd.DataFrame,
) -> Figure:
    """Each loss over (λ, β): as published, with its stopping points, and as corrected."""
    figure, panels = new_figure(2, 2, size=(7.5, 6.4))
    for (left, right), name in zip(panels, LOSSES, strict=True):
        nudged = stops[(stops["loss"] == name) & (stops["run"] == "nudged")]
        rates = (min(1e-6, nudged["lambda"].min() / 2), 1.0)
        shapes = (0.3, max(3.2, nudged["beta"].max() + 0.1))
        _draw_surface(left, published[name], rates, shapes, f"{name.upper()}, as published")
        marks = {"mec": BLACK, "mew": 0.6, "ls": ""}
        left.plot(nudged["lambda"], nudged["beta"], "o", ms=4, color="white", **marks)
        left.plot(*TABLE_1[name], "D", ms=6, color=ORANGE, **marks)
        rate, shape = fits.loc[name, ["lambda", "beta"]]
        rates, shapes = (rate / 30, rate * 10), (shape / 2, shape * 2)
        _draw_surface(right, corrected[name], rates, shapes, f"{name.upper()}, as corrected")
        right.plot(rate, shape, "*", ms=11, color="white", **marks)
    bar = figure.colorbar(right.collections[0], ax=panels, ticks=LEVELS, format="{x:g}", aspect=40)
    bar.set_label("Loss, as a multiple of the least in its panel")
    bar.minorticks_off()
    labels = ("L-BFGS-B's stops from nudged starts", "The paper's Table 1", "The minimum")
    figure.legend([*left.lines, *right.lines], labels, loc="outside lower center", ncols=3)
    return figure


def _draw_surface(
    axes: Any, loss_at: Surface, rates: tuple[float, float], shapes: tuple[float, float], title: str
) -> None:
    rate, shape = np.meshgrid(np.geomspace(*rates, GRID), np.linspace(*shapes, GRID))
    loss = np.array([loss_at(points) for points in np.stack([rate, shape], axis=-1)])
    ratio = loss / np.nanmin(loss)
    axes.contourf(rate, shape, ratio, LEVELS, cmap="cividis", norm=SHADES, extend="max")
    axes.set(title=title, xlabel="λ", ylabel="β", xscale="log")
    axes.xaxis.set_major_locator(LogLocator(numticks=5))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.grid(False)


def _draw_curves(axes: Any, curves: pd.DataFrame, title: str, johnson_too: bool = False) -> None:
    for name in LOSSES:
        axes.plot(curves["pick"], curves[name], **LINES[name])
    if johnson_too:
        axes.plot(curves["pick"], johnson().values, **JOHNSON)
    axes.set(title=title, xlabel="Pick", ylabel=VALUE, xlim=(0, len(curves)))
    axes.yaxis.set_major_formatter(StrMethodFormatter(WHOLE_NUMBERS))


def _legend_below(figure: Figure, axes: Any) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
