"""Massey and Thaler's residual: solve each trade for its best pick, and compare in logs.

worth    = Σ v(picks paid) - Σ v(other picks received)
residual = ln(best pick) - ln v⁻¹(worth)
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Curve
from pickworth.draft.trades.model import LAST_PICK, Pick, Trade

LEAST_WORTH = 1e-5  # stands in where the other picks received outweigh all that was paid

Integers = NDArray[np.intp]
Terms = Iterable[tuple[int, float]]  # (slot, how much of it was paid); slot 0 is pick 1
FutureSlots = Callable[[Pick, Trade], Terms]


@dataclass(frozen=True)
class Equations:
    """Trades as linear equations in the values of picks. Identical trades share a row."""

    paid: csr_array  # (rows, slots): net picks paid for the pick that the row is solved for
    log_pick: Floats  # of that pick, by row
    row_of: Integers  # by trade

    @classmethod
    def of(cls, equations: Iterable[tuple[int, Terms]]) -> "Equations":
        """From each trade's pick, and the terms whose sum buys it."""
        rows: dict[tuple[int, tuple[tuple[int, float], ...]], int] = {}
        row_of = [
            rows.setdefault((pick, tuple(sorted(terms))), len(rows)) for pick, terms in equations
        ]
        slots = [slot for _, terms in rows for slot, _ in terms]
        shares = [share for _, terms in rows for _, share in terms]
        ends = np.cumsum([0, *(len(terms) for _, terms in rows)])
        drafts = max(slots, default=0) // LAST_PICK + 1
        paid = csr_array((shares, slots, ends), (len(rows), drafts * LAST_PICK), dtype=float)
        return cls(paid, np.log([pick for pick, _ in rows]), np.array(row_of))

    @classmethod
    def of_numbers(cls, received: Integers, paid: Integers, last_pick: int) -> "Equations":
        """From same-year trades as rows of rising pick numbers, padded with 0."""
        picks = np.hstack([received, paid]).astype(np.uint16)
        whole_rows = picks.view(f"V{picks.strides[0]}").ravel()
        _, firsts, row_of = np.unique(whole_rows, return_index=True, return_inverse=True)
        best, others = picks[firsts, 0].astype(float), picks[firsts, 1:].astype(np.intp)
        rows, places = np.nonzero(others)
        signs = np.where(places < received.shape[1] - 1, -1.0, 1.0)
        slots = np.minimum(others[rows, places], last_pick) - 1
        return cls(csr_array((signs, (rows, slots)), (len(best), last_pick)), np.log(best), row_of)

    def merge(self, weights: Floats) -> Floats:
        """Turn weights by trade, a row a replicate, into weights by row that sum to 1."""
        rows = len(self.log_pick)
        cells = self.row_of + rows * np.arange(len(weights))[:, None]
        merged = np.bincount(cells.ravel(), weights.ravel(), len(weights) * rows).reshape(-1, rows)
        return merged / merged.sum(axis=1, keepdims=True)


def equation(trade: Trade, future_slots: FutureSlots | None = None) -> tuple[int, Terms]:
    """Solve a trade for its best pick. `future_slots` spreads a future pick over slots."""
    if trade.best_pick is None or not (trade.two_teams and trade.picks_only):
        raise ValueError("Only trades of picks between two teams can be fitted.")
    found: list[tuple[int, float]] = []
    for sign, picks in ((1.0, trade.down_gets), (-1.0, trade.up_gets)):
        for pick in picks:
            if pick.season == trade.season and pick.number:
                found.append((min(pick.number, LAST_PICK) - 1, sign))
            elif future_slots:
                found += [(slot, sign * share) for slot, share in future_slots(pick, trade)]
            else:
                raise ValueError("A future or unnumbered pick needs `future_slots`.")
    found.remove((min(trade.best_pick, LAST_PICK) - 1, -1.0))
    return trade.best_pick, found


def equations(trades: Iterable[Trade], future_slots: FutureSlots | None = None) -> Equations:
    return Equations.of(equation(trade, future_slots) for trade in trades)


def linearise(
    curve: Curve, trades: Equations, theta: Floats, rows: Integers | None = None
) -> tuple[Floats, Floats]:
    """Residuals (replicates, rows) and their derivatives (parameters, replicates, rows).

    `rows` names the rows that each replicate needs. By default each gets them all.
    """
    slots = trades.paid.shape[1]
    with np.errstate(all="ignore"):  # a wild trial step gives NaN, and the solver refuses it
        values = curve.values(theta)[:, :, :slots]
        sums = np.ascontiguousarray((trades.paid @ values.reshape(-1, slots).T).T)
        if rows is None:
            log_pick, sums = trades.log_pick, sums.reshape(len(values), len(theta), -1)
        else:
            cells = rows + len(trades.log_pick) * np.arange(len(theta))[:, None]
            log_pick, sums = (
                trades.log_pick.take(rows),
                sums.reshape(len(values), -1).take(cells, 1),
            )
        worth, slopes = sums[0], sums[1:]
        # Both cases are rare, so they are patched by index.
        nothing, top = np.flatnonzero(worth <= 0), np.flatnonzero(worth >= 1)
        worth.put(nothing, LEAST_WORTH)
        worth.put(top, 0.5)
        log_implied, by_worth, by_theta = curve.log_implied(theta, worth)
        by_worth.put(nothing, 0)
        log_implied.put(top, 0)
        np.negative(by_worth, out=by_worth)
        for slope, direct in zip(slopes, by_theta, strict=True):
            slope *= by_worth
            slope -= direct
            slope.put(top, 0)
    return np.subtract(log_pick, log_implied, out=log_implied), slopes


def implied_picks(curve: Curve, trades: Equations, theta: Floats) -> Floats:
    """The best pick that each trade's price should have bought, under one theta."""
    residuals, _ = linearise(curve, trades, theta[None])
    return np.exp(trades.log_pick - residuals[0])[trades.row_of]
