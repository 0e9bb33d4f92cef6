import json
from datetime import date
from math import inf
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

import pytest
from pytest import approx

import pickworth
from pickworth import Chart, UserError, judge_deal, judge_trade, price_trades
from pickworth.draft.desk import assets, verdict_tables
from pickworth.draft.desk.context import open_context, prices_of_the_day
from pickworth.draft.desk.verdict import judge_real
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.stored import known_trades


def judge(give, get, **options):
    return judge_trade(give, get, **{"season": 2027, "nearest": 0} | options)


def test_johnson_totals_are_the_published_ones(empty_folder):
    line = judge("5 78", "12 33 101").charts["johnson"]
    assert (line.give, line.get, line.gap.points) == (1900, 1876, -24)
    assert judge([5, 78], [12, "33 101"]) == judge("#5, 78", "1.12 2-33 101")


@pytest.mark.parametrize(
    ("give", "get", "quarterback", "outcome"),
    [
        ("2", "3", False, "behind"),
        ("2028-R1 2029-R1", "2028-R1 262", False, "behind"),
        ("5 2028-R2", "12 55", False, "behind"),
        ("2028-R1", "2029-R1 2029-R2 250", False, "behind"),
        ("4 36", "1", True, "ahead"),
        ("116", "2028-R3", False, "fair"),  # a real trade, though one-sided at point values
        ("27 91 2028-R1", "10", True, "fair"),  # for Patrick Mahomes
    ],
)
def test_cases_that_anyone_can_call(empty_folder, give, get, quarterback, outcome):
    assert judge(give, get, quarterback=quarterback).outcome == outcome


def test_a_bad_teams_first_for_pick_12_is_a_move_down_with_a_date(empty_folder):
    verdict = judge("2027-R1:NYJ", "12")
    assert (verdict.moving_up, verdict.outcome) == (False, "behind")
    assert "you move down" in str(verdict)
    assert date.fromisoformat(verdict.odds_date).strftime("%B %Y") in " ".join(verdict.remarks)
    assert judge("2027-R1", "12").odds_date is None


def test_a_past_draft_uses_the_odds_of_its_day(empty_folder):
    verdict = judge("12", "2024-R1:CAR", season=2023)
    assert "2023-01" < verdict.odds_date < "2023-04"
    assert verdict.gap != judge("12", "2024-R1", season=2023).gap


def test_more_picks_are_not_more_yield(empty_folder):
    for get in (3, range(200, 210)):
        assert "tend to yield, you lose the worth of pick" in str(judge(1, get))


def test_a_gain_in_surplus_from_moving_down_is_put_down_to_pay(empty_folder):
    verdict = judge(5, 8)
    gain, low, high = verdict.rookie_pay_effect
    assert low < 0 < gain == verdict.charts["surplus"].gap.points < high
    assert "cheaper rookie pay, not better players, and it is within the noise" in str(verdict)
    assert "dearer rookie pay" in str(judge(8, 5))
    assert "rookie pay" not in str(judge(40, 80))


def test_the_same_pick_for_itself_is_level_even_for_a_quarterback(simple_market):
    verdict = judge("2028-R2", "2028-R2", quarterback=True)
    assert (verdict.outcome, verdict.gap.value.points) == ("fair", 0)


@pytest.mark.parametrize(
    ("give", "outcome"),
    [("20 31", "ahead"), ("20 29", "fair"), ("20 15", "fair"), ("20 14", "behind")],
)
def test_fair_is_a_share_of_what_changes_hands(simple_market, give, outcome):
    # From pick 20 to 10 is 150 points, for which 100 to 225 is fair; from 15 it is 67 to 150.
    assert judge(give, "10").outcome == outcome


def test_a_future_pick_widens_the_range_by_a_share_of_its_own_worth(simple_market):
    worth = 0.5 * mean(3000 / pick for pick in range(33, 65))
    gap = judge("20 2028-R2", "10").gap
    assert gap.high.points - gap.value.points == approx(0.2 * (150 + worth) + 0.25 * worth)


def test_the_gap_is_a_pick_with_a_range_and_a_percentile(simple_market):
    verdict = judge("12 15", "10")  # 200 points for a step of 50
    assert [amount.points for amount in verdict.gap] == approx([-150, -200, -100], rel=1e-4)
    assert verdict.headline == "You come out behind by the worth of pick 20."
    assert verdict.evener == (20, "get")
    assert "Adding pick 20 to what you get would even it." in verdict.sentences
    assert verdict.scale == approx((450, 250, 300, 350))
    # 120 for a step of 100 overpays by 20 of the 44 allowed.
    assert judge("15 25", "10").percentile == approx(0.5 + 0.4 * 20 / 44)


def test_the_pick_that_would_even_it_is_not_one_already_in_the_trade(simple_market):
    assert judge("10", "20").evener == (21, "get")
    assert judge("1 2", "200").evener is None


