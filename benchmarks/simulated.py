"""Trades drawn from a known Weibull curve, for benchmarks and tests."""

import numpy as np

from pickworth.draft.trades.model import Pick, Trade


def simulated_trades(count, rate=0.09, shape=0.77, noise=0.05, seed=0):
    """Two or three picks buy the pick that they imply, give or take `noise` in its logarithm."""
    rng = np.random.default_rng(seed)
    trades = []
    while len(trades) < count:
        first = int(rng.integers(20, 200))
        paid = [first, *rng.choice(np.arange(first + 20, 256), rng.integers(1, 3), replace=False)]
        worth = sum(np.exp(-rate * (pick - 1) ** shape) for pick in paid)
        implied = 1 + max(-np.log(worth) / rate, 0) ** (1 / shape)
        # Where noise could carry the best pick past the first one paid, keeping only the valid
        # draws would bias the residuals. Choosing on the implied pick does not.
        if implied * np.exp(3.5 * noise) > first - 1:
            continue
        best = round(implied * np.exp(noise * np.clip(rng.normal(), -3.5, 3.5)))
        up, down = ([Pick(2020, None, int(pick)) for pick in side] for side in ([best], paid))
        trades.append(Trade.between(2020, "KC", "BUF", up, down))
    return trades
