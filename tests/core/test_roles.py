import json
import zipfile

import openpyxl
import pandas as pd
import pytest

from pickworth.cli.options import chosen_columns
from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Role, read_columns, read_table

GAME = (
    Role("home", "home team, home", cells.name, required=True),
    Role("home_score", "home score|pts", cells.number, required=True),
    Role("season", "season, year", cells.year, decisive=True),
    Role("week", "week|wk", cells.whole),
)
ROSTER = (
    Role("owner", "owner|manager, team", cells.name, required=True, decisive=True),
    Role("player", "player, name", cells.name, required=True),
)
ORDER = (Role("pick", "overall, pick", cells.whole, required=True), Role("team", required=True))


def taken(text, *layouts, **columns):
    found = read_columns(text.encode(), *layouts, columns=columns, quiet=True)
    return {role: found.heading(role) for role in found.keys}


@pytest.mark.parametrize(
    "header",
    [
        "home,home_score,season",
        "team_home,score_home,schedule_season",
        "HomeTeam,HomePts,SeasonYear",
        "HOMETEAM,SCOREHOME,YEAR",
        "Home team name,Final score (home),League year",
    ],
)
def test_a_role_is_found_by_its_words_in_any_order(header):
    found = taken(f"Season results\n\n{header}\nDenver,20,2030\n", GAME)
    assert list(found.values()) == header.split(",")


def test_the_cells_decide_between_headings():
    text = "home_rank,home_club,home_score,season_wins,year\n3,Denver,20,11,2030\n"
    assert taken(text, GAME) == {"home": "home_club", "home_score": "home_score", "season": "year"}
    assert "season" not in taken("home,home_score,season_wins\nDenver,20,11\n", GAME)


def test_the_better_phrase_wins():
    text = "owner_name,name,team\nAnn,Josh Allen,BUF\n"
    assert taken(text, ROSTER) == {"owner": "owner_name", "player": "name"}


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        ("league_owner,name,team\nAnn,Josh Allen,BUF\n", ROSTER, "'team' or 'league_owner'"),
        ("home,home_score_ht,home_score_ft\nA,1,2\n", GAME, "home_score could be"),
        ("home,home_score,home_score\nA,1,2\n", GAME, "home_score could be"),
        ("home,home_score,cup_season\nA,1,first\n", GAME, "'cup_season' seems to give the season"),
        ("home,goals\nA,1\n", GAME, "no column for home_score.*--column home_score=.*home, goals"),
    ],
)
def test_doubt_that_could_change_the_answer_stops_the_run(text, layout, message):
    with pytest.raises(UserError, match=message):
        taken(text, layout)


def test_twin_columns_that_agree_are_no_doubt():
    assert taken("home,home_score,home_pts\nA,1,1.0\n", GAME)["home_score"] == "home_score"


def test_the_user_has_the_last_word():
    text = "home,goals,goals,cup_season\nA,1,2,first\n"
    found = read_columns(text.encode(), GAME, columns={"Home Score": "3", "season": ""})
    assert found.numbers("home_score").tolist() == [2]
    assert "season" not in found
    with pytest.raises(UserError, match="Did you mean season"):
        taken(text, GAME, saeson="cup_season")
    with pytest.raises(UserError, match="two roles"):
        taken(text, GAME, season="home", home="home")
    assert chosen_columns(["season = Yr", "prob1"], "wp") == {"season": "Yr", "wp": "prob1"}
    with pytest.raises(UserError, match="ROLE=HEADING"):
        chosen_columns(["prob1"])


def test_bad_cells_under_the_right_heading_are_named_by_row():
    found = read_columns(b"home,home_score,Season\nA,1,x\nB,2,2030\nC,3,x\n", GAME, name="f")
    problems = Problems("f")
    assert found.values("season", problems) == [None, 2030, None]
    assert [row for row, _ in problems.found] == [2, 4]
    assert found.values("week", problems) == [None] * 3


def test_one_line_says_what_was_taken(capsys):
    read_columns(b"Pick #,Team\n5,DEN\n", GAME, ORDER, name="order.csv")
    assert capsys.readouterr().err == "Columns of order.csv: pick=Pick #, team=Team.\n"


PICKS = [{"pick": 5, "team": "DEN"}, {"team": "CHI", "pick": 9.0}]


@pytest.mark.parametrize(
    "source",
    [
        json.dumps(PICKS).encode(),
        json.dumps({"links": [{"url": "x"}], "data": {"picks": PICKS}}, indent=1).encode("utf-16"),
        "\n".join(map(json.dumps, PICKS)).encode(),
        json.dumps([{"pick": x["pick"], "team": {"abbr": x["team"]}} for x in PICKS]).encode(),
        b"Pick\tTeam\n5\tDEN\n9\tCHI",
        pd.DataFrame(PICKS),
        pd.DataFrame(PICKS, dtype=object).set_index("pick"),
    ],
    ids=range(7),
)
def test_every_kind_of_source_is_the_same_table(source):
    found = read_columns(source, ORDER)
    assert (found.text("pick"), found.text("team")) == (["5", "9"], ["DEN", "CHI"])


def test_a_value_beside_a_json_list_holds_for_every_record():
    table = read_table(json.dumps({"season": 2031, "picks": PICKS}).encode())
    assert table.text("season") == ["2031", "2031"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"pick": 5},\n{"pick": }]', "line 2: This is not valid JSON"),
        ('{"pick": 5}', "no list of records"),
        (json.dumps({"2030": PICKS, "2031": PICKS}), "several lists"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_json_that_is_no_table(text, message):
    with pytest.raises(UserError, match=message):
        read_columns(text.encode(), ORDER)


def test_a_formula_with_no_saved_value_is_named_where_it_is_read(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for row in (["pick", "team"], [5, "DEN"], ["=A2+4", "CHI"]):
        book.active.append(row)
    book.save(path)
    found = read_columns(path, ORDER)
    assert found.text("team") == ["DEN", "CHI"]
    with pytest.raises(UserError, match="row 3: pick is a formula with no saved value"):
        found.text("pick")

    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for part in old.namelist():
            xml = old.read(part).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(part, xml.replace(b"<v></v>", b"<v>9</v>"))
    assert read_columns(tmp_path / "saved.xlsx", ORDER).text("pick") == ["5", "9"]
