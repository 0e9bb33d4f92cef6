import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, ndtr

from pickworth.core.errors import UserError
from pickworth.core.evaluation import log_loss
from pickworth.core.fits import PACKAGED
from pickworth.winprob.drive_training import drive_points, fit_drives
from pickworth.winprob.drives import FREE
from pickworth.winprob.model import FIT_NAME, STUDY_FIT_NAME, load_model
from pickworth.winprob.network import Network
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.situation import as_snaps
from pickworth.winprob.states import game_states
from pickworth.winprob.training import fit_model, lambda_returns
from pickworth.winprob.typed import parse_state


def test_the_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    start = Network.random(np.array([1, -1, 0]), 4, rng)
    network = Network(*(weight + rng.normal(0, 0.2, weight.shape) for weight in start.weights()))
    inputs, urgency, target = rng.normal(size=(9, 3)), 1 + rng.random(9), rng.random(9)
    gradient = network.gradient(inputs, urgency, target)
    for weight, slopes in zip(network.weights(), gradient, strict=True):
        for at in np.ndindex(weight.shape):
            losses = []
            for step in (1e-6, -2e-6, 1e-6):
                weight[at] += step
                losses.append(log_loss(expit(network.log_odds(inputs, urgency)), target).mean())
            assert (losses[0] - losses[1]) / 2e-6 == pytest.approx(slopes[at], abs=1e-6)


def test_lambda_returns_by_hand():
    plays = pd.DataFrame(
        {"game_id": list("aaab"), "home": [True, False, True, False], "won": [1.0, 0.0, 1.0, 0.5]}
    )
    # From the home side the forecasts are 0.5, 0.6 and 0.8, and the targets 0.75, 0.9 and 1.
    targets = lambda_returns(plays, 0.5)(np.array([0.5, 0.4, 0.8, 0.9]))
    assert targets == pytest.approx([0.75, 0.1, 1, 0.5])


def test_training_recovers_the_odds_of_a_random_walk():
    games, snaps, deviation = 1500, 40, 13
    rng = np.random.default_rng(0)
    spread = rng.normal(0, 6, (games, 1))
    steps = rng.normal(spread / snaps, deviation / snaps**0.5, (games, snaps))
    lead, share = steps.cumsum(axis=1) - steps, 1 - np.arange(snaps) / snaps
    truth = ndtr((lead + spread * share) / (deviation * share**0.5)).ravel()
    played = np.tile(np.arange(snaps) * 3600 // snaps, games)
    plays = pd.DataFrame(
        parse_state("0-0", "1", "15:00", home=True)
        | {"game_id": np.arange(games).repeat(snaps), "season": 2016, "home": True}
        | {"quarter": played // 900 + 1, "clock": 900 - played % 900, "lead": lead.ravel()}
        | {
            "team": "KC",
            "points": 0,
            "field_goal_try": played == 90,
            "favoured_by": spread.repeat(snaps),
        }
        | {"kind": np.where(played == 0, "kickoff", "scrimmage")}
        | {"won": (steps.sum(axis=1) > 0).repeat(snaps).astype(float)}
    )
    fitted = fit_model(plays, WinprobSettings(width=16, epochs=12), seed=0)
    assert np.abs(fitted.predict(plays) - truth).mean() < 0.02


def test_drives_recover_known_chances_of_scoring():
    rng = np.random.default_rng(0)
    to_goal = rng.integers(1, 100, 40_000)
    scores, luck = expit((55 - to_goal) / 20), rng.random(len(to_goal))
    plays = pd.DataFrame(
        parse_state("0-0", "1", "9:00")
        | {"game_id": np.arange(len(to_goal)), "season": 2016, "team": "KC"}
        | {"yards_to_goal": to_goal, "points": 3 * (luck < scores) + 3 * (luck < scores**2)}
    )
    snaps = as_snaps(plays, {2016: 75})
    drives = fit_drives(plays.assign(field_goal_try=luck >= scores**2), snaps, rng)
    near, made = to_goal < 38, scores / (1 + scores)  # of the drives with no touchdown
    assert np.abs(drives.kick_chance(snaps) - made)[near].mean() < 0.03
    assert np.abs(drives.score_chance(snaps, FREE) - scores).mean() < 0.015
    assert np.abs(drives.touchdown_chance(snaps, FREE) - scores**2).mean() < 0.015


def test_a_drive_ends_with_a_change_of_team_or_half():
    rows = [(1, "KC", 0), (2, "KC", 3), (2, "LV", 0), (3, "LV", 0), (3, "LV", 6)]
    plays = pd.DataFrame(rows, columns=["quarter", "team", "points"])
    assert drive_points(plays.assign(game_id="a", kind="scrimmage")).tolist() == [3, 3, 0, 6, 6]


def test_the_packaged_fits_cover_every_season_and_the_training_seasons():
    settings = WinprobSettings()
    assert load_model(PACKAGED / FIT_NAME).seasons == (2009, settings.last_season)
    assert load_model(PACKAGED / STUDY_FIT_NAME).seasons == settings.train_seasons


def test_ratings_stand_in_only_where_there_is_no_spread(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plays = pd.DataFrame(
        {"game_id": list("abb"), "home": [True, True, False], "favoured_by": [3, np.nan, np.nan]}
    ).assign(score=0, opponent_score=0, game_type="REG", quarter=1, team="KC")
    with pytest.raises(UserError, match="b has no spread and no rating"):
        game_states(plays)
    ratings = pd.DataFrame({"game_id": ["a", "b"], "home_margin": [9, -4]})
    assert game_states(plays, ratings)["favoured_by"].tolist() == [3, -4, 4]


def test_overtimes_opening_drive_ends_when_the_other_team_has_the_ball():
    plays = pd.DataFrame({"quarter": [4, 5, 5, 5, 5], "team": ["LV", "KC", "KC", "LV", "KC"]})
    plays = plays.assign(game_id="a", game_type="REG", favoured_by=0, score=0, opponent_score=0)
    assert game_states(plays)["opening_drive"].tolist() == [False, True, True, False, False]


def test_a_damaged_fit_is_named(tmp_path):
    (tmp_path / FIT_NAME).write_text('{"network": {')
    with pytest.raises(UserError, match="damaged"):
        load_model(tmp_path / FIT_NAME)
