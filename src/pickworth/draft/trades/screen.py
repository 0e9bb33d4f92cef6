"""Find the rows of a file that must not decide a fit: repeats, and wildly lopsided trades.

A trade's miss is the distance in logs from its best pick to the pick that its price should have
bought. It is measured on a rough curve that most of the file agrees with, so the screen needs no
chart and suits any league.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pickworth.draft.trades.model import LAST_PICK_ELSEWHERE, NFL, Trade
from pickworth.draft.trades.rounds import REGULAR_PICKS
from pickworth.draft.trades.trade_list import Flags, Ints, Numbers, TradeList

Floats = NDArray[np.float64]

REPEAT = "repeats an earlier row"
LOPSIDED = "wildly lopsided"

# No real trade since 2002 passes either limit. Both are in logs.
WILD_RATIO = np.log(4)  # One side's value over the other's
WILD_MISS_TIMES_RATIO = 0.7
# A smaller error can still decide a short file. It must pass all of these.
LEAST_MISS, LEAST_RATIO, TIMES_USUAL_MISS = 0.25, 0.15, 5
SHARE_OF_SQUARES = 0.5  # Its squared miss, as a share of all the ordinary trades' together

# Rough curves exp(-rate (n - 1) ** shape), by shape and the pick worth a tenth of the first.
_SHAPES, _TENTHS = np.meshgrid(np.linspace(0.45, 1.25, 9), np.geomspace(12, 200, 14))
_CURVES = np.column_stack([(np.log(10) / (_TENTHS - 1) ** _SHAPES).ravel(), _SHAPES.ravel()])
_MASSEY_THALER = np.array([0.0994, 0.764])  # Published for the NFL
CURVE_TRADES = (12, 100)  # The fewest NFL trades that choose their own curve, and the most used
FEWEST_FOR_NOISE = 5


def repeats(trades: TradeList, numbers: Numbers) -> Flags:
    """Mark each trade with the same season, teams and assets as an earlier one."""
    keys = np.column_stack([numbers.season, numbers.teams, numbers.up, numbers.down])
    order = np.lexsort(keys.T.astype(np.int16 if keys.max(initial=0) < 2**15 else np.int64))
    order = order[numbers.plain[order]]
    repeated = np.zeros(len(keys), dtype=bool)
    repeated[order[1:]] = (keys[order[1:]] == keys[order[:-1]]).all(axis=1)
    seen: dict[object, int] = {}
    others = np.flatnonzero(~numbers.plain)
    for at, trade in zip(others.tolist(), trades.take(others), strict=True):
        repeated[at] = seen.setdefault((trade.season, *sorted(map(str, trade.moves))), at) != at
    return repeated


def lopsided(trades: TradeList, numbers: Numbers) -> Flags:
    """Mark the swaps of picks that no team would have agreed to, or that would decide a fit."""
    if not len(trades):
        return np.zeros(0, dtype=bool)
    curve = _rough_curve(numbers, trades.league)
    values = _values(curve)
    received, paid = values[numbers.up].sum(axis=1), values[numbers.down].sum(axis=1)
    others = np.flatnonzero(~numbers.plain)
    least, most = _future_worth(trades.take(others), values).transpose(2, 0, 1)
    # A future pick is given whichever worth in its range best excuses the trade.
    short = received[others] - paid[others]
    added = np.clip(short, least[:, 1] - most[:, 0], most[:, 1] - least[:, 0])
    received[others] += np.maximum(least[:, 0], least[:, 1] - added)
    paid[others] += np.maximum(least[:, 1], least[:, 0] + added)

    miss = _misses(curve, numbers.up[:, 0], paid - received)
    ratio = np.abs(np.log(paid / received))
    # The limits rise with the file's own noise, where there are trades enough to show it.
    noise = TIMES_USUAL_MISS * np.median([miss, ratio], axis=1) * (len(miss) >= FEWEST_FOR_NOISE)
    usual = max(LEAST_MISS, noise[0])
    wild = ratio > max(WILD_RATIO, 2 * noise[1])
    wild |= (miss > usual) & (miss * ratio > WILD_MISS_TIMES_RATIO)
    decides = numbers.plain & (miss > usual) & (ratio > LEAST_RATIO)
    decides &= miss**2 > SHARE_OF_SQUARES * np.sum(miss[miss <= usual] ** 2)
    return wild | (decides & ~numbers.published)


def _values(curves: Floats) -> Floats:
    """Return each curve's value of pick n at position n. Position 0 is for no pick."""
    values = np.exp(-curves[..., :1] * np.arange(LAST_PICK_ELSEWHERE) ** curves[..., 1:])
    return np.insert(values, 0, 0, axis=-1)


def _misses(curves: Floats, best: Ints, overpaid: Floats) -> Floats:
    rate, shape = curves[..., :1], curves[..., 1:]
    worth = np.clip(np.exp(-rate * (best - 1) ** shape) + overpaid, 1e-5, 1)
    return np.abs(np.log(best / (1 + (-np.log(worth) / rate) ** (1 / shape))))


def _rough_curve(numbers: Numbers, league: str) -> Floats:
    """Return the curve with the least mean miss, where no one trade can count for much."""
    plain = np.flatnonzero(numbers.plain)
    if len(plain) < (CURVE_TRADES[0] if league == NFL else 1):
        return _MASSEY_THALER
    plain = plain[np.argsort(numbers.up[plain, 0].astype(np.int16), kind="stable")]
    some = numbers.take(plain[:: -(-len(plain) // CURVE_TRADES[1])])
    curves = np.vstack([_MASSEY_THALER, _CURVES])
    values = _values(curves)
    overpaid = values[:, some.down].sum(axis=-1) - values[:, some.up].sum(axis=-1)
    scores = np.minimum(_misses(curves, some.up[:, 0], overpaid), LEAST_MISS).mean(axis=1)
    # A short file says little of the top picks, so another curve must do clearly better.
    scores[0] /= 1.5 if league == NFL else 1
    return curves[scores.argmin()]


def _future_worth(trades: Sequence[Trade], values: Floats) -> Floats:
    """Return the least and the most that the future picks are worth, by trade and side."""
    worth = np.zeros((len(trades), 2, 2))
    for at, trade in enumerate(trades):
        for side, picks in enumerate((trade.up_gets, trade.down_gets)):
            for pick in picks:
                if pick.round and not pick.number:
                    # From the end of the round after its own, to early in its own
                    slots = REGULAR_PICKS * (pick.round + 1), REGULAR_PICKS * (pick.round - 1) + 8
                    worth[at, side] += values[np.minimum(slots, LAST_PICK_ELSEWHERE)]
    return worth
