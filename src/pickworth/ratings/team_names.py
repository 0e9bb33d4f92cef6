"""Which cells of a user's file name the same team, and whether the league is the NFL."""

import re
import unicodedata
from collections import Counter

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems
from pickworth.core.teams import team_code

MAX_TEAMS = 2000
# Other leagues share cities with the NFL, but none shares this many and has so few besides.
NFL_TEAMS_NEEDED, NFL_SHARE_NEEDED = 24, 0.8


def team_names(cells: list[str], rows: list[int], problems: Problems) -> tuple[list[str], bool]:
    """Return each cell's team, as an NFL code or its commonest spelling, and whether it is the NFL.

    Spellings that differ only in case, accents, spacing, full stops or apostrophes are one team.
    """
    counts = Counter(cells)
    usual: dict[str, str] = {}
    names = {}
    for cell, _ in counts.most_common():
        name = " ".join(re.sub(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]", " ", cell).split())
        key = re.sub(r"[\u0300-\u036f'’ ]|\.(?!\d)", "", unicodedata.normalize("NFKD", name))
        names[cell] = usual.setdefault(key.casefold(), unicodedata.normalize("NFC", name))
        if len(usual) > MAX_TEAMS:
            raise UserError(f"{problems.name} has more than the limit of {MAX_TEAMS:,} teams.")

    codes, unknown = {}, {}
    for name in filter(None, usual.values()):
        try:
            codes[name] = team_code(name)
        except UserError as error:
            unknown[name] = error
    teams = [names[cell] for cell in cells]
    known = sum(count for cell, count in counts.items() if names[cell] in codes)
    if len(set(codes.values())) < NFL_TEAMS_NEEDED or known < NFL_SHARE_NEEDED * len(cells):
        return teams, False
    for row, team in zip(rows, teams, strict=True):
        if team in unknown:
            problems.add(row, unknown[team])
    return [codes.get(team, team) for team in teams], True
