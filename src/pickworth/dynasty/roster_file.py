"""A league from a table with a row for each team's player or acquired pick."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path

from pickworth.core import cells
from pickworth.core.errors import UserError, suggest
from pickworth.core.tables import Columns, Problems, Role, read_columns
from pickworth.dynasty.engine import MAX_TEAMS
from pickworth.dynasty.history import History
from pickworth.dynasty.house_rules import OTHER_POSITIONS, HouseRules
from pickworth.dynasty.league import (
    HORIZON,
    MAX_ROSTER,
    OTHER_POSITION,
    POSITIONS,
    League,
    Pick,
)
from pickworth.dynasty.players import Directory, class_is_known, name_key
from pickworth.dynasty.typed import (
    TypedPick,
    check_pick,
    find_team,
    is_nfl_team,
    namesakes,
    parse_pick,
    team_key,
)

_DEFENCE = re.compile(r"\s\(?(D/ST|DST|DEF|defen[cs]e)\)?$", re.IGNORECASE)
# Of namesakes, only those who played this recently are taken to be on anyone's roster.
_RECENT_SEASONS = 3
# A team with a name like another's, and this many times fewer rows, looks like a slip of the pen.
_SLIP_RATIO = 3


def _fantasy_team(cell: str) -> str:
    if is_nfl_team(cell):
        raise UserError(f"'{cell}' is an NFL team.")
    return cell


LAYOUT = (
    Role(
        "owner",
        "owner|manager name, owner|manager|gm, fantasy team, franchise, user|username, "
        "team name, team, roster",
        _fantasy_team,
        required=True,
        decisive=True,
        unless="id nfl pro slot spot status percent",
    ),
    Role("player", "player name, player, asset, full name, name", required=True, unless="id team"),
    Role("position", "position|pos", cells.name, unless="rank"),
    Role("season", "season", cells.year, decisive=True, exact=True),
)


def read_rosters(
    path: Path,
    directory: Directory,
    history: History,
    house: HouseRules,
    columns: Mapping[str, str] | None = None,
) -> tuple[League, list[str]]:
    """The league at the start of a season, and notes on what the model cannot follow."""
    most = 2 * MAX_TEAMS * MAX_ROSTER
    found = read_columns(path, LAYOUT, columns=columns, max_megabytes=5, max_rows=most)
    problems, season = Problems(found.table.name), house.season or history.open_season
    rows, left_out = _player_rows(found, directory, problems)
    names = _team_names(found, rows, problems, chosen="owner" in (columns or ()))

    held: dict[int | TypedPick, tuple[int, int]] = {}
    for row, name, text, position in rows:
        try:
            if not (name and text):
                raise UserError(f"It has no {'player' if name else 'team'}.")
            team = find_team(name, names)
            asset: int | TypedPick
            if pick := parse_pick(text, season):
                check_pick(pick, season, season + HORIZON - 1, house.draft_rounds)
                origin = None if pick.slot else names[find_team(pick.origin or name, names)]
                slots = range(1, len(names) + 1) if pick.season == season else ()
                if pick.slot not in (None, *slots):
                    raise UserError(f"{text} is no slot of the {season} draft (see --season).")
                asset = pick._replace(origin=origin)
            else:
                asset = _player(text, position, directory, history)
            if asset in held:
                raise UserError(f"{text} is also in row {held[asset][0]}.")
            held[asset] = row, team
        except UserError as error:
            problems.add(row, error)
    problems.check()
    if len(names) < 2:
        raise UserError(
            f"{problems.name} must list every team's roster, but has {len(names)} of them."
        )
    rosters = tuple(
        tuple(each for each, (_, owner) in held.items() if owner == team and isinstance(each, int))
        for team in range(len(names))
    )
    typed = {each: team for each, (_, team) in held.items() if isinstance(each, TypedPick)}
    picks, order = _picks(typed, names, problems.name)
    pending = any(pick.season == season for pick in picks)
    pending |= not class_is_known(directory.table, season)
    rules = house.rules(len(names), max(map(len, rosters)))
    notes = []
    if idle := sorted(OTHER_POSITIONS.intersection(house.lineup())):
        notes.append(f"These lineup slots score nothing here: {', '.join(idle)}.")
    if not house.season and season < date.today().year:
        notes.append(
            f"The scores at hand end with {season - 1}, so the rosters are taken to start "
            f"{season}. Give --season for a later year."
        )
    return League(season, rules, names, rosters, picks, pending, order, None, left_out), notes


def _player_rows(
    found: Columns, directory: Directory, problems: Problems
) -> tuple[list[tuple[int, str, str, str]], tuple[tuple[str, str], ...]]:
    """Each row's number, owner, asset and position, apart from the rows that are left out."""
    others = {
        name_key(each.rpartition(" (")[0]) for each in directory.others_by_sleeper_id.values()
    }
    seasons = found.values("season", problems)
    cleaned = (
        [" ".join(x.split()) for x in found.text(role)] for role in ("owner", "player", "position")
    )
    table = list(zip(found.table.rows, seasons, *cleaned, strict=True))
    latest = max((year or 0 for _, year, _, text, _ in table if not text[:1].isdigit()), default=0)
    rows, left_out = [], []
    for row, season, owner, text, position in table:
        other = name_key(text) in others and not namesakes(text, directory)
        if season and season < latest:
            left_out.append((f"{text} ({season})", f"a roster from before {latest}"))
        elif other or position.upper() in OTHER_POSITIONS or is_nfl_team(_DEFENCE.sub("", text)):
            left_out.append((text, OTHER_POSITION))
        else:
            rows.append((row, owner, text, position.upper()))
    return rows, tuple(left_out)


