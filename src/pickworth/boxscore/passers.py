"""The league's passer rating, Paik's new rating, and which says more about next season."""

import numpy as np
import pandas as pd

from pickworth.boxscore import linear
from pickworth.boxscore.features import PASSING
from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import interval
from pickworth.games.boxscores import PASSER_COUNTS

RATINGS = ["new_rating", "passer_rating"]
# What one unit of each rate adds to the passer rating, inside its caps.
RATING_WEIGHTS = {
    "completion_rate": 500 / 6,
    "pass_yards_per_attempt": 25 / 6,
    "interception_rate": -2500 / 6,
}


def passer_rating(lines: pd.DataFrame) -> pd.Series:
    """The league's formula: four parts, each held within 0 and 2.375."""
    rate = lines[["completions", "yards", "touchdowns", "interceptions"]].div(
        lines["attempts"], axis=0
    )
    parts = [
        (rate["completions"] - 0.3) * 5,
        (rate["yards"] - 3) * 0.25,
        rate["touchdowns"] * 20,
        2.375 - rate["interceptions"] * 25,
    ]
    return sum(part.clip(0, 2.375) for part in parts) / 6 * 100


def new_rating(lines: pd.DataFrame) -> pd.Series:
    """Paik's formula, with each count taken per attempt."""
    total = 31.5 * lines["first_downs"] + 2.07 * lines["yards"] - 110 * lines["interceptions"]
    return total / lines["attempts"]


def rating_against_points(rows: pd.DataFrame) -> pd.DataFrame:
    """Regress points on the passer rating's rates, and compare the two sets of weights.

    `overweight` is how many times more the rating makes of a rate, against yards per attempt.
    """
    fit = linear.least_squares(rows[PASSING].to_numpy(float), rows["points"].to_numpy(float))
    table = pd.DataFrame({"points": fit}, pd.Index([*PASSING, "intercept"], name="feature"))
    table["passer_rating"] = pd.Series(RATING_WEIGHTS)
    in_yards = table / table.loc["pass_yards_per_attempt"]
    table["yards_in_points"] = in_yards["points"].where(table["passer_rating"].notna())
    table["yards_in_rating"] = in_yards["passer_rating"]
    return table.assign(overweight=in_yards["passer_rating"] / in_yards["points"]).reset_index()


def passer_seasons(
    passers: pd.DataFrame, boxscores: pd.DataFrame, min_attempts: int
) -> pd.DataFrame:
    """Rate each regular season of enough passes, best first within a season.

    `points` is his team's mean score in the games in which he threw the most.
    """
    lines = passers[passers["game_type"] == "REG"].merge(boxscores[["game_id", "team", "points"]])
    most = lines.groupby(["game_id", "team"])["attempts"].transform("max")
    lines["points"] = lines["points"].where(lines["attempts"] == most)
    how = {"name": "last", "team": "last", "points": "mean"} | dict.fromkeys(PASSER_COUNTS, "sum")
    seasons = lines.groupby(["season", "player_id"], as_index=False).agg(how)
    seasons = seasons[(seasons["attempts"] >= min_attempts) & seasons["points"].notna()]
    seasons = seasons.assign(new_rating=new_rating, passer_rating=passer_rating)
    return seasons.sort_values(["season", "new_rating"], ascending=[True, False])


def next_season(seasons: pd.DataFrame, replicates: int, seed: int) -> pd.DataFrame:
    """Correlate each rating with the same passer's next season. Intervals resample passers."""
    following = seasons.assign(season=seasons["season"] - 1)
    pairs = seasons.merge(following, on=["season", "player_id"], suffixes=("", "_next"))
    passer, names = pd.factorize(pairs["player_id"])
    drawn = bootstrap(lambda counts: counts[:, passer], len(names), replicates, seed)
    weights = np.vstack([np.ones(len(pairs)), drawn])
    rows = []
    for target in ("points", *RATINGS):
        new, old = (_correlations(pairs[r], pairs[f"{target}_next"], weights) for r in RATINGS)
        gain = new - old
        rows.append((target, len(pairs), new[0], old[0], gain[0], *interval(gain[1:])))
    return pd.DataFrame(rows, columns=["next_season", "pairs", *RATINGS, "gain", "low", "high"])


def _correlations(first: pd.Series, second: pd.Series, weights: np.ndarray) -> np.ndarray:
    x, y = first.to_numpy(float), second.to_numpy(float)
    moments = weights @ np.column_stack([x, y, x * x, y * y, x * y])
    mean_x, mean_y, xx, yy, xy = moments.T / weights.sum(axis=1)
    return (xy - mean_x * mean_y) / np.sqrt((xx - mean_x**2) * (yy - mean_y**2))
