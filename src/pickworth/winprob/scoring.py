"""The evaluation tables, for our forecasts or anyone's.

`plays` has `won`, and whichever of `game_id`, `quarter`, `down`, `kind`, `week` and `season` are
known. `forecasts` has the same rows and a column for each model.
"""

import numpy as np
import pandas as pd

from pickworth.core.evaluation import (
    brier,
    calibrations,
    cluster_means,
    compare_forecasts,
    interval,
    log_loss,
)

QUARTERS = ["1st", "2nd", "3rd", "4th", "overtime"]
DOWNS = ["1st", "2nd", "3rd", "4th", "kickoff", "try", "kickoff or try"]
LOSSES = {"brier": brier, "log_loss": log_loss}


def scorecard(
    plays: pd.DataFrame, forecasts: pd.DataFrame, replicates: int = 2000, seed: int = 0
) -> dict[str, pd.DataFrame]:
    """Return every table that the known columns allow, by name."""
    tables = {"overall": overall(plays, forecasts, replicates, seed)}
    if "quarter" in plays:
        quarter = pd.Categorical.from_codes(
            plays["quarter"].clip(upper=5).astype(int) - 1, QUARTERS
        )
        tables["quarter"] = by_group(plays, forecasts, "quarter", quarter)
    if "down" in plays:
        tables["down"] = by_group(plays, forecasts, "down", _down_labels(plays))
    if "week" in plays:
        tables["week"] = by_group(plays, forecasts, "week", plays["week"].to_numpy(int))
        if plays["week"].nunique() > 2:
            tables["trend"] = weekly_trend(tables["week"])
    tables["calibration"] = calibrations(forecasts, plays["won"])
    return tables


def overall(
    plays: pd.DataFrame, forecasts: pd.DataFrame, replicates: int, seed: int
) -> pd.DataFrame:
    """Score each model against the first, resampling games: their plays share a result."""
    games = pd.Series(pd.factorize(plays["game_id"], sort=True)[0]) if "game_id" in plays else None
    table = compare_forecasts(
        forecasts, plays["won"], games, forecasts.columns[0], replicates, seed
    )
    table.insert(1, "games", np.nan if games is None else games.nunique())
    table.insert(2, "plays", len(plays))
    return table


def by_season(
    plays: pd.DataFrame, forecasts: pd.DataFrame, replicates: int, seed: int
) -> pd.DataFrame:
    tables = {
        int(season): overall(plays.iloc[rows], forecasts.iloc[rows], replicates, seed)
        for season, rows in plays.groupby("season").indices.items()
    }
    return pd.concat(tables, names=["season"]).reset_index("season")


def by_group(
    plays: pd.DataFrame, forecasts: pd.DataFrame, name: str, labels: np.ndarray | pd.Categorical
) -> pd.DataFrame:
    tables = {
        model: pd.DataFrame(
            {name: labels} | {key: f(forecasts[model], plays["won"]) for key, f in LOSSES.items()}
        )
        .groupby(name, observed=True, as_index=False)
        .agg(plays=("brier", "size"), brier=("brier", "mean"), log_loss=("log_loss", "mean"))
        for model in forecasts
    }
    return pd.concat(tables, names=["model"]).reset_index("model")


def weekly_trend(weeks: pd.DataFrame) -> pd.DataFrame:
    """Regress each model's weekly Brier score on the week, with a 95% interval for the slope."""
    from scipy import stats  # slow to import, and most files of forecasts have no weeks

    rows = []
    for model, scores in weeks.groupby("model", sort=False):
        line = stats.linregress(scores["week"], scores["brier"])
        margin = stats.t.ppf(0.975, len(scores) - 2) * line.stderr
        rows.append((model, line.intercept, line.slope, line.slope - margin, line.slope + margin))
    return pd.DataFrame(rows, columns=["model", "intercept", "slope", "slope_low", "slope_high"])


def overconfidence(
    plays: pd.DataFrame, forecast: pd.Series, replicates: int, seed: int
) -> tuple[float, float, float]:
    """Return the favoured side's mean forecast less its rate of winning, and a 95% interval."""
    excess = np.sign(forecast - 0.5) * (forecast - plays["won"])
    low, high = interval(cluster_means(excess, plays["game_id"], replicates, seed))
    return float(excess.mean()), float(low), float(high)


def _down_labels(plays: pd.DataFrame) -> pd.Categorical:
    kind = plays["kind"] if "kind" in plays else pd.Series("", plays.index)
    without_down = np.select([kind == "kickoff", kind == "try"], [4, 5], 6)
    codes = np.where(plays["down"] > 0, plays["down"] - 1, without_down)
    return pd.Categorical.from_codes(codes.astype(int), DOWNS)
