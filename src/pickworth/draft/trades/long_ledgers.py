"""Read a ledger a column at a time. Only rows that hold more than bare numbers meet the parser."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickworth.core.errors import UserError
from pickworth.draft.trades import layouts
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.notation import last_pick_of
from pickworth.draft.trades.trade_list import Ints, Numbers, TradeList, padded

_BARE_NUMBERS = r"^[1-9]\d{0,2}( [1-9]\d{0,2}){0,11}$"


def read_long_ledger(
    columns: Mapping[str, pa.Array], rows: Ints, league: str, parse: Callable[[Ints], list[Trade]]
) -> TradeList:
    """`parse` reads the rows at some positions in full, or raises with all their faults."""
    season = _coded(columns["season"], lambda cell: layouts.season_of(cell, league))
    codes: dict[str, int] = {}

    def team_number(cell: str) -> int:
        return codes.setdefault(layouts.team(cell, league), len(codes) + 1)

    teams = np.tile([1, 2], (len(rows), 1))
    if "team_up" in columns:
        teams = np.column_stack([_coded(columns[x], team_number) for x in ("team_up", "team_down")])
    up, down = (_bare_numbers(columns[role]) for role in ("up_gets", "down_gets"))
    picks = np.sort(np.hstack([up, down]))
    plain = (season > 0) & (teams.min(axis=1) > 0) & (teams[:, 0] != teams[:, 1])
    plain &= (up[:, 0] > 0) & (down[:, 0] > 0) & (picks[:, -1] <= last_pick_of(league))
    plain &= ~((picks[:, 1:] == picks[:, :-1]) & (picks[:, 1:] > 0)).any(axis=1)
    for role in columns.keys() & {"up_players", "down_players"}:
        plain &= np.asarray(pc.equal(columns[role], ""))

    others = np.flatnonzero(~plain)
    parsed = parse(others)
    if len(others) > len(rows) / 2:
        return TradeList(sorted(parsed + parse(np.flatnonzero(plain)), key=lambda x: x.row))
    extra = Numbers.of(parsed)
    width = max(side.shape[1] for side in (up, down, extra.up, extra.down))
    up, down = _widened(up, width), _widened(down, width)
    turned = down[:, 0] < up[:, 0]  # The sides may be given either way round.
    up[turned], down[turned], teams[turned] = down[turned], up[turned], teams[turned, ::-1]
    up[others], down[others] = _widened(extra.up, width), _widened(extra.down, width)
    plain[others] = extra.plain
    if codes:
        teams[others] = np.reshape(
            [(codes[x.team_up], codes[x.team_down]) for x in parsed], (-1, 2)
        )
    else:
        teams[:] = 1, 2
    published = np.zeros(len(rows), dtype=bool)
    if "source_row" in columns:
        published = np.asarray(pc.not_equal(columns["source_row"], ""))
    up, down = (side[:, : max(side.any(axis=0).sum(), 1)] for side in (up, down))
    numbers = Numbers(season, rows, teams, up, down, plain, published)
    return TradeList.deferred(numbers, lambda wanted: parse(np.searchsorted(rows, wanted)), league)


def _coded(cells: pa.Array, read: Callable[[str], int]) -> Ints:
    """Read each distinct cell once. A bad one is 0, and its row is left for the parser to name."""
    coded = cells.dictionary_encode()
    values = np.zeros(len(coded.dictionary), dtype=np.int64)
    for at, cell in enumerate(coded.dictionary.to_pylist()):
        with suppress(UserError):
            values[at] = read(cell)
        if at > layouts.MAX_BAD_ROWS and not values[at]:
            break
    return values[coded.indices.to_numpy()]


def _bare_numbers(cells: pa.Array) -> Ints:
    """Return each cell's numbers in order, or only zeros where it holds anything else."""
    for separator in (", ", " + "):
        cells = pc.replace_substring(cells, separator, " ")
    words = pc.split_pattern(
        pc.if_else(pc.match_substring_regex(cells, _BARE_NUMBERS), cells, "0"), " "
    )
    numbers = padded(words.flatten().cast(pa.int64()).to_numpy(), words.value_lengths().to_numpy())
    last = np.iinfo(numbers.dtype).max  # Stands in for zero, which must sort last
    numbers = np.sort(np.where(numbers > 0, numbers, last))
    return np.where(numbers < last, numbers, 0)


def _widened(picks: Ints, width: int) -> Ints:
    return np.pad(picks, ((0, 0), (0, width - picks.shape[1])))
