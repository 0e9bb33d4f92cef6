"""Turn the cells of each layout of trades into trades. Opening files is left to the callers."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.core.teams import team_code
from pickworth.draft.trades import notation, rounds
from pickworth.draft.trades.grammar import looks_like_date
from pickworth.draft.trades.model import NFL, UNKNOWN_TEAM, Move, Pick, Player, Trade

UNNAMED_TEAMS = ("team up", "team down")
PAPER_PICKS = 20  # The most columns of picks on one side
MAX_BAD_ROWS = 1000  # Looking for near spellings is slow, and such a file is hopeless.

Row = Mapping[str, str]  # Trimmed cells by role. A role with no column is absent.


@dataclass
class Sheet:
    """A table's rows, and what is known of the file as a whole."""

    rows: Sequence[int]  # As a spreadsheet numbers them
    cells: Sequence[Row]
    problems: Problems
    source: str  # What `Trade.source` calls the file
    league: str = NFL
    decimal_comma: bool = False

    def read(self, read_row: Callable[["Sheet", int, Row], Any]) -> Iterator[Any]:
        """Yield what `read_row` makes of each row, and report those that it refuses."""
        for row, given in zip(self.rows, self.cells, strict=True):
            try:
                yield read_row(self, row, given)
            except UserError as error:
                self.problems.add(row, error)
                if len(self.problems.found) > MAX_BAD_ROWS:
                    self.problems.add(None, "Over a thousand rows cannot be read.")
                    self.problems.check()


def read_ledger(sheet: Sheet) -> list[Trade]:
    """One row a trade, with each side's assets in one cell."""
    return list(sheet.read(_ledger_row))


def read_paper_layout(sheet: Sheet) -> list[Trade]:
    """One row a trade, with a column for each pick."""
    return list(sheet.read(_paper_row))


def read_nflverse_layout(sheet: Sheet) -> list[Trade]:
    """One row an asset. A trade with a bad row is skipped whole, since the rest would mislead."""
    deals: dict[tuple[str, int], tuple[int, Row, list[Move]]] = {}
    for row, given, season, move in sheet.read(_nflverse_row):
        deals.setdefault((given["trade_id"], season), (row, given, []))[2].append(move)
    bad = {row for row, _ in sheet.problems.found}
    spoiled = {x["trade_id"] for row, x in zip(sheet.rows, sheet.cells, strict=True) if row in bad}
    return [
        Trade(season, tuple(moves), *_origin(sheet, row, given), NFL, published=True)
        for (deal, season), (row, given, moves) in deals.items()
        if deal not in spoiled
    ]


def team(cell: str, league: str = NFL) -> str:
    """Return an NFL team's code, or another league's team as it is written."""
    if league == NFL and cell != UNKNOWN_TEAM:
        return team_code(cell)
    if cell in cells.BLANK:
        raise UserError("The team is missing.")
    return cell


def season_of(cell: str, league: str = NFL) -> int:
    if (year := cells.year(cell)) is None:
        raise UserError("The season is missing.")
    return notation.check_season(year, league)


