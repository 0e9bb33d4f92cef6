from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from pickworth.dynasty.generate import KINDS, draft_league, random_trades
from pickworth.dynasty.league import Pick, Rules, Standings, Trade
from pickworth.dynasty.projection import project
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import BedSettings, ManagerSettings
from pickworth.dynasty.testbed import bed_rules
from pickworth.dynasty.valuation import cast_of, value_trades
from pickworth.dynasty.worlds import (
    BATCH,
    Careers,
    Seasons,
    dealt_evenly,
    draw_schedules,
    futures,
    replays,
)

SMALL = Rules(6, ("FLEX", "QB", "RB", "WR", "WR", "TE"), 9, 3, PPR, weeks=7, draft_rounds=2)
FORMATS = {
    "plain": SMALL,
    "superflex and median": replace(SMALL, slots=(*SMALL.slots, "SUPER_FLEX"), median_games=True),
    "odd, with a bye": replace(SMALL, teams=5, playoff_places=2, median_games=True, weeks=16),
    "best ball": replace(SMALL, slots=("REC_FLEX", "WR", "FLEX", "RB"), best_ball=True),
    "snake, in season": replace(SMALL, snake_draft=True, median_games=True),
    "largest": replace(SMALL, teams=32, playoff_places=14, weeks=2, draft_rounds=1),
}


@pytest.fixture(scope="module")
def board(football, known):
    return football.board(known, superflex=False)


@pytest.fixture(scope="module")
def setting(known, board):
    def build(rules, count, **changes):
        rng = np.random.default_rng(1)
        league = replace(draft_league(rules, board, known, rng), **changes)
        cast = cast_of(league, board.players)
        worlds = futures(Careers(project(known), rules), league, cast, 3, ManagerSettings(), rng)
        return league, list(islice(worlds, count))

    return build


@pytest.mark.parametrize("name", FORMATS)
def test_fast_simulation_equals_a_plain_loop(setting, board, plain_odds, name):
    league, worlds = setting(FORMATS[name], 2, draft_pending=name == "plain")
    trades = [trade for _, trade in random_trades(league, board, 5, 3, np.random.default_rng(2))]
    league = replace(league, traded_picks={Pick(2021, 1, 0): 1})
    if name == "snake, in season":
        standings = Standings(3, (6, 0, 2.5, 3.5, 3, 3), (300, 200, 250, 250.5, 260, 240))
        league = replace(league, standings=standings)
    for world in worlds:
        world = world._replace(meetings=world.meetings[..., :9].copy())
        fast = value_trades(league, trades, [world], 3)
        base, scores = plain_odds(league, world)
        assert fast.odds == pytest.approx(base)
        assert fast.change.any()
        for trade, change in zip(trades, fast.change[0], strict=True):
            expected = (plain_odds(league, world, trade, scores)[0] - base).T[
                [trade.first, trade.second]
            ]
            assert change == pytest.approx(expected)


@pytest.mark.parametrize("name", FORMATS)
def test_odds_sum_to_the_playoff_places_and_an_empty_trade_is_worth_nothing(setting, name):
    league, worlds = setting(FORMATS[name], 5)
    result = value_trades(league, [Trade(0, 1)], worlds, 3)
    assert result.odds.sum(axis=1) == pytest.approx(100 * league.rules.playoff_places)
    assert not result.change.any()


def test_a_gift_helps_its_taker_and_the_range_widens_with_the_stakes(setting, board):
    league, worlds = setting(bed_rules(BedSettings(), superflex=False), 400)
    cheapest, *_, dearest = sorted(league.rosters[0], key=board.price)
    gifts = [Trade(0, 1, (asset,)) for asset in (dearest, cheapest, Pick(2022, 1, 0))]
    result = value_trades(league, gifts, worlds, 3)
    star, spare, pick = (
        {name: values[trade] for name, values in result.summary().items()} for trade in range(3)
    )
    assert star["value"][0] < pick["value"][0] < 0 < pick["value"][1] < star["value"][1]
    assert abs(spare["value"]).max() < 1
    assert (star["high"] - star["low"] > spare["high"] - spare["low"]).all()
    assert not result.change[:, 2, :, 0].any(), "a pick scores nothing before its draft"


def test_a_roster_limit_makes_extra_bodies_worth_less(setting):
    league, worlds = setting(SMALL, 200)
    bench = Trade(0, 1, league.rosters[0][-5:])
    roomy = replace(league, rules=replace(SMALL, roster_limit=14))
    # With no free agents, the places gained can go only to the players received.
    worlds = [world._replace(free_agents=world.free_agents[:, :0].copy()) for world in worlds]
    tight, loose = (
        value_trades(each, [bench], worlds, 3).change[:, 0, 1, 0].mean() for each in (league, roomy)
    )
    assert tight < loose


