import numpy as np
import pytest
import scipy_bootstrap
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from simulated import simulated_trades

from pickworth.core.errors import UserError
from pickworth.draft.curves.weibull_fit import fit_trades

REFERENCE = {"l1": (0.083985, 0.776003, 0.045985021), "l2": (0.117376, 0.709918, 0.0068984791)}
STARTS = [(rate, shape) for rate in (0.01, 0.05, 0.146, 0.4) for shape in (0.6, 1.0)]


@pytest.mark.parametrize("start", STARTS)
def test_the_papers_trades_give_the_reference_fits(paper_trades, start):
    assert len(paper_trades) == 396
    for name, fit in fit_trades(paper_trades, replicates=0, start=start).items():
        assert (fit.rate, fit.shape) == pytest.approx(REFERENCE[name][:2], abs=1e-5)
        assert fit.loss == pytest.approx(REFERENCE[name][2], abs=1e-9)


def test_the_charts_and_intervals_match_the_reference(paper_trades):
    l1, l2 = fit_trades(paper_trades, replicates=3000).values()
    assert [round(l1.chart.value(n), 1) for n in (10, 32, 100)] == [1890.0, 897.8, 153.8]
    assert [round(l2.chart.value(n), 1) for n in (10, 32, 100)] == [1716.2, 782.6, 140.1]
    assert [n for n in range(1, 263) if l2.chart.value(n) < l1.chart.value(n)] == [*range(2, 160)]
    # The reference ends come from 1,500 other replicates.
    assert l1.rate_interval + l1.shape_interval == pytest.approx(
        (0.061, 0.114, 0.724, 0.835), abs=0.006
    )
    assert l2.rate_interval + l2.shape_interval == pytest.approx(
        (0.070, 0.161, 0.656, 0.808), abs=0.008
    )


def test_the_papers_optimizer_agrees_with_the_fast_solver(paper_trades):
    fast, slow = (
        fit_trades(paper_trades, "l1,l1.5,l2,l3", replicates=30, optimizer=optimizer)
        for optimizer in ("fast", "l-bfgs-b")
    )
    for name in fast:
        assert slow[name][:3] == pytest.approx(fast[name][:3], abs=1e-5)
        assert slow[name].shape_interval == pytest.approx(fast[name].shape_interval, abs=5e-3)


@pytest.mark.parametrize("p", [1, 1.2, 2, 4])
def test_any_lp_reaches_scipys_optimum_on_the_plain_formula(p):
    trades = simulated_trades(120, seed=3)
    arrays = scipy_bootstrap.padded(trades)
    oracle = minimize(
        lambda theta: np.mean(np.abs(scipy_bootstrap.residuals(theta, *arrays)) ** p),
        scipy_bootstrap.START,
        method="Nelder-Mead",
        options={"xatol": 1e-9, "fatol": 1e-18},
    )
    (fit,) = fit_trades(trades, f"l{p}", replicates=0).values()
    assert (np.log(fit.rate), fit.shape) == pytest.approx(oracle.x, abs=1e-4)
    assert fit.loss == pytest.approx(oracle.fun, rel=1e-8)


@settings(max_examples=15)
@given(p=st.floats(0.5, 4), seed=st.integers(0, 100))
def test_the_package_norm_only_rescales_lambda(p, seed):
    trades = simulated_trades(60, seed=seed)
    plain, normed = (fit_trades(trades, replicates=0, package_norm=each) for each in (1, p))
    for name, fit in plain.items():
        assert normed[name][:3] == pytest.approx((fit.rate / p, fit.shape, fit.loss), rel=1e-4)


@pytest.mark.parametrize("truth", [(0.09, 0.77), (0.25, 0.55), (0.02, 1.0)])
def test_known_parameters_are_recovered(truth):
    for fit in fit_trades(simulated_trades(3000, *truth, noise=0.03), replicates=0).values():
        assert fit.rate == pytest.approx(truth[0], rel=0.08)
        assert fit.shape == pytest.approx(truth[1], abs=0.015)


def test_the_intervals_cover_the_truth_about_95_times_in_100():
    covered = []
    for seed in range(150):
        fits = fit_trades(simulated_trades(150, seed=seed), replicates=200, seed=seed).values()
        covered.append(
            [
                low <= truth <= high
                for fit in fits
                for truth, (low, high) in ((0.09, fit.rate_interval), (0.77, fit.shape_interval))
            ]
        )
    # Three standard errors of a share of 150 is 0.053.
    shares = np.mean(covered, axis=0)
    assert all(0.897 <= share < 1 for share in shares), shares


def test_copies_of_one_trade_are_too_few_to_fit():
    with pytest.raises(UserError, match="Only 1 of these 9 trades differ"):
        fit_trades(simulated_trades(1) * 9)
