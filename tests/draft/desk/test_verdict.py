import json
from datetime import date
from math import inf, isnan, log
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import pickworth
from pickworth import UserError, judge_deal, judge_trade, price_trades
from pickworth.draft.desk import assets
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.history import BUNDLED_TRADES, RECONCILED_TRADES, read_history
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.select import select
from pickworth.files import write_table

LATER = [f"{year}-R{round}" for year in (2027, 2028, 2029) for round in (1, 2, 5, 7)]
PICKS = st.integers(1, 262).map(str) | st.sampled_from([*LATER, "2028-R1:CLE", "2028-R3:comp"])
MIRRORED = {"ahead": "behind", "behind": "ahead", "fair": "fair", "depends": "depends"}


@st.composite
def sides_and_a_spare(draw):
    spare, *picks = draw(st.lists(PICKS, min_size=3, max_size=8, unique=True))
    cut = draw(st.integers(1, len(picks) - 1))
    return picks[:cut], picks[cut:], spare


def judge(give, get, **options):
    return judge_trade(give, get, **{"season": 2027, "nearest": 0} | options)


def test_johnson_totals_are_the_published_ones(empty_folder):
    line = judge("5 78", "12 33 101").charts["johnson"]
    assert (line.give, line.get, line.gap.points) == (1900, 1876, -24)
    assert judge([5, 78], [12, "33 101"]) == judge("#5, 78", "1.12 2-33 101")


@settings(max_examples=150)
@given(sides_and_a_spare(), st.booleans(), st.sampled_from([[], ["player"]]))
def test_swapping_sides_mirrors_the_verdict(empty_folder, sides, quarterback, player):
    give, get = sides[0] + player, sides[1]
    mine = judge(give, get, quarterback=quarterback, norm=2)
    theirs = judge(get, give, quarterback=quarterback, norm=2)
    assert theirs.outcome == MIRRORED[mine.outcome]
    assert theirs.gap.value.points == approx(-mine.gap.value.points)
    assert theirs.gap.low.points == approx(-mine.gap.high.points)
    assert (theirs.percentile, theirs.player) == (mine.percentile, mine.player)
    for name, line in mine.charts.items():
        other = theirs.charts[name]
        assert (other.give, other.get, other.delta) == (line.get, line.give, -line.delta)
        assert other.gap.pick == line.gap.pick
    json.dumps(mine.as_dict(), allow_nan=False)


@settings(max_examples=100)
@given(sides_and_a_spare(), st.none() | st.floats(0, 1))
def test_adding_a_pick_never_lowers_a_side(empty_folder, sides, keep_rate):
    give, get, spare = sides
    options = {"keep_rate": keep_rate, "charts": list(open_context().charts)}
    before, after = judge(give, get, **options), judge(give, [*get, spare], **options)
    for name, line in before.charts.items():
        assert after.charts[name].get >= line.get
        assert after.charts[name].give == line.give
    assert after.gap.value.points >= before.gap.value.points


def test_the_same_pick_for_itself_is_level_even_for_a_quarterback(simple_market):
    verdict = judge("2028-R2", "2028-R2", quarterback=True)
    assert (verdict.outcome, verdict.gap.value.points) == ("fair", 0)


@pytest.mark.parametrize(
    ("give", "outcome"),
    [("20 30", "ahead"), ("20 24", "fair"), ("15 19", "fair"), ("15 18", "behind")],
)
def test_fair_is_the_markets_range(simple_market, give, outcome):
    # Pick 10 costs 300, so 270 to 360 is fair. These pay 250, 275, 358 and 367.
    assert judge(give, "10").outcome == outcome


def test_only_a_future_pick_of_some_weight_widens_the_range(simple_market):
    assert judge("20 30 2028-R7", "10").outcome == "ahead"  # 256 for 300
    assert judge("20 40 2028-R2", "10").outcome == "fair"  # 257, of which 32 is next year's


