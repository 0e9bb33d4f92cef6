"""The reconciled trades and their quality, as tables."""

from collections.abc import Iterable, Sequence

import pandas as pd

from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.notation import format_trade
from pickworth.draft.trades.reconcile import LEFT_OUT, STATUSES, Record

_TRADE = ["trade_id", "season", "trade_date", "gave", "received"]
_PICK = ["pick_season", "pick_round", "pick_number", "conditional", "pick_original"]
_REST = ["pfr_id", "pfr_name", "source", "source_row"]


def trades_table(trades: Iterable[Trade]) -> pd.DataFrame:
    """Return nflverse's layout, one row an asset, which `read_trades` reads back.

    As there, a future pick's pick_number is the slot that it later became.
    """
    rows = []
    for trade_id, trade in enumerate(trades, 1):
        for giver, receiver, asset in trade.moves:
            cells: tuple[object, ...]
            if isinstance(asset, Pick):
                place = asset.season, asset.round, asset.slot
                cells = (*place, int(asset.conditional), asset.original, None, None)
            else:
                cells = (*[None] * len(_PICK), asset.pfr_id, asset.name)
            deal = (trade_id, trade.season, trade.date, giver, receiver)
            rows.append((*deal, *cells, trade.source, trade.row))
    table = pd.DataFrame(rows, columns=_TRADE + _PICK + _REST)
    return table.astype(dict.fromkeys(_PICK[:4], "Int64"))


def in_order(records: Iterable[Record]) -> list[Record]:
    """Return the counted records by season, in the order that gives each its trade_id."""
    return sorted((record for record in records if record.counted), key=lambda r: r.trade.season)


def quality_table(
    records: Sequence[Record], unreadable: Iterable[tuple[str, int, str]] = ()
) -> pd.DataFrame:
    """Return one row for each trade of each source: what became of it, and why.

    `unreadable` gives the source, row and fault of rows whose trades could not be read.
    """
    ids = {record: trade_id for trade_id, record in enumerate(in_order(records), 1)}
    rows = []
    for record in records:
        holder = record
        while holder.twin:
            holder = holder.twin
        rows.append(
            {
                "source": record.read.source,
                "row": record.read.row,
                "season": record.read.season,
                "status": record.status,
                "reason": "; ".join(record.reasons) or "no other source has it",
                "as_read": format_trade(record.read),
                "trade_id": ids.get(holder),
                "as_counted": format_trade(holder.trade) if holder in ids else None,
                "unconfirmed_picks": " ".join(f"{d}#{n}" for d, n in record.unconfirmed),
            }
        )
    rows += [
        {"source": source, "row": row, "status": LEFT_OUT, "reason": f"unreadable: {fault}"}
        for source, row, fault in unreadable
    ]
    return pd.DataFrame(rows).astype({"season": "Int64", "trade_id": "Int64"})


def summary_table(quality: pd.DataFrame) -> pd.DataFrame:
    """Count each source's trades by what became of them."""
    seasons = quality.groupby("source", sort=False)["season"].agg(
        first_season="min", last_season="max", trades="size"
    )
    counts = pd.crosstab(quality["source"], quality["status"])
    counts = counts.reindex(columns=list(STATUSES), fill_value=0)
    return seasons.join(counts.rename(columns=lambda name: name.replace(" ", "_"))).reset_index()
