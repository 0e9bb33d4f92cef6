"""The readers on small files shaped as the publisher's live ones are, faults included."""

import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.games import nflverse
from pickworth.games.boxscores import build_boxscores
from pickworth.games.plays import build_plays
from pickworth.games.schedule import REQUIRED, game_name, read_schedule

GAME, UNPLAYED = "2030_01_OAK_KC", "2030_02_KC_DEN"
SCHEDULE = pd.DataFrame(
    [
        (GAME, 2030, "REG", 1, "2030-09-08", "KC", "OAK", 10, 7, 3, "Home", 3.5, "1"),
        (UNPLAYED, 2030, "REG", 2, "2030-09-15", "DEN", "KC", None, None, None, "Home", None, "2"),
    ],
    columns=REQUIRED,
)
STATE = ["game_seconds_remaining", "posteam", "play_type", "down", "yardline_100"]
STATE += ["posteam_score", "defteam_score", "posteam_score_post"]
PLAYS = pd.DataFrame(
    [
        (3600, "KC", "kickoff", None, 35, 0, 0, 0),
        (3595, "KC", "pass", 1, 70, 0, 0, 0),
        (2700, "KC", "run", 2, 5, 0, 0, 6),
        (2700, "KC", "extra_point", None, 15, 6, 0, 7),
        (2700, None, None, None, None, None, None, None),
        (2700, "OAK", "kickoff", None, 35, 0, 7, 0),
        (10, "OAK", "pass", 4, 40, 0, 7, 6),
        (0, "OAK", "extra_point", None, 15, 6, 7, 7),
        (600, "KC", "kickoff", None, 35, 7, 7, 7),
        (300, "KC", "field_goal", 4, 20, 7, 7, 10),
    ],
    columns=STATE,
)
PLAYS = PLAYS.assign(
    **{"game_id": GAME, "play_id": PLAYS.index, "home_team": "KC", "ydstogo": 5},
    **{"defteam_score_post": PLAYS["defteam_score"], "weather": "fine"},
)
WEEKS = pd.DataFrame({"season": 2030, "week": 1, "team": ["KC", "LV"], "headshot_url": ""})
WEEKS = WEEKS.assign(**dict.fromkeys([*nflverse.TEAM_COUNTS, *nflverse.PLAYER_COUNTS], 1))
WEEKS = WEEKS.assign(player_id=["a", "b"], player_name=["A.Ames", "B.Bell"])


@pytest.fixture
def published(tmp_path):
    """Save a table with its columns in another order, and any changed copies of its second row."""

    def save(table, name, *changes):
        rows = table.to_dict("records")
        table = pd.DataFrame(rows + [rows[1] | change for change in changes]).iloc[:, ::-1]
        if name.endswith(".csv"):
            table.to_csv(tmp_path / name, index=False)
        else:
            table.to_parquet(tmp_path / name)
        return tmp_path / name

    return save


@pytest.fixture
def schedule(published):
    return read_schedule(published(SCHEDULE, "games.parquet"))


def test_periods_kinds_and_points_are_worked_out(published, schedule):
    read = nflverse.read_play_by_play(published(PLAYS, "pbp.parquet"), LeftOutRows())
    plays, left_out = build_plays(*read, schedule)
    assert plays["quarter"].tolist() == [1, 1, 1, 1, 2, 4, 4, 5, 5]
    assert plays["clock"].tolist() == [900, 895, 0, 0, 900, 10, 0, 600, 300]
    assert plays["kind"].tolist()[:4] == ["kickoff", "scrimmage", "scrimmage", "try"]
    assert plays.index[plays["field_goal_try"]].tolist() == [8]
    assert plays["points"].tolist() == [0, 0, 6, 1, 0, 6, 1, 0, 3]
    assert plays[["timeouts", "nflfastr_wp"]].isna().all(axis=None) and left_out.empty


