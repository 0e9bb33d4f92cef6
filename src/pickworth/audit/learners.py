"""The two methods that scikit-learn fits: a shallow tree, and k-means on the error rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, inf

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_score
from sklearn.tree import DecisionTreeRegressor

from pickworth.audit.facts import Term, design, varying_terms
from pickworth.audit.patterns import Between, Condition, Equals, Pattern, Slice

_CUTS = 32  # thresholds that the tree may try on each fact
_CLUSTER_COUNTS = range(3, 9)
_FITTED_ROWS = 2000  # k-means sees a sample of this many error rows at most
_SILHOUETTE_ROWS = 600  # the silhouette's cost grows with the square of this


class Design:
    """The facts of the rows being searched as a matrix, built once for every score."""

    def __init__(self, facts: pd.DataFrame, min_size: int) -> None:
        self.min_size = min_size
        self.terms = varying_terms(facts, min_size)
        self.matrix = design(facts, self.terms)
        # Where a text fact has two values, "not this" reads better as "that".
        self.opposite: dict[Term, Equals] = {}
        for name, level in self.terms:
            if level is not None:
                others = facts[name][facts[name] != level].unique()
                only = len(others) == 1 and pd.notna(others[0])
                rest = Equals(name, others[0]) if only else Equals(name, level, negated=True)
                self.opposite[name, level] = rest
        # The tree splits on the rank among observed quantiles: a threshold is then a value of the
        # data, and survives scikit-learn's single precision.
        self.cuts = []
        self.ranks = np.empty(self.matrix.shape, dtype=np.float32, order="F")
        for position, column in enumerate(self.matrix.T):
            known = np.sort(column[~np.isnan(column)])
            cuts = np.unique(known)
            if len(cuts) > _CUTS:
                quantiles = known[(len(known) - 1) * np.arange(1, _CUTS) // _CUTS]
                cuts = np.unique(np.minimum(quantiles, cuts[-2]))
            self.cuts.append(cuts)
            self.ranks[:, position] = np.where(np.isnan(column), np.nan, cuts.searchsorted(column))


def _narrowed(path: tuple[Condition, ...], new: Condition) -> tuple[Condition, ...]:
    """Add a condition, joining two bounds on one fact into a single range."""
    for old in path:
        if isinstance(old, Between) and isinstance(new, Between) and old.feature == new.feature:
            joined = Between(
                new.feature,
                max(old.above, new.above),
                min(old.at_most, new.at_most),
                old.or_missing and new.or_missing,
            )
            return tuple(joined if condition is old else condition for condition in path)
    return (*path, new)


def tree(facts: Design, values: np.ndarray, depth: int = 3, seed: int = 0) -> list[Pattern]:
    """The leaves whose mean is above the overall mean. The score is the excess, in deviations."""
    if not facts.terms or np.ptp(values) == 0:
        return []
    standard = (values - values.mean()) / values.std()
    model = DecisionTreeRegressor(
        max_depth=depth, min_samples_leaf=facts.min_size, random_state=seed
    )
    nodes = model.fit(facts.ranks, standard).tree_

    def branches(node: int) -> tuple[Condition, Condition]:
        position, threshold = nodes.feature[node], nodes.threshold[node]
        name, level = facts.terms[position]
        if level is not None:
            return facts.opposite[name, level], Equals(name, level)
        # An infinite threshold is how scikit-learn parts the known values from the missing.
        cut = inf if threshold == inf else float(facts.cuts[position][int(threshold)])
        has_missing = bool(np.isnan(facts.ranks[:, position]).any())
        goes_left = bool(nodes.missing_go_to_left[node])
        return (
            Between(name, at_most=cut, or_missing=has_missing and goes_left),
            Between(name, above=cut, or_missing=has_missing and not goes_left),
        )

    def leaves(node: int, path: tuple[Condition, ...]) -> Iterator[Pattern]:
        if nodes.children_left[node] >= 0:
            left, right = branches(node)
            yield from leaves(nodes.children_left[node], _narrowed(path, left))
            yield from leaves(nodes.children_right[node], _narrowed(path, right))
        elif path and (excess := float(nodes.value[node, 0, 0])) > 0:
            searched = comb(2 * sum(map(len, facts.cuts)), len(path))
            yield Pattern("tree", Slice(path), int(nodes.n_node_samples[node]), excess, searched)

    return sorted(leaves(0, ()), key=lambda pattern: -pattern.score)


@dataclass(frozen=True, eq=False)
class Cluster:
    """The rows that lie nearer to one of the frozen centres than to any other."""

    terms: list[Term]
    mean: np.ndarray
    scale: np.ndarray
    centres: np.ndarray
    number: int

    def _marks(self) -> list[tuple[Term, float]]:
        """The three facts on which this centre stands furthest from the average row."""
        centre = self.centres[self.number]
        marks: dict[str, tuple[Term, float]] = {}
        for i in np.argsort(-abs(centre).round(9), kind="stable"):
            marks.setdefault(self.terms[i][0], (self.terms[i], centre[i]))
        return list(marks.values())[:3]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for (name, _), _ in self._marks()))

    def matches(self, facts: pd.DataFrame) -> np.ndarray:
        points = _standardised(design(facts, self.terms), self.mean, self.scale)
        return _nearest(points, self.centres) == self.number

    def __str__(self) -> str:
        marks = [
            f"{name} tends to be {'high' if offset > 0 else 'low'}"
            if level is None
            else f"{name} tends {'to' if offset > 0 else 'not to'} be {level}"
            for (name, level), offset in self._marks()
        ]
        return " and ".join(marks)


def _standardised(matrix: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    points = matrix - mean
    points /= scale
    points[np.isnan(points)] = 0
    return points


def _nearest(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.argmin((centres**2).sum(axis=1) - 2 * points @ centres.T, axis=1)


def kmeans(
    facts: Design, loss: np.ndarray, error_share: float = 0.15, seed: int = 0
) -> list[Pattern]:
    """Cluster the error rows, assign every row, and keep the clusters where errors are common.

    The error rows are the worst `error_share` by loss, with their ties. The score is a cluster's
    rate of such rows over the overall rate.
    """
    is_error = (loss >= np.quantile(loss, 1 - error_share)) & (loss > loss.min())
    if not facts.terms or not is_error.any():
        return []
    mean, scale = np.nanmean(facts.matrix, axis=0), np.nanstd(facts.matrix, axis=0)
    scale[scale == 0] = 1
    points = _standardised(facts.matrix, mean, scale)
    sample = points[
        np.random.default_rng(seed).permutation(np.flatnonzero(is_error))[:_FITTED_ROWS]
    ]
    judged = sample[:_SILHOUETTE_ROWS]
    distinct = len(np.unique(judged, axis=0))
    fits = [
        KMeans(k, n_init=1, random_state=seed).fit(sample)
        for k in _CLUSTER_COUNTS
        if k <= distinct and k < len(judged)
    ]
    if not fits:
        return []
    distances = pairwise_distances(judged)

    def separation(fit: KMeans) -> float:
        labels = fit.labels_[: len(judged)]
        return silhouette_score(distances, labels, metric="precomputed") if np.ptp(labels) else -1

    centres = max(fits, key=separation).cluster_centers_
    assigned = _nearest(points, centres)
    sizes = np.bincount(assigned, minlength=len(centres))
    lifts = np.bincount(assigned, is_error, len(centres)) / np.maximum(sizes, 1) / is_error.mean()
    return [
        Pattern(
            "kmeans",
            Cluster(facts.terms, mean, scale, centres, int(number)),
            int(sizes[number]),
            float(lifts[number]),
            # The centres were drawn toward these very errors, a freedom like a pair of conditions.
            searched=len(centres) * (4 * len(facts.terms)) ** 2,
        )
        for number in np.argsort(-lifts, kind="stable")
        if lifts[number] > 1 and sizes[number] >= facts.min_size
    ]
