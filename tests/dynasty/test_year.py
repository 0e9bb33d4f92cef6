"""A Sleeper league through the year: in season, complete, renewed, and before its draft."""

import os
from copy import deepcopy

import pytest

from pickworth.core.errors import UserError
from pickworth.dynasty.advice import Adviser, open_league
from pickworth.dynasty.league import Pick, Standings
from pickworth.dynasty.sleeper_api import PLAYERS_CACHE
from pickworth.dynasty.typed import parse_trade

STRIBLING = {"full_name": "De'Zhaun Stribling", "position": "WR", "years_exp": 0, "gsis_id": None}


def with_records(answers, *wins, games=26):
    return [
        roster | {"settings": {"wins": won, "losses": games - won, "fpts": 900, "fpts_decimal": 50}}
        for roster, won in zip(answers["rosters"], wins, strict=True)
    ]


def renewed(answers, **more):
    return answers["league"] | {"season": "2027", "status": "pre_draft", **more}


def test_games_already_played_count(saved, answers, football):
    # With games against the median, twelve weeks give 24 results, and one week is left.
    league, _ = open_league(saved(rosters=with_records(answers, 2, 4, 20, 22, games=24)), football)
    assert league.standings == Standings(12, (2, 4, 20, 22), (900.5,) * 4)
    trade = parse_trade("Josh Allen", "Mahomes", league, football.directory)
    advice = Adviser(league, football).advise(trade, 20)
    assert [team["playoff_odds"][0] for team in advice.teams] == [0, 0, 100, 100]
    assert advice.sides[0]["change"][0] == 0
    assert "No NFL scores of 2026" in " ".join(advice.notes)


@pytest.mark.parametrize("status", ["complete", "in_season"])
def test_after_the_regular_season_the_next_one_is_valued(saved, answers, football, status):
    last_years = {"season": "2026", "status": "complete", "slot_to_roster_id": {"1": 1}}
    rosters, league = with_records(answers, 20, 4, 18, 10), answers["league"] | {"status": status}
    league, _ = open_league(saved(league=league, rosters=rosters, draft=last_years), football)
    assert (league.season, league.draft_pending, league.draft_order) == (2027, True, (1, 3, 2, 0))
    trade = parse_trade("2027 1.02", "2027 1.04", league, football.directory)
    assert (trade.first, trade.second, trade.gets) == (3, 1, (Pick(2027, 1, 0),))
    advice = Adviser(league, football).advise(trade, 2)
    assert advice.seasons[0] == 2027
    assert advice.sides[0]["market"] == {"gives": 6117, "gets": 4283, "net": -1834}


def test_a_class_is_drawn_before_the_nfl_has_drafted_it(samples, sleeper, football):
    for part in ("league", "rosters", "traded_picks"):
        text = (samples / f"sleeper/{part}.json").read_text()
        text = text.replace('"2026"', '"2027"').replace("in_season", "pre_draft")
        sleeper.answers[f"league/7/{part}".removesuffix("/league")] = 200, text
    slots = {str(slot): 13 - slot for slot in range(1, 13)}
    sleeper.answers["draft/900000000000000005"] = {"season": "2027", "slot_to_roster_id": slots}
    league, _ = open_league("7", football)
    first, fourth = Pick(2027, 1, 11), Pick(2027, 4, 1)
    assert (league.slot(first), league.slot(fourth)) == (1, 11)
    trade = parse_trade("2027 1.01", "2027 4.11", league, football.directory)
    giver, taker = Adviser(league, football).advise(trade, 120).sides
    assert giver["value"] < -15 < 15 < taker["value"]
    assert giver["change"][0] < -2


@pytest.mark.parametrize(
    ("draft", "order"),
    [
        ({"slot_to_roster_id": {"1": 3, "2": 1, "3": 4, "4": 2}}, (2, 0, 3, 1)),
        ({"draft_order": {"3": 1, "1": 2, "4": 3, "2": 4}}, (2, 0, 3, 1)),
        ({"draft_order": None, "slot_to_roster_id": {n: n for n in range(1, 5)}}, (1, 3, 2, 0)),
    ],
)
def test_the_order_is_the_drafts_or_else_last_seasons(sleeper, answers, football, draft, order):
    sleeper.answers |= {
        "league/1": renewed(answers, draft_id="5", previous_league_id="6"),
        "draft/5": {"season": "2027", **draft},
        "league/6/rosters": with_records(answers, 20, 4, 18, 10),
    }
    assert open_league("1", football)[0].draft_order == order


def test_a_snake_draft_turns_and_a_finished_one_is_over(saved, answers, football):
    draft = {"season": "2027", "type": "snake", "draft_order": {"1": 1, "2": 2, "3": 3, "4": 4}}
    league, _ = open_league(saved(league=renewed(answers), draft=draft), football)
    assert parse_trade("2.01", "2.04", league, football.directory).gives == (Pick(2027, 2, 3),)
    with pytest.raises(UserError, match=r"no 2\.05"):
        parse_trade("2.05", "Maye", league, football.directory)
    done = saved(league=renewed(answers), draft=draft | {"status": "complete"})
    assert not open_league(done, football)[0].draft_pending


def test_an_unset_playoff_week_is_the_usual_one(saved, answers, football):
    settings = {"playoff_teams": 2, "playoff_week_start": 0}
    league, notes = open_league(saved(league=answers["league"] | {"settings": settings}), football)
    assert league.rules.weeks == 14
    assert "taken as 15" in " ".join(notes)


def test_sleepers_list_names_a_rookie_and_is_asked_once_a_day(sleeper, saved, answers, football):
    answers["rosters"][3]["players"] = ["13417", "20001", "20002", "99999"]
    folder, football = saved(rosters=answers["rosters"]), deepcopy(football)
    league, _ = open_league(folder, football)
    with pytest.raises(UserError, match="may be one of the unidentified ids: Sleeper id 13417"):
        parse_trade("De'Zhaun Stribling", "Maye", league, football.directory)

    sleeper.asked.clear()
    sleeper.answers["players/nfl"] = {
        "13417": STRIBLING,
        "20001": {"first_name": "Nu", "last_name": "Body", "position": "RB", "years_exp": 0},
        "20002": {"full_name": "Big Leg", "position": "K", "metadata": None},
    }
    for _ in range(2):
        league, _ = open_league(folder, football)
    assert sleeper.asked == ["players/nfl"]
    rookies = [football.directory.players[each] for each in league.rosters[3]]
    assert [(each.entry, each.pick) for each in rookies] == [(2026, 33), (2026, 300)]
    trade = parse_trade("Stribling, Nu Body", "Maye", league, football.directory)
    assert Adviser(league, football).advise(trade, 2).sides[0]["market"]["gives"] == 336

    os.utime(PLAYERS_CACHE, (0, 0))
    open_league(folder, football)
    assert sleeper.asked == ["players/nfl"] * 2
