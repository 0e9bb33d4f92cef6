import numpy as np
import pytest
import scipy_bootstrap
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from simulated import simulated_trades

from pickworth.draft.curves import solver
from pickworth.draft.curves.bootstrap import blocks, bootstrap, resample_counts
from pickworth.draft.curves.curve import Normed
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.median_steps import median_steps
from pickworth.draft.curves.residual import Equations, equations, implied_picks, linearise
from pickworth.draft.curves.settings import FitSettings
from pickworth.draft.curves.weibull_fit import problems
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.files import PIPELINE

THETA = np.array([np.log(0.1), 0.75])


def fitted(trades):
    return [(each, solver.fit(each)[0]) for each in problems(trades, FitSettings()).values()]


@given(size=st.integers(1, 6), rows=st.integers(8, 60), seed=st.integers(0, 10_000))
def test_median_steps_solve_the_linear_programme(size, rows, seed):
    rng = np.random.default_rng(seed)
    residuals, slopes = rng.normal(size=rows), rng.normal(size=(size, rows))
    weights = rng.integers(0, 4, rows).astype(float)
    oracle = linprog(
        np.r_[np.zeros(size), weights, weights],
        A_eq=np.c_[slopes.T, -np.eye(rows), np.eye(rows)],
        b_eq=-residuals,
        bounds=[(None, None)] * size + [(0, None)] * 2 * rows,
    )
    (loss,), (step,), (gain,) = median_steps(
        residuals[None], slopes[:, None].copy(), weights[None], np.array([np.inf]), 0.0
    )
    assert weights @ np.abs(residuals + step @ slopes) == pytest.approx(oracle.fun, abs=1e-8)
    assert loss - gain == pytest.approx(oracle.fun, abs=1e-8)


@pytest.mark.parametrize("curve", [Weibull(), Normed(Weibull(), 1.7)])
def test_the_derivatives_match_finite_differences(curve):
    trades = equations(simulated_trades(40))
    _, slopes = linearise(curve, trades, THETA[None])
    above, below = (linearise(curve, trades, THETA + h * np.eye(2))[0] for h in (1e-6, -1e-6))
    np.testing.assert_allclose(slopes[:, 0], (above - below) / 2e-6, rtol=1e-5, atol=1e-7)


def test_a_huge_price_implies_pick_1_and_a_negative_one_counts_as_1e_5():
    trades = Equations.of([(2, [(2, 1), (3, 1)]), (5, [(5, -1), (99, 1)])])
    expected = [1, 1 + (-np.log(1e-5) / 0.1) ** (1 / 0.75)]
    assert implied_picks(Weibull(), trades, THETA) == pytest.approx(expected)
    assert not linearise(Weibull(), trades, THETA[None])[1][:, 0, 0].any()


def test_the_bootstrap_is_as_good_as_scipy_on_99_in_100_replicates(paper_trades):
    ours = np.array([each.loss for each in bootstrap(fitted(paper_trades), 200, seed=5)]).T
    theirs = scipy_bootstrap.baseline(paper_trades, resample_counts(range(200), 396, seed=5))
    assert (ours <= theirs * (1 + 1e-4)).all(axis=1).mean() >= 0.99
    assert np.median(np.abs(ours / theirs - 1)) < 1e-5


def test_results_depend_on_the_seed_and_not_on_the_cores():
    fits = fitted(simulated_trades(80))
    assert len(blocks(2100, 80)) > 2
    one, two = (bootstrap(fits, 2100, seed=1, workers=workers) for workers in (1, 2))
    assert all(np.array_equal(a.theta, b.theta) for a, b in zip(one, two, strict=True))
    assert len(np.unique(one[1].theta[:, 0])) == 2100
    assert not np.array_equal(bootstrap(fits, 5, seed=2)[1].theta, one[1].theta[:5])


def test_a_replicate_that_does_not_converge_is_solved_again(monkeypatch):
    fits = fitted(simulated_trades(80))
    quick = bootstrap(fits, 12, seed=1)
    monkeypatch.setattr(solver, "MAX_STEPS", 0)
    for slow, fast in zip(bootstrap(fits, 12, seed=1), quick, strict=True):
        assert slow.used_fallback.sum() >= 9
        assert slow.loss == pytest.approx(fast.loss, rel=1e-4)


def test_a_handful_of_trades_seldom_needs_the_slow_method(monkeypatch):
    trades = select(read_trades(PIPELINE / "data/ledger_2024_2025.csv"))[0][:7]
    calls, slow_method = [], solver._nelder_mead
    monkeypatch.setattr(solver, "_nelder_mead", lambda *of: calls.append(1) or slow_method(*of))
    for solved in bootstrap(fitted(trades), 300, seed=1):
        assert np.isfinite(solved.loss).all()
        assert solved.theta[:, 1].min() == pytest.approx(Weibull.least_shape, abs=1e-3)
    assert len(calls) < 30


def test_l_bfgs_b_reaches_the_optimum_with_no_help_from_the_slow_method(paper_trades):
    for problem in problems(paper_trades, FitSettings(optimizer="l-bfgs-b")).values():
        weights = problem.trades.merge(np.ones((1, 396)))[0]
        alone = solver._lbfgsb(problem, problem.curve.starts()[0], weights)
        fast, _ = solver.fit(solver.Problem(problem.curve, problem.trades, problem.loss))
        assert alone == pytest.approx(fast, abs=1e-5)
