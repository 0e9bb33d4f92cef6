from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from simulated import simulated_trades

from pickworth.core.errors import UserError
from pickworth.draft.curves.families.weibull import weibull
from pickworth.draft.curves.fitting import fit_trades
from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.store import find_chart
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.rounds import round_picks
from pickworth.files import PIPELINE

REFERENCE = {"l1": (0.083985, 0.776003, 0.045985021), "l2": (0.117376, 0.709918, 0.0068984791)}
STARTS = [(rate, shape) for rate in (0.01, 0.05, 0.146, 0.4) for shape in (0.6, 1.0)]


def point(fit):
    return fit.rate, fit.shape, fit.loss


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
        assert point(slow[name]) == pytest.approx(point(fast[name]), abs=1e-5)
        assert slow[name].shape_interval == pytest.approx(fast[name].shape_interval, abs=5e-3)


@settings(max_examples=15)
@given(p=st.floats(0.5, 4), seed=st.integers(0, 100))
def test_the_package_norm_only_rescales_lambda(p, seed):
    trades = simulated_trades(60, seed=seed)
    plain, normed = (fit_trades(trades, replicates=0, package_norm=each) for each in (1, p))
    for name, fit in plain.items():
        assert point(normed[name]) == pytest.approx((fit.rate / p, fit.shape, fit.loss), rel=1e-4)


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
    copies = pd.DataFrame({"season": range(2001, 2010), "up_gets": "20", "down_gets": "26 90"})
    with pytest.raises(UserError, match="Only 1 of these 9 trades differ"):
        fit_trades(copies)


def test_future_picks_with_hindsight_give_the_reference_keep_rates(source):
    fits = fit_trades(source(PAPER_SOURCE), replicates=0, future_picks="hindsight")
    assert len(fits["l1"].residuals) == 487
    expected = [(0.090121, 0.763031, 0.449051), (0.14159, 0.67636, 0.41007)]
    found = [list(fit.parameters.values()) for fit in fits.values()]
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_known_keep_rate_is_recovered_from_rounds_alone():
    values = weibull(np.arange(1.0, 263), 0.09, 0.77)
    trades = simulated_trades(200, noise=0.01)
    for first, round in product(range(40, 100, 4), (3, 4)):
        worth = values[first - 1] + 0.6 * values[np.array(round_picks(2020, round)) - 1].mean()
        best = int(np.abs(values - worth).argmin()) + 1
        paid = [Pick(2020, None, first), Pick(2021, round)]
        trades.append(Trade.between(2020, "KC", "BUF", [Pick(2020, None, best)], paid))
    assert fit_trades(trades, "l2", 0)["l2"].keep_rate is None
    assert fit_trades(trades, "l2", 0, future_picks=True)["l2"].keep_rate == pytest.approx(
        0.6, abs=0.02
    )


def test_results_depend_on_the_seed_and_not_on_the_cores():
    trades = simulated_trades(80)
    one, two, other = (
        fit_trades(trades, "l1", 2100, seed, workers=workers)["l1"].replicates
        for seed, workers in ((1, 1), (1, 2), (2, 2))
    )
    assert one.equals(two)
    assert (one["beta"] != other["beta"]).mean() > 0.9


def test_a_fit_of_a_dataframe_holds_all_that_it_promises():
    table = pd.read_csv(PIPELINE / "data/ledger_2024_2025.csv")
    fits = fit_trades(table, "l1,huber", 50, curves=["weibull", "Power law"])
    assert list(fits) == ["weibull-l1", "weibull-huber", "power-l1", "power-huber"]
    fit = fits["power-l1"]
    assert (fit.curve, fit.replicates.shape) == ("power", (50, 2))
    assert len(fit.residuals) + len(fit.left_out) == len(table)
    assert np.abs(fit.residuals).mean() == pytest.approx(fit.loss)
    assert fit.to_frame()["low"].tolist() == pytest.approx(fit.replicates.quantile(0.025).tolist())
    assert len(fits.to_frame()) == 8
    assert "power law curve under l1, fitted to 44 trades" in fit.summary().lower()
    assert len(repr(fit)) < 120
    assert "<table" in fit._repr_html_()
    assert find_chart(fit.chart) is fit.chart
    axes = Figure().subplots(1, 2)
    np.testing.assert_array_equal(fit.plot(axes[0]).lines[0].get_ydata(), fit.chart.values)
    drawn = fit.plot_residuals(axes[1]).collections[0].get_offsets()[:, 1]
    assert sorted(drawn) == sorted(fit.residuals)
