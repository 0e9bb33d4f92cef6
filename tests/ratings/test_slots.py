from datetime import date

import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.selections import read_selections
from pickworth.ratings import real_order
from pickworth.ratings.league import INDEX, TEAMS, rules_of
from pickworth.ratings.scoring import score_slots
from pickworth.ratings.slots import (
    after_latest_result,
    draft_slots,
    fit_margins,
    known_on,
    latest_slots,
    play_out,
    spring_slots,
    summarise,
)


@pytest.fixture(scope="module")
def check(games, source):
    picks = read_selections(source("nflverse/draft_picks.csv"))
    trades = read_trades(source("nflverse/trades.csv"))
    return lambda: real_order.check_first_rounds(games[games.season < 2023], picks, trades)


@pytest.fixture(scope="module")
def fits(games):
    return fit_margins(games)


@pytest.mark.parametrize("season", range(2002, 2026))
def test_the_seeds_give_the_real_playoff_games(games, season):
    played = games[games.season == season]
    rng = np.random.default_rng(0)
    seeds = play_out(played, np.zeros((20, 32)), 0, 1, rules_of(season), rng).seeds
    assert (seeds == seeds[0]).all()
    byes = 8 - seeds.shape[2]
    wild_card = {
        (TEAMS[row[byes + i]], TEAMS[row[-1 - i]]) for row in seeds[0] for i in range(4 - byes)
    }
    hosts = played.groupby("game_type")
    assert wild_card == set(
        hosts.get_group("WC")[["home_team", "away_team"]].itertuples(False, None)
    )
    seed = {TEAMS[team]: place for row in seeds[0] for place, team in enumerate(row)}
    later = played[played.game_type.isin(["DIV", "CON"])]
    assert (later.home_team.map(seed) < later.away_team.map(seed)).all()


def test_the_rules_give_the_real_first_rounds(check, recorded):
    recorded("nflverse/trades.csv")
    rounds = check().set_index(["draft", "team"])
    # Both were traded in 2002 or 2003, in deals that nflverse lacks.
    assert list(rounds.query("verdict == 'unexplained'").index) == [(2003, "WAS"), (2003, "TB")]
    assert rounds.verdict.isin(real_order.CONFIRMED).sum() == 21 * 32 - 2 - 3
    assert rounds.slot[2009, "LAC"] == 16  # a playoff team, under the old rule
    tossed = rounds[rounds.coin_toss].slot
    assert tossed[2008].to_dict() == {"ATL": 3, "LV": 4, "KC": 5}
    assert tossed[2018].to_dict() == {"SF": 9, "LV": 10}


@pytest.mark.parametrize("by_round", [True, False])
def test_the_check_catches_the_wrong_eras_rule(check, monkeypatch, by_round):
    monkeypatch.setattr(real_order, "rules_of", lambda s: rules_of(s)._replace(by_round=by_round))
    assert (check().verdict == "unexplained").sum() > 20


def test_spring_forecasts_meet_their_goals(games, source):
    slots = spring_slots(games, simulations=1000)
    assert sorted(set(slots.as_of_season)) == list(range(2002, 2027))
    assert set(slots.draft - slots.as_of_season) == {1, 2, 3}
    assert slots.query("as_of_season == 2024").results_to.unique().tolist() == ["2024-02-11"]
    for side in ("team", "slot"):
        assert np.allclose(slots.groupby(["as_of_season", "draft", side]).probability.sum(), 1)
    real = real_order.check_first_rounds(
        games, read_selections(source("nflverse/draft_picks.csv")), []
    )
    scores = score_slots(slots, real, (2015, 2025), seed=0)
    assert scores.picks.tolist() == [352, 352, 352]
    assert scores.miss[0] <= 7.2 < scores.miss[1] < scores.mid_round_miss[1] == 8
    assert scores.coverage.between(0.75, 0.85).all()


@pytest.mark.parametrize("day", [date(2016, 5, 1), date(2016, 11, 13), date(2017, 1, 10)])
def test_later_results_change_nothing(games, fits, day):
    changed = games.assign(result=games.result.where(games.gameday < str(day), -games.result))
    expected = draft_slots(games, day, 100, fits=fits)
    pd.testing.assert_frame_equal(draft_slots(changed, day, 100), expected)


def test_the_playoffs_so_far_fix_some_slots(games, fits):
    chances = draft_slots(games, date(2025, 1, 20), 300, fits=fits).query("draft == 2025")
    possible = chances[chances.probability > 0].groupby("team").slot.agg(list)
    assert possible[["TEN", "CLE", "NYG", "DET"]].tolist() == [[1], [2], [3], [28]]
    assert possible["PHI"] == [29, 30, 31, 32]


def test_the_cancelled_game_is_to_come_until_its_day(games):
    def scheduled(day):
        return len(known_on(games, day).query("season == 2022 and game_type == 'REG'"))

    assert (scheduled(date(2023, 1, 2)), scheduled(date(2023, 1, 3))) == (272, 271)


def test_a_far_stronger_team_picks_last_and_a_far_weaker_first(games):
    strengths = np.zeros((50, 32))
    strengths[:, [INDEX["CLE"], INDEX["KC"]]] = 500, -500
    season = games[games.season == 2024].assign(result=np.nan)
    slots = play_out(season, strengths, 2, 13, rules_of(2024), np.random.default_rng(0)).slots
    assert (np.sort(slots) == np.arange(1, 33)).all()
    assert (slots[:, INDEX["CLE"]] == 32).all()
    assert (slots[:, INDEX["KC"]] == 1).all()


def test_the_default_day_follows_the_results(games):
    assert after_latest_result(games) == date(2026, 5, 1)
    assert after_latest_result(known_on(games, date(2025, 10, 8))) == date(2025, 10, 7)


@pytest.mark.parametrize("day", [date(2002, 4, 30), date(2027, 5, 1)])
def test_a_day_out_of_reach_is_refused(games, day):
    with pytest.raises(UserError, match=r"2002-05-01.*2027-04-30"):
        draft_slots(games, day)


def test_the_summary_of_a_flat_and_of_a_certain_slot():
    slot = np.tile(np.arange(1, 33), 2)
    chance = np.r_[np.full(32, 1 / 32), np.eye(32)[0]]
    table = summarise(
        pd.DataFrame({"team": np.repeat([0, 1], 32), "slot": slot, "probability": chance})
    )
    assert table[["mean", "low", "high"]].to_numpy().tolist() == [[16.5, 4, 29], [1, 1, 1]]
    assert table.johnson[1] == 3000


def test_results_have_replaced_the_coin_between_conferences(games):
    season, rng = games[games.season == 2024], np.random.default_rng(0)
    slots = play_out(season, np.zeros((20, 32)), 0, 1, rules_of(2024), rng).slots
    # Level on record and schedule, they picked in this order in 2025.
    assert (slots[:, [INDEX["TB"], INDEX["DEN"], INDEX["PIT"]]] == [19, 20, 21]).all()


def test_the_latest_odds_cover_three_open_drafts_and_give_their_date(games):
    over = latest_slots(games, 100)
    assert over.groupby("draft").results_to.max().to_dict() == dict.fromkeys(
        range(2026, 2030), "2026-02-08"
    )
    assert over.query("draft == 2026 and slot == 32 and probability == 1").team.item() == "SEA"

    under_way = latest_slots(known_on(games, date(2025, 12, 10)), 100)
    assert under_way.draft.unique().tolist() == [2026, 2027, 2028]
    assert under_way.results_to.unique().tolist() == ["2025-12-08"]
    assert under_way.query("draft == 2026 and team == 'LV' and slot <= 8").probability.sum() > 0.9
