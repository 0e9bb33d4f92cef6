"""Read trades from a ledger, the paper's layout or nflverse's, told apart by their columns."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.tables import Columns, Problems, Role, Source, Table, read_columns
from pickworth.draft.trades import layouts
from pickworth.draft.trades.leagues import league_of
from pickworth.draft.trades.long_ledgers import read_long_ledger
from pickworth.draft.trades.model import NFL, Trade
from pickworth.draft.trades.trade_list import Ints, TradeList

MAX_MEGABYTES = 100
MAX_ROWS = 1_000_000

_GETS, _GIVES = "gets|receives|received|acquires|acquired", "gives|gave|sends|sent|pays|paid"
_NOT_PICKS = "player value points total"
_SEASON = Role("season", "season, draft year, year, draft", cells.year, required=True)
_DATE = Role("date", "trade date, date", exact=True)
_TEAMS = (
    Role("team_up", "team up, team moving|trading up, team a|1", cells.name, exact=True),
    Role("team_down", "team down, team moving|trading down, team b|2", cells.name, exact=True),
)
LEDGER = (
    _SEASON,
    *_TEAMS,
    Role("up_gets", f"up|a|1 {_GETS}, down|b|2 {_GIVES}", required=True, unless=_NOT_PICKS),
    Role("down_gets", f"down|b|2 {_GETS}, up|a|1 {_GIVES}", required=True, unless=_NOT_PICKS),
    Role("up_players", "up|a|1 players", decisive=True, exact=True),
    Role("down_players", "down|b|2 players", decisive=True, exact=True),
    _DATE,
    *(Role(name, exact=True) for name in ("league", "source_row")),
)
PAPER = (_SEASON, *_TEAMS, *(Role(x, required=True, exact=True) for x in ("upick1", "dpick1")))
NFLVERSE = (
    _SEASON,
    *(
        Role(name, required=True, exact=True)
        for name in ("trade_id", "gave", "received", "pick_season", "pick_round", "pick_number")
    ),
    _DATE,
    *(
        Role(name, exact=True)
        for name in ("conditional", "pick_original", "pfr_name", "pfr_id", "source", "source_row")
    ),
)


def read_trades(
    path: Source,
    *,
    name: str | None = None,
    league: str | None = None,
    columns: Mapping[str, str] | None = None,
    strict: bool = False,
    unreadable: list[tuple[int, str]] | None = None,
) -> TradeList:
    """Return every trade in a file or DataFrame, as it gives them, or raise with all its problems.

    `name` is what messages and `Trade.source` call the file. `league` is "NFL" or any other name;
    by default a ledger's teams decide. `columns` gives a role's heading, as `--column` does.

    Nobody can mend a publisher's file, so unless `strict`, nflverse's layout loses only the trades
    with a bad row. Each row and cause is added to `unreadable` if that is given, or else printed.
    """
    overlong: list[tuple[int, str]] = []
    found = read_columns(
        path,
        *(LEDGER, PAPER, NFLVERSE),
        columns=columns,
        name=name,
        quiet=True,
        overlong=overlong,
        max_megabytes=MAX_MEGABYTES,
        max_rows=MAX_ROWS,
    )
    table = found.table
    if not len(table):
        raise UserError(f"{table.name} has a header but no trades.")
    source = name or (Path(path).name if isinstance(path, str | os.PathLike) else table.name)
    text = _text_by_role(found, {row for row, _ in overlong})
    rows, problems = np.array(table.rows), Problems(table.name)
    problems.found += overlong
    if found.layout is not NFLVERSE:
        problems.check()
    league = _league(text, league, table.name) if found.layout is LEDGER else NFL

    def sheet(positions: Ints) -> layouts.Sheet:
        given = pa.table(text).take(positions).to_pydict()
        records = [dict(zip(given, x, strict=True)) for x in zip(*given.values(), strict=True)]
        commas = table.delimiter in (";", "\t")
        return layouts.Sheet(rows[positions].tolist(), records, problems, source, league, commas)

    def parse_ledger(positions: Ints) -> list[Trade]:
        trades = layouts.read_ledger(sheet(positions))
        problems.check()
        return trades

    if found.layout is LEDGER:
        found.tell()
        return read_long_ledger(text, rows, league, parse_ledger)
    read = layouts.read_paper_layout if found.layout is PAPER else layouts.read_nflverse_layout
    trades = read(sheet(np.arange(len(rows))))
    if strict or found.layout is PAPER or not trades:
        problems.check()
    skipped = sorted(dict(reversed(problems.found)).items())  # Each row's first fault
    if unreadable is None:
        reasons = LeftOutRows((row, cause.rstrip(".")) for row, cause in skipped)
        reasons.tell("bad row", f"{table.name}, each with its trade", listed_in="")
    else:
        unreadable += skipped
    return TradeList(trades)


def as_trades(trades: "Source | Iterable[Trade]") -> TradeList:
    """Return the trades in a file, in a DataFrame such as `load_trades` gives, or in a list."""
    if isinstance(trades, TradeList):
        return trades
    if isinstance(trades, str | os.PathLike | bytes) or hasattr(trades, "columns"):
        return read_trades(trades)
    listed: list[Any] = list(trades) if isinstance(trades, Iterable) else [trades]
    if odd := [type(each).__name__ for each in listed if not isinstance(each, Trade)]:
        raise UserError(
            f"Trades come as a path, a DataFrame or a list from read_trades, not as {odd[0]}."
        )
    return TradeList(listed)


def _text_by_role(found: Columns, spoiled: set[int]) -> dict[str, pa.Array]:
    table, keys = found.table, dict(found.keys)
    if found.layout is not NFLVERSE and len(keys.keys() & {"team_up", "team_down"}) == 1:
        missing = "team_down" if "team_up" in keys else "team_up"
        raise UserError(
            f"{table.name} has no column for {missing}. Name it with --column {missing}=HEADING."
        )
    if found.layout is PAPER:
        keys |= _paper_keys(table)
    text = {role: _strings(table, key) for role, key in keys.items() if role != "date"}
    return text | ({"date": _dates(table, keys["date"], spoiled)} if "date" in keys else {})


def _dates(table: Table, key: str, spoiled: set[int]) -> pa.Array:
    """Return each day as YYYY-MM-DD, or "". No fit needs the date, so a bad one stops nothing."""
    try:
        days = table.days(key).astype("datetime64[D]")
        return pa.array(days, from_pandas=True).cast(pa.string()).fill_null("")
    except UserError as error:
        given = [cell[:10] if cell not in cells.BLANK else "" for cell in table.text(key)]
        read = [day if layouts.is_day(day) else "" for day in given]
        lost = [row for row, day, kept in zip(table.rows, given, read, strict=True) if day != kept]
        if lost := [row for row in lost if row not in spoiled]:
            more = f" and {len(lost) - 1:,} more" * (len(lost) > 1)
            print(f"{error} Row {lost[0]}{more} will have no date.", file=sys.stderr)
        return pa.array(read, pa.string())


def _strings(table: Table, key: str) -> pa.Array:
    column = table.cells[key]
    if key in table.unsaved or not pa.types.is_string(column.type):
        return pa.array(table.text(key), pa.string())
    return column.combine_chunks()


def _paper_keys(table: Table) -> dict[str, str]:
    keys: dict[str, str] = {}
    for side in ("up", "down"):
        for place in range(1, layouts.PAPER_PICKS + 1):
            names = layouts.paper_columns(side, place)
            if table.find(names["pick"]) and not table.find(names["next_year"], names["year"]):
                raise UserError(
                    f"{table.name}: The column {names['next_year']}, which marks future picks, "
                    "is missing."
                )
            keys |= {name: key for name in names.values() if (key := table.find(name))}
    return keys


def _league(text: dict[str, pa.Array], given: str | None, name: str) -> str:
    """Take the caller's word, then the file's, then its teams'."""
    counts: Counter[str] = Counter()
    for role in text.keys() & {"team_up", "team_down"}:
        counts += {x["values"]: x["counts"] for x in text[role].value_counts().to_pylist()}
    stated = text["league"].unique().to_pylist() if "league" in text else []
    if len(leagues := sorted({x.upper() for x in stated if x not in cells.BLANK})) > 1:
        raise UserError(f"{name} holds several leagues: {', '.join(leagues[:5])}. Keep one.")
    if given and leagues and given.upper() != leagues[0]:
        raise UserError(f"{name} holds {leagues[0][:20]} trades, and this needs {given} trades.")
    return (given or "".join(leagues)).upper() or league_of(counts)
