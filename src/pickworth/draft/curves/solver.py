"""Minimise a loss on the residuals, for many weightings of the same trades at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pickworth.core.bootstrap import cluster_weights
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Curve
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.loss import Loss
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.residual import Equations, Integers, linearise

MAX_STEPS = 300
LONGEST_STEP, WILD_STEP = 1.0, 5.0  # in any one parameter
CELLS_AT_ONCE = 48_000  # residuals and derivatives: keeps the working arrays in the cache
FIT_TOLERANCE = 1e-13
REFIT_TOLERANCE = 3e-6
LANDMARKS, LANDMARK_CELLS = 64, 64_000  # thousands of trades smooth the loss, and need fewer


class Solutions(NamedTuple):
    theta: Floats  # a row for each weighting
    loss: Floats
    used_fallback: NDArray[np.bool_]  # the steps did not converge, so Nelder-Mead finished


class Drawn(NamedTuple):
    """The rows that count in each weighting, and their weights. A resample lacks a third."""

    rows: Integers
    weights: Floats

    @classmethod
    def of(cls, weights: Floats) -> "Drawn":
        absent = weights == 0
        rows = absent.argsort(axis=1, kind="stable")[:, : (~absent).sum(axis=1).max()]
        return cls(np.ascontiguousarray(rows), np.take_along_axis(weights, rows, axis=1))

    def only(self, chosen: Integers) -> "Drawn":
        return Drawn(self.rows[chosen], self.weights[chosen])


@dataclass(frozen=True)
class Problem:
    curve: Curve
    trades: Equations
    loss: Loss
    # Set to use the paper's optimizer, L-BFGS-B, with this cap on its iterations.
    lbfgsb_iterations: int | None = None
    # Adds Σ ridge θ² / 2 to the mean loss. For the fast steps on a smooth loss only.
    ridge: Floats | None = None

    def __post_init__(self) -> None:
        if self.ridge is not None and (self.loss.arms or self.lbfgsb_iterations):
            raise ValueError("A ridge needs a smooth loss and the fast optimizer.")

    def _penalty(self, theta: Floats) -> Floats | float:
        return 0.0 if self.ridge is None else theta**2 @ self.ridge / 2

    def losses(self, theta: Floats, weights: Floats) -> Floats:
        """The weighted mean loss at each row of theta."""
        residuals, _ = linearise(self.curve, self.trades, theta)
        return np.vecdot(self.loss.value(residuals), weights) + self._penalty(theta)

    def probe(self, theta: Floats, drawn: Drawn, radii: Floats) -> tuple[Floats, Floats, Floats]:
        """The loss, the step that is best if residuals are linear, and the fall it promises.

        An L1 step follows a bent path, which is cut at the replicate's radius.
        """
        rows, weights = drawn
        fresh = np.append(True, (theta[1:] != theta[:-1]).any(axis=1))
        if fresh.mean() < 0.5:  # replicates that start from one point share its residuals
            residuals, slopes = linearise(self.curve, self.trades, theta[fresh])
            cells = rows + residuals.shape[1] * (np.cumsum(fresh) - 1)[:, None]
            residuals, slopes = (
                residuals.take(cells),
                slopes.reshape(len(slopes), -1).take(cells, 1),
            )
        else:
            residuals, slopes = linearise(self.curve, self.trades, theta, rows)
        loss = self.loss.on_rows(rows)
        if loss.arms:
            from pickworth.draft.curves.median_steps import median_steps

            left, right = loss.arms
            tilt = (right - left) / (right + left)
            return median_steps(residuals, slopes, weights * ((left + right) / 2), radii, tilt)
        with np.errstate(all="ignore"):
            gradient = np.vecdot(slopes, weights * loss.slope(residuals)).T
            bent = slopes * (weights * loss.curvature(residuals))
            hessian = np.vecdot(bent[:, None], slopes).transpose(2, 0, 1)
            if self.ridge is not None:
                gradient, hessian = gradient + self.ridge * theta, hessian + np.diag(self.ridge)
            steps = _newton_steps(gradient, hessian)
            losses = np.vecdot(loss.value(residuals), weights) + self._penalty(theta)
            return losses, steps, -np.vecdot(gradient, steps)


def _newton_steps(gradient: Floats, hessian: Floats) -> Floats:
    def damped(by: Floats) -> Floats:
        stiffer = hessian + by[:, None, None] * np.eye(gradient.shape[1])
        return np.asarray(-np.linalg.solve(stiffer, gradient[..., None])[..., 0], dtype=float)

    # A trace of damping, for parameters that a resample says nothing about.
    least = 1e-12 * hessian.trace(axis1=1, axis2=2) + 1e-300
    steps = damped(least)
    # Shortening a step that is wild in one parameter would leave the others standing still.
    if (wild := np.abs(steps).max(axis=1) > WILD_STEP).any():
        return damped(least + wild * np.linalg.norm(gradient, axis=1) / LONGEST_STEP)
    return steps


def fit(
    problem: Problem, trade_weights: Floats | None = None, tolerance: float = FIT_TOLERANCE
) -> tuple[Floats, float]:
    """The best theta over the curve's starts, and its loss."""
    if trade_weights is None:
        trade_weights = np.ones(len(problem.trades.row_of))
    starts = problem.curve.starts()[: 1 if problem.lbfgsb_iterations else None]
    weights = problem.trades.merge(trade_weights[None]).repeat(len(starts), axis=0)
    solutions = solve(problem, weights, starts, tolerance)
    best = np.nanargmin(solutions.loss)
    return solutions.theta[best], float(solutions.loss[best])


