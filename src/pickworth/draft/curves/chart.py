"""A value chart, fitted or published. NumPy loads only for arrays, so commands start at once."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import neg
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.errors import UserError
from pickworth.draft.trades.model import LAST_PICK
from pickworth.files import write_text

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

TOP_VALUE = 3000.0
SAVED_COLUMNS = "pick,value,low,high,first_season,last_season"


class Chart(NamedTuple):
    name: str
    values: tuple[float, ...]  # of picks 1 to LAST_PICK at least
    low: tuple[float, ...] | None = None  # the ends of each value's interval
    high: tuple[float, ...] | None = None
    seasons: tuple[int, int] | None = None  # first and last that it was fitted on
    origin: str = ""  # "packaged", "published", or the file that it came from
    last_pick: int = LAST_PICK  # the last that it can price; later values only fill the tuple

    @classmethod
    def of(
        cls,
        name: str,
        values: Iterable[float],
        low: Iterable[float] | None = None,
        high: Iterable[float] | None = None,
        seasons: tuple[int, int] | None = None,
        origin: str = "",
        last_pick: int = LAST_PICK,
    ) -> Chart:
        """Build a chart from pick 1 on. Picks past the last value given keep that value."""
        length = max(last_pick, LAST_PICK)
        return cls(
            name,
            _filled(values, length),
            None if low is None else _filled(low, length),
            None if high is None else _filled(high, length),
            None if seasons is None else (int(seasons[0]), int(seasons[1])),
            origin,
            last_pick,
        )

    def covers(self, pick: float) -> bool:
        """Whether it can price the pick. A chart of a whole NFL draft prices any."""
        return pick <= self.last_pick or self.last_pick == LAST_PICK

    def value(self, pick: ArrayLike) -> Any:
        """The value of a pick, or an array of them for several. Fractions are interpolated."""
        if isinstance(pick, int):
            self._check(pick, pick)
            return self.values[min(pick, self.last_pick) - 1]
        import numpy as np

        picks = np.asarray(pick, dtype=float)
        if (known := picks[~np.isnan(picks)]).size:
            self._check(known.min(), known.max())
        return np.interp(picks, np.arange(len(self.values)) + 1, self.values)

    def _check(self, first: float, last: float) -> None:
        if first < 1:
            raise ValueError(f"There is no pick {first:g}.")
        if not self.covers(last):
            raise UserError(
                f"The chart {self.name} ends at pick {self.last_pick}, so it cannot price pick "
                f"{last:g}."
            )

    def implied_picks(self, worths: Iterable[float]) -> list[float]:
        """The pick, between 1 and the last, that each amount would buy.

        Interpolates on the running minimum; a flat stretch inverts to its first pick.
        """
        falling = list(accumulate(self.values[: self.last_pick], min))
        return [_invert(falling, worth) for worth in worths]

    def implied_pick(self, worth: ArrayLike) -> Any:
        """As `implied_picks`, for one amount or for an array of any shape."""
        if isinstance(worth, int | float):
            return self.implied_picks([worth])[0]
        import numpy as np

        worths = np.asarray(worth, dtype=float)
        picks = np.reshape(self.implied_picks(worths.ravel().tolist()), worths.shape)
        return np.where(np.isnan(worths), np.nan, picks)[()]

    def basis(self) -> str:
        """Where the chart came from, in words."""
        fitted = f"fitted on {self.seasons[0]}-{self.seasons[1]}" if self.seasons else ""
        return ", ".join(filter(None, (self.origin, fitted)))

    def columns(self) -> dict[str, tuple[float, ...]]:
        """The values up to the last pick, and the ends of their intervals if it has any."""
        known = {"value": self.values, "low": self.low, "high": self.high}
        return {name: column[: self.last_pick] for name, column in known.items() if column}

    def to_frame(self) -> pd.DataFrame:
        """A row for each pick: pick, value and, for a fitted chart, low and high."""
        import pandas as pd

        return pd.DataFrame({"pick": range(1, self.last_pick + 1), **self.columns()})

    def save(self, path: Path | str) -> None:
        """Write a CSV file that `find_chart` reads back."""
        first, last = self.seasons or ("", "")
        columns = (self.values, self.low, self.high)
        lines = [SAVED_COLUMNS]
        for row in range(self.last_pick):
            numbers = (f"{column[row]:.7g}" if column else "" for column in columns)
            lines.append(f"{row + 1},{','.join(numbers)},{first},{last}")
        write_text("\n".join(lines) + "\n", Path(path))

    def __repr__(self) -> str:
        shown = [pick for pick in (1, 32) if pick < self.last_pick] + [self.last_pick]
        values = ", ".join(f"pick {pick} = {self.value(pick):,.4g}" for pick in shown)
        return f"<Chart {'; '.join(filter(None, (repr(self.name), self.basis(), values)))}>"

    def _repr_html_(self) -> str:
        from html import escape

        table = self.to_frame().to_html(index=False, max_rows=12, float_format="{:,.4g}".format)
        return f"<p><b>{escape(self.name)}</b> {escape(self.basis())}</p>{table}"


def _filled(values: Iterable[float], length: int) -> tuple[float, ...]:
    known = tuple(map(float, values))[:length]
    return known + known[-1:] * (length - len(known))


def _invert(falling: Sequence[float], worth: float) -> float:
    below = bisect_left(falling, -worth, key=neg)
    if below == len(falling):
        return float(len(falling))
    if below == 0 or falling[below] == worth:
        return below + 1.0
    above = bisect_left(falling, -falling[below - 1], key=neg)
    share = (falling[above] - worth) / (falling[above] - falling[below])
    return above + 1 + share * (below - above)
