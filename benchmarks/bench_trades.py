"""Reading, reconciling and fitting trades, from the real number up to 100,000.

Run as a script, it prints the CPU time and peak memory of `pickworth fit` at each size.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import scipy_bootstrap
from harness import Case, command

from pickworth.core.sources import fetch
from pickworth.core.tables import read_table
from pickworth.core.teams import CODES
from pickworth.draft.curves.chart_files import read_charts
from pickworth.draft.curves.weibull_fit import fit_trades
from pickworth.draft.trades.notation import parse_picks
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.reconcile import reconcile
from pickworth.draft.trades.selections import read_selections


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
    return fit_trades(read_trades(path), replicates=0)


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
        path, size = simulated_ledger(count), f"{count:,} trades"
        yield Case("read_trades", size, lambda path=path: read_trades(path))
        yield Case(
            "read_trades and fit L1, L2",
            size,
            lambda path=path: read_and_fit(path),
            "pandas and SciPy",
            lambda path=path: pandas_and_scipy(path),
        )
        yield Case("pickworth fit FILE --bootstrap 0", size, command("fit", path, "--bootstrap", 0))

    selections = read_selections(fetch("nflverse/draft_picks.csv"))
    sources = {
        "nflverse": read_trades(fetch("nflverse/trades.csv")),
        "paper": read_trades(fetch("brill-wyner/data_draft_trades_m24_Chris.csv")),
    }
    for sources in (sources, sources | {"mine": read_trades(simulated_ledger(18_000))}):  # noqa: B020
        size = f"{sum(map(len, sources.values())):,} trades"
        yield Case("reconcile", size, lambda sources=sources: reconcile(sources, selections))

    plays = pd.read_parquet(fetch("nflverse/play_by_play_2023.parquet"))
    for rows in (15_000, 150_000):
        path = f"plays_{rows}.csv"
        plays.sample(rows, replace=True, random_state=1).to_csv(path, index=False)
        yield Case(
            "read_table(...).frame()",
            f"{rows:,} x {plays.shape[1]} CSV",
            lambda path=path: read_table(path).frame(),
            "pandas.read_csv",
            lambda path=path: pd.read_csv(path),
        )
    charts = fetch("nflverse/draft_values.csv")
    yield Case("read_charts", "5 charts", lambda: read_charts(charts))
    yield Case("parse_picks", "4 picks", lambda: parse_picks("#12, 2.05 + 2028 2nd 4-120", 2026))
    yield Case("pickworth data status", "5 sources", command("data", "status"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("| Trades | CPU seconds | Peak MB |\n|--:|--:|--:|")
        for count in (1_000, 25_000, 50_000, 100_000, 200_000):
            ledger = simulated_ledger(count, Path(scratch))
            line = [sys.executable, "-m", "pickworth", "fit", ledger, "--bootstrap", "0"]
            _, status, used = os.wait4(subprocess.Popen(line, stdout=subprocess.DEVNULL).pid, 0)
            assert status == 0
            megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            print(f"| {count:,} | {used.ru_utime + used.ru_stime:.1f} | {megabytes:.0f} |")
