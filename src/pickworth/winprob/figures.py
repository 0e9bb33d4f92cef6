"""Figures of forecasts and their scores."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pickworth.core.left_out import LeftOutRows
from pickworth.core.reporting.figures import (
    COLOURS,
    calibration_chart,
    literal,
    new_figure,
    save,
)
from pickworth.core.teams import team_name
from pickworth.files import write_table


def game_chart(plays: pd.DataFrame, forecasts: pd.DataFrame) -> Figure:
    """The home team's chance through one game, for each model; the first is drawn boldest."""
    figure, axes = new_figure(size=(7.5, 4.0))
    home, first = plays["home"].to_numpy(), plays.iloc[0]
    host, guest = map(team_name, first[["team", "opponent"]].iloc[:: 1 if first["home"] else -1])
    period = plays["quarter"].to_numpy()
    length = np.where(period > 4, plays.groupby("quarter")["clock"].transform("max"), 900)
    minute = (900 * (period - 1) + length - plays["clock"].to_numpy()) / 60
    result = first["won"] if first["home"] else 1 - first["won"]
    end = max(minute[-1], 60)
    for at, model in enumerate(forecasts):
        chance = np.where(home, forecasts[model], 1 - forecasts[model])
        axes.plot(
            [*minute, end],
            [*chance, result],
            drawstyle="steps-post",
            label=literal(model),
            linewidth=0.9 if at else 2,
            zorder=3 - bool(at),
            clip_on=False,
        )
    starts = np.arange(0, end, 15)
    axes.set_xticks(starts, [f"Q{n + 1}" if n < 4 else "OT" for n in range(len(starts))])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlim=(0, end), ylim=(0, 1), ylabel=f"Chance that the {host} win")
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    when = f"{first['season']}, week {first['week']}"
    axes.set_title(f"{guest} at {host}, {when}", pad=10)
    if forecasts.shape[1] > 1:
        figure.legend(loc="outside lower center", ncols=2)
    return figure


def group_chart(scores: pd.DataFrame, group: str) -> Figure:
    """The Brier score by quarter or by down, as bars side by side."""
    figure, axes = new_figure(size=(6.5, 3.6))
    models = scores.groupby("model", sort=False)
    width = 0.8 / len(models)
    for at, (model, rows) in enumerate(models):
        places = np.arange(len(rows)) + (at - (len(models) - 1) / 2) * width
        axes.bar(places, rows["brier"], width, label=literal(model))
    axes.set_xticks(range(len(rows)), rows[group].astype(str))
    axes.set(xlabel=group.capitalize(), ylabel="Brier score")
    axes.grid(axis="x", visible=False)
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def week_chart(weeks: pd.DataFrame, trend: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 3.4))
    for line, colour in zip(trend.itertuples(), COLOURS, strict=False):
        rows = weeks[weeks["model"] == line.model]
        axes.plot(rows["week"], rows["brier"], "o", color=colour, label=literal(line.model))
        fitted = line.intercept + line.slope * rows["week"]
        axes.plot(rows["week"], fitted, color=colour, label=f"its trend, {line.slope:+.4f} a week")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Week", ylabel="Brier score")
    axes.legend()
    return figure


def season_chart(seasons: pd.DataFrame) -> Figure:
    """Each rival's Brier score less the first model's, season by season."""
    figure, axes = new_figure(size=(6.5, 3.8))
    rivals = list(seasons.groupby("model", sort=False))[1:]
    axes.axhline(0, color=COLOURS[0], label=seasons["model"].iloc[0])
    for at, (model, rows) in enumerate(rivals):
        places, colour = rows["season"] + 0.16 * (at - (len(rivals) - 1) / 2), COLOURS[at + 1]
        axes.plot(places, rows["brier_gap"], "o", ms=4, color=colour, label=model)
        axes.vlines(places, rows["brier_gap_low"], rows["brier_gap_high"], colour, linewidth=1)
    axes.set_xticks(seasons["season"].unique())
    axes.set(xlabel="Season", ylabel="Brier score above ours")
    figure.legend(loc="outside lower center", ncols=2, title="Bars are 95% intervals")
    return figure


def save_scorecard(tables: dict[str, pd.DataFrame], left_out: LeftOutRows, folder: Path) -> None:
    """Write a user's tables as CSV, and the plots that they allow as PNG."""
    rows = left_out.to_frame().sort_values("row").rename(columns={"reason": "why"})
    for name, table in (tables | {"left_out": rows}).items():
        write_table(table, folder / f"{name}.csv")
    plots = {"calibration": calibration_chart(tables["calibration"])}
    plots |= {
        name: group_chart(tables[name], name) for name in ("quarter", "down") if name in tables
    }
    if "trend" in tables:
        plots["week"] = week_chart(tables["week"], tables["trend"])
    for name, figure in plots.items():
        save(figure, folder / name, (".png",))