def test_the_gap_is_a_pick_with_a_range_and_a_percentile(simple_market):
    verdict = judge("12 15", "10")  # 450 for 300
    assert [amount.points for amount in verdict.gap] == approx([-150, -180, -90], rel=1e-4)
    assert verdict.gap.value.pick == approx(20)
    assert str(verdict).startswith("You come out behind by the worth of pick 20.")
    assert "from losing pick 17 to losing pick 33" in str(verdict)
    assert judge("15 20", "10").percentile == approx(0.5 + 0.4 * log(350 / 300) / log(1.2), 1e-4)


def test_gaps_beyond_the_chart_are_not_called_its_first_or_last_pick(simple_market):
    assert judge("1 2", "200").gap.value.as_pick() == "1.50 × pick 1"
    assert judge("200", "201").gap.value.as_pick() == "less than any pick"


def test_the_quarterback_premium_falls_on_the_team_moving_up(simple_market):
    assert judge("12 20", "10").outcome == "behind"  # 400 for 300
    verdict = judge("12 20", "10", quarterback=True)
    assert (verdict.outcome, verdict.gap.value.points) == ("fair", approx(375 - 400))
    assert verdict.charts["market"].get == 300


def test_future_picks(simple_market):
    def worth(pick, chart="market", **options):
        return judge("100", pick, **options).charts[chart].get

    second_round = mean(3000 / pick for pick in range(33, 65))
    assert worth("2027-R2") == approx(second_round)
    assert worth("2029-R2") == approx(0.25 * second_round)
    assert worth("2028-R2", keep_rate=0.8) == approx(0.8 * second_round)
    assert worth("2028-R2:Browns", "johnson") == approx(0.5 * (580 + 560) / 2)
    assert worth("2029-R2:CLE") == worth("2029-R2")
    assert "no forecast of CLE's slot in 2029" in " ".join(judge("100", "2029-R2:CLE").remarks)
    assert worth("2028-R2", "yield") == worth("2027-R2", "yield")
    assert worth("2028-R2", "yield", keep_rate=0.8) == approx(0.8 * worth("2027-R2", "yield"))


@pytest.mark.parametrize(
    "typed", ["2028-R3:comp", "2028 3rd comp", "2028-R3 (compensatory)", "2028 round 3 comp"]
)
def test_compensatory_picks_follow_the_rounds_regular_ones(simple_market, typed):
    johnson = judge("150", f"262 {typed}").charts["johnson"]
    assert johnson.get == approx(1 + 0.5 * mean([112, 108, 104, 100]))  # picks 97 to 100


@pytest.mark.parametrize(("p", "delta"), [(1, 24), (2, 1711.72 - 1336.26), (1e6, 500), (inf, 500)])
def test_the_papers_delta(empty_folder, p, delta):
    assert judge("5 78", "12 33 101", norm=p).charts["johnson"].delta == approx(delta, abs=0.01)


def test_a_player_is_answered_with_the_pick_that_evens_the_trade(simple_market):
    verdict = judge("20 30", "player(A.J. Brown) 60")
    assert verdict.player.value.pick == approx(15)
    # He is the best asset, so 250 points buy him and pick 60 at 0.9 to 1.2 times their value.
    assert [end.points for end in verdict.player[1:]] == approx(
        [250 / 1.2 - 50, 250 / 0.9 - 50], 1e-4
    )
    assert str(verdict).startswith("A.J. Brown must be worth pick 15")
    assert judge("20 30", "15 60").gap.value.points == approx(0)
    assert "The player you give need be worth nothing" in str(judge("10 player", "20"))
    assert "Hill must be worth pick 20 more than Adams" in str(
        judge("player:Hill", "20 player:Adams")
    )


def test_three_teams_each_get_a_balance(simple_market):
    deal = judge_deal(["Bears to CAR: 1", "car > 49ers 2 6", ("SF", "CHI", [3, 4, 5])], season=2027)
    gaps = {team: verdict.gap.value.points for team, verdict in deal.items()}
    assert gaps == approx({"CHI": 2350 - 3000, "CAR": 3000 - 2000, "SF": 2000 - 2350})
    assert [verdict.outcome for verdict in deal.values()] == ["behind", "ahead", "fair"]


