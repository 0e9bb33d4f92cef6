"""Who the players are, and how a name or a Sleeper id finds one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pickworth.core.published.rows import SEASON_AND_WEEK, PublishedRows
from pickworth.draft.trades.selections import read_selections
from pickworth.dynasty.league import POSITIONS

UNDRAFTED = 300
_ROOKIE_AGE = 22.8
# Nobody who entered the league earlier played at these positions in 2013 or later.
_FIRST_ENTRY = 1995
# Fewer drafted rookies than this means that the NFL has yet to hold that draft.
_LEAST_CLASS = 30
# The class that the table of ids without draft years was saved for, and how far back it can mean.
_UNDATED_CLASS, _UNDATED_REACH = 2026, 8
# Until the autumn a rookie's id may be blank, or a placeholder such as LOV121782.
_GSIS_ID = re.compile(r"00-\d{7}")
_SUFFIX = re.compile(r"[\s,]+(jr|sr|ii|iii|iv|v)\.?$")
_ALIASES = {
    "kenwalker": "kennethwalker",
    "robbyanderson": "robbiechosen",
    "robbieanderson": "robbiechosen",
    "chosenanderson": "robbiechosen",
    "hollywoodbrown": "marquisebrown",
    "kennygainwell": "kennethgainwell",
    "mitchtrubisky": "mitchelltrubisky",
    "williamfuller": "willfuller",
    "dwayneeskridge": "deeeskridge",
    "deonteharris": "deonteharty",
    "phillipwalker": "pjwalker",
    "zonovanknight": "bamknight",
    "noahgrey": "noahgray",
    "matthibner": "matthewhibner",
}


@cache
def name_key(name: str) -> str:
    """A name without case, accents, punctuation or suffix, and with known aliases made one."""
    plain = _SUFFIX.sub("", unicodedata.normalize("NFKD", name).strip().casefold())
    key = re.sub("[^a-z]", "", plain)
    return _ALIASES.get(key, key)


class Player(NamedTuple):
    """Only what was known when he entered the league, never career totals."""

    gsis_id: str | None
    name: str
    position: str
    born: float  # a year
    entry: int
    pick: int


class Directory:
    """Every QB, RB, WR and TE. A player is his place in `players`, and his row in `table`."""

    def __init__(self, players: Iterable[Player]) -> None:
        self.players = list(players)
        self.newest_class = max(each.entry for each in self.players if each.pick < UNDRAFTED)
        self.by_name: dict[str, list[int]] = defaultdict(list)
        for number, player in enumerate(self.players):
            self.by_name[name_key(player.name)].append(number)
        self.by_gsis_id = {p.gsis_id: n for n, p in enumerate(self.players) if p.gsis_id}
        self.by_sleeper_id: dict[str, int] = {}
        self.with_sleeper_id: set[int] = set()
        # Kickers and defenders, whom a league may roster but the model leaves out.
        self.others_by_sleeper_id: dict[str, str] = {}

    @cached_property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.players, columns=list(Player._fields))

    def named(self, name: str, position: str | None = None) -> list[int]:
        """Everyone of that name; only those at `position`, if any play there."""
        found = self.by_name.get(name_key(name), [])
        return [each for each in found if self.players[each].position == position] or found

    def describe(self, player: int) -> str:
        _, name, position, _, entry, _ = self.players[player]
        return f"{name} ({position} {entry})"

    def identify(
        self, sleeper_id: str, name: str, position: str, year: int | None, gsis_id: str | None
    ) -> None:
        """Tie a Sleeper id to a player, by the NFL's id or else by name and draft year.

        A newcomer whom nflverse does not list yet is added, as undrafted.
        """
        position = "RB" if position == "FB" else position
        found = self.by_gsis_id.get(gsis_id or "")
        if position not in POSITIONS and found is None:
            self.others_by_sleeper_id[sleeper_id] = f"{name} ({position})"
            return
        if found is None:
            found = self._namesake(name, position, year)
        if found is None:
            year = year or min(_UNDATED_CLASS, self.newest_class)
            if year < self.newest_class - 1:
                return
            found = len(self.players)
            self.players.append(Player(None, name, position, year - _ROOKIE_AGE, year, UNDRAFTED))
            vars(self).pop("table", None)
        self.by_sleeper_id[sleeper_id] = found
        self.with_sleeper_id.add(found)
        spelled = self.by_name[name_key(name)]
        if found not in spelled and position == self.players[found].position:
            spelled.append(found)

    def _namesake(self, name: str, position: str, year: int | None) -> int | None:
        """The one who entered in that year, or else the nearest at that position, within reason."""
        reach = 1 if year else _UNDATED_REACH
        year = year or _UNDATED_CLASS
        near = [
            (abs(player.entry - year), player.position != position, each)
            for each in self.by_name.get(name_key(name), [])
            if (player := self.players[each]).entry == year
            or (player.position == position and abs(player.entry - year) <= reach)
            if each not in self.with_sleeper_id
        ]
        return min(near)[-1] if near else None

    def link_newcomers(self, weeks: pd.DataFrame) -> None:
        """Give those who have no NFL id the one that their name has in the newest statistics."""
        if "player_display_name" not in weeks:
            return
        season = weeks.season.max()
        names = weeks.loc[weeks.season == season, ["player_id", "player_display_name"]].dropna()
        for gsis_id, name in names.drop_duplicates("player_id").to_numpy():
            for each in [] if gsis_id in self.by_gsis_id else self.named(name):
                if not self.players[each].gsis_id and 0 <= season - self.players[each].entry <= 1:
                    self.players[each] = self.players[each]._replace(gsis_id=gsis_id)
                    self.by_gsis_id[gsis_id] = each
                    vars(self).pop("table", None)
                    break


def class_is_known(players: pd.DataFrame, season: int) -> bool:
    """Whether the table of players has that season's NFL draft."""
    return bool(((players.entry == season) & (players["pick"] < UNDRAFTED)).sum() >= _LEAST_CLASS)


