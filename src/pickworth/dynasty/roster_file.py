"""A league from a table with a row for each team's player or acquired pick."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pickworth.core.errors import UserError, suggest
from pickworth.core.tables import Problems, read_table
from pickworth.dynasty.engine import MAX_TEAMS
from pickworth.dynasty.history import History
from pickworth.dynasty.league import HORIZON, MAX_ROSTER, POSITIONS, League, Pick, Rules
from pickworth.dynasty.players import Directory, name_key
from pickworth.dynasty.scoring import PPR, RULES
from pickworth.dynasty.typed import check_pick, find_team, is_nfl_team, namesakes, parse_pick

_TEAM_COLUMNS = ("fantasy_team", "owner", "manager", "franchise", "team", "team_name", "roster")
_PLAYER_COLUMNS = ("player", "player_name", "name", "asset")
_OTHER_POSITIONS = {"K", "PK", "P", "DEF", "DST", "D/ST", "DL", "DE", "DT", "LB", "DB", "CB", "S"}
_DEFENCE = re.compile(r"\s\(?(D/ST|DST|DEF|defen[cs]e)\)?$", re.IGNORECASE)
_RECEPTION = {"ppr": 1.0, "half": 0.5, "half-ppr": 0.5, "standard": 0.0}
_SLOT_NAMES = {"SF": "SUPER_FLEX", "SUPERFLEX": "SUPER_FLEX"}
# Of namesakes, only those who played this recently are taken to be on anyone's roster.
_RECENT_SEASONS = 3


@dataclass(frozen=True)
class HouseRules:
    """What a roster file cannot say. The limit defaults to the largest roster."""

    slots: str = "QB,2RB,3WR,TE,2FLEX"
    scoring: str = "ppr"
    playoff_places: int | None = None
    roster_limit: int | None = None
    weeks: int = 14
    draft_rounds: int = 4
    median_games: bool = False

    def lineup(self) -> list[str]:
        """Each slot in turn, with "2RB" or "2 RB" written out."""
        counted = re.findall(r"(?:(\d{1,2})\s*)?([^,\s]+)", self.slots.upper())
        return [_SLOT_NAMES.get(word, word) for n, word in counted for _ in range(int(n or 1))]

    def rules(self, teams: int, largest_roster: int) -> Rules:
        slots = tuple(slot for slot in self.lineup() if slot not in _OTHER_POSITIONS)
        return Rules(
            teams,
            slots,
            max(largest_roster, len(slots)) if self.roster_limit is None else self.roster_limit,
            teams // 2 if self.playoff_places is None else self.playoff_places,
            parse_scoring(self.scoring),
            self.weeks,
            self.draft_rounds,
            self.median_games,
        )


def parse_scoring(text: str) -> Mapping[str, float]:
    """PPR with changes, such as "half, pass_td=6"."""
    scoring = dict(PPR)
    for word in filter(None, text.lower().replace(" ", "").split(",")):
        rule, _, number = word.partition("=")
        if word in _RECEPTION:
            scoring["rec"] = _RECEPTION[word]
            continue
        try:
            scoring[rule] = float(number)
        except ValueError:
            scoring[rule] = math.nan
        if rule not in RULES or not math.isfinite(scoring[rule]):
            raise UserError(
                f"'{word}' is not a scoring rule. Use ppr, half or standard, or a rule such as "
                f"pass_td=6.{'' if rule in RULES else suggest(rule, RULES)}"
            )
    return scoring


def read_rosters(
    path: Path, directory: Directory, history: History, house: HouseRules
) -> tuple[League, list[str]]:
    """The league before the season that follows `history`, and notes on what was left out."""
    table = read_table(
        path,
        (*_TEAM_COLUMNS, *_PLAYER_COLUMNS),
        max_megabytes=5,
        max_rows=2 * MAX_TEAMS * MAX_ROSTER,
    )
    teams = [" ".join(cell.split()) for cell in table.text(table.find(*_TEAM_COLUMNS) or "team")]
    assets = [" ".join(cell.split()) for cell in table.text(table.require(*_PLAYER_COLUMNS))]
    column = table.find("position", "pos")
    positions = [cell.upper() for cell in table.text(column)] if column else [""] * len(table)
    spelled: dict[str, str] = {}
    for name in filter(None, teams):
        spelled.setdefault(name.casefold(), name)
    names, season = tuple(spelled.values()), history.next_season
    others = {
        name_key(each.rpartition(" (")[0]) for each in directory.others_by_sleeper_id.values()
    }

    problems, left_out = Problems(table.name), []
    held: dict[int | Pick, tuple[int, int]] = {}
    for row, name, text, position in zip(table.rows, teams, assets, positions, strict=True):
        try:
            if not (name and text):
                raise UserError(f"It has no {'player' if name else 'team'}.")
            team = find_team(name, names)
            asset: int | Pick
            other = name_key(text) in others and not namesakes(text, directory)
            if other or position in _OTHER_POSITIONS or is_nfl_team(_DEFENCE.sub("", text)):
                left_out.append(text)
                continue
            if pick := parse_pick(text):
                check_pick(pick, season + 1, season + HORIZON - 1, house.draft_rounds)
                origin = find_team(pick.origin, names) if pick.origin else team
                asset = Pick(pick.season, pick.round, origin)
            else:
                asset = _player(
                    text, position if position in POSITIONS else None, directory, history
                )
            if asset in held:
                raise UserError(f"{text} is also in row {held[asset][0]}.")
            held[asset] = row, team
        except UserError as error:
            problems.add(row, error)
    rosters = tuple(
        tuple(each for each, (_, owner) in held.items() if owner == team and isinstance(each, int))
        for team in range(len(names))
    )
    problems.check()
    if len(names) < 2:
        raise UserError(
            f"{table.name} must list every team's roster, but has {len(names)} of them."
        )
    picks = {each: team for each, (_, team) in held.items() if isinstance(each, Pick)}
    rules = house.rules(len(names), max(map(len, rosters)))
    notes = [f"Not a QB, RB, WR or TE, so left out: {', '.join(left_out)}."] if left_out else []
    if idle := sorted(_OTHER_POSITIONS.intersection(house.lineup())):
        notes.append(f"These lineup slots score nothing here: {', '.join(idle)}.")
    return League(season, rules, names, rosters, picks), notes


def _player(text: str, position: str | None, directory: Directory, history: History) -> int:
    since = history.next_season - _RECENT_SEASONS
    found = namesakes(text, directory, position)
    found = [each for each in found if history.last_seen(each) >= since] or found
    if len(found) > 1:
        raise UserError(f"'{text}' could be {' or '.join(map(directory.describe, found))}.")
    if not found:
        recent = history.games[:, -_RECENT_SEASONS:].any(axis=1) | (history.players.entry >= since)
        hint = suggest(text, history.players["name"][recent])
        raise UserError(f"No QB, RB, WR or TE is called '{text}'.{hint}")
    return found[0]
