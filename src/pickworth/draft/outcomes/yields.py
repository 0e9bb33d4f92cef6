"""Each outcome by pick and position, the charts made of them, and their held-out accuracy."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.outcomes.smoothing import PICKS, Estimate, fit_by_pick

POSITIONS = ("all", "qb", "other")
CHARTED = {"yield": "career_value", "surplus": "surplus"}
Curves = dict[tuple[str, str], Estimate]  # by outcome and position


def at_position(players: pd.DataFrame, position: str) -> pd.DataFrame:
    return players if position == "all" else players[players["quarterback"] == (position == "qb")]


def fit_outcome(
    players: pd.DataFrame, outcome: str, replicates: int = 0, seed: int = 0
) -> Estimate:
    if outcome == "bust":  # it is the chance of avoiding one that falls with the pick
        return 1.0 - fit_by_pick(players["pick"], 1 - players["bust"], True, replicates, seed)
    return fit_by_pick(players["pick"], players[outcome], outcome == "elite", replicates, seed)


def fit_curves(
    careers: pd.DataFrame, contracts: pd.DataFrame, cost: np.ndarray, replicates: int, seed: int
) -> Curves:
    sources = {"career_value": careers, "pay": contracts, "bust": contracts, "elite": contracts}
    curves = {}
    for position in POSITIONS:
        for outcome, players in sources.items():
            chosen = at_position(players, position)
            curves[outcome, position] = fit_outcome(chosen, outcome, replicates, seed)
        curves["surplus", position] = curves["pay", position] - cost
    return curves


def curve_table(curves: Curves, cost: np.ndarray) -> pd.DataFrame:
    """One row a position and pick, with each outcome and the ends of its interval."""
    tables = []
    for position in POSITIONS:
        table = pd.DataFrame({"position": position, "pick": PICKS, "rookie_cost": cost})
        for outcome in ("career_value", "pay", "surplus", "bust", "elite"):
            columns = [outcome, f"{outcome}_low", f"{outcome}_high"]
            table[columns] = curves[outcome, position].table().drop(columns="pick").to_numpy()
        tables.append(table)
    return pd.concat(tables, ignore_index=True).round(6)


def chart_name(kind: str, position: str) -> str:
    return kind if position == "all" else f"{kind}-{position}"


def as_chart(name: str, curve: Estimate, seasons: tuple[int, int]) -> Chart:
    """Put pick 1 at 3,000. No pick is worth less than 0, since a team need not use it."""
    if curve.values[0] <= 0:
        raise UserError(f"The {name} chart cannot be scaled: pick 1 is worth nothing in this data.")
    points = curve.table()[["value", "low", "high"]].clip(lower=0) * TOP_VALUE / curve.values[0]
    value, low, high = points.round(2).to_numpy().T
    return Chart.of(name, value, low, high, seasons)


def held_out_yields(careers: pd.DataFrame) -> pd.DataFrame:
    """Each player's career beside its expectation from the curve fitted without his class."""
    expected = pd.Series(np.nan, careers.index)
    for season, players in careers.groupby("season"):
        curve = fit_outcome(careers[careers["season"] != season], "career_value").values
        expected[players.index] = curve[players["pick"] - 1]
    return careers[["season", "pick", "player", "career_value"]].assign(expected=expected)


def accuracy(held_out: pd.DataFrame, charts: Iterable[Chart], seed: int) -> pd.DataFrame:
    """How well each chart foretells careers, each class in turn left out.

    Other charts are turned into career value by the best straight line on the remaining classes.
    `excess` is the mean squared error over ours, with an interval from resampling classes.
    """
    slots, actual = held_out["pick"].to_numpy() - 1, held_out["career_value"].to_numpy()
    points = {chart.name: np.array(chart.values)[slots] for chart in charts}
    forecasts = {name: np.empty(len(actual)) for name in ("mean at each pick", *points)}
    for season in held_out["season"].unique():
        out = (held_out["season"] == season).to_numpy()
        means = pd.Series(actual[~out]).groupby(slots[~out]).mean()
        forecasts["mean at each pick"][out] = np.interp(slots[out], means.index, means)
        for name, values in points.items():
            forecasts[name][out] = np.polyval(
                np.polyfit(values[~out], actual[~out], 1), values[out]
            )
    squared = pd.DataFrame({"yield": held_out["expected"], **forecasts}).sub(actual, axis=0) ** 2
    excess = squared.sub(squared["yield"], axis=0)
    low, high = interval(cluster_means(excess, held_out["season"], seed=seed))
    table = pd.DataFrame(
        {
            "rmse": squared.mean() ** 0.5,
            "explained": 1 - squared.mean() / actual.var(),
            "excess": excess.mean(),
            "low": low,
            "high": high,
        }
    )
    return table.sort_values("rmse").round(4).reset_index(names="chart")
