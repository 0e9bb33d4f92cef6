"""Error discovery, beside the sliceline package, which runs one of our four searches once.

Run as a script, it measures how often an audit confirms something that is not there.
"""

import numpy as np
import pandas as pd
from harness import Case, command, python

from pickworth.audit.search import audit
from pickworth.audit.settings import SearchSettings

SLICELINE = """
import sys, pandas as pd
from sliceline.slicefinder import Slicefinder
rows = pd.read_csv(sys.argv[1])
search = Slicefinder(alpha=0.95, k=10, max_l=2, min_sup=300, verbose=False)
print(search.fit(rows.drop(columns=["loss", "year"]), rows.loss).top_slices_)
"""


def table(rows, features, seed=0):
    """Facts already in quartiles, as the package needs, and a loss with one planted slice."""
    rng = np.random.default_rng(seed)
    facts = pd.DataFrame(rng.integers(1, 5, (rows, features))).add_prefix("x")
    loss = rng.exponential(size=rows) + 1.5 * ((facts["x1"] == 2) & (facts["x7"] == 4))
    return facts, loss.rename("loss")


def cases():
    for rows in (14_400, 144_000):
        facts, loss = table(rows, 70)
        facts.assign(loss=loss, year=np.arange(rows) % 3).to_csv(path := f"{rows}.csv", index=False)
        ours = command("audit", path, "--error", "loss", "--fold", "year")
        # The package is too slow to repeat on the larger table.
        peer = ("sliceline 0.3", python("-c", SLICELINE, path)) if rows < 100_000 else ()
        yield Case("pickworth audit", f"{rows:,} rows by 70", ours, *peer, warm_up=False)


def false_alarms(runs=200, rows=3000):
    for folds in (2, 3, 6):
        for effect in (0, 2):
            fooled = 0
            for seed in range(runs):
                rng = np.random.default_rng(seed)
                facts = pd.DataFrame(rng.normal(size=(rows, 8)))
                fold = np.arange(rows) % folds
                # Skewed errors are the hard case; odd runs are signed, so searched three times.
                errors = rng.exponential(size=rows) - seed % 2
                errors += effect * ((fold == 0) & (facts[0] > 0.67).to_numpy())
                result = audit(facts, pd.Series(errors), fold, settings=SearchSettings(min_size=50))
                fooled += bool(result.findings)
            print(f"{folds} folds, effect of {effect} in one fold: {fooled} of {runs} runs confirm")


if __name__ == "__main__":
    false_alarms()
