import numpy as np
import pytest
import scipy_bootstrap
import scipy_fits
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from simulated import simulated_trades

from pickworth.core.bootstrap import cluster_weights
from pickworth.draft.curves import solver
from pickworth.draft.curves.curve import Normed
from pickworth.draft.curves.discount import Discounted
from pickworth.draft.curves.families import Weibull, curve_named
from pickworth.draft.curves.fitting import fit_one, pose
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.median_steps import median_steps
from pickworth.draft.curves.names import known
from pickworth.draft.curves.residual import Equations, equations, implied_picks, linearise
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.curves.settings import FitSettings
from pickworth.draft.curves.spline import BentWeibull
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.files import PIPELINE

THETA = np.array([np.log(0.1), 0.75])


def resamples(count, trades):
    return cluster_weights(len(trades), count, np.random.default_rng(5))


def refitted(trades, count):
    problems = [solver.Problem(Weibull(), equations(trades), Lp(p)) for p in (1, 2)]
    return [solver.refit(x, solver.survey(x)[0], resamples(count, trades)) for x in problems]


@given(
    st.integers(1, 6), st.integers(8, 60), st.sampled_from([0.0, 0.5, -0.8]), st.integers(0, 10_000)
)
def test_median_steps_solve_the_linear_programme(size, rows, tilt, seed):
    rng = np.random.default_rng(seed)
    residuals, slopes = rng.normal(size=rows), rng.normal(size=(size, rows))
    weights = rng.integers(0, 4, rows).astype(float)
    oracle = linprog(
        np.r_[np.zeros(size), weights * (1 + tilt), weights * (1 - tilt)],
        A_eq=np.c_[slopes.T, -np.eye(rows), np.eye(rows)],
        b_eq=-residuals,
        bounds=[(None, None)] * size + [(0, None)] * 2 * rows,
    )
    (loss,), (step,), (gain,) = median_steps(
        residuals[None], slopes[:, None].copy(), weights[None], np.array([np.inf]), tilt
    )
    left = residuals + step @ slopes
    assert weights @ (np.abs(left) + tilt * left) == pytest.approx(oracle.fun, abs=1e-8)
    assert loss - gain == pytest.approx(oracle.fun, abs=1e-8)


WRAPPED = [Normed(Weibull(), 1.7), Discounted(Weibull(), 0), BentWeibull()]


@pytest.mark.parametrize("curve", [*map(curve_named, known("families")), *WRAPPED])
def test_the_derivatives_match_finite_differences(curve):
    trades, theta = equations(simulated_trades(40)), curve.starts()[0] + 0.01
    _, slopes = linearise(curve, trades, theta[None])
    nudges = 1e-7 * np.eye(len(theta))
    above, below = (linearise(curve, trades, theta + each)[0] for each in (nudges, -nudges))
    np.testing.assert_allclose(slopes[:, 0], (above - below) / 2e-7, rtol=1e-5, atol=1e-7)


def test_a_huge_price_implies_pick_1_and_a_negative_one_counts_as_1e_5():
    trades = Equations.of([(2, [(2, 1), (3, 1)]), (5, [(5, -1), (99, 1)])])
    expected = [1, 1 + (-np.log(1e-5) / 0.1) ** (1 / 0.75)]
    assert implied_picks(Weibull(), trades, THETA) == pytest.approx(expected)
    assert not linearise(Weibull(), trades, THETA[None])[1][:, 0, 0].any()


def test_the_bootstrap_is_as_good_as_scipy_on_99_in_100_replicates(paper_trades):
    ours = np.array([each.loss for each in refitted(paper_trades, 200)]).T
    theirs = scipy_bootstrap.baseline(paper_trades, resamples(200, paper_trades))
    assert (ours <= theirs * (1 + 1e-4)).all(axis=1).mean() >= 0.99
    assert np.median(np.abs(ours / theirs - 1)) < 1e-5


@pytest.mark.parametrize("loss", scipy_fits.LOSSES)
@pytest.mark.parametrize("curve", scipy_fits.CURVES)
def test_every_pair_reaches_scipys_optimum(paper_trades, curve, loss):
    fit = fit_one(FitSample.of(paper_trades, []), curve, loss, FitSettings())
    arrays, counts = scipy_bootstrap.padded(paper_trades), resamples(3, paper_trades)
    # SciPy may end in a worse local minimum, so the two formulas are also compared at our point.
    assert fit.loss <= scipy_fits.least_loss(curve, loss, *arrays) * (1 + 1e-4)
    theta = list(fit.parameters.values()) if callable(curve) else fit.theta
    at_ours = scipy_fits.LOSSES[loss](scipy_fits.residuals(theta, curve, *arrays)).mean()
    assert fit.loss == pytest.approx(at_ours, rel=1e-4)
    ours = solver.refit(fit.problem, fit.landmarks, counts).loss
    assert np.median(ours / scipy_fits.loop(curve, loss, paper_trades, counts)) < 1 + 1e-4


def test_a_replicate_that_does_not_converge_is_solved_again(monkeypatch):
    trades = simulated_trades(80)
    quick = refitted(trades, 12)
    monkeypatch.setattr(solver, "MAX_STEPS", 0)
    for slow, fast in zip(refitted(trades, 12), quick, strict=True):
        assert slow.used_fallback.sum() >= 9
        assert slow.loss == pytest.approx(fast.loss, rel=1e-4)


def test_a_handful_of_trades_seldom_needs_the_slow_method(monkeypatch):
    trades = select(read_trades(PIPELINE / "data/ledger_2024_2025.csv"))[0][:7]
    calls, slow_method = [], solver._nelder_mead
    monkeypatch.setattr(solver, "_nelder_mead", lambda *of: calls.append(1) or slow_method(*of))
    for solved in refitted(trades, 300):
        assert np.isfinite(solved.loss).all()
        assert solved.theta[:, 1].min() == pytest.approx(Weibull.least_shape, abs=1e-3)
    assert len(calls) < 30


def test_a_parameter_that_few_trades_bear_on_does_not_stall_the_others():
    trades = select(read_trades(PIPELINE / "data/ledger_2026.csv"))[0]
    fit = fit_one(FitSample.of(trades, []), "spline", "l2", FitSettings())
    assert solver.refit(fit.problem, fit.landmarks, resamples(200, trades)).used_fallback.sum() < 4


def test_l_bfgs_b_reaches_the_optimum_with_no_help_from_the_slow_method(paper_trades):
    for loss in ("l1", "l2"):
        problem = pose(
            FitSample.of(paper_trades, []), "weibull", loss, FitSettings(optimizer="l-bfgs-b")
        )
        weights = problem.trades.merge(np.ones((1, 396)))[0]
        alone = solver._lbfgsb(problem, problem.curve.starts()[0], weights)
        fast, _ = solver.fit(solver.Problem(problem.curve, problem.trades, problem.loss))
        assert alone == pytest.approx(fast, abs=1e-5)