def test_gaps_beyond_the_chart_are_not_called_its_first_or_last_pick(simple_market):
    assert judge("1 2", "200").gap.value.as_pick() == "1.50 × pick 1"
    assert judge("200", "201").gap.value.as_pick() == "less than any pick"


def test_the_quarterback_premium_grows_toward_the_top(simple_market):
    def premium(pick):
        return judge(200, pick, quarterback=True).charts["market"].get - 3000 / pick

    # Half as much again for the top step, fading evenly to nothing at pick 16's 187.5 points.
    assert [premium(pick) for pick in (1, 2, 16, 40)] == approx([703.125, 153.125, 0, 0])
    assert judge("2 3 4 5", "1").outcome == "behind"
    verdict = judge("2 3 4 5", "1", quarterback=True)
    assert verdict.outcome == "fair"
    assert "1 real trade for a top-3 pick" in str(verdict)
    assert "extrapolated, from 4 real trades for a top-3 pick" in str(judge("2 3", "1"))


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
    # In place of pick 20 he costs 150, and 50 more changes hands: 33 to 75 is fair for that.
    assert [end.points for end in verdict.player[1:]] == approx([150 + 50 / 1.5, 150 + 75], 1e-4)
    assert str(verdict).startswith("A.J. Brown must be worth pick 15")
    assert judge("20 30", "15 60").gap.value.points == approx(0)
    assert "The player you give need be worth nothing" in str(judge("10 player", "20"))
    assert "Hill must be worth pick 20 more than Adams" in str(
        judge("player:Hill", "20 player:Adams")
    )


@pytest.mark.parametrize(
    ("give", "caution", "outcome"),
    [
        ("5", None, "behind"),
        ("5", "A star.", "depends"),
        ("15", None, "depends"),
        ("90", None, "ahead"),
    ],
)
def test_a_winner_is_called_only_where_the_players_range_allows(
    simple_market, monkeypatch, give, caution, outcome
):
    price = SimpleNamespace(
        player="Al Bo", position="WR", age=25, pick=20, low=10, high=50, caution=caution
    )
    vars(price).update(points=150, points_low=60, points_high=300)
    monkeypatch.setattr("pickworth.draft.desk.player.price_player", lambda *_, **__: price)
    verdict = judge(give, "Al Bo")
    assert verdict.outcome == outcome
    assert "Al Bo would cost pick 20; the 80% range runs from pick 50 to pick 10" in str(verdict)
    assert judge("Al Bo", give).outcome == {"behind": "ahead", "ahead": "behind"}.get(
        outcome, outcome
    )


def test_with_no_download_a_named_player_is_an_unknown(empty_folder):
    verdict = judge("18 101", "A.J. Brown")
    assert (verdict.outcome, verdict.player_price) == ("depends", None)
    assert "pickworth data fetch" in verdict.remarks[0]


def test_three_teams_each_get_a_balance(simple_market):
    deal = judge_deal(["Bears to CAR: 1", "car > 49ers 2 6", ("SF", "CHI", [3, 4, 5])], season=2027)
    gaps = {team: verdict.gap.value.points for team, verdict in deal.items()}
    assert gaps == approx({"CHI": 2350 - 3000, "CAR": 3000 - 2000, "SF": 2000 - 2350})
    assert [verdict.outcome for verdict in deal.values()] == ["fair", "ahead", "behind"]


def test_a_pick_may_pass_through_a_team(simple_market):
    deal = judge_deal(["CHI to CAR: 1", "CAR to HOU: 1 50", "HOU to CHI: 2", "HOU to CAR: 40"])
    assert deal["CAR"].gap.value.points == approx(75 - 60)
    with pytest.raises(UserError, match="Pick 1 is listed twice"):
        judge_deal(["CHI to CAR: 1", "CAR to CHI: 2", "HOU to DEN: 1", "DEN to HOU: 3"])


def test_a_team_that_only_passes_something_on_gets_a_plain_verdict(simple_market):
    legs = ["CHI to CAR: 9 Al Bo", "CAR to HOU: 9 Al Bo", "HOU to CHI: 3"]
    verdict = judge_deal(legs, season=2027)["CAR"]
    assert (verdict.outcome, verdict.terms) == ("fair", "2027 draft. CAR only passes on 9 + Al Bo.")
    verdict = judge_deal([*legs, "HOU to CAR: 150"], season=2027)["CAR"]
    assert verdict.headline == "CAR comes out ahead by the worth of pick 150."
    assert "salary" in " ".join(verdict.remarks)


def test_a_real_trade_is_judged_on_earlier_seasons_only(empty_folder):
    def swap(season, *paid):
        return Trade.between(
            season, "KC", "BUF", [Pick(season, 1, 10)], [Pick(season, 1, 27), *paid]
        )

    verdict = judge_real(swap(2017, Pick(2017, 3, 91), Pick(2018, 1, became=22)))
    assert (verdict.team, verdict.outcome) == ("KC", "fair")
    assert verdict.charts["market"].chart.seasons[1] == 2016
    assert judge_real(swap(2017), team="BUF").outcome == "behind"
    assert judge_real(swap(2017, Player("Al Bo"))).outcome == "depends"
    assert judge_real(swap(2017, Pick(2018, None))) is None
    assert judge_real(swap(2002)) is None
    assert prices_of_the_day(2040).market_chart is open_context().charts["market"]


