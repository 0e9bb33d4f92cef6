"""The statistics that predict a score: fourteen of a team's own, and the same of its opponent."""

import pandas as pd

from pickworth.core.errors import UserError

OWN = [
    *("first_downs", "pass_yards_per_attempt", "rush_yards_per_carry", "completion_rate"),
    *("interception_rate", "attempts", "completions", "net_pass_yards", "carries", "rush_yards"),
    *("turnovers", "sack_yards", "penalties", "penalty_yards"),
]
CANDIDATES = [*OWN, *(f"opponent_{name}" for name in OWN)]
# Paik's eight features in the paper's order, with the coefficients of its Table 2.
PUBLISHED = {
    "first_downs": 0.736,
    "pass_yards_per_attempt": 2.185,
    "opponent_turnovers": 2.629,
    "turnovers": -1.472,
    "rush_yards_per_carry": 1.229,
    "sack_yards": -0.105,
    "opponent_penalty_yards": 0.037,
    "penalty_yards": -0.022,
}
PUBLISHED_INTERCEPT = 12.09
EIGHT = list(PUBLISHED)
# The parts of the passer rating that are not scoring, as Paik regresses on them.
PASSING = [
    *("completion_rate", "pass_yards_per_attempt"),
    *("opponent_interception_rate", "interception_rate"),
]


def season_rows(boxscores: pd.DataFrame, season: int, official: bool = True) -> pd.DataFrame:
    """Return a regular season's points and features, with each game's two rows together.

    First downs are the official count if asked for and known, and otherwise from scrimmage.
    """
    rows = boxscores[(boxscores["season"] == season) & (boxscores["game_type"] == "REG")]
    if rows.empty:
        raise UserError(f"There are no box scores for {season}.")
    rows = rows.sort_values(["game_id", "home"], ignore_index=True)
    if not official or rows["first_downs"].isna().any():
        rows["first_downs"] = rows["scrimmage_first_downs"]
    attempts = rows["attempts"].clip(lower=1)
    own = rows.assign(
        pass_yards_per_attempt=rows["net_pass_yards"] / attempts,
        rush_yards_per_carry=rows["rush_yards"] / rows["carries"].clip(lower=1),
        completion_rate=rows["completions"] / attempts,
        interception_rate=rows["interceptions"] / attempts,
    )[OWN]
    opponent = own.iloc[own.index.to_numpy() ^ 1].set_axis(own.index).add_prefix("opponent_")
    return pd.concat([rows[["game_id", "team", "points"]], own, opponent], axis=1)
