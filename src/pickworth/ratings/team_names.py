"""Which cells of a user's file name the same team, and whether the league is the NFL."""

import re
import unicodedata
from collections import Counter

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.core.teams import is_team, team_code

MAX_TEAMS = 2000
# Other leagues share cities with the NFL, but none shares this many and has so few besides.
NFL_TEAMS_NEEDED, NFL_SHARE_NEEDED = 24, 0.8
_RANK = r"(\(#?\d{1,3}\)|\[\d{1,3}\]|#\d{1,3}\b|No\. ?\d{1,3}\b)"
_RANK_OR_RECORD = re.compile(rf"^{_RANK}\s*|\s*({_RANK}|\(\d+-\d+[-\d, ]*\))$")


def without_ranks(first: list[str], second: list[str]) -> tuple[list[str], list[str]]:
    """Take a poll rank, a seed or a record off each name, as in "(4) Ohio State".

    If that would have a team play itself, the numbers are part of the names, and stay.
    """
    bare = {cell: _RANK_OR_RECORD.sub("", cell) for cell in {*first, *second}}
    pairs = set(zip(first, second, strict=True))
    if any(one != other and bare[one] == bare[other] for one, other in pairs):
        return first, second
    return [bare[cell] or cell for cell in first], [bare[cell] or cell for cell in second]


def one_spelling(cells: list[str], file: str) -> list[str]:
    """Return each cell's team by its commonest spelling.

    Spellings that differ only in case, accents, spacing, full stops or apostrophes are one team.
    """
    usual: dict[str, str] = {}
    names = {}
    for cell, _ in Counter(cells).most_common():
        name = " ".join(re.sub(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]", " ", cell).split())
        key = re.sub(r"[\u0300-\u036f'’ ]|\.(?!\d)", "", unicodedata.normalize("NFKD", name))
        names[cell] = usual.setdefault(key.casefold(), unicodedata.normalize("NFC", name))
        if len(usual) > MAX_TEAMS:
            raise UserError(f"{file} has more than the limit of {MAX_TEAMS:,} teams.")
    return [names[cell] for cell in cells]


def nfl_codes(games: pd.DataFrame, file: str) -> dict[str, str] | None:
    """Return each name's code if these games, indexed by row, are the NFL's; a typo then raises."""
    names = pd.concat([games.home_team, games.away_team])
    codes = {name: team_code(name) for name in names.unique() if is_team(name)}
    known = names.isin(list(codes))
    if len(set(codes.values())) < NFL_TEAMS_NEEDED or known.mean() < NFL_SHARE_NEEDED:
        return None
    problems = Problems(file)
    for name, rows in names[~known].groupby(names[~known].to_numpy()).groups.items():
        try:
            team_code(str(name))
        except UserError as error:
            for row in rows:
                problems.add(row, error)
    problems.check()
    return codes
