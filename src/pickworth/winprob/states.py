"""From the games layer's plays to the states that the model prices."""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError

RATINGS = Path("results/ratings/forecasts.csv")


def rated_margin(plays: pd.DataFrame, ratings: Path) -> pd.Series:
    """Return the margin by which our ratings favoured the team with the ball before the game."""
    margins = pd.read_csv(ratings, usecols=["game_id", "home_margin"], index_col="game_id")
    return plays["game_id"].map(margins["home_margin"]) * np.where(plays["home"], 1, -1)


def game_states(plays: pd.DataFrame, ratings: Path = RATINGS) -> pd.DataFrame:
    """Add the lead, and take team strength from our ratings in games that have no spread."""
    strength = plays["favoured_by"]
    if strength.isna().any() and ratings.is_file():
        strength = strength.fillna(rated_margin(plays, ratings))
    if strength.isna().any():
        game = plays.loc[strength.isna(), "game_id"].iloc[0]
        raise UserError(f"{game} has no spread and no rating. Run `pickworth run ratings` first.")
    return plays.assign(lead=plays["score"] - plays["opponent_score"], favoured_by=strength)
