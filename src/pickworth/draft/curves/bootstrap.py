"""Resample the trades and refit. A resample is a vector of weights on the same trades.

Replicates come in blocks, each with its own stream of random numbers, so the results do not depend
on how the blocks are shared among jobs or cores. Every problem sees the same resamples, so that
differences between their fits are paired.
"""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from pickworth.core.evaluation import Floats, cluster_weights
from pickworth.draft.curves.solver import Problem, Solutions, solve

TOLERANCE = 3e-6
LARGEST_BLOCK = 1000
CELLS_IN_A_BLOCK = 1_000_000  # replicates times trades: bounds the memory

Fitted = tuple[Problem, Floats]  # a problem and its theta on all the trades


def blocks(replicates: int, trades: int) -> list[range]:
    """The replicates' numbers, block by block."""
    size = min(LARGEST_BLOCK, max(1, CELLS_IN_A_BLOCK // trades))
    return [range(replicates)[first : first + size] for first in range(0, replicates, size)]


def resample_counts(block: range, trades: int, seed: int) -> Floats:
    """How often each trade is drawn in each of the block's replicates."""
    return cluster_weights(trades, len(block), np.random.default_rng([seed, block.start]))


def solve_block(
    fits: Sequence[Fitted], seed: int, block: range, trade_weights: Floats | None = None
) -> list[Solutions]:
    """Refit each problem on one block. The problems must share their trades."""
    trades = fits[0][0].trades
    counts = resample_counts(block, len(trades.row_of), seed)
    weights = trades.merge(counts if trade_weights is None else counts * trade_weights)
    return [solve(problem, weights, theta[None], TOLERANCE) for problem, theta in fits]


def bootstrap(
    fits: Sequence[Fitted],
    replicates: int,
    seed: int,
    trade_weights: Floats | None = None,
    workers: int = 1,
) -> list[Solutions]:
    """Every replicate of each problem, in order."""
    work = partial(solve_block, fits, seed, trade_weights=trade_weights)
    all_blocks = blocks(replicates, len(fits[0][0].trades.row_of))
    if workers > 1:
        with ProcessPoolExecutor(workers) as pool:
            solved = list(pool.map(work, all_blocks))
    else:
        solved = list(map(work, all_blocks))
    return [
        Solutions(*map(np.concatenate, zip(*of_problem, strict=True)))
        for of_problem in zip(*solved, strict=True)
    ]
