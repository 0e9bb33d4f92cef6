"""Real swaps of picks: the reconciled table where it has been built, else the bundled ledger.

Both files are our own, so they can do without `read_trades`, whose imports outlast a verdict.
"""

import csv
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pickworth.core.errors import reading_back
from pickworth.draft.trades.model import Move, Pick, Trade
from pickworth.draft.trades.notation import parse_picks
from pickworth.draft.trades.select import select
from pickworth.files import PIPELINE

BUNDLED_TRADES = PIPELINE / "data" / "ledger_2024_2025.csv"
RECONCILED_TRADES = Path("results/trades/trades.csv")


def read_history(path: Path) -> list[Trade]:
    read = _ledger if path == BUNDLED_TRADES else _reconciled
    with (
        reading_back(path, "`pickworth data fetch`"),
        path.open(encoding="utf-8-sig", newline="") as file,
    ):
        return select(read(csv.DictReader(file)), future_picks=True)[0]


def _ledger(rows: Iterable[dict[str, str]]) -> Iterator[Trade]:
    for row in rows:
        season = int(row["season"])
        up, down = parse_picks(row["up_gets"], season), parse_picks(row["down_gets"], season)
        yield Trade.between(season, row["team_up"], row["team_down"], up, down)


def _reconciled(rows: Iterable[dict[str, str]]) -> Iterator[Trade]:
    for _, group in groupby(rows, itemgetter("trade_id")):
        deal = list(group)
        if all(row["pick_round"] for row in deal):
            season = int(deal[0]["season"])
            moves = (Move(row["gave"], row["received"], _pick(row, season)) for row in deal)
            yield Trade(season, tuple(moves))


def _pick(row: dict[str, str], season: int) -> Pick:
    draft = int(row["pick_season"])
    # A future pick's number is hindsight.
    number = int(row["pick_number"]) if draft == season and row["pick_number"] else None
    conditional = row["conditional"] == "1" and not number
    return Pick(draft, int(row["pick_round"]), number, conditional=conditional)
