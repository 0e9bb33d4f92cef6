"""Choose the trades that a curve can be fitted to, and account for the rest."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.notation import format_trade
from pickworth.draft.trades.screen import LOPSIDED, REPEAT, lopsided, repeats
from pickworth.draft.trades.trade_list import Ints, TradeList

MIN_TRADES = 5
OUTSIDE = "outside the seasons"


class LeftOut(NamedTuple):
    trade: Trade
    reason: str


def select(
    trades: Iterable[Trade],
    seasons: Collection[int] | None = None,
    future_picks: bool = False,
    keep_lopsided: bool = False,
) -> tuple[TradeList, list[LeftOut]]:
    """Split trades into two-team swaps of picks and the others, each with a reason.

    Every pick of a kept trade's own draft has a number. With `future_picks`, a kept trade may
    also hold unconditional picks of later drafts, each with a round. A repeated trade counts once,
    and one that is wildly lopsided is left out unless `keep_lopsided`.
    """
    trades = trades if isinstance(trades, TradeList) else TradeList(trades)
    numbers = trades.numbers
    reasons = np.full(len(trades), None)

    def left() -> Ints:
        return np.flatnonzero(~reasons.astype(bool))

    others = np.flatnonzero(~numbers.plain)
    reasons[others] = [trade.obstacle(future_picks) for trade in trades.take(others)]
    if seasons is not None:
        reasons[~np.isin(numbers.season, list(seasons))] = OUTSIDE
    for reason, find in [(REPEAT, repeats), (LOPSIDED, lopsided)][: 1 if keep_lopsided else 2]:
        usable = left()
        reasons[usable[find(trades.take(usable), numbers.take(usable))]] = reason
    dropped = np.flatnonzero(reasons.astype(bool))
    return trades.take(left()), list(map(LeftOut, trades.take(dropped), reasons[dropped]))


def left_out_rows(left_out: Iterable[LeftOut]) -> LeftOutRows:
    return LeftOutRows((trade.row, reason) for trade, reason in left_out)


def describe_lopsided(left_out: Iterable[LeftOut], most: int = 10) -> list[str]:
    """Return a line for each lopsided trade, so that a user can see the typing error."""
    trades = [trade for trade, reason in left_out if reason == LOPSIDED]
    lines = [f"Check row {x.row} of {x.source}: {format_trade(x)}." for x in trades[:most]]
    return lines + [f"{len(trades) - most:,} more rows are as lopsided."] * (len(trades) > most)


def require_enough(
    kept: Sequence[Trade], left_out: Sequence[LeftOut], name: str, minimum: int = MIN_TRADES
) -> None:
    """Refuse to go on with too few trades, saying where the others went."""
    if len(kept) >= minimum:
        return
    found = f"too few usable trades ({len(kept)})" if kept else "no usable trades"
    account = left_out_rows(left_out).summary("trade", listed_in="")
    raise UserError(
        f"{name} has {found}; a fit needs at least {minimum} that swap numbered picks of one "
        f"draft. {account}".strip()
    )


def require_covered(trades: Iterable[Trade], seasons: Collection[int], name: str) -> None:
    """Refuse seasons that begin or end outside those that the trades cover."""
    if not seasons:
        return
    listed = trades if isinstance(trades, TradeList) else TradeList(trades)
    if not (covered := np.unique(listed.numbers.season).tolist()):
        return
    first, last = min(covered), max(covered)
    for season in (max(seasons), min(seasons)):
        if not first <= season <= last:
            raise UserError(
                f"No trades of {season} are in {name}: the first season covered is {first} and "
                f"the last is {last}."
            )
