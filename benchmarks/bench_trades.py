"""Reading and fitting trades, from the real number up to 100,000, and looking up past ones."""

from pathlib import Path

import numpy as np
import pandas as pd
import scipy_bootstrap
from harness import Case, command

import pickworth
from pickworth.core.teams import CODES


def simulated_ledger(count, folder=Path(), rate=0.1, shape=0.75):
    """A pick for two later ones that a Weibull curve prices about the same."""
    random = np.random.default_rng(1)
    best = random.integers(1, 190, count)
    main = best + random.integers(1, 20, count)
    gap = np.exp(-rate * (best - 1) ** shape) - np.exp(-rate * (main - 1) ** shape)
    extra = 1 + (-np.log(gap * random.lognormal(0, 0.1, count).clip(max=1.3)) / rate) ** (1 / shape)
    extra = np.clip(extra.round().astype(int), main + 1, 250)
    up = random.integers(0, 32, count)
    path = folder / f"ledger_{count}.csv"
    pd.DataFrame(
        {
            "season": random.integers(2002, 2026, count),
            "team_up": np.take(CODES, up),
            "team_down": np.take(CODES, up + random.integers(1, 32, count), mode="wrap"),
            "up_gets": best,
            "down_gets": [f"{one} {other}" for one, other in zip(main, extra, strict=True)],
        }
    ).to_csv(path, index=False)
    return path


def read_and_fit(path):
    return pickworth.fit_trades(pickworth.read_trades(path), replicates=0)


def pandas_and_scipy(path):
    """The script that one would write: it checks nothing, and reads only bare numbers."""
    table = pd.read_csv(path, dtype={"up_gets": str, "down_gets": str})
    up, paid = (table[side].str.split(expand=True).astype(float) for side in table.columns[3:])
    up, paid = np.sort(up.to_numpy(), axis=1), paid.to_numpy()
    return scipy_bootstrap.both_losses(
        lambda theta: scipy_bootstrap.residuals(theta, up[:, 0], paid, up[:, 1:])
    )


def cases():
    for count in (400, 10_000, 100_000):
        path = simulated_ledger(count)
        yield Case(
            "read_trades and fit L1, L2",
            f"{count:,} trades",
            lambda path=path: read_and_fit(path),
            "pandas and SciPy",
            lambda path=path: pandas_and_scipy(path),
        )
    command("data", "fetch")()
    yield Case("pickworth history --player", "one player", command("history", "--player", "Lance"))
    yield Case("pickworth history", "every trade", command("history"))
