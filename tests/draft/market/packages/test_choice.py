from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax

from pickworth.core.teams import CODES
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.published import johnson, published_fit
from pickworth.draft.market.packages import scores
from pickworth.draft.market.packages.chart_fit import fit_chart
from pickworth.draft.market.packages.logit import Choice, fit_logit, thin
from pickworth.draft.market.packages.moves import PricesOfTheDay, RealMove
from pickworth.draft.market.packages.walk import PRIOR, walk
from pickworth.draft.prices.candidates import may_be_offered
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.rounds import round_of

CHART = published_fit("massey-thaler")
TRUTH = PRIOR._replace(package=PRIOR.package | {"picks_paid": -1.0, "other_package": -30.0})


def move_of(season, target, payer, holder, paid, back=(), chart=CHART):
    def picks(side):
        return [Pick(season, round_of(season, n), n) if isinstance(n, int) else n for n in side]

    trade = Trade.between(season, "CHI", "DEN", picks([target, *back]), picks(paid))
    offers = {team: [] for team in CODES} | {"CHI": picks(payer), "DEN": picks(holder)}
    return RealMove(trade, trade.up_gets[0], PricesOfTheDay(season, chart, 0.5, {}), offers)


def simulate(seasons, count, seed, true_chart=CHART):
    """Teams with random picks choose by the model TRUTH, on `true_chart`."""
    rng, moves = np.random.default_rng(seed), []
    for season in seasons:
        for _ in range(count):
            target = int(rng.integers(10, 120))
            later = rng.choice(np.arange(target + 15, 250), 8, replace=False).tolist()
            sides = [target + int(rng.integers(2, 15)), *later[:5]], later[5:]
            options = move_of(season, target, *sides, [250], chart=true_chart).candidates()
            chances = TRUTH.package_chances(options)
            at = rng.choice(len(options), p=chances / chances.sum())
            chosen = (
                options.payments.members(options.paid[at]),
                options.returns.members(options.back[at]),
            )
            moves.append(move_of(season, target, *sides, *chosen))
    return dict(enumerate(moves, 1))


def test_the_logit_recovers_its_coefficients():
    rng, truth = np.random.default_rng(0), np.array([1.0, -2.0, 0.0])
    terms = rng.normal(size=(3000, 6, 3))
    choices = [Choice(each, np.ones(6), rng.choice(6, p=softmax(each @ truth))) for each in terms]
    assert fit_logit(choices, np.ones(3000), np.zeros(3), 10.0) == approx(truth, abs=0.1)


def test_a_thinned_set_stands_for_the_whole():
    chances = softmax(3 * np.random.default_rng(1).normal(size=20_000))
    unlikely = int(chances.argmin())
    kept, stands_for = thin(chances, 150, unlikely)
    assert len(kept) <= 151 and unlikely in kept and chances.argmax() in kept
    assert chances[kept] @ stands_for == approx(1, abs=0.05)


def test_candidates_are_every_distinct_package_with_like_picks_cancelled():
    third = Pick(2021, 3)
    move = move_of(2020, 40, [45, 77, third, third], [100, third._replace(original="DEN")], [45])
    found = move.candidates(any_price=True)
    listed = [
        (sorted(map(str, found.payments.members(i))), sorted(map(str, found.returns.members(j))))
        for i, j in zip(found.paid, found.back, strict=True)
    ]
    payer, holder = move.offers["CHI"], move.offers["DEN"]
    expected = {
        (paid, back)
        for size in range(1, 5)
        for paid in combinations(payer, size)
        for back in map(tuple, [(), holder[:1], holder[1:], holder])
        if not (third in paid and holder[1] in back)
    }
    assert sorted(listed) == sorted((sorted(map(str, p)), sorted(map(str, b))) for p, b in expected)


def test_a_free_move_up_is_no_candidate_and_counts_as_a_miss():
    move = move_of(2020, 40, [41, 200], [150], [41])
    assert move.real_package(move.candidates()) is None
    assert move.real_package(move.candidates(any_price=True)) is not None


def test_compensatory_picks_are_on_offer_only_from_2017():
    assert not may_be_offered(Pick(2016, 3, 98), 2016, 50)
    assert may_be_offered(Pick(2017, 3, 98), 2017, 50)


@pytest.mark.parametrize(
    ("paid", "place"), [((12,), 1), ((12, 130), 2), ((12, 100), 3), ((12, 100, 130), 4)]
)
def test_johnsons_rule_by_hand(paid, place):
    # Pick 11 is 1,250 points, pick 12 is 1,200, pick 100 is 100 and pick 130 is 42.
    move = move_of(2020, 11, [12, 100, 130], [], paid)
    ranks = walk({1: move}, [johnson()], 2020)[1].ranks
    assert [row["rank"] for row in ranks if row["method"] == "johnson"] == [place]


@pytest.fixture(scope="module")
def simulated():
    moves = simulate(range(2018, 2022), 120, seed=2)
    return moves, *walk(moves, [], 2019)


def test_the_walk_recovers_the_model_and_its_chances_are_calibrated(simulated):
    _, model, record, _ = simulated
    for term in ("picks_paid", "picks_returned", "next_pick_kept"):
        assert model.package[term] == approx(TRUTH.package[term], abs=0.45)
    groups = scores.calibration(pd.DataFrame(record.chances).astype(float), 0, 0.99)
    assert len(groups) >= 5
    assert groups["stated"].between(groups["paid_low"], groups["paid_high"]).all()


def test_later_trades_change_no_forecast(simulated):
    moves, _, record, _ = simulated
    kept = {number: move for number, move in moves.items() if number <= 300}  # half of 2020
    assert walk(kept, [], 2019)[1].ranks == record.ranks[:180]


def test_the_likelihood_bends_a_wrong_chart_toward_the_true_one():
    steeper = Chart.of("true", np.multiply(CHART.values, np.exp(-np.arange(262) / 250)))
    moves = simulate([2020], 300, seed=3, true_chart=steeper)
    fitted = fit_chart(walk(moves, [], 2021)[2], moves[1].prices)
    wrong, found, true = (np.log(c.value(150) / c.value(30)) for c in (CHART, fitted, steeper))
    assert abs(found - true) < abs(wrong - true) / 3