def test_a_full_file_gives_timeouts_and_nflfastrs_forecasts(published):
    full = PLAYS.assign(posteam_timeouts_remaining=2, defteam_timeouts_remaining=-1, vegas_wp=0.6)
    snaps = nflverse.read_play_by_play(published(full, "pbp.parquet"), LeftOutRows())[0]
    assert snaps[["timeouts", "opponent_timeouts", "nflfastr_wp"]].iloc[0].tolist() == [2, 0, 0.6]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, "repeats an earlier row"),
        ({"play_id": 99, "posteam": "TBD"}, "unknown posteam"),
        ({"play_id": 99, "down": 7}, "impossible down"),
        ({"play_id": 99, "ydstogo": None}, "no ydstogo"),
        ({"play_id": 99, "game_seconds_remaining": 36_000}, "impossible game_seconds_remaining"),
        ({"game_id": None}, "no game_id"),
    ],
)
def test_a_malformed_play_is_listed_and_changes_nothing(published, schedule, change, reason):
    skipped = LeftOutRows()
    clean, live = (
        build_plays(
            *nflverse.read_play_by_play(published(PLAYS, "p.parquet", *x), skipped), schedule
        )
        for x in ([], [change])
    )
    pd.testing.assert_frame_equal(live[0], clean[0])
    assert list(skipped) == [("p.parquet row 11", reason)]


def test_a_game_in_progress_has_no_plays_yet(published, schedule):
    path = published(PLAYS, "pbp.parquet", {"game_id": UNPLAYED, "home_team": "DEN"})
    plays, left_out = build_plays(*nflverse.read_play_by_play(path, LeftOutRows()), schedule)
    assert set(plays["game_id"]) == {GAME} and left_out.empty


def test_malformed_games_are_named_and_skipped(published, capsys):
    changes = [{"home_team": None}, {"away_team": "AFC"}, {"season": 4}, {"result": 3}, {}]
    games = read_schedule(published(SCHEDULE, "games.parquet", *changes))
    assert games[["game_id", "away_team"]].to_numpy().tolist() == [[GAME, "LV"], [UNPLAYED, "KC"]]
    said = " ".join(capsys.readouterr().err.split())
    assert "Left out 5 rows" in said and "impossible season (games.parquet row 5)" in said


def test_a_blank_count_is_not_zero(published, schedule):
    skipped = LeftOutRows()
    path = published(WEEKS.assign(rushing_fumbles_lost=[0, None]), "teams.csv")
    boxes, left_out = build_boxscores(nflverse.read_team_weeks(path, schedule, skipped), schedule)
    assert list(skipped) == [("teams.csv row 3", "no rushing_fumbles_lost")]
    assert boxes.empty and left_out["game_id"].tolist() == [GAME]


def test_malformed_weeks_are_listed(published, schedule):
    skipped = LeftOutRows()
    changes = [{"attempts": "ten"}, {"week": 2, "team": "DEN"}]
    assert (
        len(nflverse.read_team_weeks(published(WEEKS, "t.csv", *changes), schedule, skipped)) == 2
    )
    changes = [{"player_id": None}, {"player_id": None, "attempts": 0}]
    path = published(WEEKS, "p.parquet", *changes)
    assert nflverse.read_passer_weeks(path, schedule, skipped)["player_id"].tolist() == ["a", "b"]
    assert skipped.by_reason() == {
        "impossible attempts": ["t.csv row 4"],
        "no finished game in the schedule": ["t.csv row 5"],
        "no player_id": ["p.parquet row 3"],
    }


def test_a_ragged_line_is_listed_and_later_rows_keep_their_numbers(published, schedule):
    skipped, path = LeftOutRows(), published(WEEKS, "t.csv", {"team": "AFC"})
    heading, *lines = path.read_text().splitlines()
    path.write_text("\n".join([heading, "4,oops", *lines]))
    assert len(nflverse.read_team_weeks(path, schedule, skipped)) == 2
    assert list(skipped) == [
        ("t.csv row 2", "wrong number of cells"),
        ("t.csv row 5", "unknown team"),
    ]


def test_a_missing_column_is_named(published, schedule):
    short = WEEKS.drop(columns="passing_interceptions")
    for read, name in (
        (nflverse.read_team_weeks, "t.csv"),
        (nflverse.read_passer_weeks, "p.parquet"),
    ):
        with pytest.raises(UserError, match="it lacks passing_interceptions"):
            read(published(short, name), schedule, LeftOutRows())
    with pytest.raises(UserError, match="not nflverse's play-by-play: it lacks posteam"):
        nflverse.read_play_by_play(published(SCHEDULE, "games.parquet"), LeftOutRows())


def test_a_game_is_named_for_people():
    assert game_name(GAME) == "Las Vegas Raiders at Kansas City Chiefs, week 1"
