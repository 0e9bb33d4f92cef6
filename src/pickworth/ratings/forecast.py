"""Each game's chance of a home win, from what was known before its day: ours and three others.

Every function takes a schedule in order of date, and gives NaN for its first season, which has
no earlier one to choose settings on.
"""

from functools import cache, partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr

from pickworth.core.evaluation import walk_forward
from pickworth.ratings.kalman import fit_by_season, fixtures_of, run_filter
from pickworth.ratings.quarterbacks import quarterback_effects
from pickworth.ratings.upsets import fit_k
from pickworth.ratings.weighted_wins import outcome

# Step size, home advantage and the share of a rating that survives the off-season.
ELO_GRID = np.array(list(product((15, 20, 25), (35, 50, 65), (0.5, 0.6, 0.7)))).T


def forecast_games(games: pd.DataFrame, passing: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return our forecasts (`p_home`, `home_margin`), and the settings chosen for each season."""
    fixtures = fixtures_of(games)
    known = quarterback_effects(games, passing)
    known["rest"] = (games.home_rest - games.away_rest).fillna(0).clip(-7, 7) / 7
    observed = np.column_stack([fixtures.margin, known])
    fits = fit_by_season(fixtures, observed)
    fits = {season: fit for season, fit in fits.items() if season in fixtures.season}
    margin, deviation = np.full((2, len(games)), np.nan)
    run_with = cache(partial(run_filter, fixtures, observed))
    for season, fit in fits.items():
        run, rows = run_with(fit.dynamics), fixtures.season == season
        unexpected = observed[rows, 1:] - run.expected[rows, 1:]
        margin[rows] = run.expected[rows, 0] + unexpected @ fit.effects
        deviation[rows] = fit.noise * np.sqrt(run.variance[rows])
    forecasts = games[["game_id", "season"]].assign(
        p_home=ndtr(margin / deviation), home_margin=margin
    )
    settings = pd.DataFrame(
        {"season": season, **fit.dynamics._asdict(), "noise": fit.noise}
        | dict(zip(known, fit.effects, strict=True))
        for season, fit in fits.items()
    )
    return forecasts, settings


def logistic_forecast(games: pd.DataFrame, gap: pd.Series) -> np.ndarray:
    """Turn a rating gap or a point spread into a chance, with k fitted on earlier seasons."""
    values, won = gap.to_numpy(float), outcome(games.result.to_numpy())
    chance = np.full(len(games), np.nan)
    for _, earlier, rows in walk_forward(games.season, games.season.unique()):
        chance[rows] = expit(fit_k(values[earlier], won[earlier]).k * values[rows])
    return chance


def elo_forecast(games: pd.DataFrame) -> np.ndarray:
    """Elo with FiveThirtyEight's margin multiplier, at the settings best on earlier seasons."""
    fixtures = fixtures_of(games)
    step, home_edge, carry = ELO_GRID
    ratings = np.zeros((len(fixtures.teams), len(step)))
    chances = np.empty((len(games), len(step)))
    won = outcome(fixtures.margin)
    # No team plays twice in a day, so a day's games update at once.
    days = np.flatnonzero(np.diff(fixtures.clock) != 0) + 1
    for day in np.split(np.arange(len(games)), days):
        if fixtures.clock[day[0]] == 0:
            ratings *= carry
        home, away, margin = fixtures.home[day], fixtures.away[day], fixtures.margin[day, None]
        gap = ratings[home] - ratings[away] + fixtures.at_home[day, None] * home_edge
        chances[day] = 1 / (1 + 10 ** (-gap / 400))
        size = np.log1p(np.maximum(np.abs(margin), 1)) * 2.2 / (2.2 + np.sign(margin) * gap / 1000)
        change = np.nan_to_num(step * size * (won[day, None] - chances[day]))
        ratings[home] += change
        ratings[away] -= change
    loss = np.nancumsum((chances - won[:, None]) ** 2, axis=0)
    first_game = np.searchsorted(fixtures.season, fixtures.season)
    chosen = chances[np.arange(len(games)), loss[first_game - 1].argmin(axis=1)]
    return np.where(first_game > 0, chosen, np.nan)