def _team_names(
    found: Columns, rows: list[tuple[int, str, str, str]], problems: Problems, chosen: bool
) -> tuple[str, ...]:
    """Each team as it is first spelled. Stops at NFL teams, and asks about a likely misspelling."""
    first: dict[str, tuple[int, str]] = {}
    for row, owner, *_ in rows:
        if owner:
            first.setdefault(team_key(owner), (row, owner))
    codes = [name for _, name in first.values() if len(name) <= 3 and is_nfl_team(name)]
    if not chosen and len(codes) > 0.8 * len(first):
        raise UserError(
            f"{problems.name}: '{found.heading('owner')}' holds NFL teams. Name the column of "
            "fantasy teams with --column owner=HEADING."
        )
    sizes = Counter(team_key(owner) for _, owner, *_ in rows)
    for key, (row, name) in first.items():
        larger = [each for each in first if sizes[each] >= _SLIP_RATIO * sizes[key]]
        # Team 1 and Team 2 are alike, but no slip.
        larger = [each for each in larger if re.findall(r"\d+", each) == re.findall(r"\d+", key)]
        for alike in get_close_matches(key, larger, n=1, cutoff=0.65):
            problems.add(
                row,
                f"Is {name} the same team as {first[alike][1]}? It has {sizes[key]} of the rows, "
                f"against {sizes[alike]}. Spell the two alike, or else rename one.",
            )
    return tuple(name for _, name in first.values())


def _picks(
    typed: Mapping[TypedPick, int], names: tuple[str, ...], file: str
) -> tuple[dict[Pick, int], tuple[int, ...] | None]:
    """Who holds each listed pick, and the draft's order if the rows give slots such as 1.01."""
    by_slot = {pick: team for pick, team in typed.items() if pick.slot}
    picks = {
        Pick(pick.season, pick.round, names.index(pick.origin)): team
        for pick, team in typed.items()
        if pick.origin
    }
    if not by_slot:
        return picks, None
    firsts = {pick.slot: team for pick, team in by_slot.items() if pick.round == 1}
    if len(firsts) < len(names):
        raise UserError(
            f"{file} gives some picks by slot, so it must list all of 1.01 to 1.{len(names):02}. "
            "Or write each pick with its team of origin, as in 2027 R1 from Ann."
        )
    # A team's own slot is the first that it holds. Those with none take the slots left over.
    holders = [firsts[slot + 1] for slot in range(len(names))]
    without = iter(sorted(set(range(len(names))) - set(holders)))
    order = tuple(next(without) if team in holders[:n] else team for n, team in enumerate(holders))
    for pick, team in by_slot.items():
        picks[Pick(pick.season, pick.round, order[(pick.slot or 0) - 1])] = team
    return picks, order


def _player(text: str, position: str, directory: Directory, history: History) -> int:
    since = history.open_season - _RECENT_SEASONS
    found = namesakes(text, directory, position if position in POSITIONS else None)
    found = [each for each in found if history.last_seen(each) >= since] or found
    if len(found) > 1:
        raise UserError(f"'{text}' could be {' or '.join(map(directory.describe, found))}.")
    if not found:
        recent = history.games[:, -_RECENT_SEASONS:].any(axis=1) | (history.players.entry >= since)
        hint = suggest(text, history.players["name"][recent])
        raise UserError(f"No QB, RB, WR or TE is called '{text}'.{hint}")
    return found[0]
