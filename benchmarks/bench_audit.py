"""Error discovery, beside the sliceline package and plain loops.

Run as a script, it measures how often an audit confirms something that is not there.
"""

from itertools import combinations

import numpy as np
import pandas as pd
from harness import Case, command
from scipy import stats

from pickworth.audit.facts import prepare
from pickworth.audit.learners import Design, kmeans, tree
from pickworth.audit.scores import decision_scores
from pickworth.audit.search import audit, retest
from pickworth.audit.settings import SearchSettings
from pickworth.audit.slices import SliceCount, slicefinder, sliceline


def table(rows, features, seed=0):
    """Facts already in quartiles, as the package needs, and a loss with one planted slice."""
    rng = np.random.default_rng(seed)
    facts = pd.DataFrame(rng.integers(1, 5, (rows, features))).add_prefix("x")
    loss = rng.exponential(size=rows) + 1.5 * ((facts["x1"] == 2) & (facts["x7"] == 4))
    return facts, loss.rename("loss")


def our_sliceline(facts, loss):
    return sliceline(SliceCount(prepare(facts), 300), loss.to_numpy())


def package_sliceline(facts, loss):
    from sliceline.slicefinder import Slicefinder

    return Slicefinder(alpha=0.95, k=10, max_l=2, min_sup=300, verbose=False).fit(facts, loss)


def welch_loop(facts, loss):
    values = loss.to_numpy()
    singles = [(facts[name] == level).to_numpy() for name in facts for level in range(1, 5)]
    for mask in (*singles, *(a & b for a, b in combinations(singles, 2))):
        if mask.sum() >= 300:
            stats.ttest_ind(values[mask], values[~mask], equal_var=False)


def cases_at(rows, with_peer):
    facts, loss = table(rows, 70)
    size, values = f"{rows:,} rows by 70", loss.to_numpy()
    peer = ("sliceline 0.3", lambda: package_sliceline(facts, loss)) if with_peer else ()
    yield Case("sliceline", size, lambda: our_sliceline(facts, loss), *peer, warm_up=False)
    yield Case("slicefinder", size, lambda: slicefinder(SliceCount(prepare(facts), 300), values))
    yield Case("tree", size, lambda: tree(Design(prepare(facts), 300), values))
    yield Case("kmeans", size, lambda: kmeans(Design(prepare(facts), 300), values))
    yield Case(
        "decision_scores", f"{rows:,} rows", lambda: decision_scores(facts["x0"] - 2, values)
    )

    folds = np.arange(rows) % 3
    players = np.random.default_rng(1).integers(500, size=(rows, 3)).tolist()
    named = {name: facts[name] == 1 for name in facts}
    yield Case("retest", size, lambda: retest(named, loss, folds, players=players))
    yield Case("audit", size, lambda: audit(facts, loss, folds, players=players))
    facts.assign(loss=loss, year=folds).to_csv(f"{rows}.csv", index=False)
    run = command("audit", f"{rows}.csv", "--error", "loss", "--fold", "year")
    yield Case("pickworth audit", size, run)


def cases():
    yield from cases_at(14_400, with_peer=True)
    yield from cases_at(144_000, with_peer=False)
    facts, loss = table(14_400, 20)
    yield Case(
        "slicefinder",
        "14,400 rows by 20",
        lambda: slicefinder(SliceCount(prepare(facts), 300), loss.to_numpy()),
        "one SciPy test a slice",
        lambda: welch_loop(facts, loss),
    )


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
