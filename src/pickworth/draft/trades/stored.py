"""The real trades to hand: the reconciled table where it has been built, else our ledgers.

These files are our own, so the csv module can open them. The libraries that open users' files take
longer to load than a verdict does to reach.
"""

import csv
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.fits import staleness
from pickworth.core.problems import Problems
from pickworth.draft.trades import layouts
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.model import NFL, Trade

RECONCILED_TRADES = Path("results/trades/trades.csv")
FETCH_HINT = "`pickworth data fetch` brings the rest, back to 2002"

Seasons = int | str | Iterable[int]


class Known(NamedTuple):
    trades: tuple[Trade, ...]
    reconciled: bool


def known_trades() -> tuple[Trade, ...]:
    """Return every real trade, players and all. A file is read again only once it has changed."""
    return _known().trades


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


def _known() -> Known:
    if not RECONCILED_TRADES.is_file():
        return _ledgers()
    stamp = RECONCILED_TRADES.stat()
    return _reconciled(Path.cwd(), stamp.st_mtime_ns, stamp.st_size)


@cache
def _ledgers() -> Known:
    return Known(tuple(trade for path in ledger_files() for trade in _read(path)), False)


@lru_cache(maxsize=1)
def _reconciled(*stamp: object) -> Known:
    path = RECONCILED_TRADES.as_posix()
    try:
        trades = _read(RECONCILED_TRADES)
    except UserError:
        print(f"Our ledgers stand in for {path}, which cannot be read as trades.", file=sys.stderr)
        return _ledgers()
    if reason := staleness(RECONCILED_TRADES):
        print(f"{path} may be out of date: {reason}. Run `pickworth data fetch`.", file=sys.stderr)
    return Known(tuple(trades), True)


def _read(path: Path) -> list[Trade]:
    problems = Problems(str(path))
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            headings, *lines = csv.reader(file)
        roles = [heading.replace("trade_date", "date") for heading in headings]
        rows = [dict(zip(roles, line, strict=True)) for line in lines if line]
        sheet = layouts.Sheet(range(2, len(rows) + 2), rows, problems, path.stem)
        read = layouts.read_nflverse_layout if "trade_id" in roles else layouts.read_ledger
        trades = read(sheet)
    except (KeyError, ValueError, csv.Error):
        return _read_resaved(path)
    return _read_resaved(path) if problems.found else trades


def _read_resaved(path: Path) -> list[Trade]:
    """A file that a spreadsheet has saved is read like any user's, or its fault is named."""
    from pickworth.draft.trades.readers import read_trades

    return list(read_trades(path, league=NFL, strict=True))
