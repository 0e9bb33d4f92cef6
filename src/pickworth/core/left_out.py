"""The one way to account for rows that an answer does not rest on."""

import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from pickworth.core.text import blanked, counted

if TYPE_CHECKING:
    import pandas as pd

NAMED_ROWS = 5  # A reason with more rows than this is only counted.
SHOWN_REASONS = 6


class LeftOutRow(NamedTuple):
    row: int | str  # Its number in the file, or a name such as a player's or a game's
    reason: str  # A short phrase that many rows can share, such as "includes a player"


class LeftOutRows:
    """Rows with their reasons: a short summary for people, and the full list for programs."""

    def __init__(self, rows: Iterable[tuple[int | str, str]] = ()) -> None:
        self._rows = [LeftOutRow(*pair) for pair in rows]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[LeftOutRow]:
        return iter(self._rows)

    def __repr__(self) -> str:
        return f"LeftOutRows({self.account() or 'none'})"

    def add(self, reason: str, rows: Iterable[int | str]) -> None:
        # NumPy's integers become Python's, which JSON can hold.
        self._rows += [LeftOutRow(x if isinstance(x, str) else int(x), reason) for x in rows]

    def by_reason(self) -> dict[str, list[int | str]]:
        """Return each reason's rows, the commonest reason first."""
        counts = Counter(reason for _, reason in self._rows)
        grouped: dict[str, list[int | str]] = {reason: [] for reason, _ in counts.most_common()}
        for row, reason in self._rows:
            grouped[reason].append(row)
        return grouped

    def records(self) -> list[dict[str, int | str]]:
        return [row._asdict() for row in self._rows]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rows, columns=list(LeftOutRow._fields))

    def account(self) -> str:
        """Return, say, "includes a player (91); repeats another row (rows 7, 9)"."""
        reasons = list(self.by_reason().items())
        parts = [f"{reason} ({_named(rows)})" for reason, rows in reasons[:SHOWN_REASONS]]
        if others := sum(len(rows) for _, rows in reasons[SHOWN_REASONS:]):
            parts.append(f"other reasons ({others:,})")
        return blanked("; ".join(parts))

    def summary(self, unit: str = "row", source: str = "", listed_in: str = "--json") -> str:
        """Return one sentence or two, or "" if nothing was left out.

        `listed_in` is where the user finds the rows that the summary only counts, if anywhere.
        """
        if not self._rows:
            return ""
        count = counted(len(self), unit)
        text = f"Left out {count}{f' of {source}' if source else ''}: {self.account()}."
        sizes = [len(rows) for rows in self.by_reason().values()]
        all_named = len(sizes) <= SHOWN_REASONS and max(sizes) <= NAMED_ROWS
        return text if all_named or not listed_in else f"{text} {listed_in} lists them."

    def tell(self, unit: str = "row", source: str = "", listed_in: str = "--json") -> None:
        """Print the summary to standard error, if anything was left out."""
        if text := self.summary(unit, source, listed_in):
            lines = textwrap.fill(text, 80, break_on_hyphens=False, break_long_words=False)
            print(lines, file=sys.stderr)


def _named(rows: list[int | str]) -> str:
    if len(rows) > NAMED_ROWS:
        return f"{len(rows):,}"
    listed = ", ".join(str(row)[:40] for row in rows)
    return listed if isinstance(rows[0], str) else f"row{'s' * (len(rows) > 1)} {listed}"