def test_a_pick_may_pass_through_a_team(simple_market):
    deal = judge_deal(["CHI to CAR: 1", "CAR to HOU: 1 50", "HOU to CHI: 2", "HOU to CAR: 40"])
    assert deal["CAR"].gap.value.points == approx(75 - 60)
    with pytest.raises(UserError, match="Pick 1 is listed twice"):
        judge_deal(["CHI to CAR: 1", "CAR to CHI: 2", "HOU to DEN: 1", "DEN to HOU: 3"])


def test_nearest_trades_come_from_the_ledger_until_there_are_more(simple_market):
    first, *_ = judge("11 130", "10", nearest=2).nearest
    assert first[:5] == (2024, "MIN", "NYJ", "10 + 203", "11 + 129 + 157")
    assert first.price_ratio == approx((1 / 11 + 1 / 129 + 1 / 157) / (1 / 10 + 1 / 203))
    trades = [
        Trade.between(2009, "DEN", "NE", [Pick(2009, 3, 90)], [Pick(2009, 3, 99)]),
        Trade.between(2017, "KC", "BUF", [Pick(2017, 1, 10)], [Pick(2017, 1, 27), Pick(2018, 1)]),
    ]
    write_table(trades_table(trades), RECONCILED_TRADES)
    assert [trade.season for trade in judge("10", "11 130", nearest=5).nearest] == [2017, 2009]


def test_the_quick_readers_agree_with_the_full_one(tmp_path, source):
    def known_then(trades):
        return [[(*move[:2], move.asset[:3]) for move in trade.moves] for trade in trades]

    table = tmp_path / "trades.csv"
    write_table(trades_table(pickworth.read_trades(source("nflverse/trades.csv"))), table)
    for path in (BUNDLED_TRADES, table):
        full, _ = select(pickworth.read_trades(path), future_picks=True)
        assert len(full) > 60
        assert known_then(read_history(path)) == known_then(full)


def test_a_newer_fit_changes_the_verdict(simple_market):
    assert judge("18 19", "10").outcome == "fair"
    for file in Path("results/charts").iterdir():
        file.unlink()
    packaged = judge("18 19", "10")
    assert (packaged.outcome, packaged.charts["market"].chart.origin) == ("behind", "packaged")


def test_bulk_prices_agree_with_verdicts(empty_folder):
    trades = pickworth.read_trades(BUNDLED_TRADES)
    lines = [
        judge(trade.down_gets, trade.up_gets, season=trade.season).charts["market"]
        for trade in trades
    ]
    assert price_trades(trades) == [approx((line.give, line.get)) for line in lines]
    assert price_trades([("5 78", [12, 33, 101])], "johnson") == [(1900, 1876)]
    assert price_trades([("#5 78", "1.12 33 101"), (5, [12])], "johnson") == [
        (1900, 1876),
        (1700, 1200),
    ]
    with pytest.raises(UserError, match="Trade 1: Pick 5 is on both sides"):
        price_trades([("5", [5, 6])])
    with pytest.raises(UserError, match="Trade 2: There is no pick 400"):
        price_trades([("5", "6"), ("5", "400")])


def test_bulk_prices_never_count_an_unknown_as_nothing(empty_folder):
    trade = Trade.between(2024, "MIN", "NYJ", [Pick(2024, 1, 10)], [Player("A"), Pick(2024, 1, 11)])
    ((give, get),) = price_trades([trade], "johnson")
    assert isnan(give)
    assert get == 1300


def test_the_next_draft():
    days = [date(2027, 1, 2), date(2027, 4, 30), date(2027, 6, 1)]
    assert list(map(assets.next_draft, days)) == [2027, 2027, 2028]


def test_every_public_name_loads():
    assert all(getattr(pickworth, name).__name__ == name for name in pickworth.__all__)
    assert not hasattr(pickworth, "nothing")
