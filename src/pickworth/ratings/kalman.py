"""A Kalman filter for team strength in points, and for a home advantage that drifts.

A game's margin is home strength - away strength + home advantage + known effects + noise.
Variances are in units of the noise's.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.compiled import compiled
from pickworth.ratings.weighted_wins import number_teams

HOME_PRIOR = 0.05
# A known effect's coefficient has a prior deviation of a fifth of the noise's.
RIDGE = 25.0


class Dynamics(NamedTuple):
    """How strength moves."""

    drift: float  # variance a team gains in a week
    carry: float  # share of its strength that it takes into the next season
    spread: float  # variance between teams of which nothing is known
    home_drift: float  # variance that home advantage gains between seasons


GRID = tuple(
    Dynamics(*values)
    for values in product(
        (0.001, 0.002, 0.004), (0.5, 0.6, 0.7, 0.8), (0.07, 0.1, 0.15, 0.2), (0.0005, 0.002)
    )
)


class Fixtures(NamedTuple):
    """Games in order of time, as the filter reads them."""

    home: np.ndarray
    away: np.ndarray
    at_home: np.ndarray  # 0 at a neutral site
    season: np.ndarray
    clock: np.ndarray  # weeks since the season's first game
    margin: np.ndarray  # NaN until played
    teams: pd.Index


def fixtures_of(games: pd.DataFrame) -> Fixtures:
    """Read a schedule that is in order of date."""
    home, away, teams = number_teams(games)
    time = (pd.to_datetime(games.gameday, format="ISO8601") - pd.Timestamp(0)).dt.days / 7
    clock = time - time.groupby(games.season).transform("min")
    return Fixtures(
        home,
        away,
        np.array(games.location != "Neutral", float),
        np.array(games.season, np.int64),
        np.array(clock, float),
        np.array(games.result, float),
        teams,
    )


@compiled
def age(
    mean: np.ndarray, covariance: np.ndarray, seasons: int, weeks: float, dynamics: Dynamics
) -> None:
    """Let off-seasons, then weeks, go by, in place. The last state is home advantage."""
    teams = len(covariance) - 1
    for _ in range(seasons):
        for team in range(teams):
            for series in range(len(mean)):
                mean[series, team] *= dynamics.carry
            for other in range(teams + 1):
                covariance[team, other] *= dynamics.carry
                covariance[other, team] *= dynamics.carry
            covariance[team, team] += dynamics.spread * (1 - dynamics.carry**2)
        covariance[teams, teams] += dynamics.home_drift
    for team in range(teams):
        covariance[team, team] += dynamics.drift * weeks


@compiled
def _filter(
    home: np.ndarray,
    away: np.ndarray,
    at_home: np.ndarray,
    season: np.ndarray,
    clock: np.ndarray,
    observed: np.ndarray,
    dynamics: Dynamics,
    mean: np.ndarray,
    covariance: np.ndarray,
    expected: np.ndarray,
    variance: np.ndarray,
) -> None:
    states = len(covariance)
    edge, link = states - 1, np.empty(states)
    start = 0
    while start < len(home):
        if start:
            seasons = season[start] - season[start - 1]
            weeks = clock[start] - (0.0 if seasons else clock[start - 1])
            age(mean, covariance, seasons, weeks, dynamics)
        # Forecast all of a day's games before learning from any of them.
        end = start
        while end < len(home) and season[end] == season[start] and clock[end] == clock[start]:
            h, a, site = home[end], away[end], at_home[end]
            for series in range(len(mean)):
                expected[end, series] = (
                    mean[series, h] - mean[series, a] + site * mean[series, edge]
                )
            variance[end] = 1 + covariance[h, h] + covariance[a, a] - 2 * covariance[h, a]
            variance[end] += site * (
                covariance[edge, edge] + 2 * (covariance[h, edge] - covariance[a, edge])
            )
            end += 1
        for game in range(start, end):
            if np.isnan(observed[game, 0]):
                continue
            h, a, site = home[game], away[game], at_home[game]
            for i in range(states):
                link[i] = covariance[h, i] - covariance[a, i] + site * covariance[edge, i]
            total = 1 + link[h] - link[a] + site * link[edge]
            for series in range(len(mean)):
                guess = mean[series, h] - mean[series, a] + site * mean[series, edge]
                surprise = (observed[game, series] - guess) / total
                for i in range(states):
                    mean[series, i] += link[i] * surprise
            for i in range(states):
                gain = link[i] / total
                for j in range(states):
                    covariance[i, j] -= gain * link[j]
        start = end


class FilterRun(NamedTuple):
    """One run through the games. Series 0 is the margin, and the others are the known effects."""

    expected: np.ndarray  # of each series, before the game's day
    variance: np.ndarray  # of the margin, likewise
    mean: np.ndarray  # of each series' states after the last game
    covariance: np.ndarray


def run_filter(fixtures: Fixtures, observed: np.ndarray, dynamics: Dynamics) -> FilterRun:
    """Filter each column of `observed` as if it were the margin."""
    states = len(fixtures.teams) + 1
    expected, variance = np.empty(observed.shape), np.empty(len(observed))
    mean = np.zeros((observed.shape[1], states))
    covariance = np.diag([dynamics.spread] * (states - 1) + [HOME_PRIOR])
    observed = np.ascontiguousarray(observed)
    _filter(*fixtures[:5], observed, dynamics, mean, covariance, expected, variance)
    return FilterRun(expected, variance, mean, covariance)


class Fit(NamedTuple):
    """The settings for one season, all chosen on earlier seasons."""

    dynamics: Dynamics
    effects: np.ndarray  # points for a unit of each known effect
    noise: float  # standard deviation of a margin, given the true strengths
    deviance: float


def fit_by_season(fixtures: Fixtures, observed: np.ndarray) -> dict[int, Fit]:
    """Choose the likeliest settings for each season after the first, up to one past the last.

    The filter is linear in what it observes. Filtering the known effects beside the margin thus
    makes their coefficients a regression of one surprise on the others, with no search.
    """
    played = ~np.isnan(fixtures.margin)
    seasons = np.arange(fixtures.season[played][0] + 1, fixtures.season[-1] + 2)
    ends = np.searchsorted(fixtures.season[played], seasons)
    fits: dict[int, Fit] = {}
    for dynamics in GRID:
        run = run_filter(fixtures, observed, dynamics)
        variance = run.variance[played]
        surprise = (observed - run.expected)[played] / np.sqrt(variance)[:, None]
        sums = np.cumsum([part.T @ part for part in np.split(surprise, ends)[:-1]], axis=0)
        ridge = RIDGE * np.eye(observed.shape[1] - 1)
        effects = np.linalg.solve(sums[:, 1:, 1:] + ridge, sums[:, 1:, :1])[..., 0]
        noise = (sums[:, 0, 0] - (effects * sums[:, 0, 1:]).sum(axis=1)) / ends
        deviance = ends * np.log(noise) + np.log(variance).cumsum()[ends - 1]
        for row, season in enumerate(seasons.tolist()):
            if season not in fits or deviance[row] < fits[season].deviance:
                fits[season] = Fit(dynamics, effects[row], noise[row] ** 0.5, deviance[row])
    return fits


class Strength(NamedTuple):
    """What is believed of the teams at one time, in points. The last state is home advantage."""

    teams: pd.Index
    mean: np.ndarray
    covariance: np.ndarray
    noise: float


def strength_at(fixtures: Fixtures, fit: Fit, season: int, clock: float | None = None) -> Strength:
    """Project strength, from the margins alone, to a week of a season yet to be played out.

    By default the time is that of the season's last result, or else its start.
    """
    played = ~np.isnan(fixtures.margin)
    known = Fixtures._make([*(column[played] for column in fixtures[:-1]), fixtures.teams])
    run = run_filter(known, known.margin[:, None], fit.dynamics)
    seasons = season - int(known.season[-1])
    weeks = max((clock or 0.0) - (0.0 if seasons else known.clock[-1]), 0.0)
    age(run.mean, run.covariance, seasons, float(weeks), fit.dynamics)
    return Strength(fixtures.teams, run.mean[0], run.covariance * fit.noise**2, fit.noise)
