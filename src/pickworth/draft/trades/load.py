"""The real trades as a DataFrame, for notebooks."""

import re
import sys
from collections.abc import Iterable, Sequence

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import format_pick
from pickworth.draft.trades.stored import FETCH_HINT, is_reconciled, known_trades


def load_trades(seasons: int | str | Iterable[int] | None = None) -> pd.DataFrame:
    """Return the real trades between two teams, one a row, in the ledger's layout.

    They are the reconciled trades of 2002 on, once `pickworth data fetch` has been run in the
    working folder. Until then they are our own ledgers of 2024 on, and a note says so. Nothing is
    downloaded. `seasons` is a year, "2011-2023", a (first, last) tuple, or a list or range.
    `fit_trades` and `price_trades` accept the result, or any of its rows.
    """
    trades = known_trades()
    covered = sorted({trade.season for trade in trades})
    span = f"{covered[0]}-{covered[-1]}" + ("" if is_reconciled() else f"; {FETCH_HINT}")
    wanted = set(covered if seasons is None else seasons_in(seasons))
    if not wanted or min(wanted) < covered[0] or not wanted.intersection(covered):
        raise UserError(f"The seasons asked for are not all here. The trades cover {span}.")
    if (seasons is None and not is_reconciled()) or max(wanted) > covered[-1]:
        print(f"The trades cover {span}.", file=sys.stderr)
    chosen = [trade for trade in trades if trade.season in wanted]
    others = [f"{x.season} {'-'.join(sorted(x.teams))}" for x in chosen if not x.two_teams]
    LeftOutRows((name, "more than two teams") for name in others).tell("trade", listed_in="")
    return ledger_table(trade for trade in chosen if trade.two_teams)


def seasons_in(seasons: int | str | Iterable[int]) -> Sequence[int]:
    """Read a year, "2011-2023", a (first, last) tuple, or any other collection of years."""
    if isinstance(seasons, tuple) and len(seasons) == 2:
        seasons = f"{seasons[0]}-{seasons[1]}"
    if isinstance(seasons, Iterable) and not isinstance(seasons, str):
        return [year for each in seasons for year in seasons_in(each)]
    found = re.fullmatch(r"\s*(\d{4})(?:\s*[-–]\s*(\d{4}))?\s*", str(seasons))
    if not found or (found[2] or found[1]) < found[1]:
        raise UserError(f"'{str(seasons)[:40]}' is not a season, or a span such as 2015-2023.")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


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
    table = pd.DataFrame(rows).astype({"best_pick": "Int64"})
    return table.assign(date=pd.to_datetime(table["date"]))


def _picks(picks: Iterable[Pick], season: int) -> str:
    return " + ".join(format_pick(pick, season) for pick in picks)


def _players(assets: Iterable[Pick | Player]) -> str:
    return "; ".join(x.name or "a player" for x in assets if isinstance(x, Player))
