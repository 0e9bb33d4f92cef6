"""Ratings, forecasts and draft slots."""

import random
from datetime import date
from functools import partial

import numpy as np
import pandas as pd
from harness import Case, command
from sklearn.linear_model import LogisticRegression, RidgeCV

from pickworth.core.sources import fetch
from pickworth.games.schedule import read_schedule
from pickworth.ratings import kalman
from pickworth.ratings.forecast import elo_forecast, forecast_games
from pickworth.ratings.league import INDEX, rules_of
from pickworth.ratings.quarterbacks import read_passing
from pickworth.ratings.slots import draft_slots, play_out, spring_slots
from pickworth.ratings.table import SPREADS, season_points
from pickworth.ratings.weighted_wins import fit_k, fractional_win, number_teams, rating_gaps


def numpy_filter(games, dynamics):
    """The textbook filter, a game at a time."""
    teams = len(games.teams)
    mean, covariance = np.zeros(teams + 1), np.diag([dynamics.spread] * teams + [kalman.HOME_PRIOR])
    season, clock = games.season[0], 0.0
    for home, away, at_home, year, time, margin in zip(*games[:-1], strict=True):
        if (year, time) != (season, clock):
            weeks = time if year > season else time - clock
            kalman.age(mean[None], covariance, year - season, weeks, dynamics)
            season, clock = year, time
        link = covariance[home] - covariance[away] + at_home * covariance[-1]
        gain = link / (1 + link[home] - link[away] + at_home * link[-1])
        mean += gain * (margin - mean[home] + mean[away] - at_home * mean[-1])
        covariance -= np.outer(gain, link)
    return mean


def python_seasons(season, runs):
    """Far less work than ours: order by record and schedule, with no playoffs or other ties."""
    pairs = list(zip(season.home_team.map(INDEX), season.away_team.map(INDEX), strict=True))
    for _ in range(runs):
        wins, faced = [0] * 32, [0] * 32
        for home, away in pairs:
            wins[home if random.random() < 0.55 else away] += 1
        for home, away in pairs:
            faced[home] += wins[away]
            faced[away] += wins[home]
        sorted(range(32), key=lambda team: (wins[team], faced[team]))


def looped_ratings(games):
    """Weighted wins after each day of each season, from a matrix kept up game by game."""
    for _, season in games.groupby("season"):
        home, away, teams = number_teams(season)
        shares, last = np.zeros((len(teams), len(teams))), None
        won = fractional_win(season.result.to_numpy())
        for day, host, guest, share in zip(season.gameday, home, away, won, strict=True):
            if day != last:
                wins, losses = shares.sum(1), shares.sum(0)
                wins, losses = wins + shares @ wins, losses + shares.T @ losses
                ratings, last = wins / np.maximum(wins + losses, 1e-9), day
            ratings[host] - ratings[guest]
            shares[host, guest] += share
            shares[guest, host] += 1 - share


def sklearn_points(games):
    home, away, teams = number_teams(games)
    design = np.c_[np.eye(len(teams))[home] - np.eye(len(teams))[away], np.ones(len(home))]
    return RidgeCV(1 / SPREADS, fit_intercept=False).fit(design, games.result)


def other_league(teams, games, rng):
    home = rng.integers(teams, size=games)
    away = (home + rng.integers(1, teams, games)) % teams
    scores = rng.poisson(70, (2, games))
    return pd.DataFrame(
        {"home_team": home, "away_team": away, "home_score": scores[0], "away_score": scores[1]}
    ).assign(result=scores[0] - scores[1], location="Home")


def cases():
    rng = np.random.default_rng(0)
    schedule = read_schedule(fetch("nflverse/games.parquet"))
    passing = read_passing(
        fetch(f"nflverse/stats_player_week_{y}.parquet") for y in range(2013, 2026)
    )
    played = schedule.dropna(subset="result")
    seasons = f"{played.season.nunique()} seasons"
    yield Case("pickworth ratings", seasons, command("ratings"))
    yield Case("pickworth ratings --slots", "2 drafts", command("ratings", "--slots"))
    yield Case("spring_slots", "every spring", partial(spring_slots, schedule), warm_up=False)

    for times in (1, 10):
        games = pd.concat(
            [
                played.assign(season=played.season + played.season.nunique() * n)
                for n in range(times)
            ],
            ignore_index=True,
        )
        size, fixtures = f"{len(games):,} games", kalman.fixtures_of(games)
        yield Case(
            "rating_gaps", size, partial(rating_gaps, games), "loop", partial(looped_ratings, games)
        )
        yield Case(
            "run_filter",
            size,
            partial(kalman.run_filter, fixtures, fixtures.margin[:, None], kalman.GRID[0]),
            "NumPy filter",
            partial(numpy_filter, fixtures, kalman.GRID[0]),
        )
        gap, won = games.spread_line.to_numpy(), (games.result > 0).to_numpy(float)
        logistic = LogisticRegression(C=1e9, fit_intercept=False)
        yield Case(
            "fit_k",
            size,
            partial(fit_k, gap, won),
            "scikit-learn",
            partial(logistic.fit, gap[:, None], won),
        )
        yield Case(
            "forecast_games", size, partial(forecast_games, games, passing), warm_up=times == 1
        )
        yield Case("elo_forecast", size, partial(elo_forecast, games))

        runs = 4000 * times
        season = schedule.query("season == 2025 and game_type == 'REG'").assign(result=np.nan)
        yield Case(
            "play_out",
            f"{runs:,} seasons",
            partial(play_out, season, rng.normal(0, 4, (runs, 32)), 2, 13, rules_of(2025), rng),
            "Python, no playoffs",
            partial(python_seasons, season, runs),
        )
        yield Case(
            "draft_slots", f"{runs:,} runs", partial(draft_slots, schedule, date(2025, 11, 1), runs)
        )

        league = other_league(360, 6000 * times, rng)
        size = f"{len(league):,} games, 360 teams"
        yield Case(
            "season_points",
            size,
            partial(season_points, league),
            "scikit-learn",
            partial(sklearn_points, league),
        )
        league.to_csv(f"league{times}.csv", index=False)
        yield Case("pickworth ratings FILE", size, command("ratings", f"league{times}.csv"))
