import json
import shutil

import numpy as np
import pandas as pd
import pytest

from pickworth.ratings.table import season_points
from pickworth.ratings.team_names import MAX_TEAMS

CLEAN = """week,home,away,home_score,away_score,neutral
1,Ash,Birch,3,0,no
1,Cedar,Dale,1,1,no
2,Birch,Cedar,1,2,no
2,Dale,Ash,0,1,yes
3,Ash,Cedar,,,no
"""
TYPED = """Spring league

Wk;Visitor;Pts;Home Team;Pts;Site
Week 1;Birch ;0;Ash;3;Ash Park
Week 1;Dale;1;Cedar;1;
Week 2;Cedar;2;Birch;1;
Week 2;Ash;1;Dale;0;Neutral
Week 3;CEDAR;;Ash;;
"""
WINNER_FIRST = """Week,Winner/tie,,Loser/tie,PtsW,PtsL
1,Ash,,Birch,3,0
1,Cedar,,Dale,1,1
Week,Winner/tie,,Loser/tie,PtsW,PtsL
2,Cedar,@,Birch,2,1
2,Ash,N,Dale,1,0
Final,Cedar,N,Ash,9,0
"""


@pytest.fixture
def on_file(run_cli, tmp_path):
    def run(text, *options):
        (tmp_path / "games.csv").write_text(text)
        return run_cli("ratings", "games.csv", *options)

    return run


@pytest.fixture
def nfl(run_cli, source, tmp_path):
    (tmp_path / "data/raw/nflverse").mkdir(parents=True)
    shutil.copy(source("nflverse/games.parquet"), tmp_path / "data/raw/nflverse")
    return lambda *options: run_cli("ratings", *options)


def teams(finished):
    assert finished.returncode == 0, finished.stderr
    return pd.DataFrame(json.loads(finished.stdout)["teams"]).set_index("team")


def test_the_table_fits_the_screen(nfl):
    lines = nfl("--season", 2014).stdout.splitlines()
    assert lines[2].split()[:4] == ["1", "SEA", "12-4", "0.706"]
    assert len(lines) == 34
    lines = nfl("--slots", "--season", 2024).stdout.splitlines()
    assert lines[2].split()[:5] == ["TEN", "1", "1-1", "100%", "3000"]
    assert max(map(len, lines)) <= 80


def test_ties_and_the_cancelled_game(nfl):
    records = teams(nfl("--season", 2022, "--json"))[["won", "lost", "tied"]]
    assert records.loc[["BUF", "CIN", "IND"]].to_numpy().tolist() == [
        [13, 3, 0],
        [12, 4, 0],
        [4, 12, 1],
    ]


def test_a_week_is_the_same_as_its_date(nfl):
    by_week = teams(nfl("--season", 2023, "--week", 3, "--json"))
    assert (by_week.won + by_week.lost == 3).all()
    assert by_week.equals(teams(nfl("--as-of", "2023-09-27", "--json")))


def test_before_a_season_there_are_points_but_no_ratings(nfl):
    table = teams(nfl("--season", 2008, "--week", 0, "--json"))
    assert table.rating.isna().all()
    assert table.index[0] == "NE"


def test_json_slots_carry_each_teams_own_distribution(nfl):
    rows = json.loads(nfl("--slots", "--as-of", "2020-10-01", "--json").stdout)["slots"]
    assert len(rows) == 64
    for row in rows:
        assert row["chances"] @ np.arange(1, 33) == pytest.approx(row["mean"], abs=1e-3)


def test_an_nfl_file_merges_names_and_keeps_the_published_curve(on_file, games):
    season = games[games.season == 2014].replace({"home_team": {"LV": "Oakland Raiders"}})
    table = teams(on_file(season.to_csv(index=False), "--json"))
    assert len(table) == 32
    assert table.rating.head(3).round(3).to_dict() == {"SEA": 0.706, "NE": 0.695, "DEN": 0.686}


@pytest.mark.parametrize("text", [TYPED, WINNER_FIRST])
def test_other_layouts_rate_alike(on_file, text):
    assert teams(on_file(text, "--json")).equals(teams(on_file(CLEAN, "--json")))


def test_rows_that_are_not_rated_are_listed(on_file):
    notes = on_file(CLEAN + "1,Ash,Birch,3,0,no\n", "--week", 1).stderr
    assert "Rated 3 of 6 games" in notes
    assert "by week 1 (rows 4, 5); not played (row 6)" in " ".join(notes.split())
    assert "Counted again (row 7)" in notes


