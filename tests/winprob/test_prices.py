"""What the packaged fits must say, whatever their weights."""

import numpy as np
import pandas as pd
import pytest

from pickworth.core.fits import PACKAGED
from pickworth.winprob.endgame import left_after_kneeling
from pickworth.winprob.model import FIT_NAME, STUDY_FIT_NAME, load_model
from pickworth.winprob.typed import parse_state


@pytest.fixture(scope="module")
def model():
    return load_model(PACKAGED / FIT_NAME)


@pytest.fixture(scope="module", params=[FIT_NAME, STUDY_FIT_NAME])
def either_model(request):
    return load_model(PACKAGED / request.param)


def price(model, typed, season=2025, **options):
    state = parse_state(*typed.split(), **options) | {"season": season}
    return model.predict(pd.DataFrame([state]))[0]


def random_states(quarters, count=10_000):
    rng = np.random.default_rng(0)
    overtime = quarters == [5]
    kinds = ["scrimmage"] * 8 + ["kickoff"] + ([] if overtime else ["try"])
    return pd.DataFrame(
        {
            "kind": rng.choice(kinds, count),
            "quarter": rng.choice(quarters, count),
            "clock": ((600 if overtime else 900) * rng.random(count) ** 3).astype(int),
            "lead": rng.choice([0, 0, -3, -7], count)
            if overtime
            else rng.normal(0, 8, count).round(),
            "down": rng.integers(1, 4, count),
            "distance": rng.integers(1, 25, count),
            "yards_to_goal": rng.integers(1, 99, count),
            "timeouts": rng.choice([0, 1, 2, np.nan], count),
            "opponent_timeouts": rng.choice([0, 1, 2], count),
            "receives_second_half": rng.random(count) < 0.5,
            "home": rng.random(count) < 0.5,
            "favoured_by": rng.normal(0, 7, count),
            "opening_drive": rng.choice([0, 1, np.nan], count),
            "playoff": rng.random(count) < 0.2,
        }
    )


def gain(model, states, column):
    return model.predict(states.assign(**{column: states[column] + 1})) - model.predict(states)


DIRECTIONS = [
    *[(column, 1) for column in ("lead", "favoured_by", "timeouts")],
    *[(column, -1) for column in ("yards_to_goal", "down", "distance", "opponent_timeouts")],
]


@pytest.mark.parametrize(("column", "direction"), DIRECTIONS)
def test_regulation_is_monotone(either_model, column, direction):
    gains = direction * gain(either_model, random_states([1, 2, 3, 4, 4, 4]), column)
    assert gains.min() > -1e-6
    assert gains.mean() > 1e-4


@pytest.mark.parametrize(("column", "direction"), DIRECTIONS)
def test_overtime_is_monotone(either_model, column, direction):
    states = random_states([5])
    if column == "lead":
        # A team that trails is past the opening drive, so it is compared with others that are.
        states = states.assign(opening_drive=0, lead=-(states.index % 9))
    gains = direction * gain(either_model, states, column)
    assert gains.min() > -1e-6
    assert gains.mean() > 1e-4


@pytest.mark.parametrize("quarters", [[4], [5]])
def test_no_second_makes_the_forecast_jump(either_model, quarters):
    states = random_states(quarters, 30_000).query("kind != 'try'")
    step = np.abs(gain(either_model, states, "clock"))
    # In the last seconds, each one is a real share of another snap.
    assert step[states["clock"] < 15].max() < 0.1
    assert step[states["clock"] >= 15].max() < 0.05


def test_the_two_minute_warning_comes_in_gradually(model):
    state = parse_state("21-20", "4", "2:00", ball="own 10", timeouts="3-0")
    chances = model.predict(pd.DataFrame(state | {"clock": np.arange(118, 135)}))
    assert chances[0] > 0.998 and chances[-1] < 0.92
    assert -0.04 < np.diff(chances).min() <= np.diff(chances).max() < 1e-4


@pytest.mark.parametrize(
    ("clock", "down", "timeouts", "left"),
    [(120, 1, 0, -8), (127, 1, 0, 32), (160, 1, 0, 32), (100, 1, 3, 92), (60, 3, 0, 16)],
)
def test_kneeling_by_hand(clock, down, timeouts, left):
    assert left_after_kneeling({"quarter": 4, "clock": clock, "down": down}, timeouts) == left


@pytest.mark.parametrize(
    ("typed", "options", "low", "high"),
    [
        ("20-20 OT 0:10", {}, 0.48, 0.53),
        ("20-23 4 0:09", {"ball": "opp 15"}, 0.38, 0.53),
        ("21-20 4 2:07", {"ball": "own 10", "timeouts": "3-0"}, 0.8, 0.93),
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
        ("20-20 OT 10:00", {"down": "kickoff"}, 0.48, 0.56),
        ("20-27 OT 6:00", {"down": "kickoff"}, 0.12, 0.3),
        ("26-27 OT 2:00", {"down": "try"}, 0.42, 0.52),
        ("26-26 OT 2:00", {"down": "try"}, 0.94, 0.99),
        ("26-20 OT 6:00", {"down": "try"}, 0.7, 0.88),
        ("35-0 3 15:00", {}, 0.995, 1),
        ("0-0 1 15:00", {"down": "kickoff"}, 0.47, 0.53),
        ("0-0 1 15:00", {"down": "kickoff", "spread": -7}, 0.68, 0.76),
    ],
)
def test_obvious_states(model, typed, options, low, high):
    assert low <= price(model, typed, **options) <= high


def test_an_opening_touchdown_won_the_game_until_the_rule_changed(model):
    at_the_goal = {"ball": "opp 1", "opening_drive": True}
    assert price(model, "20-20 OT 7:00", 2024, **at_the_goal) > 0.93
    assert price(model, "20-20 OT 7:00", 2025, **at_the_goal) < 0.83
    assert price(model, "20-20 OT 7:00", 2021, playoff=True, **at_the_goal) > 0.93
    assert price(model, "20-20 OT 7:00", 2022, playoff=True, **at_the_goal) < 0.83


def test_the_clock_does_not_end_a_playoff_game(model):
    assert price(model, "20-23 OT 0:02") < 0.03
    assert price(model, "20-23 OT 0:02", playoff=True) > 0.3


@pytest.mark.parametrize("spread", [0, -7])
def test_a_level_end_to_regulation_is_worth_the_toss_for_overtime(model, spread):
    receiving, kicked_to = (
        price(model, "20-20 OT 10:00", down="kickoff", spread=line) for line in (spread, -spread)
    )
    level = price(model, "20-20 4 0:00", ball="own 5", spread=spread)
    assert level == pytest.approx((receiving + 1 - kicked_to) / 2, abs=0.04)


def test_a_kickoff_leads_further_up_the_field_under_todays_rules(model):
    assert model.kickoff_starts[2025] < 71 < 74 < model.kickoff_starts[2023]
    today, before = (price(model, "20-22 4 1:00", year, down="kickoff") for year in (2027, 2023))
    assert today > before + 0.01
