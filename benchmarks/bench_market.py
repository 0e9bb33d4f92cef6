"""The market's fit and bootstrap beside SciPy on the same loss, and the leaderboard command."""

from pathlib import Path

import numpy as np
from harness import Case, command
from scipy.optimize import minimize

from pickworth.core.bootstrap import bootstrap
from pickworth.core.sources import fetch
from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.residual import linearise
from pickworth.draft.market.estimates import FitSpec
from pickworth.draft.market.model import Recipe, noise_scale, weighted_problem
from pickworth.draft.market.sample import Sample, known_at_the_time
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.files import write_table

RECIPE = Recipe(0.5, 0.05, None)
REPLICATES = 100


def scipy_fit(problem, weights, start, flat_enough):
    """BFGS with exact gradients. `flat_enough` is set to reach about the loss that we do."""
    weights = weights / weights.sum()

    def loss_and_gradient(theta):
        (residuals,), slopes = linearise(problem.curve, problem.trades, theta[None])
        loss = problem.loss.value(residuals) @ weights + problem.ridge @ theta**2 / 2
        gradient = slopes[:, 0] @ (weights * problem.loss.slope(residuals)) + problem.ridge * theta
        return np.nan_to_num(loss, nan=1e3), np.nan_to_num(gradient)

    with np.errstate(all="ignore"):
        return minimize(loss_and_gradient, start, jac=True, method="BFGS", tol=flat_enough).x


def cases_on(trades):
    size = f"{len(trades):,} trades"
    sample = Sample.of(trades, known_at_the_time({}))
    weighted = weighted_problem(sample, RECIPE, noise_scale(sample))
    problem = weighted.problem

    def with_scipy():
        weights = weighted.weights / weighted.weights.sum()
        fits = [scipy_fit(problem, weights, start, 1e-5) for start in problem.curve.starts()]
        theta = min(fits, key=lambda each: problem.losses(each[None], weights)[0])
        return bootstrap(
            lambda counts: np.array([scipy_fit(problem, row, theta, 3e-3) for row in counts]),
            len(trades),
            REPLICATES,
            0,
        )

    yield Case(
        "market chart",
        f"{size}, {REPLICATES} replicates",
        lambda: FitSpec(sample, weighted, REPLICATES).fit(0),
        "SciPy BFGS, exact gradients, warm start",
        with_scipy,
    )
    file = Path(f"trades-{len(trades)}.csv")
    write_table(trades_table(trades), file)
    yield Case("pickworth leaderboard FILE", size, command("leaderboard", file))


def cases():
    yield Case("pickworth leaderboard", "packaged", command("leaderboard"))
    trades, _ = select(read_trades(fetch(PAPER_SOURCE)), future_picks=True)
    for times in (1, 10):
        yield from cases_on(list(trades) * times)
