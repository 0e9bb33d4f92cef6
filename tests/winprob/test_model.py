from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, ndtr

from pickworth.core.config.load import load_config
from pickworth.core.errors import UserError
from pickworth.core.evaluation import brier, log_loss
from pickworth.core.fits import PACKAGED
from pickworth.games.load import load_plays
from pickworth.games.nflverse import read_play_by_play
from pickworth.games.plays import build_plays
from pickworth.games.schedule import read_schedule
from pickworth.winprob.fitting import fit_with
from pickworth.winprob.model import FIT_NAME, load_model, save_model
from pickworth.winprob.network import Network
from pickworth.winprob.states import game_states
from pickworth.winprob.training import fit_model, lambda_returns
from pickworth.winprob.typed import parse_state


@pytest.fixture(scope="module")
def model():
    return load_model(PACKAGED / FIT_NAME)


def random_states(count=20_000):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "kind": rng.choice(["scrimmage", "kickoff", "try"], count, p=[0.8, 0.1, 0.1]),
            "quarter": rng.choice([1, 2, 3, 4, 4, 4, 5], count),
            "clock": (900 * rng.random(count) ** 4).astype(int),
            "lead": rng.normal(0, 11, count).round(),
            "down": rng.integers(1, 4, count),
            "distance": rng.integers(1, 25, count),
            "yards_to_goal": rng.integers(1, 99, count),
            "timeouts": rng.choice([0, 1, 2, np.nan], count),
            "opponent_timeouts": rng.choice([0, 1, 2], count),
            "receives_second_half": rng.random(count) < 0.5,
            "home": rng.random(count) < 0.5,
            "favoured_by": rng.normal(0, 7, count),
        }
    )


@pytest.mark.parametrize(
    ("column", "direction"),
    [
        *[(column, 1) for column in ("lead", "favoured_by", "timeouts")],
        *[(column, -1) for column in ("yards_to_goal", "down", "distance", "opponent_timeouts")],
    ],
)
def test_the_model_is_monotone(model, column, direction):
    states = random_states()
    gain = model.predict(states.assign(**{column: states[column] + 1})) - model.predict(states)
    assert (direction * gain).min() > -1e-6
    assert (direction * gain).mean() > 1e-4


@pytest.mark.parametrize(
    ("typed", "options", "low", "high"),
    [
        ("21-20 4 1:50", {"timeouts": "0-0", "spread": 14}, 0.998, 1),
        ("21-20 4 0:05", {}, 0.998, 1),
        ("21-20 4 1:50", {"timeouts": "0-3"}, 0.6, 0.9),
        ("20-22 4 0:03", {"ball": "opp 5"}, 0.95, 0.995),
        ("20-23 4 0:03", {"ball": "opp 10"}, 0.42, 0.52),
        ("20-24 4 0:03", {"ball": "own 20", "spread": -14}, 0, 0.01),
        ("20-29 4 0:00", {"ball": "opp 1"}, 0, 0.001),
        ("10-27 4 0:45", {"ball": "opp 1"}, 0, 0.002),
        ("20-20 4 0:02", {"ball": "own 20"}, 0.49, 0.52),
        ("20-20 4 0:00", {"down": "try"}, 0.94, 0.99),
        ("21-20 4 0:00", {"down": "try"}, 0.999, 1),
        ("20-23 4 0:00", {"down": "try"}, 0, 0.001),
        ("20-20 OT 5:00", {"ball": "opp 5"}, 0.85, 1),
        ("35-0 3 15:00", {}, 0.995, 1),
        ("0-0 1 15:00", {"down": "kickoff"}, 0.47, 0.53),
        ("0-0 1 15:00", {"down": "kickoff", "spread": -7}, 0.68, 0.76),
    ],
)
def test_obvious_states(model, typed, options, low, high):
    state = parse_state(*typed.split(), **options)
    assert low <= model.predict(pd.DataFrame([state]))[0] <= high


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
    targets = lambda_returns(plays, np.array([0.5, 0.4, 0.8, 0.9]), 0.5)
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
        | {"score": 0, "opponent_score": 0, "favoured_by": spread.repeat(snaps)}
        | {"won": (steps.sum(axis=1) > 0).repeat(snaps).astype(float)}
    )
    fitted = fit_model(plays, trace_decay=0.85, width=16, epochs=12, seed=0)
    assert np.abs(fitted.predict(plays) - truth).mean() < 0.02


@pytest.mark.skipif(find_spec("nflgame") is None, reason="needs the games extra")
def test_the_packaged_fit_is_what_the_pipeline_fits(model, recorded, tmp_path):
    schedule = read_schedule(recorded("nflverse/games.parquet"))
    config = load_config(tmp_path / "config.yaml")
    games = schedule[schedule["season"].between(*config.winprob.train_seasons)]
    plays = game_states(load_plays(games["game_id"], schedule)[0])
    save_model(fit_with(plays, config.winprob, config.seed), tmp_path / FIT_NAME)
    refit, sample = load_model(tmp_path / FIT_NAME), plays[::10]
    assert (refit.seasons, refit.kick_rate) == (model.seasons, model.kick_rate)
    # Rounding differs between processors, which moves the forecasts by about 0.0002.
    assert np.abs(refit.predict(sample) - model.predict(sample)).mean() < 0.001


def test_beside_nflfastr_on_the_sample_games(model, samples, source):
    snaps, finals = read_play_by_play(samples / "nflverse/play_by_play_all_columns.parquet")
    plays = build_plays(snaps, finals, read_schedule(source("nflverse/games.parquet")))[0]
    ours = model.predict(game_states(plays))
    assert plays["game_id"].nunique() == 49
    assert np.corrcoef(ours, plays["nflfastr_wp"])[0, 1] > 0.99
    assert brier(ours, plays["won"]).mean() < brier(plays["nflfastr_wp"], plays["won"]).mean()


def test_ratings_stand_in_only_where_there_is_no_spread(tmp_path):
    plays = pd.DataFrame(
        {"game_id": list("abb"), "home": [True, True, False], "favoured_by": [3, np.nan, np.nan]}
    ).assign(score=0, opponent_score=0)
    with pytest.raises(UserError, match="b has no spread and no rating"):
        game_states(plays, tmp_path / "ratings.csv")
    (tmp_path / "ratings.csv").write_text("game_id,home_margin\na,9\nb,-4\n")
    assert game_states(plays, tmp_path / "ratings.csv")["favoured_by"].tolist() == [3, -4, 4]


def test_a_damaged_fit_is_named(tmp_path):
    (tmp_path / FIT_NAME).write_text('{"network": {')
    with pytest.raises(UserError, match="damaged"):
        load_model(tmp_path / FIT_NAME)
