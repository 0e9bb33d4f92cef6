"""Every package that two teams could make of their picks, as arrays."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.rounds import REGULAR_PICKS, round_picks

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)

MOST_PAID, MOST_RETURNED = 4, 2  # picks, besides the one bought
PRICE_WINDOW = 0.8  # in ln(paid / received): a price beyond it has no chance
COMPENSATORY_TRADED_FROM = 2017


def may_be_offered(pick: Pick, season: int, target: int) -> bool:
    """Whether a team's pick is one that could be part of a move up to `target`."""
    if pick.season > season:
        # Of the draft after next, only first-round picks are paid, and only for a first.
        far_first = pick.season == season + 2 and pick.round == 1 and target <= REGULAR_PICKS
        return pick.season == season + 1 or far_first
    if not pick.number or not pick.round:
        return True
    regular = pick.number < round_picks(season, pick.round).start + REGULAR_PICKS
    return pick.number > target and (regular or season >= COMPENSATORY_TRADED_FROM)


class Worth(NamedTuple):
    """What the model knows of one pick."""

    market: float
    johnson: float
    round: int
    years_ahead: int = 0
    numbered: bool = True

    @property
    def future(self) -> bool:
        return self.years_ahead > 0

    @property
    def kind(self) -> tuple[int, int] | None:
        """Picks of one draft and round are alike until they have numbers."""
        return None if self.numbered else (self.years_ahead, self.round)


class Bundles(Generic[Item]):
    """Every distinct choice of one team's picks, of the given sizes."""

    def __init__(self, picks: Sequence[Item], worth: Callable[[Item], Worth], sizes: range) -> None:
        worths = {pick: worth(pick) for pick in picks}
        self.picks = sorted(picks, key=lambda pick: (-worths[pick].market, picks.index(pick)))
        self.worths = [worths[pick] for pick in self.picks]
        rows = _choices(len(picks), sizes)
        # Of two equal picks, the second is only ever chosen along with the first.
        repeats = [at > 0 and pick == self.picks[at - 1] for at, pick in enumerate(self.picks)]
        follows = np.diff(rows, axis=1, prepend=-2) == 1
        # A row lists positions in `picks`, best first, and is padded with one past the last.
        self.rows = rows[(follows | ~np.array([*repeats, False])[rows]).all(axis=1)]
        self.size = self.total([1] * len(picks))
        self.market = self.total([each.market for each in self.worths])
        self.johnson = self.total([each.johnson for each in self.worths])
        self.futures = self.total([each.future for each in self.worths])

    def __len__(self) -> int:
        return len(self.rows)

    def each(self, values: ArrayLike, padding: float = 0.0) -> Floats:
        """Given a value for each of `picks`, a row of them for each bundle."""
        return np.append(values, padding)[self.rows]

    def total(self, values: ArrayLike) -> Floats:
        return self.each(values) @ np.ones(self.rows.shape[1])

    def members(self, bundle: int) -> tuple[Item, ...]:
        return tuple(self.picks[at] for at in self.rows[bundle] if at < len(self.picks))

    def find(self, picks: Sequence[Item]) -> int | None:
        """The bundle that holds just these picks, if there is one."""
        wanted = [
            at
            for at, pick in enumerate(self.picks)
            if self.picks[:at].count(pick) < picks.count(pick)
        ]
        spare = self.rows.shape[1] - len(picks)
        if len(wanted) < len(picks) or spare < 0:
            return None
        found = np.flatnonzero((self.rows == wanted + [len(self.picks)] * spare).all(axis=1))
        return int(found[0]) if len(found) else None


@cache
def _choices(picks: int, sizes: range) -> Indices:
    width = max(sizes[-1], 1)
    rows = [
        chosen + (picks,) * (width - size)
        for size in sizes
        for chosen in combinations(range(picks), size)
    ]
    return np.array(rows, dtype=np.intp).reshape(-1, width)


@dataclass(frozen=True)
class Candidates(Generic[Item]):
    """Packages for one pick: the k-th pays `payments[paid[k]]`, for it and `returns[back[k]]`."""

    target: int
    prize: Worth  # of the target
    payments: Bundles[Item]
    returns: Bundles[Item]
    paid: Indices
    back: Indices

    @classmethod
    def of(
        cls,
        target: int,
        prize: Worth,
        payments: Bundles[Item],
        returns: Bundles[Item],
        any_price: bool = False,
    ) -> "Candidates[Item]":
        """Pair each payment with each return. Unless `any_price`, leave out absurd prices."""
        within = np.ones((len(returns), len(payments)), bool)
        if not any_price:
            received = prize.market + returns.market[:, None]
            within &= payments.market >= received * np.exp(-PRICE_WINDOW)
            within &= payments.market <= received * np.exp(PRICE_WINDOW)
            within &= ~one_sided(prize, payments, returns)
        # Like picks on both sides cancel, which leaves a package that is listed already.
        kinds = {each.kind for each in payments.worths} & {each.kind for each in returns.worths}
        for kind in kinds - {None}:
            pays, gets = (
                side.total([each.kind == kind for each in side.worths]) > 0
                for side in (payments, returns)
            )
            within[gets] &= ~pays
        back, paid = np.nonzero(within)
        return cls(target, prize, payments, returns, paid, back)

    def __len__(self) -> int:
        return len(self.paid)

    def only(self, chosen: Indices) -> "Candidates[Item]":
        sides = self.payments, self.returns
        return Candidates(self.target, self.prize, *sides, self.paid[chosen], self.back[chosen])

    def of_at_most(self, picks: int) -> Indices:
        """The packages with no more than this many picks on either side."""
        paid, received = self.payments.size[self.paid], self.returns.size[self.back] + 1
        return np.flatnonzero((paid <= picks) & (received <= picks))

    def log_ratios(self, payments: Floats, returns: Floats, prize: float) -> Floats:
        """ln(paid / received) on any chart, given the total of each payment and each return."""
        least = 1e-9  # some charts count late picks as nothing
        paid, received = (np.log(np.maximum(side, least)) for side in (payments, returns + prize))
        return paid[self.paid] - received[self.back]

    @cached_property
    def has_future(self) -> Mask:
        return (self.payments.futures > 0)[self.paid] | (self.returns.futures > 0)[self.back]

    def find(self, paid: Sequence[Item], back: Sequence[Item]) -> int | None:
        """The position of a package, if it is among these."""
        payment, returned = self.payments.find(paid), self.returns.find(back)
        if payment is None or returned is None:
            return None
        found = np.flatnonzero((self.paid == payment) & (self.back == returned))
        return int(found[0]) if len(found) else None


def one_sided(prize: Worth, payments: Bundles, returns: Bundles) -> Mask:
    """Where the team moving up would be better off pick for pick, as (returns, payments)."""
    paid, back = (side.each([w.market for w in side.worths]) for side in (payments, returns))
    received = np.column_stack([np.full(len(back), prize.market), back, np.zeros(len(back))])
    # A future pick may turn out better than it looks.
    worse = np.tile(payments.futures == 0, (len(back), 1))
    for paid_kth, received_kth in zip(paid.T, received.T, strict=False):
        worse &= paid_kth <= received_kth[:, None]
    return worse
