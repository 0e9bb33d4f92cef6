"""The real trades to hand: the reconciled table where it has been built, else our ledgers.

These files are our own, so the csv module can open them. The libraries that open users' files take
longer to load than a verdict does to reach.
"""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.fits import staleness
from pickworth.core.problems import Problems
from pickworth.core.written import record_of
from pickworth.draft.trades import layouts
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.model import NFL, Trade

RECONCILED_TRADES = Path("results/trades/trades.csv")
FETCH_HINT = "`pickworth data fetch` brings the rest, back to 2002"

Seasons = int | str | Iterable[int]


@dataclass
class _Stored:
    """Files of our own, read as far as each question needs."""

    paths: Sequence[Path]
    reconciled: bool

    @cached_property
    def trades(self) -> tuple[Trade, ...]:
        return tuple(trade for path in self.paths for trade in _read(path, players=True))

    @cached_property
    def of_picks(self) -> tuple[Trade, ...]:
        read = (trade for path in self.paths for trade in _read(path, players=False))
        return tuple(trade for trade in read if trade.picks_only)


def known_trades(players: bool = True) -> tuple[Trade, ...]:
    """Return every real trade, or only those with no player in them, which is twice as quick.

    A file is read again only once it has changed.
    """
    return _known().trades if players else _known().of_picks


def is_reconciled() -> bool:
    """Say whether `known_trades` come from every source, as opposed to our ledgers alone."""
    return _known().reconciled


def coverage() -> str:
    """Say which seasons `known_trades` span, and how to get any that are missing."""
    seasons = [trade.season for trade in known_trades()]
    return f"{min(seasons)}-{max(seasons)}" + ("" if is_reconciled() else f"; {FETCH_HINT}")


def trades_of(seasons: Seasons | None) -> list[Trade]:
    """Return the trades of those seasons, or of all. Those not here are refused or named."""
    trades = known_trades()
    if seasons is None:
        return list(trades)
    wanted, covered = set(_seasons_in(seasons)), {trade.season for trade in trades}
    if missing := sorted(wanted - covered):
        span = ", ".join(map(str, missing[:3])) + " and others" * (len(missing) > 3)
        lack = f"No trades of {span} are here. The trades cover {coverage()}."
        if wanted.isdisjoint(covered) or (missing[0] < min(covered) and not is_reconciled()):
            raise UserError(lack)
        print(lack, file=sys.stderr)
    return [trade for trade in trades if trade.season in wanted]


def _seasons_in(seasons: Seasons) -> Sequence[int]:
    """Read a year, "2011-2023", a (first, last) tuple, or any other collection of years."""
    if isinstance(seasons, tuple) and len(seasons) == 2:
        seasons = f"{seasons[0]}-{seasons[1]}"
    if isinstance(seasons, Iterable) and not isinstance(seasons, str):
        return [year for each in seasons for year in _seasons_in(each)]
    found = re.fullmatch(r"\s*(\d{4})(?:\s*[-–]\s*(\d{4}))?\s*", str(seasons))
    if not found or (found[2] or found[1]) < found[1]:
        raise UserError(f"'{str(seasons)[:40]}' is not a season, or a span such as 2015-2023.")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _known() -> _Stored:
    if not RECONCILED_TRADES.is_file():
        return _ledgers()
    stamp = RECONCILED_TRADES.stat()
    return _reconciled(Path.cwd(), stamp.st_mtime_ns, stamp.st_size)


@cache
def _ledgers() -> _Stored:
    return _Stored(ledger_files(), reconciled=False)


@lru_cache(maxsize=1)
def _reconciled(*stamp: object) -> _Stored:
    path = RECONCILED_TRADES.as_posix()
    stored = _Stored([RECONCILED_TRADES.resolve()], reconciled=True)
    try:
        if record_of(RECONCILED_TRADES) is None:  # Edited, or not ours at all
            len(stored.trades)
    except UserError:
        print(f"Our ledgers stand in for {path}, which cannot be read as trades.", file=sys.stderr)
        return _ledgers()
    if reason := staleness(RECONCILED_TRADES):
        print(f"{path} may be out of date: {reason}. Run `pickworth data fetch`.", file=sys.stderr)
    return stored


def _read(path: Path, players: bool) -> list[Trade]:
    problems = Problems(str(path))
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            headings, *lines = csv.reader(file)
        roles = [heading.replace("trade_date", "date") for heading in headings]
        if not players and "trade_id" in roles:
            deal, draft = roles.index("trade_id"), roles.index("pick_season")
            with_player = {line[deal] for line in lines if line and not line[draft]}
            lines = [line for line in lines if line and line[deal] not in with_player]
        rows = [dict(zip(roles, line, strict=True)) for line in lines if line]
        sheet = layouts.Sheet(range(2, len(rows) + 2), rows, problems, path.stem)
        read = layouts.read_nflverse_layout if "trade_id" in roles else layouts.read_ledger
        trades = read(sheet)
    except (LookupError, ValueError, csv.Error):
        return _read_resaved(path)
    sound = all(map(layouts.is_day, {trade.date for trade in trades if trade.date}))
    return trades if sound and not problems.found else _read_resaved(path)


def _read_resaved(path: Path) -> list[Trade]:
    """A file that a spreadsheet has saved is read like any user's, or its fault is named."""
    from pickworth.draft.trades.readers import read_trades

    return list(read_trades(path, league=NFL, strict=True))