def test_a_chart_serves_wherever_its_name_does(empty_folder):
    mine = Chart.of("l1", range(262, 0, -1))
    assert judge(5, 8, charts=mine).charts["l1"].give == 258
    gives = [line.give for line in judge(5, 8, charts=["johnson", mine, "l1"]).charts.values()]
    assert gives == [1700, 258, approx(pickworth.find_chart("l1").value(5))]
    assert judge(5, 8, charts=[mine._replace(name="market")], quarterback=True).outcome == "behind"


def test_a_verdict_shows_briefly_in_a_notebook(empty_folder):
    verdict = judge("5 78", "12 33 101")
    assert repr(verdict) == "<Verdict on 5 + 78 for 12 + 33 + 101: A fair trade.>"
    assert verdict.to_frame().set_index("chart").loc["johnson", "gap"] == -24
    assert "<td>Jimmy Johnson</td><td>1,900</td>" in verdict._repr_html_()
    assert "<i>" not in judge(5, "player(<i>)")._repr_html_()


def test_tables_keep_their_precision_and_sort_as_shown(empty_folder):
    johnson, hill_like = pickworth.find_chart("johnson"), Chart.of("h", [1000, 3.3, 3.04, 3])
    rows = verdict_tables.values_table([johnson, hill_like]).rows
    assert (rows[132][1], [row[2] for row in rows[1:4]]) == ("39.5", ["3.3", "3.0", "3.0"])
    table = verdict_tables.charts_table(judge("20", "40 120"))
    shown = [
        row[4].split()
        for _, row in sorted(zip((k[4] for k in table.keys), table.rows, strict=True))
    ]
    losses = [int(words[-1]) for words in shown if words[0] == "lose" and words[-1].isdigit()]
    assert len(losses) > 3
    assert losses == sorted(losses)


def test_a_newer_fit_changes_the_verdict(simple_market):
    assert judge("18 19", "10").outcome == "fair"
    for file in Path("results/charts").iterdir():
        if file.is_file():
            file.unlink()
    packaged = judge("18 19", "10")
    assert (packaged.outcome, packaged.charts["market"].chart.origin) == ("behind", "packaged")


def test_bulk_prices_agree_with_verdicts(empty_folder):
    trades = [trade for trade in known_trades() if not trade.obstacle(future_picks=True)]
    lines = [
        judge(trade.down_gets, trade.up_gets, season=trade.season).charts["market"]
        for trade in trades
    ]
    assert price_trades(trades) == [approx((line.give, line.get)) for line in lines]
    assert price_trades([("#5 78", "1.12 33 101"), (5, [12])], "johnson") == [
        (1900, 1876),
        (1700, 1200),
    ]
    with pytest.raises(UserError, match="Trade 1: Pick 5 is on both sides"):
        price_trades([("5", [5, 6])])
    with pytest.raises(UserError, match="Trade 2: There is no pick 400"):
        price_trades([("5", "6"), ("5", "400")])


def test_nearest_trades_are_like_the_move_whichever_side_asks(simple_market):
    first = judge("11 130", "10", nearest=2).nearest[0]
    assert first[:5] == (2024, "MIN", "NYJ", "10 + 203", "11 + 129 + 157")
    assert first.price_ratio == approx((1 / 11 + 1 / 129 + 1 / 157) / (1 / 10 + 1 / 203))
    assert judge("10 2028-R1", "11 130 2028-R1", nearest=1).nearest == [first]


def test_the_next_draft():
    days = [date(2027, 1, 2), date(2027, 4, 30), date(2027, 6, 1)]
    assert list(map(assets.next_draft, days)) == [2027, 2027, 2028]


def test_every_public_name_loads():
    assert all(getattr(pickworth, name).__name__ == name for name in pickworth.__all__)
    assert not hasattr(pickworth, "nothing")


@pytest.mark.parametrize(
    "name",
    ["Micah Parsons", "A.J. Brown", "DK Metcalf", "Trent McDuffie", "Ty Law", "Kenneth Walker III"],
)
def test_a_name_in_lower_case_gets_its_capitals_with_no_player_data(empty_folder, name):
    assert judge(5, name.lower()).headline.startswith(f"{name} must be worth")
    assert judge(5, "DeMarcus van Dyke").headline.startswith("DeMarcus van Dyke must")


def test_an_infinite_norm_can_be_written_as_json(empty_folder):
    written = json.loads(json.dumps(judge("5 78", "12 33", norm=inf).as_dict(), allow_nan=False))
    assert (written["norm"], written["charts"]["johnson"]["delta"]) == ("inf", 1700 - 1200)
