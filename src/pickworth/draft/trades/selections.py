"""Who was drafted with each pick, from nflverse's list. No NumPy, so commands start at once."""

import csv
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.teams import team_code

SELECTIONS_FILE = Path("data/raw/nflverse/draft_picks.csv")
FIRST_SEASON = 1994  # The first draft of seven rounds
_COLUMNS = ("season", "pick", "round", "team", "pfr_player_name", "position", "w_av")

Slot = tuple[int, int]  # A draft and an overall number


class Selection(NamedTuple):
    round: int
    team: str
    player: str
    position: str = ""
    career_value: float = 0.0  # Pro Football Reference's weighted Approximate Value, so far
    pfr_id: str = ""


def read_selections(path: Path, seasons: Collection[int] | None = None) -> dict[Slot, Selection]:
    """Read nflverse's draft_picks.csv, by default from 1994 on. Bad rows are listed and skipped."""
    header, *lines = path.read_text("utf-8-sig", "replace").splitlines() or [""]
    headings = next(csv.reader([header]))
    if missing := [column for column in _COLUMNS if column not in headings]:
        raise UserError(f"{path} has no column {missing[0]}. Run `pickworth data refresh`.")
    places = [headings.index(x) for x in (*_COLUMNS, "pfr_player_id") if x in headings]
    # Where the season comes first, as it does, the lines of other drafts need not be parsed.
    starts = ("",) if seasons is None or places[0] else ('"', *map(str, seasons))
    found, skipped = {}, []
    for row, line in [each for each in enumerate(lines, 2) if each[1].startswith(starts)]:
        cells = next(csv.reader([line]))
        try:
            if len(cells) != len(headings):
                raise ValueError("Its cells may be in the wrong columns.")
            year, pick, round, team, player, position, value, *pfr_id = (cells[at] for at in places)
            season = int(year)
            if season >= FIRST_SEASON if seasons is None else season in seasons:
                # The value is blank for a player who never played.
                career = 0.0 if value in ("", "NA") else float(value)
                known_id = "".join(each for each in pfr_id if each != "NA")
                made = Selection(int(round), team_code(team), player, position, career, known_id)
                found[season, int(pick)] = made
        except (ValueError, UserError):
            skipped += [row] * any(cells)
    _tell_once(path, tuple(skipped))
    return found


@cache
def _tell_once(path: Path, rows: tuple[int, ...]) -> None:
    LeftOutRows((row, "cannot be read") for row in rows).tell(source=path.as_posix(), listed_in="")


def downloaded_selections(seasons: Collection[int] | None = None) -> dict[Slot, Selection]:
    """Return the working folder's selections, which are none before `pickworth data fetch`."""
    return read_selections(SELECTIONS_FILE, seasons) if SELECTIONS_FILE.is_file() else {}
