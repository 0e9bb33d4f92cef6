"""Does a frozen group of rows hold in the folds that did not find it?

The resampling is the wild cluster bootstrap with no effect imposed: the sign of each cluster's
contribution is drawn at random. Its variance is the sum of the squared contributions, so it needs
no replicates, and an effect carried by G clusters can reach a z of √G at most.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, nan, sqrt

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import ndtr, ndtri

from pickworth.core.errors import UserError

CONFIRMED, FEW_PLAYER, NOT_CONFIRMED, UNTESTED = (
    "confirmed",
    "few-player",
    "not confirmed",
    "untested",
)
MAX_FOLDS = 50
_MIN_ROWS = 10  # a fold has a say where it has this many rows both in and out of the group
_FEW = 7  # an effect is few-player, whatever its z, where this many ids carry half of it
_AGREEING = 0.75  # the share of folds that must point the same way: all, up to three


def discoveries(p_values: np.ndarray, rate: float) -> np.ndarray:
    """Which tests pass Benjamini and Hochberg's rule at this false-discovery rate."""
    from scipy.stats import false_discovery_control

    return np.atleast_1d(false_discovery_control(p_values)) <= rate


class Clusters:
    """Who is involved in each row: one id, a list of ids, or none."""

    def __init__(self, members: ArrayLike | Sequence[Sequence[object]]) -> None:
        cells = pd.Series(members).reset_index(drop=True)
        listed = cells.explode().dropna()
        codes, ids = pd.factorize(listed)
        links = sparse.csr_array(
            (np.ones(len(codes)), (codes, listed.index)), shape=(len(ids), len(cells))
        )
        self._links = links.sign()  # an id named twice in a row is involved once
        self._repeats = self._links.sum(axis=0) - 1

    def variance(self, parts: np.ndarray) -> float:
        """Of a sum over rows. Each row's own square counts once, however many ids it has."""
        return float(((self._links @ parts) ** 2).sum() - (self._repeats * parts) @ parts)

    def carriers(self, parts: np.ndarray) -> int:
        """The fewest ids that account for half of the sum; 0 where no number of them does."""
        gains = np.sort(np.maximum(self._links @ parts, 0))[::-1].cumsum()
        half = parts.sum() / 2
        return int(gains.searchsorted(half)) + 1 if 0 < half <= gains.max(initial=0) else 0


@dataclass(frozen=True)
class Evidence:
    """A group's record in the held-out folds. Each z is a pair: by group, then by player."""

    rows: int = 0
    mean: float = nan
    overall: float = nan  # the mean of all rows, with the folds weighted as in the group
    margin: float = nan  # half of the 95% interval of `mean`, under the stricter resampling
    folds: int = 0
    folds_agreeing: int = 0
    z: tuple[float, float] = (0.0, 0.0)
    z_repeated: tuple[float, float] = (0.0, 0.0)  # without the fold that favours it most
    carriers: int = 0
    excess_where_found: float = nan  # its mean less that fold's, which the search flatters


