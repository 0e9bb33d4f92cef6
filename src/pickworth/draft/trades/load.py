"""The real trades as a DataFrame, for notebooks."""

import sys
from collections.abc import Iterable

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import format_pick
from pickworth.draft.trades.stored import Seasons, coverage, is_reconciled, trades_of


def load_trades(seasons: Seasons | None = None) -> pd.DataFrame:
    """Return the real trades between two teams, one a row, in the ledger's layout.

    They are the reconciled trades of 2002 on, once `pickworth data fetch` has been run in the
    working folder. Until then they are our own ledgers of 2024 on, and a note says so. Nothing is
    downloaded. `seasons` is a year, "2011-2023", a (first, last) tuple, or a list or range.
    `fit_trades` and `price_trades` accept the result, or any of its rows.
    """
    chosen = trades_of(seasons)
    if seasons is None and not is_reconciled():
        print(f"The trades cover {coverage()}.", file=sys.stderr)
    others = [f"{x.season} {'-'.join(sorted(x.teams))}" for x in chosen if not x.two_teams]
    LeftOutRows((name, "more than two teams") for name in others).tell("trade", listed_in="")
    return ledger_table(trade for trade in chosen if trade.two_teams)


def ledger_table(trades: Iterable[Trade]) -> pd.DataFrame:
    """Return trades between two teams as a ledger, with some columns to filter on."""
    rows = [
        {
            "season": trade.season,
            "date": trade.date,
            "team_up": trade.team_up,
            "team_down": trade.team_down,
            "up_gets": _picks(trade.up_gets, trade.season),
            "down_gets": _picks(trade.down_gets, trade.season),
            "up_players": _players(trade.gets(trade.team_up)),
            "down_players": _players(trade.gets(trade.team_down)),
            "best_pick": trade.best_pick,
            "picks_only": trade.picks_only,
            "same_year": trade.same_year,
            "source": trade.source,
            "source_row": trade.row,
        }
        for trade in trades
    ]
    if not rows:
        raise UserError("No trade between two teams is of those seasons.")
    table = pd.DataFrame(rows).astype({"best_pick": "Int64"})
    return table.assign(date=pd.to_datetime(table["date"]))


def _picks(picks: Iterable[Pick], season: int) -> str:
    return " + ".join(format_pick(pick, season) for pick in picks)


def _players(assets: Iterable[Pick | Player]) -> str:
    return "; ".join(x.name or "a player" for x in assets if isinstance(x, Player))
