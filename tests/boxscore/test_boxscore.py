from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from pickworth.boxscore import linear, passers, splits, trees
from pickworth.boxscore.claims import claims
from pickworth.boxscore.features import EIGHT, season_rows
from pickworth.boxscore.history import weights_by_season
from pickworth.boxscore.settings import BoxscoreSettings
from pickworth.core.left_out import LeftOutRows
from pickworth.games.boxscores import build_boxscores
from pickworth.games.nflverse import read_team_weeks
from pickworth.games.schedule import read_schedule


@pytest.fixture(scope="module")
def season_2013(source):
    if find_spec("nflgame") is None:
        pytest.skip("needs the games extra")
    from pickworth.games.gamecenter import read_feed

    schedule = read_schedule(source("nflverse/games.parquet")).query("season == 2013")
    feed = read_feed(schedule)
    lines = schedule[["game_id", "season", "game_type"]].merge(feed.passers)
    return build_boxscores(feed.boxes, schedule)[0], lines


@pytest.fixture(scope="module")
def simulated():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(200, 6)) @ rng.normal(size=(6, 6)) + 5
    return features, features @ [3, 0, -2, 0, 1, 0] + 7 + rng.normal(size=200)


def test_the_coefficients_of_2013(season_2013):
    rows = season_rows(season_2013[0], 2013)
    fit = linear.least_squares(rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float))
    assert len(rows) == 512
    expected = [0.749, 2.021, 2.608, -1.310, 1.078, -0.099, 0.042, -0.025]
    assert fit[:-1] == pytest.approx(expected, abs=5e-4)


def test_paiks_figures_lie_within_the_splits(season_2013):
    rows = season_rows(season_2013[0], 2013)
    settings = BoxscoreSettings(splits=60, tree_splits=2, trees=10, boosting_rounds=100)
    trials = splits.run_splits(rows, settings, seed=0)
    ours = splits.spread(trials.scores, "model").iloc[0]
    assert ours["rmse"] == pytest.approx(6.05, abs=0.15)
    assert ours["r2"] == pytest.approx(0.64, abs=0.02)
    assert ours["accuracy"] == pytest.approx(0.883, abs=0.02)
    found = {c.claim: c for c in claims(rows, trials, passers.rating_against_points(rows))}
    assert found["The intercept is positive"].verdict == "does not hold"
    assert "24.7 as printed, and 5.98 with a minus" in found["The intercept is positive"].why


def test_a_season_from_nflverse_uses_first_downs_from_scrimmage(source):
    schedule = read_schedule(source("nflverse/games.parquet")).query("season == 2024")
    weeks = read_team_weeks(source("nflverse/stats_team_week_2024.csv"), schedule, LeftOutRows())
    rows = season_rows(build_boxscores(weeks, schedule)[0], 2024)
    assert len(rows) == 544
    assert 16 < rows["first_downs"].mean() < 20
    assert rows["opponent_turnovers"][::2].tolist() == rows["turnovers"][1::2].tolist()


def test_forward_selection_matches_brute_force(simulated):
    features, points = simulated
    folds = np.arange(200) // 2 % 5

    def error(chosen):
        model, split = LinearRegression(), PredefinedSplit(folds)
        return (
            (cross_val_predict(model, features[:, chosen], points, cv=split) - points) ** 2
        ).mean()

    order, errors = linear.forward_selection(features, points, folds)
    for size in range(6):
        tried = {column: error([*order[:size], column]) for column in order[size:]}
        assert order[size] == min(tried, key=tried.get)
        assert errors[size] == pytest.approx(tried[order[size]])


def test_nested_forecasts_match_separate_fits(simulated):
    features, points = simulated
    nested = linear.nested_forecasts(features[5:], points[5:], features[:5])
    for size, forecast in enumerate(nested, 1):
        model = LinearRegression().fit(features[5:, :size], points[5:])
        assert forecast == pytest.approx(model.predict(features[:5, :size]))


