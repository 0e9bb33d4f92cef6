"""A value chart, fitted or published. No NumPy here, so that commands start at once."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import neg
from typing import NamedTuple

LAST_PICK = 262
TOP_VALUE = 3000.0


class Chart(NamedTuple):
    name: str
    values: tuple[float, ...]  # of picks 1 to LAST_PICK
    low: tuple[float, ...] | None = None  # the ends of each value's interval
    high: tuple[float, ...] | None = None
    seasons: tuple[int, int] | None = None  # first and last that it was fitted on
    origin: str = ""  # "packaged", "published", or the file that it came from

    @classmethod
    def of(
        cls,
        name: str,
        values: Iterable[float],
        low: Iterable[float] | None = None,
        high: Iterable[float] | None = None,
        seasons: tuple[int, int] | None = None,
        origin: str = "",
    ) -> "Chart":
        """Build a chart from pick 1 on. Picks past its end keep its last value."""
        return cls(
            name,
            _to_last_pick(values),
            None if low is None else _to_last_pick(low),
            None if high is None else _to_last_pick(high),
            None if seasons is None else (int(seasons[0]), int(seasons[1])),
            origin,
        )

    def value(self, pick: int) -> float:
        if pick < 1:
            raise ValueError(f"There is no pick {pick}.")
        return self.values[min(pick, LAST_PICK) - 1]

    def implied_picks(self, worths: Iterable[float]) -> list[float]:
        """The pick, between 1 and LAST_PICK, that each amount would buy.

        Interpolates on the running minimum; a flat stretch inverts to its first pick.
        """
        falling = list(accumulate(self.values, min))
        return [_invert(falling, worth) for worth in worths]

    def implied_pick(self, worth: float) -> float:
        return self.implied_picks([worth])[0]

    def basis(self) -> str:
        """Where the chart came from, in words."""
        fitted = f", fitted on {self.seasons[0]}-{self.seasons[1]}" if self.seasons else ""
        return f"{self.origin}{fitted}"


def _to_last_pick(values: Iterable[float]) -> tuple[float, ...]:
    known = tuple(map(float, values))[:LAST_PICK]
    return known + known[-1:] * (LAST_PICK - len(known))


def _invert(falling: Sequence[float], worth: float) -> float:
    below = bisect_left(falling, -worth, key=neg)
    if below == len(falling):
        return float(LAST_PICK)
    if below == 0 or falling[below] == worth:
        return below + 1.0
    above = bisect_left(falling, -falling[below - 1], key=neg)
    share = (falling[above] - worth) / (falling[above] - falling[below])
    return above + 1 + share * (below - above)
