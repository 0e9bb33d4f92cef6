"""The bootstrap beside SciPy, and the commands that fit and print charts.

Run as a script, it compares the losses that the two reach on the same resamples.
"""

import numpy as np
import scipy_bootstrap
from harness import Case, command, python
from simulated import simulated_trades

from pickworth.core.sources import fetch
from pickworth.draft.curves.bootstrap import bootstrap, resample_counts
from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.settings import FitSettings
from pickworth.draft.curves.solver import fit
from pickworth.draft.curves.store import all_charts, find_chart
from pickworth.draft.curves.weibull_fit import fit_trades, problems
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select

REPLICATES, SEED = 1000, 11


def paper_trades():
    return select(read_trades(fetch(PAPER_SOURCE)))[0]


def fitted(trades):
    return [(each, fit(each)[0]) for each in problems(trades, FitSettings()).values()]


def beside_scipy(trades, kind, replicates):
    fits = fitted(trades)
    counts = resample_counts(range(replicates), len(trades), SEED)
    starts = [theta for _, theta in fits]
    peers = {
        "SciPy baseline": lambda: scipy_bootstrap.baseline(trades, counts),
        "tuned SciPy loop": lambda: scipy_bootstrap.tuned(trades, counts, *starts),
    }
    size = f"{replicates:,} replicates of {len(trades):,} {kind} trades"
    for name, peer in peers.items():
        yield Case(
            "bootstrap, L1 and L2", size, lambda: bootstrap(fits, replicates, SEED), name, peer
        )


def cases():
    trades = paper_trades()
    yield from beside_scipy(trades, "real", REPLICATES)
    yield from beside_scipy(simulated_trades(4000, 0.2, 0.6), "simulated", 250)
    fits = fitted(trades)
    for replicates in (10_000, 100_000):
        yield Case(
            "bootstrap on two cores",
            f"{replicates:,} replicates",
            lambda replicates=replicates: bootstrap(fits, replicates, SEED, workers=2),
            "one core",
            lambda replicates=replicates: bootstrap(fits, replicates, SEED),
        )
        size = f"396 trades, {replicates:,} replicates"
        yield Case("fit_trades", size, lambda n=replicates: fit_trades(trades, replicates=n))
        yield Case("pickworth fit", size, command("fit", "--bootstrap", replicates))
    yield Case("find_chart", "market", lambda: find_chart("market"))
    yield Case("all_charts", "packaged", all_charts)
    yield Case(
        "pickworth chart",
        "market",
        command("chart"),
        "import pandas",
        python("-c", "import pandas"),
    )
    yield Case("pickworth config", "defaults", command("config"))


if __name__ == "__main__":
    trades = paper_trades()
    ours = np.array([each.loss for each in bootstrap(fitted(trades), REPLICATES, SEED)]).T
    theirs = scipy_bootstrap.baseline(trades, resample_counts(range(REPLICATES), len(trades), SEED))
    excess = ours / theirs - 1
    for name, column in zip(("L1", "L2"), excess.T, strict=True):
        print(f"{name}: within 1e-4 of SciPy's loss, or lower, on {np.mean(column <= 1e-4):.1%}")
