import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress
from sklearn.metrics import brier_score_loss, log_loss

from pickworth.core.errors import UserError
from pickworth.winprob.finishes import by_situation
from pickworth.winprob.forecast_file import read_forecasts
from pickworth.winprob.scoring import overconfidence, scorecard

CLEAN = "game_id,quarter,down,wp,won\na,1,1,0.6,1\na,5,0,0.25,0\nb,4,3,0.5,0.5\n"


@pytest.fixture(scope="module")
def season():
    """Games whose 20 plays all repeat one calibrated forecast."""
    rng = np.random.default_rng(0)
    chance = rng.random(400)
    games = pd.DataFrame({"wp": chance, "won": 1.0 * (rng.random(400) < chance)})
    games = games.assign(game_id=games.index, week=games.index % 17 + 1)
    plays = games.loc[games.index.repeat(20)].reset_index(drop=True)
    return plays.assign(quarter=plays.index % 6 + 1, down=plays.index % 5)


def test_scores_match_scikit_learn_and_scipy(season):
    tables = scorecard(season, season[["wp"]])
    overall = tables["overall"].iloc[0]
    assert overall["brier"] == pytest.approx(brier_score_loss(season["won"], season["wp"]))
    assert overall["log_loss"] == pytest.approx(log_loss(season["won"], season["wp"]))
    overtime = season[season["quarter"] >= 5]
    by_quarter = tables["quarter"].set_index("quarter")["brier"]
    assert by_quarter["overtime"] == pytest.approx(
        brier_score_loss(overtime["won"], overtime["wp"])
    )
    line, trend = (
        linregress(tables["week"]["week"], tables["week"]["brier"]),
        tables["trend"].iloc[0],
    )
    assert trend["slope"] == pytest.approx(line.slope)
    assert trend["slope_high"] == pytest.approx(line.slope + 2.13145 * line.stderr)
    assert len(tables["calibration"]) == 20


def test_intervals_count_games_not_plays(season):
    overall = scorecard(season, season[["wp"]])["overall"].iloc[0]
    error = ((season["wp"] - season["won"]) ** 2).std() / 400**0.5
    assert overall["brier_high"] - overall["brier_low"] == pytest.approx(3.92 * error, rel=0.1)
    unknown = scorecard(season.drop(columns="game_id"), season[["wp"]])["overall"]
    assert unknown["brier_low"].isna().all()


def test_shrunken_forecasts_are_found_underconfident(season):
    _, low, high = overconfidence(season, season["wp"], 500, 0)
    assert low < 0 < high
    assert overconfidence(season, 0.25 + season["wp"] / 2, 500, 0)[2] < 0


def read(tmp_path, text, **columns):
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return read_forecasts(tmp_path / "mine.csv", columns)


@pytest.mark.parametrize(
    "text",
    [
        "Game ID;Qtr;Down;WP;Won\na;Q1;1st;0,6;1,0\na;OT;;0,25;0\nb;4;3;0,5;0,50\n",
        "My model\n\ngame,quarter,down,Win probability,outcome\n"
        "a,1,1,60%,W\na,5,NA,25%,L\nb,4,3,50%,T\n",
        "game_id,quarter,down,wp,won\na,1.0,1.0,60,TRUE\na,5.0,,25,FALSE\nb,4.0,3.0,50,tie\n",
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(tmp_path, text):
    clean, typed = read(tmp_path, CLEAN), read(tmp_path, text)
    assert typed.plays.to_numpy().tolist() == clean.plays.to_numpy().tolist()
    assert typed.forecasts.iloc[:, 0].tolist() == [0.6, 0.25, 0.5]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("season,prob1,prob1_outcome\n2030,0.8,1\n2030,0.3,0\n", {}),
        ("elo1,elo2,team1_won\n0.8,0.2,1\n0.3,0.7,0\n", {"forecast": "elo1"}),
        ("elo1,elo2,team1_won\n0.2,0.8,0\n0.7,0.3,1\n", {"forecast": "elo2"}),
        ("home_win_prob,away_won\n0.8,0\n0.3,1\n", {}),
        ("a,b\n1,0.8\n0,0.3\n", {"forecast": "b", "outcome": "a"}),
    ],
)
def test_forecasts_and_outcomes_are_found_and_taken_from_one_side(tmp_path, text, columns):
    found = read(tmp_path, text, **columns)
    assert (found.forecasts.iloc[:, 0].tolist(), found.plays["won"].tolist()) == (
        [0.8, 0.3],
        [1, 0],
    )


def test_games_numbered_afresh_each_season_stay_apart(tmp_path):
    found = read(tmp_path, "season,game,wp,won\n2029,1,0.6,1\n2030,1,0.3,0\n")
    assert found.plays["game_id"].nunique() == 2


def test_a_planted_error_shows_in_its_situation_alone():
    rng = np.random.default_rng(0)
    plays = pd.DataFrame({"game_id": range(4000), "lead": np.tile([-3, 2], 2000), "wp": 0.65})
    plays = plays.assign(
        kind="scrimmage", quarter=4, clock=9, yards_to_goal=15, opening_drive=False
    )
    plays["won"] = 1.0 * (rng.random(4000) < np.where(plays["lead"] < 0, 0.4, 0.65))
    trailing, leading = by_situation(plays.assign(refitted=0.5), 200, 0).to_dict("records")
    assert (trailing["state"], trailing["games"]) == ("Down 3, in range", 2000)
    assert trailing["gap_low"] < -0.25 < trailing["gap_high"] < 0
    assert leading["gap_low"] < 0 < leading["gap_high"]


def test_t_is_true_beside_f(tmp_path):
    assert read(tmp_path, "wp,won\n0.6,T\n0.3,F\n").plays["won"].tolist() == [1, 0]


def test_an_empty_column_is_as_good_as_none(tmp_path):
    assert list(read(tmp_path, "game_id,week,wp,won\n,,0.6,1\n,,0.3,0\n").plays) == ["won"]


def test_rows_left_out_are_listed(tmp_path):
    found = read(tmp_path, CLEAN + "c,1,1,,1\nc,1,1,0.4,\n")
    assert found.left_out.by_reason() == {"no forecast": [5], "no outcome": [6]}
    assert len(found.plays) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "c,1,1,1.2,1\n", "row 5: wp 1.2 is not from 0 to 1"),
        (CLEAN + "c,1,1,0.2,10\n", "row 5: won: '10' is not 1, 0 or 0.5"),
        (CLEAN + "c,0,1,0.2,1\n", "row 5: quarter: '0' is not 1 to 4 or OT"),
        (CLEAN + ",1,1,0.2,1\n", "row 5: The game is blank"),
        ("wp,result\n0.5,3\n", "row 2: result: '3' is not 1, 0 or 0.5"),
        ("wp,game_id\n0.5,a\n", "no column for outcome"),
        ("wp,play_id\n0.5,7\n", "game_id beside play_id"),
        ("wp,won\n", "no rows"),
    ],
)
def test_bad_files_are_refused_by_row(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)