class FoldTest:
    """Holds the folds and clusters of a table, and weighs groups of its rows."""

    def __init__(
        self,
        folds: ArrayLike,
        groups: ArrayLike | None = None,
        players: ArrayLike | Sequence[Sequence[object]] | None = None,
    ) -> None:
        self.fold, labels = pd.factorize(pd.Series(folds), sort=True)
        self.labels = [str(label) for label in labels]
        if (self.fold < 0).any():
            raise UserError(f"Every row needs a fold, but {(self.fold < 0).sum():,} have none.")
        if not 2 <= len(labels) <= MAX_FOLDS:
            raise UserError(
                f"Confirming needs 2 to {MAX_FOLDS} folds, such as seasons, "
                f"but the fold column has {len(labels):,}."
            )
        self._sizes = np.bincount(self.fold)
        self._groups = None if groups is None else Clusters(groups)
        self._players = None if players is None else Clusters(players)

    def _variances(self, parts: np.ndarray) -> tuple[float, float]:
        """By group and by player; clustering is never allowed to narrow an interval."""
        by_row = float(parts @ parts)
        by_group = max(by_row, self._groups.variance(parts)) if self._groups else by_row
        return by_group, max(by_group, self._players.variance(parts)) if self._players else by_group

    def _z(self, parts: np.ndarray) -> tuple[float, float]:
        by_group, by_player = self._variances(parts)
        if by_group == 0:
            return 0.0, 0.0
        return parts.sum() / sqrt(by_group), parts.sum() / sqrt(by_player)

    def weigh(
        self,
        inside: np.ndarray,
        values: np.ndarray,
        found_in: int | None = None,
        searched: float = 1,
        among: np.ndarray | None = None,
    ) -> Evidence:
        """Compare the rows `inside` with the rest of their fold, in every fold but `found_in`.

        Where a fold's mean is below 0, the group must exceed 0 instead: being less under-stated
        than the rest is no over-statement. `among` keeps only some rows of the table.
        """
        fold, count = self.fold, len(self._sizes)
        member = np.flatnonzero(inside if among is None else inside & among)
        own_fold, own_values = fold[member], values[member]
        sizes = self._sizes if among is None else np.bincount(fold[among], minlength=count)
        members = np.bincount(own_fold, minlength=count)
        judging = (members >= _MIN_ROWS) & (sizes - members >= _MIN_ROWS)
        if found_in is not None:
            judging[found_in] = False
        if not judging.any():
            return Evidence()

        sums = np.bincount(fold, values if among is None else values * among, count)
        own_sums = np.bincount(own_fold, own_values, count)
        means = sums / np.maximum(sizes, 1)
        shares = np.where(means > 0, members / np.maximum(sizes, 1), 0)
        # Measuring from the rest's mean lays the whole sum on the group's own rows, so that the
        # many players outside it cannot vouch for the few within.
        rest = (sums - own_sums) / np.maximum(sizes - members, 1)
        excess = values - np.where(means > 0, rest, 0)[fold]
        excess[abs(excess) < 1e-9 * abs(values)] = 0  # the rounding of a constant column
        parts = -shares[fold] * (excess if among is None else excess * among)
        parts[member] += excess[member]
        totals = np.bincount(fold, parts, count)

        if judging.sum() > 1:
            best = np.argmax(np.where(judging, totals, -np.inf))
            z_repeated = self._z(parts * (judging & (np.arange(count) != best))[fold])
        elif found_in is not None:
            # With one fold to judge, the second showing is the discovery itself, less the luck
            # that a search of that many rules would bring.
            at_home = np.array(self._z(parts * (fold == found_in)))
            z_repeated = tuple(-ndtri(np.minimum(ndtr(-at_home) * searched, 0.5)))
        else:
            z_repeated = (0.0, 0.0)

        flattered = nan
        if found_in is not None and members[found_in]:
            flattered = own_sums[found_in] / members[found_in] - means[found_in]
        judged = member[judging[own_fold]]
        rows, mean = len(judged), values[judged].mean()
        deviations, gains = np.zeros((2, len(fold)))
        deviations[judged], gains[judged] = values[judged] - mean, excess[judged]
        return Evidence(
            rows=rows,
            mean=float(mean),
            overall=float(members[judging] @ means[judging] / rows),
            margin=1.96 * sqrt(self._variances(deviations)[1]) / rows,
            folds=int(judging.sum()),
            folds_agreeing=int((totals[judging] > 0).sum()),
            z=self._z(parts * judging[fold]),
            z_repeated=z_repeated,
            carriers=self._players.carriers(gains) if self._players else 0,
            excess_where_found=float(flattered),
        )


def verdicts(evidence: Sequence[Evidence], level: float = 0.05) -> list[str]:
    """Judge every pattern of a run together, since each is a chance to be fooled.

    A pattern survives a resampling where it points the same way in the held-out folds, is
    significant in them after Bonferroni's correction, and stays so without its best fold at this
    false-discovery rate. The last keeps one odd season from confirming anything.
    """
    tested = [one for one in evidence if one.folds]
    if not tested:
        return [UNTESTED] * len(evidence)
    agrees = np.array([one.folds_agreeing >= ceil(_AGREEING * one.folds) for one in tested])
    pooled = ndtr(-np.array([one.z for one in tested])) <= level / len(tested)
    repeated = ndtr(-np.array([one.z_repeated for one in tested]))
    by_group, by_player = (
        agrees & pooled[:, side] & discoveries(repeated[:, side], level) for side in (0, 1)
    )
    broad = by_player & np.array([not 0 < one.carriers <= _FEW for one in tested])
    labels = iter(np.select([broad, by_group], [CONFIRMED, FEW_PLAYER], NOT_CONFIRMED).tolist())
    return [next(labels) if one.folds else UNTESTED for one in evidence]
