"""The real trades to hand: the reconciled table where it has been built, else our ledgers.

These files are our own, so the csv module can open them. The libraries that open users' files take
longer to load than a verdict does to reach.
"""

import csv
from functools import lru_cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.draft.trades import layouts
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.model import Trade

RECONCILED_TRADES = Path("results/trades/trades.csv")
FETCH_HINT = "`pickworth data fetch` brings the rest, back to 2002"


def is_reconciled() -> bool:
    return RECONCILED_TRADES.is_file()


def known_trades() -> tuple[Trade, ...]:
    """Return every real trade, players and all. A file is read again only once it has changed."""
    paths = [RECONCILED_TRADES] if is_reconciled() else ledger_files()
    return _read_all(*((path.resolve(), path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=1)
def _read_all(*stamps: tuple[Path, int]) -> tuple[Trade, ...]:
    return tuple(trade for path, _ in stamps for trade in _read(path))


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

    try:
        return list(read_trades(path, name=path.name, strict=True))
    except UserError as error:
        remedy = "\n`pickworth run trades --forcerun trades` makes it anew." * is_reconciled()
        raise UserError(f"{error}{remedy}") from None
