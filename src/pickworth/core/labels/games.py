"""Words for box scores and win probability."""

LABELS: dict[str, str] = {
    "brier": "Brier score",
    "pass_yards_per_attempt": "yards per pass",
    "opponent_pass_yards_per_attempt": "opponent's yards per pass",
    "rush_yards_per_carry": "yards per run",
    "opponent_rush_yards_per_carry": "opponent's yards per run",
    "sack_yards": "yards lost to sacks",
    "opponent_sack_yards": "opponent's yards lost to sacks",
    "opponent_turnovers": "opponent's turnovers",
    "opponent_penalty_yards": "opponent's penalty yards",
    "opponent_attempts": "opponent's pass attempts",
    "opponent_interception_rate": "opponent's interception rate",
    "scrimmage_first_downs": "first downs by run or pass",
    "new_rating": "Paik's rating",
    "in_top_eight": "among the first eight",
    "published_rank": "Paik's rank",
}
TERMS: dict[str, str] = {
    "Brier score": "The mean squared gap between a forecast chance and the result (1 or 0): 0 is "
    "perfect, and always saying 50% scores 0.25.",
    "log loss": "A score that punishes confident mistakes more: the mean of minus the logarithm "
    "of the chance given to what happened. Lower is better.",
    "spread": "The points by which bookmakers favoured a team before the game.",
    "try": "The kick for one point, or the play for two, that follows a touchdown.",
    "calibrated": "Forecasts are calibrated if teams given 70% win about 70% of the time, and so "
    "on for every chance.",
    "nflfastR": "A public package for NFL play-by-play data, with its own win-probability model. "
    "nflscrapR was its forerunner.",
    "random forest": "The average of many decision trees, each grown on a random part of the data.",
    "boosting": "A sum of small decision trees, each fitted to what the earlier ones missed.",
    "MSE": "The mean squared error of the predicted points.",
    "RMSE": "The square root of the mean squared error: a typical miss, in points.",
    "R²": "The share of the variation in points that the predictions account for.",
    "split": "One random division of a season's games into those that a model is fitted to and "
    "those that it is tested on.",
    "forward selection": "Adding statistics to a model one at a time, each time the one that "
    "most lowers its error on games held back from the fit (cross-validation).",
    "locally weighted regression": "A linear model refitted for each prediction, with more weight "
    "on similar games. The larger τ is, the more equal the weights.",
    "passer rating": "The league's formula for a passer, from 0 to 158.3, made of his completions, "
    "yards, touchdowns and interceptions per attempt.",
}