def is_day(text: str) -> bool:
    """Say whether the text is a real day, written as YYYY-MM-DD."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(text).isoformat() == text
    return False


@lru_cache(maxsize=32_768)
def _cell(role: str, text: str, read: Callable[..., Any], *context: Any) -> Any:
    try:
        return read(text, *context)
    except UserError as error:
        raise UserError(f"{role}: {error}") from None


def _origin(sheet: Sheet, row: int, given: Row) -> tuple[str, int, str | None]:
    """Return the source, row and date. Our own tables say where each trade first came from."""
    date = given.get("date") or None
    if (first_row := given.get("source_row", "")).isdecimal() and given.get("source"):
        return given["source"], int(first_row), date
    return sheet.source, row, date


def _teams(given: Row, league: str) -> tuple[str, str]:
    if "team_up" not in given:
        return UNNAMED_TEAMS
    up, down = (_cell(role, given[role], team, league) for role in ("team_up", "team_down"))
    return up, down


def _ledger_row(sheet: Sheet, row: int, given: Row) -> Trade:
    season = _cell("season", given["season"], season_of, sheet.league)
    up, down = _teams(given, sheet.league)
    if up == down:
        raise UserError(f"{up} is on both sides.")
    sides = []
    for role, players in (("up_gets", "up_players"), ("down_gets", "down_players")):
        assets = _cell(role, given[role], _side, season, sheet.league, sheet.decimal_comma)
        sides.append(assets + _cell(players, given.get(players, ""), _players))
        if not sides[-1]:
            raise UserError(f"{role} is empty. Each side must receive something.")
    date, published = given.get("date") or None, given.get("source_row", "") not in cells.BLANK
    trade = Trade.between(
        season, up, down, sides[0], sides[1], sheet.source, row, date, sheet.league, published
    )
    notation.check_sides(trade.up_gets, trade.down_gets)
    return trade


def _side(text: str, season: int, league: str, decimal_comma: bool) -> tuple[Pick | Player, ...]:
    assets = notation.parse_assets(
        cells.text(text) or "", season, exact=True, decimal_comma=decimal_comma, league=league
    )
    return tuple(x if isinstance(x, Pick | Player) else Pick(*x) for x in assets)


def _players(cell: str) -> tuple[Player, ...]:
    names = re.split(r"[;+&]|,(?! ?[JS]r\b)", cells.text(cell) or "")
    return tuple(Player(name.strip()) for name in names if name.strip())


def paper_columns(side: str, place: int) -> dict[str, str]:
    """Name the columns about one pick of the side "up" or "down"."""
    details = ("round", "number", "next_year", "year")
    return {"pick": f"{side[0]}pick{place}"} | {x: f"{side}_pick{place}_{x}" for x in details}


def _paper_row(sheet: Sheet, row: int, given: Row) -> Trade:
    season = _cell("season", given["season"], season_of)
    up, down = _teams(given, NFL)
    ups, downs = (tuple(_paper_side(given, side, season)) for side in ("up", "down"))
    if not (ups and downs):
        raise UserError(f"{'d' if ups else 'u'}pick1 is empty. Each side must receive something.")
    notation.check_sides(ups, downs)
    # The paper's file twice gives one team for both sides; its picks are still good.
    down = UNKNOWN_TEAM if down == up else down
    return Trade.between(season, up, down, ups, downs, sheet.source, row, published=True)


_PAPER_COLUMNS = {
    side: [tuple(paper_columns(side, place).values()) for place in range(1, PAPER_PICKS + 1)]
    for side in ("up", "down")
}


def _paper_side(given: Row, side: str, season: int) -> Iterator[Pick]:
    for column, *details in _PAPER_COLUMNS[side]:
        if column not in given:
            continue
        round, number, ahead, year = (_cell(x, given.get(x, ""), cells.whole) for x in details)
        if given[column] not in cells.BLANK or number is not None:
            draft = season + ahead if ahead is not None else year or season
            yield _cell(column, given[column], _paper_pick, season, draft, round, number)


def _paper_pick(text: str, season: int, draft: int, round: int | None, number: int | None) -> Pick:
    """Read a cell such as 1-11, or the round and number columns if it has become a date.

    The number is not checked against the round: that is left to reconciliation.
    """
    if typed := re.fullmatch(r"([0-9]) ?- ?([0-9]{1,3})", text):
        slot: tuple[int | None, int | None] = int(typed[1]), int(typed[2])
    elif number is not None and (
        text in cells.BLANK or looks_like_date(text) or re.fullmatch(r"\d{5}(\.0)?", text)
    ):
        return _pick(season, draft, round, number)
    else:
        pick = notation.parse_pick(text, draft, exact=True)
        slot = pick.round, pick.number
    if number not in (None, slot[1]):
        notation.check_number(slot[1] if slot[1] is not None else number)
        raise UserError(f"'{text}' disagrees with its number column, which says {number}.")
    return _pick(season, draft, *slot)


def _nflverse_row(sheet: Sheet, row: int, given: Row) -> tuple[int, Row, int, Move]:
    if not given["trade_id"]:
        raise UserError("trade_id is empty.")
    season = _cell("season", given["season"], season_of)
    giver, receiver = _cell("gave", given["gave"], team), _cell("received", given["received"], team)
    if giver == receiver:
        raise UserError(f"{giver} is on both sides.")
    asset = _nflverse_pick(
        season,
        given["pick_season"],
        given["pick_round"],
        given["pick_number"],
        given.get("conditional", ""),
        given.get("pick_original", ""),
    ) or Player(cells.text(given.get("pfr_name", "")) or "", cells.text(given.get("pfr_id", "")))
    return row, given, season, Move(giver, receiver, asset)


@lru_cache(maxsize=32_768)
def _nflverse_pick(
    season: int, year: str, in_round: str, overall: str, condition: str, owner: str
) -> Pick | None:
    draft = _cell("pick_season", year, cells.whole)
    round = _cell("pick_round", in_round, cells.whole)
    number = _cell("pick_number", overall, cells.whole)
    if draft is None:
        if round is None and number is None:
            return None
        raise UserError("The pick has no pick_season.")
    # A pick of this draft whose number is known is no longer in doubt.
    conditional = _cell("conditional", condition, cells.flag) and not (draft == season and number)
    original = None if owner in cells.BLANK else _cell("pick_original", owner, team_code)
    return _pick(season, draft, round, number, original, conditional)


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
