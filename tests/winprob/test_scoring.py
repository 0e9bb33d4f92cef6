import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress
from sklearn.metrics import brier_score_loss, log_loss

from pickworth.core.errors import UserError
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


def read(tmp_path, text, column=None):
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return read_forecasts(tmp_path / "mine.csv", column)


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


def test_t_is_true_beside_f(tmp_path):
    assert read(tmp_path, "wp,won\n0.6,T\n0.3,F\n").plays["won"].tolist() == [1, 0]


def test_an_empty_column_is_as_good_as_none(tmp_path):
    assert list(read(tmp_path, "game_id,week,wp,won\n,,0.6,1\n,,0.3,0\n").plays) == ["won"]


def test_rows_left_out_are_listed(tmp_path):
    found = read(tmp_path, CLEAN + "c,1,1,,1\nc,1,1,0.4,\n")
    assert found.left_out == {"no forecast": [5], "no outcome": [6]}
    assert len(found.plays) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "c,1,1,1.2,1\n", "row 5: wp 1.2 is not from 0 to 1"),
        (CLEAN + "c,1,1,0.2,10\n", "row 5: won '10' is not 1, 0 or 0.5"),
        (CLEAN + "c,0,1,0.2,1\n", "row 5: quarter '0' is not 1 to 4 or OT"),
        (CLEAN + ",1,1,0.2,1\n", "row 5: The game_id is blank"),
        ("wp,result\n0.5,3\n", "no column 'won'"),
        ("wp,won\n", "no rows"),
    ],
)
def test_bad_files_are_refused_by_row(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)
