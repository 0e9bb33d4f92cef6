"""Reading a user's league and typed trades, and the command itself."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pickworth.core.errors import UserError
from pickworth.dynasty.advice import Adviser, open_league
from pickworth.dynasty.generate import draft_league
from pickworth.dynasty.house_rules import HouseRules
from pickworth.dynasty.league import Pick, Trade
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import BedSettings
from pickworth.dynasty.testbed import bed_rules
from pickworth.dynasty.typed import describe, parse_trade

ROSTER_FILE = """Team,Player
Ann,Josh Allen
Ann,Bijan Robinson
ann,"Chase, Ja'Marr"
Bo,drake maye
Bo,Ken Walker III
Bo,Jake Elliott
Bo,2027 1st (Ann)
"""


@pytest.fixture
def league(saved, football):
    return open_league(saved(), football)[0]


def test_a_sleeper_league_keeps_its_rules_and_names_whom_it_leaves_out(saved, football):
    league, notes = open_league(saved(), football)
    rules = league.rules
    assert (rules.slots, rules.roster_limit) == (("QB", "FLEX", "SUPER_FLEX"), 5)
    assert (rules.weeks, rules.playoff_places, rules.median_games) == (13, 2, True)
    assert league.names == ("Ann", "[b]Bo", "Team 3", "Team 4")
    assert league.owner(Pick(2027, 1, 0)) == 1
    rookie = football.directory.table.iloc[league.rosters[1][2]]
    assert (rookie["name"], rookie.entry, rookie["pick"]) == ("Jeremiyah Love", 2026, 3)
    for left_out in ("Sleeper id 99999 (Team 4)", "Jake Elliott", "BUF", "pass_td_40p", ": K."):
        assert left_out in " ".join(notes)


def test_the_api_gives_the_same_league_as_saved_json(sleeper, saved, football):
    for source in ("1", "https://sleeper.com/leagues/1/team"):
        assert open_league(source, football) == open_league(saved(), football)


@pytest.mark.parametrize(
    ("number", "message"), [("2", "no league 2"), ("3", "answered 429"), ("4", "not valid JSON")]
)
def test_api_failures_are_explained(sleeper, football, number, message):
    sleeper.answers |= {"league/3": (429, ""), "league/4": (200, "<html>")}
    with pytest.raises(UserError, match=message):
        open_league(number, football)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rosters": [{"players": []}]}, "rosters.json.*roster_id"),
        (
            {"traded_picks": [{"season": 2027, "round": 1, "roster_id": 9, "owner_id": 1}]},
            "roster 9",
        ),
        ({"league": {"settings": {"playoff_teams": 4}}}, "1 to 3 playoff"),
        ({"league": {"settings": {"playoff_teams": None}}}, "no playoffs set"),
        ({"league": {"season": "2024"}}, "2024 season"),
        ({"league": {"season": "2030"}}, "2030 season"),
        ({"rosters": [{"roster_id": n, "players": ["4984"]} for n in (1, 2, 3)]}, "two rosters"),
    ],
)
def test_a_faulty_league_is_refused(saved, answers, football, changes, message):
    changes = changes | {"league": answers["league"] | changes.get("league", {})}
    with pytest.raises(UserError, match=message):
        Adviser(open_league(saved(**changes), football)[0], football)


def test_the_sample_league(samples, football):
    league, _ = open_league(samples / "sleeper", football)
    assert sum(map(len, league.rosters)) + len(league.left_out) == 345
    advice = Adviser(league, football).advise(count=20)
    odds = np.array([team["playoff_odds"] for team in advice.teams])
    assert odds.sum(axis=0) == pytest.approx([600] * 5)
    assert np.corrcoef(odds[:, 0], [team["market"] for team in advice.teams])[0, 1] > 0.5


def test_scoring_changes_what_a_player_is_worth(saved, answers, football):
    def worth_of_chase(scoring):
        folder = saved(league=answers["league"] | {"scoring_settings": scoring})
        league = open_league(folder, football)[0]
        gift = Trade(0, 1, league.rosters[0][2:])
        return Adviser(league, football).advise(gift, 100).sides[1]["change"][0]

    assert abs(worth_of_chase({"pass_yd": 0.04})) < 1 < 10 < worth_of_chase({"rec": 1})


def test_this_years_picks_count_only_before_the_draft(saved, answers, football, league):
    with pytest.raises(UserError, match="2027 to 2030"):
        parse_trade("2026 R1", "Maye", league, football.directory, team="Ann")
    early = open_league(saved(league=answers["league"] | {"status": "pre_draft"}), football)[0]
    assert early.draft_pending
    known, rules = football.history(PPR), bed_rules(BedSettings(), superflex=True)
    full = draft_league(rules, football.board(known, True), known, np.random.default_rng(0))
    veterans = [tuple(p for p in each if known.players.entry[p] < 2026) for each in full.rosters]
    early = replace(full, rosters=tuple(veterans), draft_pending=True)
    trade = parse_trade("2026 R1", "", early, football.directory, "1", "4")
    giver, taker = Adviser(early, football).advise(trade, 200).sides
    assert giver["change"][0] < 0 < taker["change"][0]


@pytest.mark.parametrize(
    ("give", "get"),
    [
        ("Josh Allen, 2028 R2", "Drake Maye, 2027 R1 from Ann"),
        (" josh  ALLEN + 2028-r2", "maye and 2027 1st (ann)"),
        ("Josh Allen (QB 2018); 2028 second round pick", "Drake Maye,2027 round 1 via Ann,"),
    ],
)
def test_ways_to_type_a_trade(league, football, give, get):
    assert parse_trade(give, get, league, football.directory) == Trade(
        0, 1, (league.rosters[0][0], Pick(2028, 2, 0)), (league.rosters[1][0], Pick(2027, 1, 0))
    )


@pytest.mark.parametrize(
    ("give", "get", "message"),
    [
        ("Allen", "Maye", r"Josh Allen \(QB 2018\) of Ann\n  Keenan Allen"),
        ("Chase", "Maye, 2027 R1", r"2027 R1 from Ann\n  2027 R1 from \[b\]Bo"),
        ("Chase, 2027 R1", "Maye", "Ann holds no 2027 R1"),
        ("Bijan Robnson", "Maye", "Did you mean Bijan Robinson"),
        ("Puka Nacua", "Maye", "on no roster"),
        ("Chase, Maye", "Mahomes", r"Drake Maye belongs to \[b\]Bo"),
        ("Chase, Chase", "Maye", "twice"),
        ("Chase", "Bijan", "Both sides"),
        ("2028 R1", "Maye", "--team"),
        ("Chase, 2028 R5", "Maye", "no round 5"),
        ("Chase, 105", "Maye", "not a pick"),
        ("Chase, 1.05", "Maye", "order of the 2027 draft is not known"),
    ],
)
def test_a_doubtful_trade_is_explained(league, football, give, get, message):
    with pytest.raises(UserError, match=message):
        parse_trade(give, get, league, football.directory)


@pytest.mark.parametrize("name", ["Salt & Pepper", "Smith, Jones and Co", "A+ (really)", "Bo; Cy"])
@pytest.mark.parametrize("pick", ["2027 R1 from {}", "2027 1st ({})"])
def test_a_pick_can_come_from_a_team_of_any_name(league, football, name, pick):
    league = replace(league, names=(name, "Bo", "Salt", "Smith"))
    get = f"{pick.format(name.upper())} and Maye, 2027 R1 from Bo"
    trade = parse_trade("Josh Allen", get, league, football.directory)
    assert trade.gets == (league.rosters[1][0], Pick(2027, 1, 0), Pick(2027, 1, 1))


def test_names_as_fantasy_sites_write_them(tmp_path, football):
    rows = ["Ann,Josh Allen QB BUF", "Ann,Drake Maye (NE)", "Ann,Buffalo Bills D/ST", "Bo,49ers"]
    rows += ["Bo,Marvin Harrison Jr. (ARI - WR)", "Bo,DJ Moore CHI", '"Bo","Nacua, Puka"']
    (tmp_path / "league.csv").write_text("\n".join(["Team,Player", *rows]))
    league, notes = open_league(tmp_path / "league.csv", football)
    assert [[describe(each, league, football.directory) for each in r] for r in league.rosters] == [
        ["Josh Allen", "Drake Maye"],
        ["Marvin Harrison Jr.", "DJ Moore", "Puka Nacua"],
    ]
    assert "not a QB, RB, WR or TE (Buffalo Bills D/ST, 49ers)" in " ".join(notes)


def test_a_lineup_as_managers_write_it(tmp_path, football):
    (tmp_path / "league.csv").write_text(ROSTER_FILE)
    house = HouseRules(slots="1QB, 2 rb,2WR,SF,K,D/ST")
    league, notes = open_league(tmp_path / "league.csv", football, house)
    assert league.rules.slots == ("QB", "RB", "RB", "WR", "WR", "SUPER_FLEX")
    assert "score nothing here: D/ST, K" in notes[0]


def test_a_roster_file(tmp_path, football):
    (tmp_path / "league.csv").write_text(ROSTER_FILE)
    house = HouseRules(slots="qb sf", scoring="half, pass_td=6")
    league, notes = open_league(tmp_path / "league.csv", football, house)
    assert [[describe(each, league, football.directory) for each in r] for r in league.rosters] == [
        ["Josh Allen", "Bijan Robinson", "Ja'Marr Chase"],
        ["Drake Maye", "Kenneth Walker III"],
    ]
    assert league.traded_picks == {Pick(2027, 1, 0): 1}
    assert league.rules.superflex
    assert (league.rules.scoring["rec"], league.rules.scoring["pass_td"]) == (0.5, 6)
    assert "Jake Elliott" in " ".join(notes)


def test_a_roster_file_lists_every_fault(tmp_path, football):
    faults = "Bo,Josh Allen\nBo,Puka Nakua\n,Joe Burrow\nBo,Steve Smith\nBo,2027 R2 from Cy\n"
    (tmp_path / "league.csv").write_text(ROSTER_FILE + faults)
    with pytest.raises(UserError) as error:
        open_league(tmp_path / "league.csv", football)
    causes = ("9: Josh Allen is also in row 2", "mean Puka Nacua", "no team", "(WR 2007)", "'Cy'")
    for line, cause in zip(str(error.value).splitlines(), causes, strict=True):
        assert cause in line


def rosters_of(text, football, name="league.csv", **options):
    Path(name).write_text(text)
    league, _ = open_league(name, football, **options)
    return league, {
        team: [describe(each, league, football.directory) for each in roster]
        for team, roster in zip(league.names, league.rosters, strict=True)
    }


@pytest.mark.parametrize("owner", ["owner_name", "Fantasy Team", "League Manager", "Franchise"])
def test_an_owner_beats_a_column_of_nfl_teams(football, owner):
    text = f"team,name,{owner}\nBUF,Josh Allen,Ann\nLA,Puka Nacua,Ann\nBUF,James Cook,Bo\n"
    expected = {"Ann": ["Josh Allen", "Puka Nacua"], "Bo": ["James Cook"]}
    assert rosters_of(text, football)[1] == expected


def test_nfl_teams_are_never_taken_for_owners_unasked(football):
    text = "team,name,who\nBUF,Josh Allen,Ann\nLA,Puka Nacua,Bo\n"
    with pytest.raises(UserError, match="--column owner="):
        rosters_of(text, football)
    assert list(rosters_of(text, football, columns={"owner": "who"})[1]) == ["Ann", "Bo"]


def test_a_list_of_records_counts_its_latest_season(football):
    rows = [("Ann", "Josh Allen", 2025), ("Bo", "Josh Allen", 2026), ("Ann", "Drake Maye", 2026)]
    records = [dict(zip(("owner", "player", "season"), row, strict=True)) for row in rows]
    league, rosters = rosters_of(json.dumps(records), football, "rosters.json")
    assert rosters == {"Bo": ["Josh Allen"], "Ann": ["Drake Maye"]}
    assert league.left_out == (("Josh Allen (2025)", "a roster from before 2026"),)


def test_a_misspelled_team_is_asked_about(football):
    text = "team,player\n{0},Josh Allen\n{0},Puka Nacua\n{0},Joe Burrow\n{1},Drake Maye\n"
    with pytest.raises(UserError, match="row 5: Is Anne the same team as Ann"):
        rosters_of(text.format("Ann", "Anne"), football)
    teams = rosters_of(text.format("José", "Bo") + "jose.,Joe Mixon\n", football)[1]
    assert list(teams) == ["José", "Bo"]
    assert len(rosters_of(text.format("Team 1", "Team 2"), football)[1]) == 2


def test_slots_in_a_roster_file_give_the_order(football):
    text = "team,player\nAnn,Josh Allen\nBo,Drake Maye\nBo,2027 1.01\nBo,2027 2.02\n"
    with pytest.raises(UserError, match=r"all of 1\.01 to 1\.02"):
        rosters_of(text, football, house=HouseRules(season=2027))
    league, _ = rosters_of(text + "Ann,2027 1.02\n", football, house=HouseRules(season=2027))
    assert (league.draft_pending, league.draft_order) == (True, (1, 0))
    assert league.owner(Pick(2027, 2, 0)) == 1


def test_the_command(run_cli, saved, football, monkeypatch):
    monkeypatch.setattr("pickworth.dynasty.data.read_football", lambda _: football)
    arguments = ("dynasty", saved(), "Josh Allen", "Keenan Allen", "--futures", 50)
    text, data = run_cli(*arguments), json.loads(run_cli(*arguments, "--json").stdout)
    ann, bo = data["sides"]
    assert ann["value"] == pytest.approx(sum(ann["change"]))
    assert ann["low"] < ann["value"] < 0 < bo["value"] < bo["high"]
    assert ann["market"]["net"] == -bo["market"]["net"] < 0
    assert f"{bo['value']:+.1f}" in text.stdout
    assert "[b]Bo gets Josh Allen." in text.stdout
    assert "99999" in text.stderr
    assert max(map(len, text.stdout.splitlines())) <= 80
    assert run_cli("dynasty", saved(), "--median").returncode == 2
