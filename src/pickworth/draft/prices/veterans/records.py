"""Who a player is and what he had done by a date. No pandas here, so that a look-up is quick."""

import json
import re
import sqlite3
import unicodedata
from bisect import bisect_left
from contextlib import closing
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "v"}
_GROUPS = {
    "QB": "QB",
    "RB": "RB HB FB",
    "WR": "WR",
    "TE": "TE",
    "OL": "OL T OT G OG C LT RT LG RG IOL",
    "DL": "DL DE DT NT IDL EDGE",
    "LB": "LB OLB ILB MLB",
    "DB": "DB CB S FS SS SAF",
    "ST": "ST K P LS",
}
# Each position's group, which is all that the sources agree on from season to season.
GROUP_OF = {position: group for group, names in _GROUPS.items() for position in names.split()}


class Sources(NamedTuple):
    players: Path
    draft_picks: Path
    schedule: Path
    snap_counts: list[Path]
    statistics: list[Path]


class Week(NamedTuple):
    season: int
    ended: str  # YYYY-MM-DD


class Game(NamedTuple):
    number: int  # its week's place in `Records.weeks`
    position: str
    team: str
    snaps: float  # his share of the offence's or the defence's
    production: float | None  # 1 is a usual game for the best at his position


class Career(NamedTuple):
    id: str  # Pro Football Reference's, where he has one
    name: str
    position: str
    born: date | None
    first_season: int
    last_season: int | None  # on a roster; hindsight, unless the records have reached their end
    draft_pick: int | None
    draft_team: str | None
    games: list[Game]


def peers(group: str) -> list[str]:
    """The groups that a player is compared with. An edge rusher may be listed as DL or as LB."""
    return ["DL", "LB"] if group in ("DL", "LB") else [group]


def name_words(name: str) -> list[str]:
    """A.J. Núñez-Brown is aj, nunez and brown."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return re.sub(r"[^a-z ]", "", re.sub(r"[-\s]", " ", plain)).split()


def name_key(name: str) -> str:
    """A name without accents, capitals, full stops or "Jr.", so that spellings meet."""
    words = name_words(name)
    return " ".join(words[:2] + [word for word in words[2:] if word not in _SUFFIXES])


class Records:
    """The database that `prepare` wrote."""

    def __init__(self, path: Path) -> None:
        self.path = path
        weeks = self._query("SELECT season, ended FROM weeks ORDER BY number")
        self.weeks = [Week(*row) for row in weeks]

    def weeks_before(self, day: date) -> list[Week]:
        """The regular-season weeks that were over by then."""
        return self.weeks[: bisect_left(self.weeks, day.isoformat(), key=lambda week: week.ended)]

    @cached_property
    def keys(self) -> dict[str, str]:
        """Everyone's `name_key`, by id."""
        return dict(self._query("SELECT id, key FROM players"))

    def ids_like(self, group: str) -> set[str]:
        """Those who are listed among that group's peers."""
        query = "SELECT id FROM players WHERE position = ?"
        return {row[0] for peer in peers(group) for row in self._query(query, peer)}

    def names_between(self, first: int, last: int) -> list[str]:
        """Those who were on a roster in one of these seasons."""
        within = "coalesce(last_season, first_season) >= ? AND first_season <= ?"
        return [
            row[0] for row in self._query(f"SELECT name FROM players WHERE {within}", first, last)
        ]

    def career(self, player_id: str) -> Career | None:
        columns = ", ".join(Career._fields)
        rows = self._query(f"SELECT {columns} FROM players WHERE id = ?", player_id)
        if not rows:
            return None
        _, name, position, born, first_season, last_season, pick, team, games = rows[0]
        return Career(
            player_id,
            name,
            position,
            born and date.fromisoformat(born),
            int(first_season),
            last_season and int(last_season),
            pick and int(pick),
            team,
            [Game(*game) for game in json.loads(games or "[]")],
        )

    def _query(self, query: str, *values: str | int) -> list[Any]:
        with closing(sqlite3.connect(self.path)) as database:
            return database.execute(query, values).fetchall()
