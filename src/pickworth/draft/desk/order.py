"""Who holds which pick, from a user's draft order."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.tables import Problems, Role, Source, read_columns
from pickworth.core.teams import CODES, is_team, team_code
from pickworth.draft.desk.assets import AnyPick, number_of, parse_side
from pickworth.draft.desk.holdings import Holdings
from pickworth.draft.trades.model import Pick, Player
from pickworth.draft.trades.rounds import ROUNDS, lies_in_round

MAX_MEGABYTES = 20
MAX_ROWS = 100_000
SHORTEST_ROUND = 27

# Bears (via ATL), Chicago from NO, Broncos (new coach), Jets*
_NOTE = re.compile(r"\s*(?:[(\[*†]|\s[-–—]\s|\b(?:via|from)\s).*", re.IGNORECASE | re.DOTALL)
_VIA = re.compile(r"\b(?:via|from)\s+(?:the )?(.+?)\s*(?:\b(?:via|through)\b|[)\],;]|$)", re.I)
_PLAIN_NUMBER = re.compile(r"([0-9]{1,3})(?:[.,]0|\.)?")


def _team(cell: str) -> str:
    return team_code(_NOTE.sub("", cell))


def _original(cell: str) -> str | None:
    """The team that a cell names, if any: this column is often free text."""
    via = _VIA.search(cell)
    named = via[1] if via else _NOTE.sub("", cell)
    return team_code(named) if is_team(named) else None


def _pick(cell: str) -> str:
    if cell not in cells.BLANK and not any(map(str.isdecimal, cell)):
        raise UserError(f"'{cell[:40]}' is not a pick.")
    number = _PLAIN_NUMBER.fullmatch(cell)
    return number[1] if number else cells.text(cell) or ""


def _round(cell: str) -> int | None:
    worded = re.fullmatch(r"(?:round|rd|r)?\.? ?([0-9])(?:st|nd|rd|th)?(?: round)?", cell.lower())
    return cells.whole(worded[1] if worded else cell)


_NOT_THE_OWNER = "original orig via from previous college school"
_TEAM = Role(
    "team",
    "owner|holder, current team, team|tm|club|franchise",
    _team,
    required=True,
    decisive=True,
    unless=_NOT_THE_OWNER,
)
_SEASON = Role("season", "season|year|yr, draft", cells.year, decisive=True, unless="pick order")
_ORIGINAL = Role("original", "original|orig, via|from", _original, unless="pick")
_ROUND = "round|rnd|rd"
LAYOUTS = (
    (
        Role(
            "pick",
            "overall|ovr, pick|pk|selection|slot, number|no|order",
            _pick,
            required=True,
            unless="value points",
        ),
        _TEAM,
        Role("round", _ROUND, _round, unless="pick"),
        _SEASON,
        _ORIGINAL,
    ),
    # Before the order is set, picks have only a round.
    (Role("round", _ROUND, _round, required=True), _TEAM, _SEASON, _ORIGINAL),
)


class Row(NamedTuple):
    row: int
    pick: str
    team: str
    draft: int
    round: int | None
    original: str | None


def read_draft_order(
    source: Source, season: int, columns: Mapping[str, str] | None = None
) -> Holdings:
    """Read the roles pick and team, and round, season and original where the table has them.

    A future pick is written 2028-R2, or has a season and a round but no number.
    """
    name = "the draft order" if isinstance(source, bytes) else None
    found = read_columns(
        source,
        *LAYOUTS,
        columns=columns,
        name=name,
        quiet=True,
        max_megabytes=MAX_MEGABYTES,
        max_rows=MAX_ROWS,
    )
    name, problems = found.table.name, Problems(found.table.name)
    picks = found.values("pick", problems) if "pick" in found else [""] * len(found.table)
    roles = (found.values(role, problems) for role in ("team", "season", "round", "original"))
    rows, left_out = [], LeftOutRows()
    for row, pick, team, draft, round, original, owner_cell, original_cell in zip(
        found.table.rows, picks, *roles, found.text("team"), found.text("original"), strict=True
    ):
        draft = draft or season
        if draft < season or (draft > season and (pick or "").partition(".")[0].isdecimal()):
            left_out.add("of another draft", [row])
        elif pick is not None and team:
            if original_cell.casefold() in ("own", "own pick"):
                original = team
            elif not (
                original
                or pick.partition(".")[0].strip("#").isdecimal()
                or original_cell in cells.BLANK
            ):
                problems.add(row, f"The original team '{original_cell[:40]}' is not known.")
            via = _original(owner_cell) if _VIA.search(owner_cell) else None
            rows.append(Row(row, pick, team, draft, round, original or via))

    owned = _owned(rows, season, problems)
    problems.check()
    this_draft = [pick for side in owned.values() for pick in side if pick.season == season]
    if not this_draft:
        drafts = sorted(set(filter(None, found.values("season", problems))) - {season})
        hint = f" Its last draft is {drafts[-1]}: choose that as the season." if drafts else ""
        raise UserError(f"{name} has no picks of the {season} draft.{hint}")
    basis = f"Holdings are the picks listed in {name}, and no others."
    if all(isinstance(pick, Pick) and pick.original and not pick.number for pick in this_draft):
        _add_untraded(owned, season)
        basis = f"Holdings are from {name}. A pick of {season} that it omits is its team's own."
    remarks = [found.summary(), basis, left_out.summary(source=name, listed_in="")]
    sides = {team: tuple(side) for team, side in owned.items()}
    return Holdings(season, None, sides, list(filter(None, remarks)), season, name)


def _owned(rows: list[Row], season: int, problems: Problems) -> dict[str, list[AnyPick]]:
    numbered = [(row.round, int(row.pick)) for row in rows if row.round and _is_number(row.pick)]
    before = _picks_before_each_round(numbered)
    # Part of a draft may count within rounds too.
    within = all(not lies_in_round(season, round, place) for round, place in numbered if round > 1)
    owned: dict[str, list[AnyPick]] = defaultdict(list)
    row_of: dict[object, int] = {}
    for row, text, team, draft, round, original in rows:
        if not text and round:
            text = f"{draft}-R{round}"
        elif round and _is_number(text):
            alone = f"{round}.{text:0>2}" if within and round > 1 else f"{round}-{text}"
            text = str(before[round] + int(text)) if before else alone
        try:
            pick = _one_pick(text, season)
        except UserError as error:
            problems.add(row, error)
            continue
        if isinstance(pick, Pick) and original:
            pick = pick._replace(original=original)
        owned[team].append(pick)
        named = isinstance(pick, Pick) and pick.original and f"{text}:{pick.original}"
        if (key := number_of(pick) or named) and row_of.setdefault(key, row) != row:
            problems.add(row, f"Pick {key} is also on row {row_of[key]}.")
    return owned


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 4


def _one_pick(text: str, season: int) -> AnyPick:
    assets = parse_side(text, season)
    if len(assets) != 1 or isinstance(assets[0], Player):
        raise UserError(f"'{text[:40]}' is not one pick." if text else "The pick is missing.")
    return assets[0]


def _add_untraded(owned: dict[str, list[AnyPick]], season: int) -> None:
    picks = (pick for side in owned.values() for pick in side if isinstance(pick, Pick))
    listed = {(pick.season, pick.round, pick.original) for pick in picks}
    for team in CODES:
        rounds = (r for r in range(1, ROUNDS + 1) if (season, r, team) not in listed)
        owned[team] += [Pick(season, round, original=team) for round in rounds]


def _picks_before_each_round(numbered: list[tuple[int, int]]) -> dict[int, int]:
    """For a whole draft that counts from 1 again in each round; for any other list, nothing."""
    places = defaultdict(list)
    for round, place in numbered:
        places[round].append(place)
    before, total = {}, 0
    for round in range(1, len(places) + 1):
        count = len(places.get(round, ()))
        if count < SHORTEST_ROUND or sorted(places[round]) != list(range(1, count + 1)):
            return {}
        before[round], total = total, total + count
    return before
