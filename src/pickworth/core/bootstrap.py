"""The bootstrap: draw the cases again with replacement, and recompute a statistic.

A resample is a vector that counts how often each case was drawn. Resamples come in blocks, each
with its own stream of random numbers, so results do not depend on how jobs or cores share them.
Statistics computed with the same cases, replicates and seed see the same resamples, so differences
between them are paired.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LARGEST_BLOCK = 1000
CELLS_IN_A_BLOCK = 1_000_000  # replicates times cases: bounds the memory


def cluster_weights(clusters: int, replicates: int, rng: np.random.Generator) -> Floats:
    """How often each cluster is drawn in each resample, as (replicates, clusters)."""
    draws = rng.integers(clusters, size=(replicates, clusters))
    draws += clusters * np.arange(replicates)[:, None]
    counts = np.bincount(draws.ravel(), minlength=draws.size)
    return counts.reshape(draws.shape).astype(float)


def bootstrap(
    statistic: Callable[[Floats], Floats],
    cases: int,
    replicates: int,
    seed: int,
    *,
    part: int = 0,
    parts: int = 1,
    block: int = LARGEST_BLOCK,
    workers: int = 1,
) -> Floats:
    """The statistic in each resample, a row each.

    `statistic` takes counts as (resamples, cases), and returns a row for each resample. Job `part`
    of `parts` computes its share of the rows, which may be none; joined in order, the shares are
    the whole. A smaller `block` lets a few slow replicates be shared among more jobs.
    """
    size = min(block, max(1, CELLS_IN_A_BLOCK // cases))
    firsts = np.array_split(np.arange(0, replicates, size), parts)[part].tolist()

    def on_block(first: int) -> Floats:
        rng = np.random.default_rng([seed, first])
        return statistic(cluster_weights(cases, min(size, replicates - first), rng))

    if not firsts:
        return statistic(np.ones((1, cases)))[:0]
    if workers == 1:
        return np.concatenate([on_block(first) for first in firsts])
    with ThreadPoolExecutor(workers) as pool:
        return np.concatenate(list(pool.map(on_block, firsts)))
