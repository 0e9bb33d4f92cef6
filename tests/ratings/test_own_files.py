"""Files of results in the layouts that public sites and feeds use."""

import json

import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.teams import CODES
from pickworth.ratings.own_league import rate_results
from pickworth.ratings.results_file import read_results
from pickworth.ratings.seasons import seasons_from_dates


def rated(text, columns=None, **when):
    return rate_results(read_results(text.replace(" / ", "\n").encode(), columns), **when)


def records(text, columns=None, **when):
    table = rated(text, columns, **when).table
    return {row.team: f"{row.won}-{row.lost}" for row in table.itertuples()}


# In each, Ash beat Elm by 3 and Elm beat Oak by 17; whatever else it holds is not to be rated.
LAYOUTS = {
    "noun first": "schedule_season,schedule_week,schedule_playoff,team_home,score_home,score_away,"
    "team_away / 2029,1,FALSE,Oak,30,3,Ash / 2030,1,FALSE,Ash,20,17,Elm / "
    "2030,2,FALSE,Elm,30,13,Oak / 2030,Wildcard,TRUE,Elm,21,7,Ash",
    "numbered parts": "Season,SeasonType,Week,HomeTeam,AwayTeam,HomeScore,AwayScore / "
    "2030,1,1,Oak,Ash,9,0 / 2030,2,1,Ash,Elm,20,17 / 2030,2,2,Elm,Oak,30,13 / 2030,3,1,Elm,Ash,9,0",
    "playoff flag": "neutral,playoff,team1,team2,score1,score2 / 0,0,Ash,Elm,20,17 / "
    "0,,Elm,Oak,30,13 / 0,1,Elm,Ash,21,7 / 1,s,Oak,Ash,3,0",
    "poll ranks": "Wk,Winner,Pts,,Loser,Pts / 1,(4) Ash,20,,#9 Elm,17 / 2,(12) Elm,30,,Oak (0-0),"
    "13 / Final,Oak,3,@,(1) Ash,0",
    "scores side by side": "Winner/tie,,Loser/tie,Pts,Pts / Ash,,Elm,20,17 / Elm,,Oak,30,13 / "
    "Oak,@,Ash,,",
    "scores between": "Away,G,G,Home / Elm,17,20,Ash / Oak,13,30,Elm",
    "unplayed": "Winner,WPts,Loc,Loser,LPts / Ash,20,,Elm,17 / Elm,30,,Oak,13 / Oak,,@,Ash,",
    "dates": "Date,Visitor/Neutral,PTS,Home/Neutral,PTS / Sun Nov 3 2024,Ash,0,Oak,9 / "
    "Sat Dec 20 2025 7:30 PM,Elm,17,Ash,20 / Sun Jan 4 2026,Oak,13,Elm,30",
    "one score cell": "Home,Score,Away / Ash,20–17,Elm / Elm,30–13,Oak / Oak,,Ash",
    "status": "home,away,home_goals,away_goals,status / Ash,Elm,20,17,Final / Elm,Oak,30,13,FT / "
    "Oak,Ash,0,0,Postponed",
    "margins": "winner,at,loser,margin / Ash,,Elm,3 / Elm,,Oak,17 / Oak,@,Ash,",
    "json": json.dumps(
        [
            {"home": {"name": "Ash", "score": 20}, "away": {"name": "Elm", "score": 17}},
            {"home": {"name": "Elm", "score": 30}, "away": {"name": "Oak", "score": 13}},
        ]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_clean_files_table(layout):
    clean = rated("home,away,home_score,away_score / Ash,Elm,20,17 / Elm,Oak,30,13").table
    assert dict(zip(clean.team, clean.won, strict=True)) == {"Ash": 1, "Elm": 1, "Oak": 0}
    pd.testing.assert_frame_equal(rated(LAYOUTS[layout]).table, clean)


def test_every_game_that_is_not_rated_is_listed():
    result = rated(LAYOUTS["numbered parts"], week=1)
    assert result.left_out.by_reason() == {"not known to be by week 1": [4, 5], "preseason": [2]}


def test_a_defunct_team_of_another_season_is_no_typo():
    games = [f"2030,{CODES[n]},{CODES[n + 1]},20,10" for n in range(0, 32, 2)]
    text = " / ".join(["season,team1,team2,score1,score2", "1925,AKR,DAY,7,0", *games])
    assert set(records(text, season=2030)) == set(CODES)
    assert records(text, season=1925) == {"AKR": "1-0", "DAY": "0-1"}


def test_groups_that_never_met_are_shown_apart(run_cli, saved):
    path = saved("winner,loser\nC,D\nA,B\nB,E\n")
    table = json.loads(run_cli("ratings", path, "--json").stdout)["teams"]
    assert [f"{row['team']}{row['group']}" for row in table] == ["A1", "B1", "E1", "C2", "D2"]
    first, second = run_cli("ratings", path).stdout.split("Group 2")
    assert "1  A" in first
    assert "1  C" in second


def test_many_groups_share_one_table(run_cli, saved):
    path = saved("winner,loser\n" + "".join(f"W{n},L{n}\n" for n in range(16)))
    _, header, _, *rows = run_cli("ratings", path).stdout.splitlines()
    assert header.split()[0] == "group"
    assert [row.split()[-4] for row in rows] == ["1", "2"] * 16
    assert [row.split()[0] for row in rows[::2]] == [str(n) for n in range(1, 17)]


def test_numbers_that_tell_teams_apart_stay():
    assert records("winner,loser / Ash (1),Ash (2)") == {"Ash (1)": "1-0", "Ash (2)": "0-1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("winner,loser,PtsFor,PtsAgainst / A,B,3,0", "not clear which is the winner_score"),
        ("winner,loser,season_type / A,B,1 / B,C,1 / C,A,2", "whether 1 or 2"),
        ("winner,loser,league_season / A,B,first / B,A,second", "seems to give the season"),
        ("winner,loser,date / A,B,01/02/2024 / B,A,03/04/2025", "day first or month first"),
    ],
)
def test_what_could_change_the_answer_is_never_passed_over(text, message):
    with pytest.raises(UserError, match=message):
        rated(text)


def test_the_user_can_name_the_columns(run_cli, saved):
    path = saved("us,them,for,against\nA,B,0,3\n")
    roles = ["home=us", "away=them", "home_score=for", "away_score=against"]
    finished = run_cli("ratings", path, "--csv", *(f"--column={role}" for role in roles))
    assert finished.stdout.splitlines()[1].startswith("B,1,0")
    assert "home=us, away=them, home_score=for, away_score=against" in finished.stderr


def test_dates_alone_give_the_nfls_real_seasons(games):
    assert (seasons_from_dates(pd.to_datetime(games.gameday)) == games.season).all()


def test_a_winter_break_is_no_off_season_and_constant_play_goes_by_the_year():
    halves = [
        ("2022-08-05", "2022-11-13"),
        ("2023-01-20", "2023-05-27"),
        ("2023-08-18", "2023-12-20"),
    ]
    days = [pd.date_range(*half, freq="W").to_series() for half in halves]
    found = pd.Series(seasons_from_dates(pd.concat(days)), pd.concat(days))
    assert (found[:"2023-06-01"] == 2022).all()
    assert (found["2023-06-01":] == 2023).all()
    weekly = pd.date_range("2020-06-01", "2023-06-01", freq="W")
    assert (seasons_from_dates(weekly.to_series()) == weekly.year).all()
