"""Read trades from a ledger, the paper's layout or nflverse's, told apart by their columns."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, read_table
from pickworth.core.teams import team_code
from pickworth.draft.trades import cells, notation, rounds
from pickworth.draft.trades.cells import parsed
from pickworth.draft.trades.model import UNKNOWN_TEAM, Move, Pick, Player, Trade, collector_paused

MAX_MEGABYTES = 100
MAX_ROWS = 1_000_000

_LEDGER = ("team_up", "team_down", "up_gets", "down_gets")
_PAPER = ("teamup", "teamdown", "upick1", "dpick1")
_NFLVERSE = ("trade_id", "gave", "received", "pick_season", "pick_round", "pick_number")


def read_trades(
    path: str | Path, *, name: str | None = None, unreadable: list[tuple[int, str]] | None = None
) -> list[Trade]:
    """Return every trade in a file, as the file gives it, or raise with all its problems.

    `name` is what messages and `Trade.source` call the file. Given a list as `unreadable`, a file
    in nflverse's layout loses only the trades with a bad row, and the list gets each row and cause.
    """
    table = read_table(
        path,
        (*cells.SEASON, *_LEDGER, *_PAPER, *_NFLVERSE),
        name=name,
        max_megabytes=MAX_MEGABYTES,
        max_rows=MAX_ROWS,
    )
    layouts = {_LEDGER: _read_ledger, _PAPER: _read_paper, _NFLVERSE: _read_nflverse}
    columns = max(layouts, key=lambda names: sum(bool(table.find(x)) for x in names) / len(names))
    missing = [column for column in columns if not table.find(column)]
    missing += [] if table.find(*cells.SEASON) else ["season"]
    if missing:
        raise UserError(
            f"{table.name} has no column named {' or '.join(missing)}. A ledger of trades has the "
            f"columns season, {', '.join(_LEDGER)}; the paper's layout and nflverse's also work."
        )
    problems = Problems(table.name)
    with collector_paused():
        trades = list(layouts[columns](table, problems, name or Path(path).name))
    if unreadable is not None and columns == _NFLVERSE:
        unreadable += sorted(problems.found)
    else:
        problems.check()
    if not trades:
        raise UserError(f"{table.name} has a header but no trades.")
    return trades


def _read_ledger(table: Table, problems: Problems, source: str) -> Iterator[Trade]:
    decimal_comma = table.delimiter in (";", "\t")

    def side(column: str, text: str, season: int, players: object, row: int) -> tuple[Pick, ...]:
        try:
            text = "" if text in cells.BLANK else text
            picks = notation.parse_picks(text, season, exact=True, decimal_comma=decimal_comma)
        except UserError as error:
            name = notation.player_named(text, error)
            move = f"Put {name} in a column named {column.replace('gets', 'players')}."
            problems.add(row, f"{column}: {move if name else error}")
            return ()
        if not picks and not players:
            problems.add(row, f"{column} is empty. Each side must receive something.")
        return picks

    for row, season, up, down, up_text, down_text, up_players, down_players in zip(
        table.rows,
        parsed(table, problems, cells.season, *cells.SEASON),
        parsed(table, problems, team_code, "team_up"),
        parsed(table, problems, team_code, "team_down"),
        table.text("up_gets"),
        table.text("down_gets"),
        parsed(table, problems, cells.players, "up_players"),
        parsed(table, problems, cells.players, "down_players"),
        strict=True,
    ):
        if up and up == down:
            problems.add(row, f"{up} is on both sides.")
        if season is None:
            continue
        ups = side("up_gets", up_text, season, up_players, row)
        downs = side("down_gets", down_text, season, down_players, row)
        if _distinct(ups, downs, row, problems) and not problems.found:
            yield Trade.between(
                season, up, down, ups + up_players, downs + down_players, source, row
            )


def _read_paper(table: Table, problems: Problems, source: str) -> Iterator[Trade]:
    seasons = parsed(table, problems, cells.season, *cells.SEASON)
    ups, downs = (_paper_side(table, problems, side, seasons) for side in ("up", "down"))
    for row, season, up, down, *sides in zip(
        table.rows,
        seasons,
        parsed(table, problems, team_code, "teamup"),
        parsed(table, problems, team_code, "teamdown"),
        ups,
        downs,
        strict=True,
    ):
        if _distinct(sides[0], sides[1], row, problems) and not problems.found:
            # The paper's file twice gives one team for both sides; its picks are still good.
            down = UNKNOWN_TEAM if down == up else down
            yield Trade.between(season, up, down, sides[0], sides[1], source, row)


def _paper_side(
    table: Table, problems: Problems, side: str, seasons: list[int | None]
) -> list[tuple[Pick, ...]]:
    """Return each row's picks on one side, in column order."""
    picks: list[tuple[Pick, ...]] = [()] * len(table)
    named = [False] * len(table)
    for place in range(1, 21):
        if not (column := table.find(f"{side[0]}pick{place}")):
            continue
        stem = f"{side}_pick{place}"
        if not table.find(f"{stem}_next_year", f"{stem}_year"):
            problems.add(
                None, f"The column {stem}_next_year, which marks future picks, is missing."
            )
        details = [
            parsed(table, problems, cells.whole, f"{stem}_{detail}")
            for detail in ("round", "number", "next_year", "year")
        ]
        for at, (text, season, round, number, ahead, year) in enumerate(
            zip(table.text(column), seasons, *details, strict=True)
        ):
            if season is None or (text in cells.BLANK and number is None):
                continue
            named[at] = True
            try:
                draft = season + ahead if ahead is not None else year or season
                round, number = _paper_slot(text, draft, round, number)
                picks[at] += (_pick(season, draft, round, number),)
            except UserError as error:
                problems.add(table.rows[at], f"{column}: {error}")
    for row, season, has_pick in zip(table.rows, seasons, named, strict=True):
        if season and not has_pick:
            problems.add(row, f"{side[0]}pick1 is empty. Each side must receive something.")
    return picks


