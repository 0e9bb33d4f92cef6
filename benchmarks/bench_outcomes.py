"""Looking up a pick, and the bootstrap of a yield curve beside one optimizer call a resample."""

import numpy as np
from harness import Case, command, python
from scipy.optimize import minimize

from pickworth.draft.outcomes.smoothing import PICKS, fit_by_pick

REPLICATES = 1000


def scipy_loop(picks, values):
    rng = np.random.default_rng(0)
    shapes = np.array(
        [PICKS**0, -np.log(PICKS), -np.log(PICKS + 10), -PICKS / 100, -(PICKS**2) / 1e4]
    )
    bounds, start = [(None, None)] + [(0, None)] * 4, np.array([3.0, 0, 0, 0, 0])

    def loss(terms, counts, sums):
        linked = terms @ shapes
        means = counts * np.exp(linked)
        return (means - sums * linked).sum(), shapes @ (means - sums)

    for _ in range(REPLICATES):
        drawn = rng.integers(len(picks), size=len(picks))
        totals = (np.bincount(picks[drawn] - 1, w, len(PICKS)) for w in (None, values[drawn]))
        start = minimize(loss, start, tuple(totals), jac=True, bounds=bounds).x


def case(classes):
    picks = np.tile(PICKS, classes)
    values = np.random.default_rng(0).exponential(70 * picks**-0.15 * np.exp(-0.008 * picks))
    return Case(
        "A yield curve with intervals",
        f"{len(picks):,} players, {REPLICATES:,} resamples",
        lambda: fit_by_pick(picks, values, replicates=REPLICATES).curve(),
        "SciPy's L-BFGS-B with gradients and a warm start",
        lambda: scipy_loop(picks, values),
    )


def cases():
    yield Case(
        "pickworth pick",
        "one pick",
        command("pick", 32),
        "importing pandas",
        python("-c", "import pandas"),
    )
    yield case(21)
    yield case(210)
