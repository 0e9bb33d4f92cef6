"""Looking up real trades, with no download and with a small made-up past."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from pickworth.core.errors import UserError
from pickworth.draft.desk.context import open_context, prices_of_the_day
from pickworth.draft.desk.history.grades import Drafts, grade
from pickworth.draft.desk.history.records import Mean
from pickworth.draft.desk.history.search import find_history
from pickworth.draft.desk.verdict import judge_trade
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.model import Move, Pick, Player, Trade
from pickworth.draft.trades.notation import parse_assets
from pickworth.draft.trades.selections import SELECTIONS_FILE
from pickworth.draft.trades.stored import RECONCILED_TRADES
from pickworth.files import write_table

DRAFTS = """season,round,pick,team,pfr_player_name,position,w_av
2017,1,10,KAN,Quinn Arm,QB,100
2017,1,27,BUF,Cory Back,CB,50
2017,3,91,LAR,Sam Deep,S,
2018,1,22,TEN,A.J. Line Jr.,LB,30
2022,1,5,NYJ,Young Gun,WR,20
2025,1,1,TEN,Last Class,QB,8
"""


def trade(season, up, down, up_gets, down_gets, date=None):
    sides = (parse_assets(side, season) for side in (up_gets, down_gets))
    return Trade.between(season, up, down, *sides, "nflverse", 2, date)


@pytest.fixture
def past(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = trade(2017, "KC", "BUF", "10", "27 91", "2017-04-27")
    trades = [
        trade(2002, "NE", "KC", "10", "12 80"),
        replace(first, moves=(*first.moves, Move("KC", "BUF", Pick(2018, 1, became=22)))),
        trade(2018, "CHI", "LV", "Big Star", "2019-R1", "2018-09-01"),
        trade(2022, "NYJ", "BUF", "5", "30 200", "2022-04-28"),
        Trade.between(2022, "NE", "KC", [Player("Al Bo")], [Player("<b>Cy</b> Do")]),
    ]
    write_table(trades_table(trades), RECONCILED_TRADES)
    saved(DRAFTS, str(SELECTIONS_FILE))


def test_with_no_download_our_ledgers_are_graded(run_cli):
    done = run_cli("history", "--season", 2026, "--pick", 6, "--json")
    (only,) = json.loads(done.stdout)["trades"]
    assert (only["season"], only["teams"]) == (2026, ["KC", "CLE"])
    assert only["outcome"] in ("fair", "ahead", "behind")
    assert "pickworth data fetch" in " ".join(done.stderr.split())
    for asked in (("--season", 2011), ("--player", "Julio Jones")):
        done = run_cli("history", *asked)
        assert (done.returncode, "pickworth data fetch" in done.stderr) == (2, True)


def test_a_trade_is_priced_by_earlier_seasons_alone(past):
    (graded,) = find_history(pick=5)
    chart = prices_of_the_day(2022).market_chart
    assert chart.seasons[1] == 2021
    assert graded.gain == pytest.approx(chart.value(5) - chart.value(30) - chart.value(200))
    assert (graded.outcome, graded.teams) == ("ahead", ["NYJ", "BUF"])
    assert find_history(2002).trades[0].outcome == "ungraded"


def test_a_swap_whose_numbers_were_known_but_are_missing_is_not_graded():
    by_rounds = trade(2024, "MIN", "HOU", "2024-R1", "2024-R2 2025-R2")
    graded = grade(by_rounds, Drafts({}), open_context())
    assert (graded.outcome, graded.ungraded) == ("ungraded", "a pick's number is not on record")


def test_the_other_teams_view_is_the_mirror(past):
    (jets,), (bills,) = (find_history(2022, team, pick=5) for team in ("Jets", "Buffalo"))
    assert (bills.outcome, bills.teams, bills.gain) == ("behind", ["BUF", "NYJ"], -jets.gain)


def test_what_each_side_got_waits_for_the_class_to_be_old_enough(past):
    (old,), (young,) = find_history(2017), find_history(pick=5)
    assert [haul.career_value for haul in old.hauls] == [100, 50 + 0 + 30]
    assert (old.career_gain, old.quarterback) == (20, True)
    assert young.hauls[0].gets[0].drafted == "Young Gun"
    assert (young.career_gain, young.hauls[0].career_value) == (None, None)


def test_a_trade_after_the_draft_is_priced_as_of_the_next(past):
    (graded,) = find_history(player="big star")
    assert (graded.season, graded.outcome) == (2018, "depends")
    assert 8 < graded.verdict.player.value.pick < 20


@pytest.mark.parametrize(
    ("asked", "seasons"),
    [
        ({"player": "AJ Line"}, [2017]),
        ({"player": "quin"}, [2017]),
        ({"player": "Nobody"}, []),
        ({"pick": 22}, [2017]),
        ({"team": "Bills"}, [2022, 2017]),
        ({"team": "OAK", "season": "2017-2018"}, [2018]),
    ],
)
def test_searches(past, asked, seasons):
    assert [each.season for each in find_history(**asked)] == seasons


@pytest.mark.parametrize("asked", [{"pick": 400}, {"team": "Bers"}, {"season": "soon"}])
def test_mistakes(past, asked):
    with pytest.raises(UserError):
        find_history(**asked)


def test_one_teams_gain_is_anothers_loss(past):
    records = {record.team: record for record in find_history().records}
    assert set(records) == {"KC", "BUF", "NYJ"}
    assert sum(x.gain.value * x.gain.trades for x in records.values()) == pytest.approx(0)
    assert (records["BUF"].moved_down, records["BUF"].career_gain) == (2, Mean(1, -20))


def test_a_records_interval_is_that_of_a_mean():
    gains = np.random.default_rng(0).normal(5, 40, 200)
    mean, half = Mean.of(gains.tolist()), 1.96 * gains.std() / 200**0.5
    assert [mean.low, mean.high] == pytest.approx([mean.value - half, mean.value + half], abs=0.5)


def test_every_form_of_the_answer(past, run_cli):
    history = find_history()
    assert repr(history) == "<History: 5 trades of 2002-2022>"
    assert "&lt;b&gt;Cy" in history._repr_html_()
    assert history.to_frame().set_index("season").loc[2017, "drafted"] == "Quinn Arm"
    said = " ".join(run_cli("history", "--team", "Chiefs").stdout.split())
    assert "pick 91: Sam Deep, S (taken by the Rams; career value 0)" in said
    assert "100 for the Chiefs, and 80 for the Bills" in said
    assert len(list(csv.reader(run_cli("history", "--csv").stdout.splitlines()))) == 6
    assert run_cli("history", "--records", "--csv").stdout.startswith("team,moved_up")


def test_the_nearest_trades_name_the_player_taken(past):
    nearest = judge_trade("27 91 2028-R1", "10", season=2027).nearest[0]
    assert (nearest.season, nearest.player) == (2017, "Quinn Arm")
