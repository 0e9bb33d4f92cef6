"""Each curve and loss from its plain formula, fitted by SciPy. It shares no code with ours.

A curve is a function of theta that returns v and ln v⁻¹.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.optimize import least_squares, minimize
from scipy_bootstrap import START, drawn_rows, padded

PICKS = np.arange(1.0, 263)
KNOTS = np.log(np.array([8, 31, 79, 144, 236]) - 0.5)
FINE_PICKS = np.concatenate([[1], 1 + np.geomspace(0.01, 2000, 1000)])


def weibull(theta):
    rate, shape = np.exp(theta[0]), theta[1]
    return (
        lambda pick: np.exp(-rate * (pick - 1) ** shape),
        lambda worth: np.log1p((-np.log(worth) / rate) ** (1 / shape)),
    )


def exponential(theta):
    rate = np.exp(theta[0])
    return lambda pick: np.exp(-rate * (pick - 1)), lambda worth: np.log1p(-np.log(worth) / rate)


def power(theta):
    alpha, scale = np.exp(theta)
    return (
        lambda pick: (1 + (pick - 1) / scale) ** -alpha,
        lambda worth: np.log1p(scale * (worth ** (-1 / alpha) - 1)),
    )


def _spline_basis():
    spline, places = CubicSpline(KNOTS, np.eye(5), bc_type="natural"), np.log(PICKS[:-1] - 0.5)
    inside = np.clip(places, KNOTS[0], KNOTS[-1])
    return spline(inside) + spline(inside, 1) * (places - inside)[:, None]


SPLINE_BASIS = _spline_basis()


def spline(theta):
    falls = np.exp(SPLINE_BASIS @ theta)
    picks, depths = np.r_[PICKS, 262 + 1e6], np.cumsum(np.r_[0, falls, 1e6 * falls[-1]])
    return (
        lambda pick: np.exp(-np.interp(pick, picks, depths)),
        lambda worth: np.log(np.interp(-np.log(worth), depths, picks)),
    )


def two_speeds(pick, share=0.5, fast=0.1, slow=0.02):
    """A user's curve, with no formula for its inverse."""
    return share * np.exp(-fast * (pick - 1)) + (1 - share) * np.exp(-slow * (pick - 1))


def log_cosh(residual):
    """A user's loss."""
    return np.logaddexp(20 * residual, -20 * residual) - np.log(2)


def own_curve(theta):
    depths = -np.log(two_speeds(FINE_PICKS, *theta))
    return (
        lambda pick: two_speeds(pick, *theta),
        lambda worth: np.log(np.interp(-np.log(worth), depths, FINE_PICKS)),
    )


CURVES = {
    "weibull": (weibull, START),
    "exponential": (exponential, np.log([0.02])),
    "power": (power, np.log([4, 80])),
    "spline": (spline, np.log(0.146 * 0.698) - 0.302 * KNOTS),
    two_speeds: (own_curve, np.array([0.5, 0.1, 0.02])),
}
LOSSES = {
    "l1": np.abs,
    "l2": np.square,
    "l1.2": lambda r: np.abs(r) ** 1.2,
    "l3": lambda r: np.abs(r) ** 3,
    "huber": lambda r: np.where(np.abs(r) < 0.05, r**2 / 2, 0.05 * (np.abs(r) - 0.025)),
    "student": lambda r: 2 * np.log1p((r / 0.05) ** 2 / 3),
    "quantile:0.75": lambda r: np.maximum(0.75 * r, -0.25 * r),
    log_cosh: log_cosh,
}
# Where SciPy's least squares has the loss built in, it is much faster than Nelder-Mead.
LEAST_SQUARES = {
    "l2": {"method": "lm"},
    "huber": {"loss": "huber", "f_scale": 0.05},
    "student": {"loss": "cauchy", "f_scale": 0.05 * np.sqrt(3)},
}


def residuals(theta, curve, best, paid, others):
    value, log_implied = CURVES[curve][0](theta)
    worth = np.nansum(value(paid), axis=1) - np.nansum(value(others), axis=1)
    return np.log(best) - log_implied(np.where(worth <= 0, 1e-5, np.minimum(worth, 1)))


def least_loss(curve, loss, *arrays):
    start, given = CURVES[curve][1], (curve, *arrays)

    def mean_loss(theta):
        return LOSSES[loss](residuals(theta, *given)).mean()

    with np.errstate(all="ignore"):
        if loss in LEAST_SQUARES:
            return mean_loss(least_squares(residuals, start, args=given, **LEAST_SQUARES[loss]).x)
        options = {"xatol": 1e-6, "fatol": 1e-6, "maxfev": 5000}
        return minimize(mean_loss, start, method="Nelder-Mead", options=options).fun


def loop(curve, loss, trades, counts):
    """The least loss of each resample."""
    arrays = padded(trades)
    resamples = ([array[rows] for array in arrays] for rows in drawn_rows(counts))
    return np.array([least_loss(curve, loss, *resample) for resample in resamples])
