"""Choose the trades that a curve can be fitted to, and account for the rest."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.draft.trades.model import Trade

MIN_TRADES = 5


class LeftOut(NamedTuple):
    trade: Trade
    reason: str


def select(
    trades: Iterable[Trade], seasons: Collection[int] | None = None, future_picks: bool = False
) -> tuple[list[Trade], list[LeftOut]]:
    """Split trades into two-team swaps of picks and the others, each with a reason.

    Every pick of a kept trade's own draft has a number. With `future_picks`, a kept trade may
    also hold unconditional picks of later drafts, each with a round.
    """
    kept, left_out = [], []
    for trade in trades:
        if seasons is not None and trade.season not in seasons:
            left_out.append(LeftOut(trade, "outside the seasons"))
        elif reason := _obstacle(trade, future_picks):
            left_out.append(LeftOut(trade, reason))
        else:
            kept.append(trade)
    return kept, left_out


def _obstacle(trade: Trade, future_picks: bool) -> str | None:
    if not trade.two_teams:
        return "more than two teams"
    if not trade.picks_only:
        return "includes a player"
    if not trade.up_gets or not trade.down_gets:
        return "one side is empty"
    if not trade.same_year and not future_picks:
        return "includes a future pick"
    numbers = []
    for season, round, number, _, _, conditional in trade.up_gets + trade.down_gets:
        if conditional:
            return "includes a conditional pick"
        if number:
            numbers.append(number)
        elif season == trade.season:
            return "a pick has no number"
        elif not round:
            return "a future pick has no round"
    if not numbers:
        return "no pick of that year's draft"
    return "lists one slot twice" if len(set(numbers)) < len(numbers) else None


def count_reasons(left_out: Iterable[LeftOut]) -> str:
    """Return an account such as "includes a future pick: 91; includes a player: 3"."""
    counts = Counter(reason for _, reason in left_out)
    return "; ".join(f"{reason}: {count:,}" for reason, count in counts.most_common())


def require_enough(
    kept: Sequence[Trade], left_out: Sequence[LeftOut], name: str, minimum: int = MIN_TRADES
) -> None:
    """Refuse to go on with too few trades, saying where the others went."""
    if len(kept) >= minimum:
        return
    found = f"too few usable trades ({len(kept)})" if kept else "no usable trades"
    account = f" Left out: {count_reasons(left_out)}." if left_out else ""
    raise UserError(
        f"{name} has {found}; a fit needs at least {minimum} that swap numbered picks of one "
        f"draft.{account}"
    )


def require_covered(trades: Iterable[Trade], seasons: Collection[int], name: str) -> None:
    """Refuse seasons that begin or end outside those that the trades cover."""
    covered = {trade.season for trade in trades}
    if not covered or not seasons:
        return
    first, last = min(covered), max(covered)
    for season in (max(seasons), min(seasons)):
        if not first <= season <= last:
            raise UserError(
                f"No trades of {season} are in {name}: the first season covered is {first} and "
                f"the last is {last}."
            )
