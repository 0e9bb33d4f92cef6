"""What teams paid extra when the pick that they moved up for became a quarterback.

This is measured on prices. The fit's residual cannot see it where it matters most, because no
price, however high, implies a pick better than the first.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from pickworth.core.evaluation import cluster_weights, interval
from pickworth.draft.market.model import vague_interval
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.select import MIN_TRADES

QUARTERBACK = "quarterback"
REPLICATES = 2000


def premiums(
    priced: pd.DataFrame, quarterbacks: Collection[tuple[int, int]], seed: int, level: float
) -> pd.DataFrame:
    """Mean held-out price of quarterback trades over that of like trades for other players.

    Like trades agree on whether the best pick is in the first 32, and on holding a future pick.
    Trades of a draft after the last in `quarterbacks` are on neither side: whom they bought is
    not on record.
    """
    bought = zip(priced["season"], priced["best_pick"], strict=True)
    quarterback = np.array([pick in quarterbacks for pick in bought])
    early = priced["best_pick"].to_numpy() <= 32
    kind = 2 * early + priced["future"].to_numpy()
    log_ratios = priced["log_ratio"].to_numpy()
    resamples = cluster_weights(len(priced), REPLICATES, np.random.default_rng(seed))
    weights = np.vstack([np.ones(len(priced)), resamples])
    recorded = priced["season"].to_numpy() <= max(season for season, _ in quarterbacks)
    others = (kind[:, None] == np.arange(4)) & (recorded & ~quarterback)[:, None]
    usual = (weights * log_ratios) @ others / np.maximum(weights @ others, 1)
    excess = log_ratios - usual[:, kind]

    groups = {
        QUARTERBACK: quarterback,
        f"{QUARTERBACK}, picks 1-32": quarterback & early,
        f"{QUARTERBACK}, later picks": quarterback & ~early,
    }
    rows = []
    for name, group in groups.items():
        estimate = Estimate(0.0, *(vague_interval(level) - 1))
        if group.sum() >= MIN_TRADES:
            means = np.expm1((weights * excess) @ group / np.maximum(weights @ group, 1))
            estimate = Estimate(means[0], *interval(means[1:], level))
        rows.append({"estimate": name, "trades": group.sum(), **estimate._asdict()})
    return pd.DataFrame(rows)