def test_ratings_do_not_depend_on_a_sports_scale(on_file):
    goals = teams(on_file("home,away,home_score,away_score\nA,B,3,0\nB,C,1,0\n", "--json"))
    runs = teams(on_file("home,away,home_score,away_score\nA,B,300,0\nB,C,100,0\n", "--json"))
    assert goals.rating.equals(runs.rating)
    assert goals.rating["A"] > 0.7


def test_with_no_scores_a_win_is_whole(on_file):
    table = teams(on_file("winner,loser\nBoston,Oakland\nOakland,Las Vegas\n", "--json"))
    assert table.rating.to_dict() == {"Boston": 1, "Oakland": 0.5, "Las Vegas": 0}


def test_a_misspelt_nfl_team_is_an_error_not_a_new_team(on_file, games):
    text = games[games.season == 2014].to_csv(index=False).replace(",SEA,", ",Seahwks,", 1)
    assert "row 2: Unknown team 'Seahwks'. Did you mean Seahawks?" in on_file(text).stderr


def test_spellings_of_a_team_and_of_a_season_are_merged(on_file):
    text = "season,winner,loser\n2024-25,St. Étienne,A+\n2.024E+03,st etienne.,A-\n2 024,A+,A-"
    assert teams(on_file(text, "--json")).won.to_dict() == {"St. Étienne": 2, "A+": 1, "A-": 0}


def test_names_stay_text(on_file):
    text = CLEAN.replace("Ash", "=1+1").replace("Dale", "[red]Dale")
    assert "\n'=1+1," in on_file(text, "--csv").stdout
    assert "[red]Dale" in on_file(text).stdout


def test_points_recover_known_strengths_despite_lopsided_hosting():
    rng = np.random.default_rng(0)
    strength = rng.normal(0, 5, 20)
    home, away = np.sort([rng.choice(20, 2, replace=False) for _ in range(6000)]).T
    neutral = rng.random(6000) < 0.3
    margin = strength[home] - strength[away] + 8 * ~neutral + rng.normal(0, 10, 6000)
    location = np.where(neutral, "Neutral", "Home")
    games = pd.DataFrame(
        {"home_team": home, "away_team": away, "result": margin, "location": location}
    )
    assert season_points(games).to_numpy() == pytest.approx(strength - strength.mean(), abs=1.3)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN + "4,Ash,Dale,two,1,no", (), "row 7: home_score 'two' is not a number"),
        (CLEAN + "4,Ash,Dale,,1,no", (), "row 7: One score is missing"),
        (CLEAN + "4,Ash,Dale,-1,1,no", (), "row 7: A score must be"),
        (CLEAN + "4,Ash,ash,2,1,no", (), "row 7: A team plays itself"),
        (CLEAN + "4,Ash,,2,1,no", (), "row 7: A team is missing"),
        (CLEAN + "soon,Ash,Dale,2,1,no", (), "row 7: week: 'soon' is not a number"),
        (CLEAN + "4,Ash,Dale,2,1,maybe", (), "row 7: neutral: 'maybe' is not yes or no"),
        (WINNER_FIRST + "3,Ash,,Dale,0,1", (), "row 8: The winner has the lower score"),
        (CLEAN, ("--season", 2020), "no season column"),
        (CLEAN, ("--slots",), "not on a file"),
        ("winner,loser\nA,B", ("--week", 1), "no week column"),
        ("year,winner,loser\n2020,A,B", ("--season", 2021), "no games of 2021"),
        ("home,away\nA,B", (), "no column for home_score or away_score"),
        ("home,away,home_score,away_score\nA,B,,", (), "no played game"),
        ("home,away,home_score,away_score\n", (), "no played game"),
        ("team,wins\nA,3", (), "needs one row a game"),
        pytest.param(
            "winner,loser\n" + "".join(f"A,T{n}\n" for n in range(MAX_TEAMS)), (), "limit", id="big"
        ),
    ],
)
def test_bad_input_gets_its_cause(on_file, text, options, message):
    finished = on_file(text, *options)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert message in finished.stderr


def test_a_venue_does_not_make_the_first_team_the_host(on_file):
    table = teams(on_file("team1,team2,score1,score2,venue\nA,B,9,0,Hall\nA,B,7,0,Hall", "--json"))
    assert table.equals(teams(on_file("team1,team2,score1,score2\nB,A,0,9\nA,B,7,0", "--json")))


def test_an_escape_code_in_a_name_does_not_reach_the_terminal(run_cli, tmp_path):
    (tmp_path / "games.csv").write_text("winner,loser\nA\x1b[2Jx,B\n")
    shown = run_cli("ratings", "games.csv").stdout
    assert "[2Jx" in shown
    assert "\x1b" not in shown
