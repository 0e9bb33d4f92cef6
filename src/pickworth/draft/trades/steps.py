"""The workflow's step for trades: read every source, and reconcile them."""

import logging
from collections import defaultdict
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.steps import Outputs
from pickworth.draft.trades import export
from pickworth.draft.trades.corrections import read_corrections
from pickworth.draft.trades.inputs import BUILT_IN, RESULTS
from pickworth.draft.trades.layouts import UNNAMED_TEAMS
from pickworth.draft.trades.model import NFL, Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.reconcile import LEFT_OUT, Record, reconcile
from pickworth.draft.trades.screen import REPEAT
from pickworth.draft.trades.select import OUTSIDE, require_covered
from pickworth.draft.trades.selections import read_selections
from pickworth.draft.trades.settings import TradesSettings

log = logging.getLogger(__name__)


def reconcile_sources(
    files: list[Path],
    names: list[str],
    selections: list[Path],
    corrections: list[Path],
    settings: TradesSettings,
) -> Outputs:
    unreadable: list[tuple[int, str]] = []
    sources = _read_all(dict(zip(names, files, strict=True)), unreadable)
    wanted = range(settings.seasons[0], settings.seasons[1] + 1) if settings.seasons else None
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
    _tell_of_losses(records, unreadable)
    trades = export.trades_table(record.trade for record in counted)
    return {"trades": trades, "quality": account, "summary": counts}


def _tell_of_losses(records: list[Record], unreadable: list[tuple[int, str]]) -> None:
    """A user should hear at once of a trade they typed that does not count, or a new bad row."""
    lost: dict[str, LeftOutRows] = defaultdict(LeftOutRows)
    lost["nflverse"].add("cannot be read", [row for row, _ in unreadable])
    for record in records:
        source, row = record.read.source, record.read.row
        if source in BUILT_IN or OUTSIDE in record.reasons:
            continue
        if record.status == LEFT_OUT:
            lost[source].add(
                record.reasons[-1] if not record.twin else "the twin of a row left out", [row]
            )
        elif record.twin and record.twin.read.source == source:
            lost[source].add(REPEAT, [row])
    for source, rows in lost.items():
        rows.tell(source=source, listed_in=(RESULTS / "quality.csv").as_posix())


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
            strict = name != "nflverse"
            trades = read_trades(path, name=name, league=NFL, strict=strict, unreadable=unreadable)
            if trades[0].team_up in UNNAMED_TEAMS:
                raise UserError(f"{name} needs the columns team_up and team_down.")
            sources[name] = list(trades)
        except UserError as error:
            problems.append(str(error))
    if problems:
        raise UserError("\n".join(problems))
    return sources
