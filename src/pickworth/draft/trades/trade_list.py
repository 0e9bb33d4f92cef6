"""A list of trades that also holds them as arrays, and builds each `Trade` only on demand."""

from collections import UserList
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pickworth.draft.trades.model import LAST_PICK, NFL, Pick, Trade

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
SHOWN_IN_FULL = 3


class Numbers(NamedTuple):
    """Trades as arrays, with a row for each."""

    season: Ints
    row: Ints  # In its file
    teams: Ints  # Two columns, for the team moving up and the other. Equal teams share a number.
    # Each side's numbered picks of that draft in order, then zeros. up[:, 0] is the best pick.
    up: Ints
    down: Ints
    plain: Flags  # A swap of those picks, with nothing else in it
    published: Flags

    @classmethod
    def of(cls, trades: Sequence[Trade]) -> "Numbers":
        teams = np.array([(x.team_up, x.team_down) for x in trades], dtype=str)
        return cls(
            np.array([trade.season for trade in trades], dtype=np.int64),
            np.array([trade.row for trade in trades], dtype=np.int64),
            np.unique(teams.ravel(), return_inverse=True)[1].reshape(-1, 2),
            _numbered([trade.up_gets for trade in trades]),
            _numbered([trade.down_gets for trade in trades]),
            np.array([not trade.obstacle() for trade in trades], dtype=bool),
            np.array([trade.published for trade in trades], dtype=bool),
        )

    def take(self, positions: Ints) -> "Numbers":
        return Numbers._make(column[positions] for column in self)


def padded(values: Sequence[int] | Ints, counts: Sequence[int] | Ints) -> Ints:
    """Deal values into rows of these lengths, with zeros after them."""
    filled = np.arange(np.max(counts, initial=1)) < np.asarray(counts)[:, None]
    rows = np.zeros(filled.shape, dtype=np.int64)
    rows[filled] = values
    return rows


def _numbered(sides: Sequence[Sequence[Pick]]) -> Ints:
    numbers = [sorted(pick.number for pick in side if pick.number) for side in sides]
    return padded([number for side in numbers for number in side], list(map(len, numbers)))


class TradeList(UserList[Trade]):
    """Acts as a list. A fit needs only `numbers`, which is far quicker to make than the trades."""

    def __init__(self, trades: Iterable[Trade] = ()) -> None:
        self.data = list(trades)

    @classmethod
    def deferred(
        cls, numbers: Numbers, build: Callable[[Ints], list[Trade]], league: str
    ) -> "TradeList":
        """`build` makes the trades of the given rows of the file."""
        trades = cls.__new__(cls)
        trades._numbers, trades._build, trades._league = numbers, build, league
        return trades

    _numbers: Numbers
    _build: Callable[[Ints], list[Trade]]
    _league: str

    @cached_property
    def data(self) -> list[Trade]:  # type: ignore[override]
        return self._build(self._numbers.row)

    @property
    def _is_built(self) -> bool:
        """From then on the list may be edited, so only the trades themselves can be trusted."""
        return "data" in vars(self)

    def __len__(self) -> int:
        return len(self.data if self._is_built else self._numbers.row)

    def __iter__(self) -> Iterator[Trade]:
        return iter(self.data)

    def __copy__(self) -> "TradeList":
        return TradeList(self)

    def __reduce__(self) -> tuple[type, tuple[list[Trade]]]:
        return TradeList, (self.data,)

    def __repr__(self) -> str:
        if len(self) <= SHOWN_IN_FULL:
            return repr(self.data)
        seasons = self.numbers.season
        span = "-".join(map(str, np.unique([seasons.min(), seasons.max()])))
        return f"<TradeList: {len(self):,} trades of {span}>"

    @property
    def numbers(self) -> Numbers:
        return Numbers.of(self.data) if self._is_built else self._numbers

    @property
    def league(self) -> str:
        return next((trade.league for trade in self), NFL) if self._is_built else self._league

    @property
    def last_pick(self) -> int:
        """The NFL's last pick, or for another league the highest number in these trades."""
        if self.league == NFL:
            return LAST_PICK
        numbers = self.numbers
        return int(max(numbers.up.max(initial=1), numbers.down.max(initial=1)))

    def take(self, positions: Ints) -> "TradeList":
        if self._is_built:
            return TradeList(self.data[at] for at in positions)
        return TradeList.deferred(self._numbers.take(positions), self._build, self._league)
