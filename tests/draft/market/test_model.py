from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

from pickworth.draft.curves.families import Weibull, chart_values
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.residual import Equations, linearise
from pickworth.draft.curves.solver import Problem, solve
from pickworth.draft.curves.spline import BentWeibull
from pickworth.draft.market import estimates
from pickworth.draft.market.future import hindsight_fits
from pickworth.draft.market.model import (
    Recipe,
    chart_of,
    keep_rate_of,
    noise_scale,
    premium_of,
    weighted_problem,
)
from pickworth.draft.market.sample import Sample, a_round_later, known_at_the_time
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.trades.model import Pick, Trade

SUPPLE = Recipe(0.5, 0.25, None)
BENDS = len(BentWeibull.names) - 2


def fitted(trades, recipe=SUPPLE, **options):
    sample = Sample.of(trades, known_at_the_time({}))
    return weighted_problem(sample, recipe, noise_scale(sample), **options)


@settings(max_examples=40)
@given(st.lists(st.floats(-1, 1), min_size=BENDS, max_size=BENDS), st.floats(0.4, 0.9))
def test_any_bend_falls_strictly_and_inverts(bends, shape):
    theta = np.array([[-2.5, shape, *bends]])
    values = chart_values(BentWeibull(), theta)
    assert values[0, 0] == 1
    assert (np.diff(values) < 0).all()
    assert values.min() > 0
    log_implied = BentWeibull().log_implied(theta, values[:, 1:])[0]
    assert np.exp(log_implied[0]) == pytest.approx(np.arange(2, 263))


def test_with_no_bend_it_is_the_weibull():
    values = chart_values(BentWeibull(), np.array([[np.log(0.1), 0.7, *[0] * BENDS]]))[0]
    assert values == pytest.approx(np.exp(-0.1 * np.arange(262) ** 0.7))


def test_derivatives_match_finite_differences(simulate, true_chart):
    problem = fitted(simulate(true_chart, [2020], 40, keep_rate=0.5), premium=True).problem
    theta = problem.curve.starts()[0]
    theta += np.random.default_rng(0).normal(0, 0.03, len(theta))
    nudges = 1e-7 * np.eye(len(theta))
    up, down = (linearise(problem.curve, problem.trades, theta + by)[0] for by in (nudges, -nudges))
    slopes = linearise(problem.curve, problem.trades, theta[None])[1][:, 0]
    assert slopes == pytest.approx((up - down) / 2e-7, abs=1e-5)


def test_scipy_finds_no_lower_loss(simulate, true_chart):
    posed = fitted(simulate(true_chart, [2019, 2020], 50, keep_rate=0.5), Recipe(0.5, 0.25, 2))

    def loss(theta):
        return posed.problem.losses(theta[None], posed.weights / posed.weights.sum())[0]

    other = minimize(loss, posed.problem.curve.starts()[0], method="SLSQP", tol=1e-12)
    assert loss(posed.solve()) == pytest.approx(other.fun, abs=1e-4)


def test_recovers_a_known_curve_and_keep_rate(simulate, true_chart):
    trades = simulate(true_chart, [2020], 600, keep_rate=0.6)

    def worst_error(theta):
        ratios = np.divide(chart_of("fit", theta).values, true_chart.values)
        return np.abs(np.log(ratios[7:220] / ratios[31])).max()

    theta = fitted(trades).solve()
    assert keep_rate_of(theta) == pytest.approx(0.6, abs=0.015)
    assert worst_error(theta) < 0.04
    assert worst_error(fitted(trades, Recipe(0, 0, None)).solve()) > 0.08


@pytest.mark.parametrize("premium", [0.0, 0.05])
def test_recovers_a_premium_for_moving_up(simulate, true_chart, premium):
    trades = simulate(true_chart, [2020], 600, keep_rate=0.5, premium=premium)
    assert premium_of(fitted(trades, premium=True).solve()) == pytest.approx(premium, abs=0.012)


def test_a_short_half_life_follows_the_recent_market(simulate, true_chart):
    trades = simulate(true_chart, [2010], 300, 0.3) + simulate(true_chart, [2020], 100, 0.6)
    assert keep_rate_of(fitted(trades, Recipe(0.5, 0.25, 1)).solve()) > 0.57
    assert keep_rate_of(fitted(trades).solve()) < 0.4


def test_the_intervals_hold_the_truth(simulate, true_chart):
    sample = Sample.of(simulate(true_chart, [2020], 60))
    fits = estimates.fit_all(sample, SUPPLE, MarketSettings(replicates=130), 1)
    assert len(np.unique(fits.market.replicates[:, 0])) == 130
    chart = estimates.market_chart(fits.market, 0.95)
    assert chart.low[99] < true_chart.value(100) < chart.high[99]
    # These trades hold no future pick, and the interval must not pretend otherwise.
    keep = estimates.keep_rate(fits.market, 0, 0.95)
    assert keep.low < 0.2 < 0.9 < keep.high


def swap(future):
    return Trade.between(2020, "CLE", "NE", [Pick(2020, 1, 20)], [Pick(2020, 1, 30), future])


def test_a_future_pick_is_never_valued_at_the_slot_it_became():
    picks = [Pick(2021, 2), Pick(2021, 2, became=33), Pick(2021, 2, 64), Pick(2021, 2, None, 64)]
    rows = Sample.of([swap(pick) for pick in picks], known_at_the_time({})).net.toarray()
    expected = np.zeros(524)
    expected[29], expected[262 + 32 : 262 + 64] = 1, 1 / 32
    assert (rows == expected).all()


def test_a_team_is_forecast_as_of_the_trade():
    first, last = np.eye(32)[[0, -1]].tolist()
    slots = known_at_the_time({2020: {2021: {"CLE": first}}, 2021: {2021: {"CLE": last}}})
    pick = Pick(2021, 2, original="CLE")
    assert [slot for slot, chance in slots(pick, swap(pick)) if chance] == [262 + 32]


def test_a_round_later_for_each_year():
    def numbers(pick):
        return [slot + 1 for slot, _ in a_round_later(pick, swap(pick))]

    assert numbers(Pick(2021, 1)) == list(range(33, 65))
    assert numbers(Pick(2022, 1)) == list(range(65, 97))
    assert numbers(Pick(2021, 7)) == [262]


def test_hindsight_fits_match_an_independent_implementation(paper_trades):
    assert hindsight_fits(paper_trades).set_index("loss").to_numpy() == pytest.approx(
        np.array([[0.090121, 0.763031, 0.449051], [0.14159, 0.67636, 0.41007]]), abs=1e-4
    )


def test_brill_and_wyners_stored_fit(paper_trades):
    """They solve for the first pick paid, and take future picks at face value."""
    trades = Equations.of(
        (
            trade.down_gets[0].slot,
            [(pick.slot - 1, 1.0) for pick in trade.up_gets]
            + [(pick.slot - 1, -1.0) for pick in trade.down_gets[1:]],
        )
        for trade in paper_trades
    )
    weights = trades.merge(np.ones((1, len(paper_trades))))
    theta = solve(Problem(Weibull(), trades, Lp(2)), weights, Weibull().starts()[:1], 1e-13).theta
    assert Weibull().parameters(theta[0]) == pytest.approx([0.090810, 0.975279], abs=1e-4)


def test_a_ridge_is_refused_where_it_would_be_ignored(simulate, true_chart):
    problem = fitted(simulate(true_chart, [2020], 20)).problem
    with pytest.raises(ValueError, match="smooth loss"):
        replace(problem, loss=Lp(1))
