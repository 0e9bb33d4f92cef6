import gzip
import json
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.games import nflverse
from pickworth.games.boxscores import build_boxscores, compare_boxscores
from pickworth.games.load import find_game
from pickworth.games.plays import build_plays, compare_plays
from pickworth.games.schedule import read_schedule

if find_spec("nflgame") is None:
    pytest.skip("needs the games extra", allow_module_level=True)

from pickworth.games import gamecenter


@pytest.fixture(scope="module")
def schedule(source):
    return read_schedule(source("nflverse/games.parquet"))


@pytest.fixture(scope="module")
def feed_2019(schedule):
    return gamecenter.read_feed(schedule[schedule["season"] == 2019])


def feed_plays(schedule, *game_ids):
    games = schedule[schedule["game_id"].isin(game_ids)]
    feed = gamecenter.read_feed(games)
    return build_plays(feed.snaps, feed.finals, games)


def test_the_two_play_readers_agree_on_2019(feed_2019, source):
    snaps, finals = nflverse.read_play_by_play(
        source("nflverse/play_by_play_2019.parquet"), LeftOutRows()
    )
    agreement = compare_plays(feed_2019.snaps, snaps)
    assert agreement["rows"].min() > 39_000
    assert agreement["agreement"].min() > 0.999
    both = finals.merge(feed_2019.finals.astype({"home_score": float, "away_score": float}))
    assert len(both) == 267


def test_comparing_plays_notices_a_wrong_score(feed_2019):
    wrong = feed_2019.snaps.assign(score=feed_2019.snaps["score"] + 1)
    agreement = compare_plays(feed_2019.snaps, wrong).set_index("field")["agreement"]
    assert agreement["score"] == 0
    assert agreement["clock"] == 1


def test_the_two_box_score_readers_agree_on_2019(feed_2019, schedule, recorded):
    weeks = nflverse.read_team_weeks(
        recorded("nflverse/stats_team_week_2019.csv"), schedule, LeftOutRows()
    )
    agreement = compare_boxscores(feed_2019.boxes, weeks)
    assert (agreement["rows"] == 534).all()
    assert agreement["agreement"].min() > 0.99


def test_the_two_passer_readers_agree_on_2019(feed_2019, schedule, recorded):
    path = recorded("nflverse/stats_player_week_2019.parquet")
    weeks = nflverse.read_passer_weeks(path, schedule, LeftOutRows()).drop(columns="name")
    assert len(weeks.merge(feed_2019.passers)) > 0.99 * len(weeks) > 600


def test_games_that_do_not_add_up_or_are_missing_are_listed(schedule):
    # The feed types a safety as a touchdown in the first, and lacks a defensive try in the second.
    kept = ["2009_12_GB_DET", "2017_16_JAX_SF"]
    plays, left_out = feed_plays(schedule, *kept, "2016_12_CIN_BAL", "2018_21_NE_LA")
    assert list(plays["game_id"].unique()) == kept
    assert dict(zip(left_out["game_id"], left_out["reason"], strict=True)) == {
        "2016_12_CIN_BAL": "plays add up to 12-19; the final was 14-19",
        "2018_21_NE_LA": "not in the source",
    }


def test_washington_at_new_orleans_as_it_was_played(schedule):
    plays = feed_plays(schedule, "2017_11_WAS_NO")[0]
    first, last = plays.iloc[0], plays.iloc[-1]
    assert (first["team"], first["kind"], first["won"]) == ("NO", "kickoff", 1)
    assert first["favoured_by"] > 7 and not first["receives_second_half"]
    tying = plays[plays["kind"] == "try"].iloc[-1]
    assert tying[["team", "clock", "score", "opponent_score"]].tolist() == ["NO", 65, 29, 31]
    assert last[["quarter", "score", "opponent_score", "yards_to_goal"]].tolist() == [5, 31, 31, 10]


def test_mislabelled_quarters_and_plays_out_of_order_are_put_right(schedule):
    plays = feed_plays(schedule, "2010_04_SF_ATL", "2016_15_MIA_NYJ", "2009_02_CIN_GB")[0]
    elapsed = 900 * plays["quarter"] - plays["clock"]
    assert elapsed.groupby(plays["game_id"]).is_monotonic_increasing.all()
    assert plays.query("game_id == '2016_15_MIA_NYJ' and play_id == 901")["quarter"].item() == 1


def test_a_feed_that_stops_early_is_marked(schedule):
    games = schedule[schedule["game_id"].isin(["2013_14_MIA_PIT", "2013_14_DET_PHI"])]
    boxes = build_boxscores(gamecenter.read_feed(games).boxes, games)[0].set_index("team")
    assert sorted(boxes.index[boxes["cut_short"]]) == ["MIA", "PIT"]
    assert boxes.loc["PHI", ["points", "rush_yards"]].tolist() == [34, 299]


def test_timeouts_run_down_and_come_back_at_half_time(feed_2019, schedule):
    snaps = feed_2019.snaps
    openers = snaps[snaps["quarter"] == 3].groupby("game_id").first()
    assert (openers[["timeouts", "opponent_timeouts"]] == 3).mean().min() > 0.99
    game_id, old_id = schedule.query("season == 2019").iloc[0][["game_id", "old_game_id"]]
    packed = (gamecenter.feed_folder() / f"{old_id}.json.gz").read_bytes()
    game = json.loads(gzip.decompress(packed))[str(old_id)]
    last = snaps[snaps["game_id"] == game_id].iloc[-1]
    left = {game[side]["abbr"]: game[side]["to"] for side in ("home", "away")}
    assert left.pop(last["team"]) == last["timeouts"]
    assert list(left.values()) == [last["opponent_timeouts"]] != [3]


def test_workers_do_not_change_the_tables(schedule):
    games = schedule[schedule["season"].isin([2010, 2011])].groupby("season").head(2)
    alone, shared = (gamecenter.read_feed(games, workers).snaps for workers in (1, 2))
    assert np.unique(alone["game_id"]).size == 4
    pd.testing.assert_frame_equal(alone, shared)


@pytest.mark.parametrize(
    "words", ["2017_11_was_no", "2017 WAS NO", "saints vs Redskins 2017", "WAS at NO 2017"]
)
def test_a_game_is_found_as_people_name_it(schedule, words):
    assert find_game(words.split(), schedule) == "2017_11_WAS_NO"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("2017_11_WAS_NOO", "Did you mean 2017_11_WAS_NO"),
        ("2017 NO ATL", "--week .* 2017_14_NO_ATL, 2017_16_ATL_NO"),
        ("2017 NO SEA", "no game of NO and SEA in 2017"),
        ("WAS NO", "season and teams"),
    ],
)
def test_an_unclear_game_is_refused(schedule, words, message):
    with pytest.raises(UserError, match=message):
        find_game(words.split(), schedule)
