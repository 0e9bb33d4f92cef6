"""Honest scoring: splits by season, resampling by cluster, and scores for probabilities."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pickworth.core.bootstrap import bootstrap

if TYPE_CHECKING:
    import pandas as pd

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def walk_forward(seasons: ArrayLike, tested: Iterable[int]) -> Iterator[tuple[int, Mask, Mask]]:
    """Yield (season, rows of earlier seasons, rows of that season) where both exist."""
    seasons = np.asarray(seasons)
    for season in tested:
        earlier, held_out = seasons < season, seasons == season
        if earlier.any() and held_out.any():
            yield season, earlier, held_out


def cluster_means(
    values: ArrayLike, clusters: ArrayLike | None = None, replicates: int = 2000, seed: int = 0
) -> Floats:
    """The mean of `values` in each resample of whole clusters (or of rows, if none are given).

    Columns share their resamples, so differences between columns are paired.
    """
    values = np.asarray(values, dtype=float)
    codes = np.unique(
        np.arange(len(values)) if clusters is None else clusters, return_inverse=True
    )[1]
    sizes = np.bincount(codes)
    sums = np.zeros((len(sizes), *values.shape[1:]))
    np.add.at(sums, codes, values)
    return bootstrap(
        lambda counts: ((counts @ sums).T / (counts @ sizes)).T, len(sizes), replicates, seed
    )


def interval(replicates: ArrayLike, level: float = 0.95) -> Floats:
    """The percentile interval along the first axis, as (low, high)."""
    tail = (1 - level) / 2
    # Sorting contiguous rows first is four times quicker than selecting down columns.
    rows = np.moveaxis(np.asarray(replicates, dtype=float), 0, -1).copy()
    rows.sort()
    return np.quantile(rows, [tail, 1 - tail], axis=-1, overwrite_input=True)


def brier(chance: ArrayLike, outcome: ArrayLike) -> Floats:
    """Each forecast's squared error; the Brier score is their mean. A tie is an outcome of 0.5."""
    return (np.asarray(chance, dtype=float) - np.asarray(outcome, dtype=float)) ** 2


def log_loss(chance: ArrayLike, outcome: ArrayLike) -> Floats:
    """Each forecast's log loss, kept finite where a certain forecast was wrong."""
    chance = np.clip(np.asarray(chance, dtype=float), 1e-12, 1 - 1e-12)
    outcome = np.asarray(outcome, dtype=float)
    return -(outcome * np.log(chance) + (1 - outcome) * np.log1p(-chance))


def calibration(chance: ArrayLike, outcome: ArrayLike, bins: int = 20) -> pd.DataFrame:
    """Columns bin, forecast, observed and count, for each equal-width bin that has a forecast."""
    import pandas as pd  # only here, so that fitting a curve does not wait for it

    rows = pd.DataFrame({"chance": np.asarray(chance), "outcome": np.asarray(outcome, dtype=float)})
    rows["bin"] = np.minimum((rows["chance"] * bins).astype(int), bins - 1)
    return rows.groupby("bin", as_index=False).agg(
        forecast=("chance", "mean"), observed=("outcome", "mean"), count=("outcome", "size")
    )


def calibrations(forecasts: pd.DataFrame, outcome: ArrayLike, bins: int = 20) -> pd.DataFrame:
    """`calibration` of each column of `forecasts`, whose name goes in the column model."""
    import pandas as pd

    tables = {model: calibration(forecasts[model], outcome, bins) for model in forecasts}
    return pd.concat(tables, names=["model"]).reset_index("model")


def compare_forecasts(
    forecasts: pd.DataFrame,
    outcome: ArrayLike,
    clusters: ArrayLike | None,
    against: str,
    replicates: int = 2000,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each column of `forecasts`: brier, log_loss and brier_gap, each with its ends.

    The gap is a model's Brier score less that of `against`. The 95% intervals resample whole
    clusters, the same ones for every model, and are blank unless there are several.
    """
    import pandas as pd

    won = np.asarray(outcome, dtype=float)[:, None]
    losses = {"brier": brier(forecasts, won), "log_loss": log_loss(forecasts, won)}
    losses["brier_gap"] = losses["brier"] - losses["brier"][:, [forecasts.columns.get_loc(against)]]
    table = pd.DataFrame({"model": forecasts.columns})
    ends = np.full((2, len(losses), len(table)), np.nan)
    if clusters is not None and pd.Series(clusters).nunique() > 1:
        resampled = cluster_means(np.hstack([*losses.values()]), clusters, replicates, seed)
        ends = interval(resampled).reshape(ends.shape)
    for at, (name, values) in enumerate(losses.items()):
        table[name] = pd.DataFrame(values).mean()
        table[f"{name}_low"], table[f"{name}_high"] = ends[:, at]
    return table
