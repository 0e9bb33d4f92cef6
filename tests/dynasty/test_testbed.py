from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pickworth.dynasty.league import Pick
from pickworth.dynasty.players import read_directory
from pickworth.dynasty.scoring import COLUMNS, PPR, fantasy_points, shortfalls, unscored
from pickworth.dynasty.settings import BedSettings, ManagerSettings
from pickworth.dynasty.testbed import play_leagues

BED = BedSettings(trades_per_league=10, futures=8, replays=2, schedules=128)


def play(football, numbers):
    return play_leagues(football, 2021, numbers, BED, ManagerSettings(), seed=3)


@pytest.fixture(scope="module")
def sides(football):
    return play(football, range(3))


def test_results_do_not_depend_on_the_split_into_jobs(football, sides):
    parts = pd.concat([play(football, range(1)), play(football, range(1, 3))], ignore_index=True)
    pd.testing.assert_frame_equal(parts, sides, check_exact=True)


def test_later_seasons_change_no_prediction(football, sides, source, tmp_path):
    rng = np.random.default_rng(0)
    weeks = football.weeks.copy()
    later = weeks.season >= 2021
    weeks.loc[later, "player_id"] = rng.permutation(weeks.player_id[later].to_numpy())
    players = pd.read_parquet(source("nflverse/players.parquet"))
    unborn = players.rookie_season > 2021
    players.loc[unborn, "draft_pick"] = rng.permutation(players.draft_pick[unborn].to_numpy())
    players.drop(players.index[unborn][::7]).to_parquet(tmp_path / "players.parquet")
    directory = read_directory(
        tmp_path / "players.parquet",
        source("nflverse/draft_picks.csv"),
        [source("dynastyprocess/db_playerids.csv")],
    )
    other = play(replace(football, weeks=weeks, directory=directory), range(3))
    outcomes = list(sides.filter(regex="^realized|^replay"))
    pd.testing.assert_frame_equal(other.drop(columns=outcomes), sides.drop(columns=outcomes))
    assert (other.realized != sides.realized).mean() > 0.9


def test_the_two_sides_of_a_trade_mirror_each_other(sides):
    first, second = (sides.iloc[side::2].reset_index() for side in (0, 1))
    assert len(first) == 30
    assert first.gives.equals(second.gets)
    assert first.market.equals(first.get_price - first.give_price)
    assert first.market.equals(-second.market)
    assert np.allclose(
        sides.realized, sides[["realized_1", "realized_2", "realized_3"]].sum(axis=1)
    )


def test_points_equal_the_publishers(source):
    stats = pd.read_parquet(source("nflverse/stats_player_week_2024.parquet"))
    points = fantasy_points(stats, stats.position.to_numpy(), PPR)
    assert points == pytest.approx(stats.fantasy_points_ppr.to_numpy(), abs=1e-4)


def test_premiums_and_milestones():
    stats = pd.DataFrame(0, index=range(3), columns=COLUMNS)
    stats["receptions"], stats["receiving_yards"] = [4, 4, 4], [99, 100, 200]
    scoring = {"bonus_rec_te": 0.5, "bonus_rec_yd_100": 3, "bonus_rec_yd_200": 7, "rec_40p": 1}
    assert fantasy_points(stats, np.array(["TE", "WR", "WR"]), scoring).tolist() == [2, 3, 7]
    assert unscored(scoring | {"fgm_50p": 5, "pass_td_40p": 0}) == ["rec_40p"]


def test_a_touchdown_is_no_first_down_and_returns_count():
    stats = pd.DataFrame(0, index=range(3), columns=COLUMNS)
    stats["receiving_first_downs"], stats["receiving_tds"] = [5, 1, 0], [2, 1, 0]
    stats["special_teams_tds"] = [0, 1, 1]
    stats["kickoff_return_yards"], stats["punt_return_yards"] = [90, 140, 25], [60, 12, 81]
    stats["rushing_fumbles_lost"], stats["fumbles_lost_total"] = [1, 1, 0], [2, np.nan, 1]

    def points(**scoring):
        return fantasy_points(stats, np.array(["WR"] * 3), scoring).tolist()

    assert points(rec_fd=1) == points(bonus_fd_wr=1) == [3, 0, 0]
    assert points(kr_td=6, pr_td=8) == [0, 6, 8]
    assert points(fum_lost=-2) == [-4, -2, -2]
    stats = stats.assign(season=[2026, 2025, 2026], fumbles_total=stats.fumbles_lost_total)
    assert "2025 and earlier" in shortfalls(stats, PPR)[0]


def test_boards_find_their_players_and_carry_the_pick_prices(football):
    history = football.history(PPR)
    board = football.board(history.before(2022), superflex=False)
    priced = {football.directory.describe(player): price for player, price in board.players.items()}
    assert priced["Kenneth Walker III (RB 2022)"] == 3328
    assert priced["Mike Williams (WR 2017)"] == 2731
    assert board.unmatched.price.max() < 10
    assert board.picks_reconstructed
    assert [board.price(Pick(year, 1, 0)) for year in (2023, 2024)] == [1926, 1541]
    assert football.board(history.before(2021), superflex=True).price(Pick(2022, 1, 0)) == 2255