def read_directory(players: Path, draft_picks: Path, id_files: Iterable[Path] = ()) -> Directory:
    """Join nflverse's players and draft picks to DynastyProcess's tables of ids, fullest first."""
    directory = Directory(_read_players(players, draft_picks))
    seen: set[str] = set()
    for file in id_files:
        for row in _read_ids(file):
            if row[0] not in seen:
                seen.add(row[0])
                directory.identify(*row)
    return directory


def real_gsis_id(text: object) -> str | None:
    return text.strip() if isinstance(text, str) and _GSIS_ID.fullmatch(text.strip()) else None


def _read_ids(path: Path) -> list[tuple[str, str, str, int | None, str | None]]:
    """Rows of Sleeper id, name, position, draft year and NFL id. Those with an NFL id lead."""
    needed, optional = ["sleeper_id", "name", "position"], ["draft_year", "gsis_id"]
    file = PublishedRows.read(path, "DynastyProcess's table of ids", needed, optional)
    # A draft year of 0 stands for none.
    file.read_numbers({"sleeper_id": (0, 1e9), "draft_year": (0, SEASON_AND_WEEK["season"][1])})
    file.tell()
    ids = file.rows.reindex(columns=needed + optional).dropna(subset=needed)
    ids = ids.fillna({"draft_year": 0})
    # An NFL id that two names share is wrong for one of them.
    shared = set(ids.gsis_id[ids.gsis_id.duplicated()])
    rows = [
        (f"{number:.0f}", name, at, int(year) or None, None if nfl in shared else real_gsis_id(nfl))
        for number, name, at, year, nfl in ids.to_numpy().tolist()
    ]
    return sorted(rows, key=lambda row: row[-1] is None)


def _read_players(path: Path, draft_picks: Path) -> list[Player]:
    columns = ["gsis_id", "display_name", "position", "birth_date", "rookie_season"]
    file = PublishedRows.read(path, "nflverse's players", [*columns, "draft_year", "draft_pick"])
    file.read_numbers(dict.fromkeys(["rookie_season", "draft_year"], SEASON_AND_WEEK["season"]))
    file.tell()
    raw = file.rows
    raw["entry"] = raw.draft_year.fillna(raw.rookie_season)
    newest = raw[raw.draft_year == raw.draft_year.max()]
    raw = raw[raw.position.isin((*POSITIONS, "FB")) & (raw.entry >= _FIRST_ENTRY)]
    raw = raw[raw.display_name.notna() & (raw.gsis_id.isna() | ~raw.gsis_id.duplicated())]
    birth = pd.to_datetime(raw.birth_date, errors="coerce")
    # Counted from 1 September, so that a season less `born` is the age at kickoff.
    born = birth.dt.year + (birth.dt.day_of_year - 244) / 365.25
    facts = (
        raw.display_name,
        raw.position.replace("FB", "RB"),
        born.fillna(raw.entry - _ROOKIE_AGE),
        raw.entry.astype(int),
        raw.draft_pick.fillna(UNDRAFTED).astype(int),
    )
    ids = map(real_gsis_id, raw.gsis_id.tolist())
    players = list(map(Player, ids, *(column.tolist() for column in facts)))
    _add_draftees(players, draft_picks, int(newest.draft_year.max()), set(newest.draft_pick))
    # In order of entry, a later class never changes an earlier player's number.
    return sorted(players, key=lambda each: (each.entry, each.pick, each.gsis_id or "", each.name))


def _add_draftees(players: list[Player], path: Path, season: int, listed: set[int]) -> None:
    """Add the picks that follow the `listed` ones of `season`, where the table of players ends."""
    picks = read_selections(path, range(season, date.today().year + 2))
    without_pick = {
        (name_key(each.name), each.entry): number
        for number, each in enumerate(players)
        if each.entry >= season and each.pick == UNDRAFTED
    }
    for (year, pick), made in picks.items():
        name, position = made.player, made.position.replace("FB", "RB")
        if not name or position not in POSITIONS or (year == season and pick in listed):
            continue
        if (number := without_pick.get((name_key(name), year))) is not None:
            players[number] = players[number]._replace(pick=pick)
        else:
            born = year - (_ROOKIE_AGE if made.age is None else made.age + 0.5)
            players.append(Player(None, name, position, born, year, pick))