@lru_cache(maxsize=32_768)
def _paper_slot(
    text: str, draft: int, round: int | None, number: int | None
) -> tuple[int | None, int | None]:
    """Read a cell such as 1-11, or the round and number columns if it has become a date.

    The number is not checked against the round: that is left to reconciliation.
    """
    if typed := re.fullmatch(r"([0-9]) ?- ?([0-9]{1,3})", text):
        slot: tuple[int | None, int | None] = int(typed[1]), int(typed[2])
    elif number is not None and (
        text in cells.BLANK or notation.looks_like_date(text) or re.fullmatch(r"\d{5}(\.0)?", text)
    ):
        return round or rounds.round_of(draft, number), number
    else:
        slot = notation.parse_pick(text, draft, exact=True)[1:3]
    if number not in (None, slot[1]):
        notation.check_number(slot[1] if slot[1] is not None else number)
        raise UserError(f"'{text}' disagrees with its number column, which says {number}.")
    return slot


def _read_nflverse(table: Table, problems: Problems, source: str) -> Iterator[Trade]:
    """One row an asset. The reconciled table adds pick_original, source and source_row."""
    deals: dict[tuple[str, int], tuple[list[Move], str, int, str | None]] = {}
    ids = table.text("trade_id")
    try:
        dates = [None if d == "NaT" else d[:10] for d in table.dates("trade_date").astype(str)]
    except UserError:  # No fit needs the date
        dates = [None] * len(table)
    for row, deal, season, date, giver, receiver, draft, round, number, *rest in zip(
        table.rows,
        ids,
        parsed(table, problems, cells.season, *cells.SEASON),
        dates,
        parsed(table, problems, cells.team_or_unknown, "gave"),
        parsed(table, problems, cells.team_or_unknown, "received"),
        *(parsed(table, problems, cells.whole, f"pick_{x}") for x in ("season", "round", "number")),
        parsed(table, problems, cells.flag, "conditional"),
        parsed(table, problems, cells.optional_team, "pick_original"),
        *(
            parsed(table, problems, cells.optional_text, x)
            for x in ("pfr_name", "pfr_id", "source")
        ),
        parsed(table, problems, cells.whole, "source_row"),
        strict=True,
    ):
        conditional, original, player, pfr_id, origin, origin_row = rest
        if not deal:
            problems.add(row, "trade_id is empty.")
        if giver and giver == receiver:
            problems.add(row, f"{giver} is on both sides.")
        if season is None:
            continue
        try:
            if draft is not None:
                # A pick of this draft whose number is known is no longer in doubt.
                conditional = conditional and not (draft == season and number)
                asset: Pick | Player = _pick(season, draft, round, number, original, conditional)
            elif round is None and number is None:
                asset = Player(player or "", pfr_id)
            else:
                raise UserError("The pick has no pick_season.")
        except UserError as error:
            problems.add(row, error)
            continue
        moves, *_ = deals.setdefault(
            (deal, season), ([], origin or source, origin_row or row, date)
        )
        moves.append(Move(giver, receiver, asset))
    bad_rows = {row for row, _ in problems.found}
    spoiled = {deal for row, deal in zip(table.rows, ids, strict=True) if row in bad_rows}
    for (deal, season), (moves, origin, row, date) in deals.items():
        if deal not in spoiled:
            yield Trade(season, tuple(moves), origin, row, date)


@lru_cache(maxsize=32_768)
def _pick(
    season: int,
    draft: int,
    round: int | None,
    number: int | None,
    original: str | None = None,
    conditional: bool = False,
) -> Pick:
    """Build a pick from a source that numbers future picks with hindsight."""
    if not season <= draft <= season + notation.MAX_YEARS_AHEAD:
        raise UserError(f"A {draft} pick cannot be traded in {season}.")
    if round is not None:
        notation.check_round(round)
    if number is not None:
        notation.check_number(number)
        round = round or rounds.round_of(draft, number)
    if draft == season:
        return Pick(draft, round, number, None, original, conditional)
    return Pick(draft, round, None, number, original, conditional)


def _distinct(ups: tuple[Pick, ...], downs: tuple[Pick, ...], row: int, problems: Problems) -> bool:
    try:
        notation.check_sides(ups, downs)
    except UserError as error:
        problems.add(row, error)
        return False
    return True