def test_a_team_cannot_send_what_it_does_not_hold(setting):
    league, worlds = setting(SMALL, 1)
    for wrong in (Trade(0, 1, league.rosters[2][:1]), Trade(0, 0), Trade(0, 6)):
        with pytest.raises(ValueError, match="team"):
            value_trades(league, [wrong], worlds, 3)


def test_a_manager_knows_only_earlier_weeks(football, known):
    history = football.history(PPR)
    changed = history.points.copy()
    changed[:, 2021 - history.first_season, 5] *= 3
    before, after = (
        Seasons(project(each, fit_before=2021), SMALL, 2021)
        for each in (history, replace(history, points=changed))
    )
    rows = slice(before.now, None, before.width)
    assert np.array_equal(before.belief[rows, :6], after.belief[rows, :6])
    assert not np.array_equal(before.belief[rows, 6], after.belief[rows, 6])


def test_a_replay_holds_the_real_scores(football, known, board):
    rng = np.random.default_rng(0)
    league = draft_league(SMALL, board, known, rng)
    real = Seasons(project(football.history(PPR), fit_before=2021), SMALL, 2021)
    cast = cast_of(league, board.players)
    kupp = cast.tolist().index(football.directory.named("Cooper Kupp")[0])
    weeks = football.weeks.query("player_id == '00-0033908' and season == 2021").set_index("week")
    first = weeks.loc[1]
    assert (first.receptions, first.receiving_yards, first.receiving_tds) == (7, 108, 1)
    for world in islice(replays(real, league, cast, 3, 4, ManagerSettings(), rng), 2):
        assert (world.cards[0, kupp, 0] % 2**14 - 2048) / 50 == 23.8
        assert set(np.flatnonzero(world.cards[0, kupp]) + 1) == set(weeks.index) - {17, 18}


@pytest.mark.parametrize("teams", [2, 5, 12])
def test_a_schedule_is_a_round_robin(teams):
    rounds = teams - 1 + teams % 2
    meetings = draw_schedules(teams, rounds, 20, np.random.default_rng(0))
    assert np.array_equal(meetings, meetings.transpose(1, 0, 2))
    assert (np.bitwise_count(meetings) == 1 - np.eye(teams)[:, :, None]).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(meetings, axis=1)) == teams - 1).all()


def test_a_batch_of_futures_uses_each_comparable_once():
    choices = dealt_evenly(BATCH, (5,), np.random.default_rng(0))
    assert (np.sort(choices) == np.arange(BATCH)).all()
    assert len(set(choices[:, 0])) > 1


def test_replaying_only_the_two_teams_changes_no_value_on_average(setting, board, plain_odds):
    league, worlds = setting(SMALL, 120)
    gift = Trade(0, 1, (*sorted(league.rosters[0], key=board.price)[-2:], Pick(2022, 1, 0)))
    worlds = [world._replace(meetings=world.meetings[..., :4].copy()) for world in worlds]
    result = value_trades(league, [gift], worlds, 3)
    ours = result.odds[:, :2].sum(axis=0) + result.totals()[:, 0].mean(axis=0)
    everyone = np.mean([plain_odds(league, world, gift)[0] for world in worlds], axis=0)
    assert abs(result.totals().mean(axis=0)).min() > 20
    assert ours == pytest.approx(everyone[:, :2].sum(axis=0), abs=4)


def test_random_trades_are_of_their_kind(setting, board):
    league, _ = setting(SMALL, 0)
    trades = random_trades(league, board, 100, 3, np.random.default_rng(0))
    assert [kind for kind, _ in trades] == list(KINDS) * 20
    for kind, trade in trades:
        cheap, dear = sorted(sum(map(board.price, side)) for side in (trade.gives, trade.gets))
        picks = [isinstance(asset, Pick) for asset in trade.gives + trade.gets]
        assert {
            "lopsided": dear > 1.5 * cheap,
            "fair": cheap < dear <= 1.1 * cheap,
            "picks only": all(picks),
            "one for one": picks == [False, False],
            "package": len(trade.gives) == 1 < len(trade.gets) and not any(picks),
        }[kind]


@pytest.mark.parametrize("rounds", [0, 10])
def test_a_draft_may_have_no_rounds_or_more_picks_than_rookies(setting, plain_odds, rounds):
    league, (world,) = setting(replace(FORMATS["largest"], draft_rounds=rounds), 1)
    world = world._replace(meetings=world.meetings[..., :3].copy())
    assert value_trades(league, [], [world], 3).odds == pytest.approx(plain_odds(league, world)[0])
