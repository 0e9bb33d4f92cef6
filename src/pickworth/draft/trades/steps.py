"""The workflow's step for trades: read every source, reconcile, write."""

import logging
import sys
from pathlib import Path

from pickworth.core.config.base import Seasons
from pickworth.core.errors import UserError
from pickworth.draft.trades import export
from pickworth.draft.trades.corrections import read_corrections
from pickworth.draft.trades.evidence import read_selections
from pickworth.draft.trades.inputs import BUILT_IN
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.reconcile import LEFT_OUT, Record, reconcile
from pickworth.draft.trades.select import require_covered
from pickworth.files import write_table

log = logging.getLogger(__name__)


def reconcile_sources(
    files: list[Path],
    names: list[str],
    selections: list[Path],
    corrections: list[Path],
    seasons: Seasons | None,
    trades: Path,
    quality: Path,
    summary: Path,
) -> None:
    unreadable: list[tuple[int, str]] = []
    sources = _read_all(dict(zip(names, files, strict=True)), unreadable)
    wanted = range(seasons[0], seasons[1] + 1) if seasons else None
    if wanted:
        everything = [trade for source in sources.values() for trade in source]
        require_covered(everything, wanted, f"the sources ({', '.join(names)})")
    records = reconcile(
        sources,
        {slot: made for path in selections for slot, made in read_selections(path).items()},
        [correction for path in corrections for correction in read_corrections(path)],
        wanted,
        doubtful_teams={"paper"},
    )
    account = export.quality_table(records, [("nflverse", *row) for row in unreadable])
    counts = export.summary_table(account)
    log.info("Trades by source:\n%s", counts.to_string(index=False))
    if not (counted := export.in_order(records)):
        reasons = "; ".join(account["reason"].value_counts().index[:3])
        raise UserError(f"There are no usable trades in {', '.join(names)}: {reasons}.")
    write_table(export.trades_table(record.trade for record in counted), trades)
    write_table(account, quality)
    write_table(counts, summary)
    _tell_of_losses([r for r in records if not wanted or r.read.season in wanted], quality)


def _tell_of_losses(records: list[Record], quality: Path) -> None:
    """A user should hear at once that a trade they typed does not count."""
    rows: dict[str, list[int]] = {}
    for record in records:
        if record.status == LEFT_OUT and record.read.source not in BUILT_IN:
            rows.setdefault(record.read.source, []).append(record.read.row)
    for source, lost in rows.items():
        listed = " ".join(map(str, lost[:20])) + " ..." * (len(lost) > 20)
        print(f"Left out of {source}: rows {listed}. {quality} says why.", file=sys.stderr)


def _read_all(files: dict[str, Path], unreadable: list[tuple[int, str]]) -> dict[str, list[Trade]]:
    """Read every file before refusing any, so that one message lists all the problems."""
    if not files:
        raise UserError(
            "There are no trades to read: trades.sources is empty, and so is data/trades/."
        )
    sources, problems = {}, []
    for name, path in files.items():
        try:
            # A user can mend their own file, but not the publisher's.
            lenient = unreadable if name == "nflverse" else None
            sources[name] = read_trades(path, name=name, unreadable=lenient)
        except UserError as error:
            problems.append(str(error))
    if problems:
        raise UserError("\n".join(problems))
    return sources
