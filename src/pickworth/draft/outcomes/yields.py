"""Each outcome by pick and position, the charts made of them, and their held-out accuracy."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.outcomes.chances import fit_chances
from pickworth.draft.outcomes.smoothing import PICKS, ByPick, fit_by_pick

POSITIONS = ("all", "qb", "other")
CHARTED = {"yield": "career_value", "surplus": "surplus"}
OUTCOMES = ("career_value", "pay", "surplus", "bust", "star", "elite")
Curves = dict[tuple[str, str], ByPick]  # by outcome and position


class Fitted(NamedTuple):
    curves: Curves  # for POSITIONS; the chances also for each single position, such as "WR"
    coefficients: dict[str, np.ndarray]  # of career value and pay, for all players


def at_position(players: pd.DataFrame, position: str) -> pd.DataFrame:
    return players if position == "all" else players[players["quarterback"] == (position == "qb")]


def fit_curves(
    careers: pd.DataFrame, contracts: pd.DataFrame, cost: np.ndarray, replicates: int, seed: int
) -> Fitted:
    curves, coefficients = {}, {}
    for position in POSITIONS:
        for outcome, players in {"career_value": careers, "pay": contracts}.items():
            chosen = at_position(players, position)
            fit = fit_by_pick(chosen["pick"], chosen[outcome], False, replicates, seed)
            curves[outcome, position] = fit.curve()
            if position == "all":
                coefficients[outcome] = fit.coefficients
        curves["surplus", position] = curves["pay", position] - cost
    for outcome in ("bust", "star", "elite"):
        chances = fit_chances(contracts, outcome, replicates, seed)
        curves |= {(outcome, name): curve for name, curve in chances.by_position.items()}
        for position in POSITIONS:
            members = sorted(at_position(contracts, position)["position"].unique())
            curves[outcome, position] = chances.among(members)
    return Fitted(curves, coefficients)


def curve_table(curves: Curves, positions: Iterable[str], outcomes: Iterable[str]) -> pd.DataFrame:
    """One row a position and pick, with each outcome and the ends of its interval."""
    tables = []
    for position in positions:
        table = pd.DataFrame({"position": position, "pick": PICKS})
        for outcome in outcomes:
            columns = [outcome, f"{outcome}_low", f"{outcome}_high"]
            table[columns] = curves[outcome, position].table().drop(columns="pick").to_numpy()
        tables.append(table)
    return pd.concat(tables, ignore_index=True).round(6)


def over_replacement(curve: ByPick) -> ByPick:
    """What a pick adds to the player whom a team would have without it.

    The moment that the draft ends, teams sign the next best rookies for no pick at all. They stand
    in line behind the last pick, so the curve's own end is the replacement level.
    """
    return ByPick(curve.values - curve.values[-1], curve.replicates - curve.replicates[:, -1:])


def as_chart(name: str, curve: ByPick, seasons: tuple[int, int]) -> Chart:
    """Value over replacement, with pick 1 at 3,000. None is below 0: a team need not use it."""
    curve = over_replacement(curve)
    if curve.values[0] <= 0:
        raise UserError(f"The {name} chart cannot be scaled: pick 1 is worth nothing in this data.")
    points = curve.table()[["value", "low", "high"]].clip(lower=0) * TOP_VALUE / curve.values[0]
    value, low, high = points.round(2).to_numpy().T
    return Chart.of(name, value, low, high, seasons)


def held_out_yields(careers: pd.DataFrame) -> pd.DataFrame:
    """Each player's career beside its expectation from the curve fitted without his class."""
    expected = pd.Series(np.nan, careers.index)
    for season, players in careers.groupby("season"):
        others = careers[careers["season"] != season]
        curve = fit_by_pick(others["pick"], others["career_value"]).curve().values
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
