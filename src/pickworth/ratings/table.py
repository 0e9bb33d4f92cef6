"""One season's table of ratings, for the NFL or any other league."""

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.ratings.weighted_wins import NFL_CURVE, WinCurve, number_teams, rate

# Variance between teams over that of one game: from as even as baseball to far more lopsided.
SPREADS = np.geomspace(0.02, 2.0, 21)


def through(games: pd.DataFrame, season: int, week: int | None = None) -> pd.DataFrame:
    """Return the games up to a season, with no result after a week or else the regular season."""
    if not (games.season == season).any():
        first, last = games.season.min(), games.season.max()
        raise UserError(f"There are no games of {season}: the seasons run from {first} to {last}.")
    games = games[games.season <= season]
    counted = games.game_type == "REG" if week is None else games.week <= week
    return games.assign(result=games.result.where((games.season < season) | counted))


def latest_season(games: pd.DataFrame) -> int:
    """Return the last season that has a result."""
    return int(games.season[games.result.notna()].max())


def season_points(games: pd.DataFrame) -> pd.Series:
    """Fit one strength a team and a home advantage to the margins, by ridge regression.

    The shrinkage is the one under which the margins are likeliest.
    """
    from scipy.sparse import csr_array

    home, away, teams = number_teams(games)
    played = games.result.notna().to_numpy()
    margin, rows = games.result.to_numpy()[played], np.arange(played.sum())
    if not margin.any():
        return pd.Series(0.0, teams)
    at_home = (games.location != "Neutral").to_numpy(float)[played]
    columns = np.r_[home[played], away[played], np.full(len(rows), len(teams))]
    signs = np.r_[np.ones(len(rows)), -np.ones(len(rows)), at_home]
    design = csr_array((signs, (np.tile(rows, 3), columns)))
    sizes, axes = np.linalg.eigh((design.T @ design).toarray())
    pull = axes.T @ (design.T @ margin)
    fitted = pull / (sizes + 1 / SPREADS[:, None])
    deviance = len(margin) * np.log(margin @ margin - fitted @ pull)
    deviance += np.log1p(SPREADS[:, None] * sizes).sum(axis=1)
    return pd.Series((axes @ fitted[deviance.argmin()])[:-1], teams)


def filtered_points(games: pd.DataFrame) -> pd.Series:
    """Return the Kalman filter's strengths in the schedule's last season, after its results."""
    from pickworth.ratings.kalman import fit_by_season, fixtures_of, strength_at

    season = int(games.season.max())
    if season == games.season.min():
        return season_points(games)
    fixtures = fixtures_of(games)
    fit = fit_by_season(fixtures, fixtures.margin[:, None])[season]
    strength = strength_at(fixtures, fit, season)
    return pd.Series(strength.mean[:-1], strength.teams)


def rating_table(
    games: pd.DataFrame, points: pd.Series, curve: WinCurve = NFL_CURVE
) -> pd.DataFrame:
    """Rank the teams of one season by `rating`, their weighted wins, and then by `points`."""
    home, away, teams = number_teams(games)
    sides, margin = np.r_[home, away], np.r_[games.result, -games.result]
    counts = {"won": margin > 0, "lost": margin < 0, "tied": margin == 0}
    table = pd.DataFrame(
        {name: np.bincount(sides[mask], minlength=len(teams)) for name, mask in counts.items()},
        teams.rename("team"),
    ).assign(rating=rate(games, curve), points=points - points[teams].mean())
    # Rounded, so that teams level but for rounding error always come in the same order.
    table = table.round(9) + 0
    return table.sort_values(["rating", "points"], ascending=False).reset_index()


def nfl_table(games: pd.DataFrame, season: int, week: int | None = None) -> pd.DataFrame:
    """Rate a season of nflverse's schedule, through a week or else the regular season."""
    games = through(games, season, week)
    return rating_table(games[games.season == season], filtered_points(games))
