"""From the games layer's plays to the states that the model prices."""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError

RATINGS = Path("results/ratings/forecasts.csv")


def rated_margin(plays: pd.DataFrame, ratings: pd.DataFrame) -> pd.Series:
    """Return the margin by which our ratings favoured the team with the ball before the game."""
    margins = ratings.set_index("game_id")["home_margin"]
    return plays["game_id"].map(margins) * np.where(plays["home"], 1, -1)


def game_states(plays: pd.DataFrame, ratings: pd.DataFrame | None = None) -> pd.DataFrame:
    """Add what the model needs. In a game with no spread, team strength comes from `ratings`.

    Those are the ratings study's forecasts, by default the working folder's.
    """
    strength = plays["favoured_by"]
    if strength.isna().any() and (ratings is not None or RATINGS.is_file()):
        rated = rated_margin(plays, pd.read_csv(RATINGS) if ratings is None else ratings)
        strength = strength.fillna(rated)
    if strength.isna().any():
        game = plays.loc[strength.isna(), "game_id"].iloc[0]
        raise UserError(f"{game} has no spread and no rating. Run `pickworth run ratings` first.")
    return plays.assign(
        lead=plays["score"] - plays["opponent_score"],
        favoured_by=strength,
        playoff=plays["game_type"] != "REG",
        opening_drive=_opening_drive(plays),
    )


def _opening_drive(plays: pd.DataFrame) -> pd.Series:
    """Whether a play is in overtime, before the team that began it without the ball has had it."""
    overtime = plays[plays["quarter"] > 4]
    same_team = overtime["team"] == overtime.groupby("game_id")["team"].transform("first")
    return same_team.groupby(overtime["game_id"]).cummin().reindex(plays.index, fill_value=False)
