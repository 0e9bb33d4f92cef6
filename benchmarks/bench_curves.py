"""Fits and their bootstraps beside SciPy, and the commands that fit and print charts."""

from functools import partial
from itertools import product

import numpy as np
import scipy_bootstrap
import scipy_fits
from harness import Case, command, python
from simulated import simulated_trades

from pickworth.core.bootstrap import cluster_weights
from pickworth.core.sources import fetch
from pickworth.draft.curves.fitting import fit_trades
from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select

# SciPy needs minutes for the default 10,000 replicates, so both sides get fewer.
REPLICATES = 1000
PAIRS = [
    *product(["exponential", "power", "spline"], ["l2"]),
    ("weibull", "student"),
    (scipy_fits.two_speeds, "l2"),
    ("weibull", scipy_fits.log_cosh),
]


def resamples(trades, replicates):
    return cluster_weights(len(trades), replicates, np.random.default_rng(0))


def cases():
    real = select(read_trades(fetch(PAPER_SOURCE)))[0]
    for trades, replicates in ((real, REPLICATES), (simulated_trades(4000, 0.2, 0.6), 250)):
        counts, fits = resamples(trades, replicates), fit_trades(trades, replicates=0)
        starts = [fit.theta for fit in fits.values()]
        peers = {
            "SciPy baseline": partial(scipy_bootstrap.baseline, trades, counts),
            "tuned SciPy loop": partial(scipy_bootstrap.tuned, trades, counts, *starts),
        }
        size = f"{len(trades):,} trades, {replicates:,} replicates"
        ours = partial(fit_trades, trades, replicates=replicates)
        for name, peer in peers.items():
            yield Case("fit_trades, Weibull under L1 and L2", size, ours, name, peer)
    for curve, loss in PAIRS:
        yield Case(
            "fit_trades, {} under {}".format(*(getattr(x, "__name__", x) for x in (curve, loss))),
            f"{len(real)} trades, {REPLICATES:,} replicates",
            partial(fit_trades, real, loss, REPLICATES, curves=curve),
            "SciPy loop",
            partial(scipy_fits.loop, curve, loss, real, resamples(real, REPLICATES)),
        )
    for replicates in (10_000, 100_000):
        size = f"{len(real)} trades, {replicates:,} replicates"
        yield Case("pickworth fit", size, command("fit", "--bootstrap", replicates))
    importing = python("-c", "import pandas")
    yield Case("pickworth chart", "market", command("chart"), "import pandas", importing)
