"""The calculation behind the paper's Table 1, which differs from the one that its text describes.

It solves each trade for the second pick paid, leaves out the first, and takes future picks at the
slots that they later became. The loss that results is discontinuous and has no minimum.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from pickworth.core.evaluation import Floats, cluster_weights
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.published import PAPER_START, PUBLISHED_FITS
from pickworth.draft.curves.residual import Equations
from pickworth.draft.curves.solver import Problem
from pickworth.draft.paper.settings import PaperSettings
from pickworth.draft.trades.model import Pick, Trade

LOSSES = ("l1", "l2")
TABLE_1 = {name: PUBLISHED_FITS[f"paper-{name}"] for name in LOSSES}
TABLE_1_WITH_CI = {"l1": (0.015761, 1.157242), "l2": (0.030773, 1.638750)}
OUT_OF_BOUNDS = 1e10
MAX_ITERATIONS = 1000


class Stop(NamedTuple):
    rate: float
    shape: float
    loss: float


def usable(trades: Sequence[Trade]) -> list[Trade]:
    return [trade for trade in trades if len(trade.down_gets) > 1]


def published_problem(trades: Sequence[Trade], loss: str) -> Problem:
    def slot(pick: Pick) -> int:
        return (pick.slot or 0) - 1

    solved_for_second = Equations.of(
        (
            slot(trade.down_gets[1]) + 1,
            [(slot(pick), 1.0) for pick in trade.up_gets]
            + [(slot(pick), -1.0) for pick in trade.down_gets[1:4]],
        )
        for trade in usable(trades)
    )
    return Problem(Weibull(least_shape=0), solved_for_second, Lp.named(loss))


def loss_at(problem: Problem, point: Sequence[float], weights: Floats | None = None) -> float:
    """The loss at (λ, β)."""
    rate, shape = point
    if not (rate > 0 and shape > 0):
        return OUT_OF_BOUNDS
    if weights is None:
        weights = even_weights(problem)
    return float(problem.losses(np.array([[np.log(rate), shape]]), weights)[0])


def even_weights(problem: Problem) -> Floats:
    return problem.trades.merge(np.ones((1, len(problem.trades.row_of))))[0]


def stopping_point(
    problem: Problem,
    start: Sequence[float] = PAPER_START,
    weights: Floats | None = None,
    method: str = "L-BFGS-B",
) -> Stop:
    """Where SciPy stops: unbounded, with numerical gradients."""
    shares = even_weights(problem) if weights is None else weights
    with np.errstate(all="ignore"):
        result = minimize(
            lambda point: loss_at(problem, point, shares),
            start,
            method=method,
            options={"maxiter": MAX_ITERATIONS},
        )
    return Stop(float(result.x[0]), float(result.x[1]), float(result.fun))


def checks(trades: Sequence[Trade]) -> pd.DataFrame:
    """What does repeat: the loss at Table 1's points, and where Nelder-Mead ends."""
    rows = []
    for name in LOSSES:
        problem = published_problem(trades, name)
        rows.append((name, "Table 1", *TABLE_1[name], loss_at(problem, TABLE_1[name])))
        rows.append((name, "Nelder-Mead", *stopping_point(problem, method="Nelder-Mead")))
    return pd.DataFrame(rows, columns=["loss", "point", "lambda", "beta", "loss_value"])


def stopping_points(trades: Sequence[Trade], settings: PaperSettings, seed: int) -> pd.DataFrame:
    """L-BFGS-B from the paper's start, from nudged starts, and on resampled trades."""
    rng = np.random.default_rng(seed)
    starts = PAPER_START * (1 + settings.nudge * rng.uniform(-1, 1, (settings.nudged_starts, 2)))
    counts = cluster_weights(len(usable(trades)), settings.published_replicates, rng)
    rows = []
    for name in LOSSES:
        problem = published_problem(trades, name)
        rows.append((name, "start", *stopping_point(problem)))
        rows += [(name, "nudged", *stopping_point(problem, start)) for start in starts]
        rows += [
            (name, "resampled", *stopping_point(problem, weights=weights))
            for weights in problem.trades.merge(counts)
        ]
    return pd.DataFrame(rows, columns=["loss", "run", "lambda", "beta", "loss_value"])
