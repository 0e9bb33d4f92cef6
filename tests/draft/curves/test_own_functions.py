import math

import numpy as np
import pytest
from simulated import simulated_trades

from pickworth.core.errors import UserError
from pickworth.draft.curves.fitting import fit_trades

TRADES = simulated_trades(120, seed=3)


def in_points(pick, rate=0.1, shape=0.7):
    return 3000 * np.exp(-rate * (pick - 1) ** shape)


def with_no_defaults(pick, rate, shape):
    return np.exp(-rate * (pick - 1) ** shape)


def one_at_a_time(pick, rate=0.1, shape=0.7):
    return math.exp(-rate * (pick - 1) ** shape) if pick > 1 else 1.0


@pytest.mark.parametrize("curve", [in_points, with_no_defaults, one_at_a_time])
def test_a_weibull_typed_by_hand_gives_the_built_in_fit(curve):
    built_in, own = (fit_trades(TRADES, "l2", 5, curves=x)["l2"] for x in ("weibull", curve))
    assert (own.curve, list(own.parameters)) == (curve.__name__, ["rate", "shape"])
    np.testing.assert_allclose(own.values, built_in.values, rtol=2e-3)
    np.testing.assert_allclose(own.replicates, built_in.replicates, rtol=5e-3)


@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("l1", abs),
        ("l2", lambda r: r * r),
        ("l4", lambda r: r**4),
        ("quantile:0.75", lambda r: 0.75 * r if r > 0 else -0.25 * r),
    ],
)
def test_a_loss_typed_by_hand_gives_the_built_in_fit(name, loss):
    built_in, own = fit_trades(TRADES, [name, loss], 20).values()
    assert own.parameters == pytest.approx(built_in.parameters, rel=1e-4)
    assert own.loss == pytest.approx(built_in.loss)
    np.testing.assert_allclose(own.replicates, built_in.replicates, rtol=1e-2)


@pytest.mark.parametrize("loss", ["l1", "l2"])
def test_a_parameter_that_only_scales_the_curve_does_no_harm(loss):
    def scaled(pick, top=3000, rate=0.03):
        return top * np.exp(-rate * pick)

    built_in, own = (fit_trades(TRADES, loss, 0, curves=x)[loss] for x in ("exponential", scaled))
    assert own.parameters["rate"] == pytest.approx(built_in.rate, rel=1e-4)
    assert own.chart.name == f"scaled-{loss}"


def test_a_users_curve_that_collapses_comes_with_a_warning():
    with pytest.warns(UserWarning, match="collapses"):
        fit_trades(TRADES, "l1", 0, curves=lambda pick, power=1.0: pick**-power)


def test_a_quantile_loss_leaves_that_share_of_prices_under_the_curve(paper_trades):
    (fit,) = fit_trades(paper_trades, "quantile:0.75", 0).values()
    assert np.mean(fit.residuals <= 0) == pytest.approx(0.75, abs=0.08)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"curves": lambda pick: 1 / pick}, "at least one parameter"),
        ({"curves": lambda pick, slope=1: slope * pick}, "fall from there"),
        ({"losses": lambda r: np.mean(r**2)}, "one number for each residual"),
        ({"losses": lambda r: r}, "least where the residual is 0"),
        ({"curve": "power"}, "Did you mean curves?"),
    ],
)
def test_a_function_that_cannot_serve_is_refused(given, message):
    with pytest.raises(UserError, match=message):
        fit_trades(TRADES, replicates=0, **given)