def survey(problem: Problem) -> tuple[Floats, float]:
    """The best theta, followed by landmarks for `refit` to start from; and the least loss.

    A curve that suits the trades badly has several local minima, and resamples differ in which is
    the deepest. The landmarks are where a few trial resamples end, from one start or another.
    """
    theta, loss = fit(problem)
    trades = len(problem.trades.row_of)
    count = min(LANDMARKS, LANDMARK_CELLS // trades)
    # The paper's own fits need none: only about one resample in 750 has a second minimum.
    papers_own = isinstance(problem.curve, Weibull) and problem.loss in (Lp(1), Lp(2))
    if papers_own or problem.lbfgsb_iterations or not count:
        return theta[None], loss
    weights = problem.trades.merge(cluster_weights(trades, count, np.random.default_rng(0)))
    starts = np.resize(np.vstack([theta, problem.curve.starts()]), (count, len(theta)))
    landmarks = _step_down(problem, Drawn.of(weights), starts, 1e-3, steps=12)[0]
    if len(theta) == 1:  # a single parameter has the most minima, and can simply be scanned
        landmarks = np.linspace(landmarks.min() - 0.3, landmarks.max() + 0.3, 4 * count)[:, None]
    even = problem.trades.merge(np.ones((1, trades)))
    nearest = landmarks[np.argsort(problem.losses(landmarks, even))[:4]]
    again = solve(problem, even.repeat(len(nearest), axis=0), nearest, FIT_TOLERANCE)
    if again.loss.min() < loss * (1 - 1e-9):
        theta, loss = again.theta[again.loss.argmin()], float(again.loss.min())
    return np.vstack([theta, landmarks]), loss


def refit(problem: Problem, theta: Floats, counts: Floats) -> Solutions:
    """Solve again on resamples, where each row of `counts` weighs the trades.

    Each starts from `theta`, or from the row of `theta` that suits it best.
    """
    weights, starts = problem.trades.merge(counts), np.atleast_2d(theta)
    if len(starts) > 1:
        by_row = problem.loss.value(linearise(problem.curve, problem.trades, starts)[0])
        starts = starts[np.nanargmin(weights @ by_row.T, axis=1)]
    return solve(problem, weights, starts, REFIT_TOLERANCE)


def solve(problem: Problem, weights: Floats, starts: Floats, tolerance: float) -> Solutions:
    """Solve for each row of `weights`, from one shared start or one each.

    `tolerance` is the share of the loss that may be left unclaimed.
    """
    if problem.lbfgsb_iterations:
        theta = np.broadcast_to(starts, (len(weights), starts.shape[1]))
        found = [_lbfgsb(problem, *each) for each in zip(theta, weights, strict=True)]
        theta = np.array(found)
        # L-BFGS-B can report success on a kink, so ask what a further step would still gain.
        loss, _, gain = problem.probe(theta, Drawn.of(weights), np.full(len(theta), np.inf))
        unfinished = ~(gain <= tolerance * loss)
    else:
        theta, loss, unfinished = _step_down(
            problem, Drawn.of(weights), starts, tolerance, MAX_STEPS
        )
    solved: dict[bytes, tuple[Floats, float]] = {}  # resamples of a few trades often repeat
    for row in np.flatnonzero(unfinished):
        if (key := theta[row].tobytes() + weights[row].tobytes()) not in solved:
            solved[key] = _nelder_mead(problem, theta[row], weights[row], tolerance)
        theta[row], loss[row] = solved[key]
    return Solutions(theta, loss, unfinished)


def _step_down(
    problem: Problem, drawn: Drawn, starts: Floats, tolerance: float, steps: int
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Take linearised steps, keeping only those that lower the true loss."""
    theta = np.array(np.broadcast_to(starts, (len(drawn.rows), starts.shape[1])))
    active = np.argsort(theta[:, 0], kind="stable")  # so that equal starts lie together
    radius = np.full(len(theta), np.inf)
    loss, step, gain = np.empty(len(theta)), np.empty_like(theta), np.empty(len(theta))
    loss[active], step[active], gain[active] = _probe_in_pieces(
        problem, theta[active], drawn, radius, active
    )
    share = _opening_share(step)
    for _ in range(steps):
        active = active[share[active] * gain[active] > tolerance * loss[active]]
        if not len(active):
            break
        move = share[active, None] * step[active]
        trial = theta[active] + move
        # Once a step has been refused, the path is curved: look only a little way further.
        wary = np.isfinite(radius[active])
        radius[active[wary]] = 2 * np.abs(move[wary]).max(axis=1)
        new_loss, new_step, new_gain = _probe_in_pieces(problem, trial, drawn, radius, active)
        better = (new_loss < loss[active]) & np.isfinite(new_gain)
        moved, refused = active[better], active[~better]
        # Back off to the foot of the parabola through both losses and the promised slope.
        promised = share[refused] * gain[refused]
        foot = promised / (2 * (new_loss[~better] - loss[refused] + promised))
        share[refused] *= np.fmin(np.fmax(foot, 0.1), 0.5)
        radius[refused] = LONGEST_STEP
        theta[moved], loss[moved] = trial[better], new_loss[better]
        step[moved], gain[moved] = new_step[better], new_gain[better]
        share[moved] = _opening_share(step[moved])
    # Written so that NaN counts as unfinished.
    return theta, loss, ~(share * gain <= tolerance * loss)


def _opening_share(step: Floats) -> Floats:
    return LONGEST_STEP / np.maximum(np.abs(step).max(axis=1), LONGEST_STEP)


def _probe_in_pieces(
    problem: Problem, theta: Floats, drawn: Drawn, radius: Floats, active: Integers
) -> tuple[Floats, Floats, Floats]:
    at_once = max(1, CELLS_AT_ONCE // (drawn.rows.shape[1] * (1 + theta.shape[1])))
    pieces = []
    for first in range(0, len(active), at_once):
        span = slice(first, first + at_once)
        pieces.append(problem.probe(theta[span], drawn.only(active[span]), radius[active[span]]))
    loss, step, gain = map(np.concatenate, zip(*pieces, strict=True))
    return loss, step, gain


def _nelder_mead(
    problem: Problem, start: Floats, weights: Floats, tolerance: float
) -> tuple[Floats, float]:
    """The slow, sure method: it needs no derivatives, and never ends above where it began."""
    from scipy.optimize import minimize

    def loss(theta: Floats) -> float:
        return float(np.nan_to_num(problem.losses(theta[None], weights)[0], nan=np.inf))

    # Only the loss need settle: a parameter that the trades say little about never would.
    precision = {"xatol": np.inf, "fatol": tolerance / 10 * min(loss(start), 1)}
    options = precision | {"adaptive": True}
    result = minimize(loss, start, method="Nelder-Mead", options=options)
    return result.x, result.fun


def _lbfgsb(problem: Problem, start: Floats, weights: Floats) -> Floats:
    from scipy.optimize import minimize

    def loss_and_gradient(theta: Floats) -> tuple[float, Floats]:
        residuals, slopes = linearise(problem.curve, problem.trades, theta[None])
        loss = float(problem.loss.value(residuals[0]) @ weights)
        if not (np.isfinite(loss) and np.isfinite(slopes).all()):
            return ceiling, np.zeros_like(theta)
        return loss, slopes[:, 0] @ (weights * problem.loss.slope(residuals[0]))

    # Where the curve is not defined. A huge value would end the line search at its start.
    ceiling = 2 * float(problem.losses(start[None], weights)[0])
    options = {"maxiter": problem.lbfgsb_iterations, "ftol": 1e-15, "gtol": 1e-10}
    result = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return result.x