def test_the_averaged_fit_matches_a_loop(simulated):
    features, points = simulated
    resamples = linear.game_resamples(200, 10, np.random.default_rng(0))
    assert (resamples[:, ::2] == resamples[:, 1::2]).all()
    models = [LinearRegression().fit(features, points, drawn) for drawn in resamples]
    errors = [
        ((model.predict(features) - points)[drawn == 0] ** 2).mean()
        for model, drawn in zip(models, resamples, strict=True)
    ]
    fits = [[*model.coef_, model.intercept_] for model in models]
    expected = np.average(fits, axis=0, weights=1 / np.array(errors))
    assert linear.averaged_fit(features, points, resamples) == pytest.approx(expected, abs=1e-5)


def test_local_regression_matches_the_formula(simulated):
    features, points = simulated
    train, query = features[1:], features[:1]
    distance = (((train - query) / train.std(axis=0)) ** 2).sum(axis=1)
    found = linear.local_forecasts(train, points[1:], query, np.array([1.0, 3.0]))
    for tau, forecast in zip((1, 3), found, strict=True):
        model = LinearRegression().fit(train, points[1:], np.exp(-distance / tau**2))
        assert forecast == pytest.approx(model.predict(query), abs=1e-4)


def test_the_forest_ensemble_matches_scikit_learns_out_of_bag_errors(simulated):
    features, points = simulated
    forests = [
        RandomForestRegressor(
            25, max_features=tried, min_samples_leaf=leaf, random_state=tried, oob_score=True
        ).fit(features, points)
        for tried, leaf in trees.FORESTS
    ]
    weights = [1 / ((forest.oob_prediction_ - points) ** 2).mean() for forest in forests]
    expected = np.average([forest.predict(features[:5]) for forest in forests], 0, weights)
    assert trees.forest_ensemble(features, points, features[:5], 25, 0)[-1] == pytest.approx(
        expected
    )


def test_a_tie_has_no_winner_to_pick():
    found = splits.score(np.array([20, 10, 20, 10, 20, 10.0]), np.array([21, 7, 7, 21, 9, 9.0]))
    assert found["accuracy"] == 0.5


def test_passer_ratings_of_2013_are_the_leagues(season_2013):
    rated = passers.passer_seasons(*season_2013[::-1], min_attempts=224).set_index("name")
    assert rated.loc[["N.Foles", "P.Manning"], "passer_rating"].round(1).tolist() == [119.2, 115.1]
    assert rated.loc["P.Manning", ["yards", "touchdowns"]].tolist() == [5477, 55]
    assert rated.loc["P.Manning", "points"] == 606 / 16


def test_the_ratings_formulas():
    line = {"attempts": 10, "completions": 10, "yards": 200, "touchdowns": 3, "interceptions": 0}
    assert passers.passer_rating(pd.DataFrame([line]))[0] == pytest.approx(158.33, abs=0.01)
    line |= {"first_downs": 4, "interceptions": 1}
    assert passers.new_rating(pd.DataFrame([line]))[0] == pytest.approx(12.6 + 41.4 - 11)


def test_the_rating_that_carries_the_skill_is_found_to_predict_better():
    rng = np.random.default_rng(0)
    skill = rng.normal(size=150).repeat(3)
    seasons = pd.DataFrame({"player_id": np.arange(450) // 3, "season": np.arange(450) % 3})
    for name, noise in {"points": 1, "new_rating": 0.3, "passer_rating": 2}.items():
        seasons[name] = skill + rng.normal(0, noise, 450)
    found = passers.next_season(seasons, 300, 0).iloc[0]
    before, after = seasons[seasons["season"] < 2], seasons[seasons["season"] > 0]
    assert found["new_rating"] == pytest.approx(
        np.corrcoef(before["new_rating"], after["points"])[0, 1]
    )
    assert (found["pairs"], found["low"] > 0) == (300, True)


def test_a_planted_change_in_a_weight_is_recovered(season_2013):
    base = season_2013[0]
    years = [
        base.assign(
            season=2013 + n, points=base["points"] + 0.05 * n * base["scrimmage_first_downs"]
        )
        for n in range(4)
    ]
    in_progress = base.head(20).assign(season=2017, points=99)
    drift = weights_by_season(pd.concat([*years, in_progress]), 20, 0)[1].set_index("feature")[
        "per_decade"
    ]
    assert drift.tolist() == pytest.approx([0.5, 0, 0, 0, 0, 0, 0, 0], abs=1e-6)
