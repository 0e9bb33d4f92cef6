"""What must hold of every verdict, on the packaged fit."""

import json
import random

import numpy as np
import pytest
from pytest import approx

from pickworth import judge_trade
from pickworth.draft.desk.assets import is_future, parse_side
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.weighing import are_fair, player_must_be_worth, weigh

SEASON = 2027
ORDER = {"behind": -1, "fair": 0, "ahead": 1}
pytestmark = pytest.mark.usefixtures("empty_folder")


def judge(give, get, quarterback, **options):
    options = {"charts": "market", "nearest": 0} | options
    return judge_trade(give, get, season=SEASON, quarterback=quarterback, **options)


class Dealer:
    """Draws picks of one kind, never the same number twice."""

    def __init__(self, kind, seed):
        self.kind, self.rng, self.used = kind, random.Random(seed), {262}

    def number(self, first=1, last=261):
        free = [number for number in range(first, last + 1) if number not in self.used]
        number = free[int(len(free) * self.rng.random() ** 2)] if free else None
        self.used.add(number)
        return number

    def pick(self):
        if self.kind == "numbered" or (self.kind == "mixed" and self.rng.random() < 0.6):
            return self.number()
        return f"{self.rng.randint(2028, 2029)}-R{self.rng.randint(1, 7)}"

    def side(self):
        return [self.pick() for _ in range(self.rng.randint(1, 3))]

    def worse(self, pick):
        if isinstance(pick, int):
            return self.number(pick + 1)
        year, round = int(pick[:4]), int(pick[-1])
        later = round == 7 or self.rng.random() < 0.5
        return f"{year + 1}-R{round}" if later else f"{year}-R{round + 1}"

    def trade(self):
        """Half are near to even, since that is where a verdict can turn."""
        give, get = self.side(), self.side()
        if self.rng.random() < 0.5:
            evener = judge(give, get, False).evener
            if evener and (near := self.number(evener.pick * 3 // 4 + 1)):
                (give if evener.side == "give" else get).append(near)
        return give, get


@pytest.fixture(params=["numbered", "future", "mixed"])
def dealers(request):
    return [Dealer(request.param, seed) for seed in range(120)]


@pytest.fixture(params=[False, True], ids=["any player", "quarterback"])
def quarterback(request):
    return request.param


def standing(verdict):
    """Each of these must rise, or stay, as a trade gets better for me."""
    return np.array([ORDER[verdict.outcome], *(amount.points for amount in verdict.gap)])


def test_every_free_drop_of_one_slot_is_behind(quarterback):
    assert {judge(pick, pick + 1, quarterback).outcome for pick in range(1, 262)} == {"behind"}


def test_a_side_that_is_worse_pick_for_pick_is_behind(dealers, quarterback):
    for dealer in dealers:
        give = dealer.side()
        get = list(filter(None, map(dealer.worse, give)))[: dealer.rng.randint(1, 3)]
        assert judge(give, get or 262, quarterback).outcome == "behind", (give, get)


def test_another_pick_or_a_better_one_never_worsens_the_verdict(dealers, quarterback):
    outcomes = set()
    for dealer in dealers:
        give, get = dealer.trade()
        verdict = judge(give, get, quarterback)
        outcomes.add(verdict.outcome)
        more = judge(give, [*get, dealer.pick()], quarterback)
        worse = judge(give, [dealer.worse(get[0]) or 262, *get[1:]], quarterback)
        for before, after in ((verdict, more), (worse, verdict)):
            assert (standing(after) >= standing(before) - 1e-9).all(), (give, get)
            if before.moving_up == after.moving_up:
                assert (after.percentile - before.percentile) * (1 - 2 * after.moving_up) >= -1e-9
    assert outcomes == set(ORDER)


def test_a_token_pick_has_a_token_effect(dealers, quarterback):
    token = Prices.here(SEASON, None).market_chart.value(262)
    for dealer in dealers:
        give, get = dealer.trade()
        before, after = judge(give, get, quarterback), judge(give, [*get, 262], quarterback)
        assert standing(after)[1:] == approx(standing(before)[1:], abs=2 * token)
        if before.gap.high.points - before.gap.value.points > 20 * token:
            assert after.moving_up == before.moving_up
            assert after.percentile == approx(before.percentile, abs=0.05)


def test_the_same_asset_on_both_sides_changes_nothing(dealers, quarterback):
    for dealer in dealers:
        give, get = dealer.trade()
        both = dealer.rng.choice(["2028-R1", "2028-R1:CLE", "2029-R4", "2027-R1", "2028-R3:comp"])
        before = judge(give, get, quarterback)
        after = judge([*give, both], [both, *get], quarterback)
        assert (after.gap, after.percentile) == (before.gap, before.percentile)
        assert (after.headline, after.evener) == (before.headline, before.evener)


@pytest.mark.parametrize("player", [[], ["player"]])
def test_swapping_sides_mirrors_the_verdict(dealers, quarterback, player):
    for dealer in dealers[:40]:
        give, get = dealer.trade()
        options = {"norm": 2, "charts": "market,johnson,surplus"}
        mine = judge(give + player, get, quarterback, **options)
        theirs = judge(get, give + player, quarterback, **options)
        assert ORDER.get(theirs.outcome, 0) == -ORDER.get(mine.outcome, 0)
        assert theirs.gap.low.points == approx(-mine.gap.high.points)
        assert (theirs.percentile, theirs.player) == (approx(mine.percentile), mine.player)
        for name, line in mine.charts.items():
            other = theirs.charts[name]
            assert (other.give, other.get, other.delta) == (line.get, line.give, -line.delta)
        json.dumps(mine.as_dict(), allow_nan=False)


def test_the_headline_the_market_row_and_the_drawing_agree(dealers, quarterback):
    for dealer in dealers:
        verdict = judge(*dealer.trade(), quarterback)
        assert verdict.charts["market"].gap.points == approx(verdict.gap.value.points, abs=1e-6)
        paid, low, _, high = verdict.scale
        assert (low <= paid <= high) == (verdict.outcome == "fair")
        signs = {"give": -1, "get": 1}
        drawn = sum(signs[mark.side] * mark.points for mark in verdict.marks)
        assert drawn == approx(verdict.gap.value.points, abs=1e-6)


def test_many_trades_at_once_are_judged_as_each_alone(dealers, quarterback):
    prices = Prices.here(SEASON, None)
    trades = [[parse_side(side, SEASON) for side in dealer.trade()] for dealer in dealers]
    arrays = np.zeros((2, 2, len(trades), 4))
    for row, sides in enumerate(trades):
        for column, side in enumerate(sides):
            worths = sorted(((prices.value(p), is_future(p, SEASON)) for p in side), reverse=True)
            arrays[column, :, row, : len(side)] = np.transpose(worths)
    fair = are_fair(prices, *arrays.reshape(4, len(trades), 4), quarterback)
    assert list(fair) == [weigh(prices, *sides, quarterback).outcome == "fair" for sides in trades]


def test_a_player_is_fair_over_the_same_range_as_a_pick_in_his_place(dealers):
    prices = Prices.here(SEASON, None)
    for dealer in dealers[:30]:
        own, other = (parse_side(side, SEASON) for side in (dealer.side(), dealer.side()))
        _, low, high = player_must_be_worth(prices, own, other, False)
        for pick in parse_side(range(1, 262, 3), SEASON):
            fair = weigh(prices, (*own, pick), other).outcome == "fair"
            assert fair == (low <= prices.value(pick) <= high)
