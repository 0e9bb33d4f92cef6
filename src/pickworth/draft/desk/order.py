"""Who owns which pick, from a user's draft-order file."""

import re
from collections import defaultdict
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, read_table
from pickworth.core.teams import team_code, team_name
from pickworth.draft.desk.assets import Asset, Side, number_of, parse_side
from pickworth.draft.trades.cells import OVERALL, PICK, ROUND, SEASON
from pickworth.draft.trades.model import Player
from pickworth.draft.trades.rounds import lies_in_round

MAX_MEGABYTES = 20
MAX_ROWS = 100_000
SHORTEST_ROUND = 27

_PICK = (*OVERALL, *PICK)
_TEAM = ("team", "owner", "current_team", "current_owner", "nfl_team", "tm", "club")
_ORIGINAL = ("original", "original_team", "via", "from")
_VIA = re.compile(r"[ (]+(?:via|from) .*", re.IGNORECASE)  # Bears (via ATL)


class DraftOrder(NamedTuple):
    name: str
    picks: dict[str, Side]  # by today's team code
    other_drafts: int  # rows passed over: earlier drafts, and later ones numbered in hindsight

    def picks_of(self, team: str) -> Side:
        if (code := team_code(team)) not in self.picks:
            raise UserError(f"The {team_name(code)} have no picks in {self.name}.")
        return self.picks[code]

    def owner(self, number: int) -> str:
        for team, picks in self.picks.items():
            if number in map(number_of, picks):
                return team
        raise UserError(f"Pick {number} is not in {self.name}.")


def read_draft_order(path: str | Path, season: int) -> DraftOrder:
    """Read columns pick and team, and round, season and original where the file has them.

    A future pick is written 2028-R2, or has a season and a round but no number.
    """
    expected = (*_PICK, *_TEAM, *ROUND, *SEASON)
    table = read_table(path, expected, max_megabytes=MAX_MEGABYTES, max_rows=MAX_ROWS)
    problems = Problems(table.name)
    picks, teams = (table.text(table.require(*names)) for names in (_PICK, _TEAM))
    drafts, rounds = (_whole_numbers(table, names, problems) for names in (SEASON, ROUND))
    originals = table.text(column) if (column := table.find(*_ORIGINAL)) else [""] * len(table)
    this_draft = [draft in (None, season) for draft in drafts]
    numbered = [
        (round, int(pick))
        for pick, round in compress(zip(picks, rounds, strict=True), this_draft)
        if round and pick.isdecimal() and len(pick) < 4
    ]
    before = _picks_before_each_round(numbered)
    # Part of a draft may count within rounds too.
    within = all(not lies_in_round(season, round, place) for round, place in numbered if round > 1)
    owned: dict[str, list[Asset]] = defaultdict(list)
    row_of: dict[int, int] = {}
    other_drafts = 0
    for row, pick, team, draft, round, original in zip(
        table.rows, picks, teams, drafts, rounds, originals, strict=True
    ):
        draft = draft or season
        if draft < season or (draft > season and pick.partition(".")[0].isdecimal()):
            other_drafts += 1
            continue
        if not pick and round:
            pick = f"{draft}-R{round}" + (f":{original.replace(' ', '')}" if original else "")
        elif round and pick.isdecimal() and len(pick) < 4:
            alone = f"{round}.{pick:0>2}" if within and round > 1 else f"{round}-{pick}"
            pick = str(before[round] + int(pick)) if before else alone
        try:
            asset = _one_pick(pick, season)
            owned[team_code(_VIA.sub("", team))].append(asset)
        except UserError as error:
            problems.add(row, error)
            continue
        if (number := number_of(asset)) and row_of.setdefault(number, row) != row:
            problems.add(row, f"Pick {number} is also on row {row_of[number]}.")
    problems.check()
    if not row_of:
        found = sorted(set(filter(None, drafts)) - {season})
        hint = f" Its last draft is {found[-1]}: choose that as the season." if found else ""
        raise UserError(f"{table.name} has no numbered picks of the {season} draft.{hint}")
    return DraftOrder(table.name, {team: tuple(side) for team, side in owned.items()}, other_drafts)


def _one_pick(text: str, season: int) -> Asset:
    assets = parse_side(text, season)
    if len(assets) != 1 or isinstance(assets[0], Player):
        raise UserError(f"'{text[:40]}' is not one pick." if text else "The pick is missing.")
    return assets[0]


def _whole_numbers(table: Table, names: tuple[str, ...], problems: Problems) -> list[int | None]:
    if not (column := table.find(*names)):
        return [None] * len(table)
    return [int(cell) if 1 <= cell < 10_000 else None for cell in table.numbers(column, problems)]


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
