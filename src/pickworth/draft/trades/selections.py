"""Who was drafted with each pick, from nflverse's list. No NumPy, so commands start at once."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.published.lines import PublishedLines, require_columns
from pickworth.core.teams import team_code

SELECTIONS_FILE = Path("data/raw/nflverse/draft_picks.csv")
FIRST_SEASON = 1994  # The first draft of seven rounds
_COLUMNS = ("season", "pick", "round", "team", "pfr_player_name", "position", "w_av")
_OPTIONAL = ("pfr_player_id", "age")
_DRAFTS, _MOST_ROUNDS, _MOST_PICKS = range(1936, 2200), 32, 500

Slot = tuple[int, int]  # A draft and an overall number


class Selection(NamedTuple):
    round: int
    team: str
    player: str
    position: str = ""
    career_value: float = 0.0  # Pro Football Reference's weighted Approximate Value, so far
    pfr_id: str = ""
    age: float | None = None


def read_selections(path: Path, seasons: Collection[int] | None = None) -> dict[Slot, Selection]:
    """Read nflverse's draft_picks.csv, by default from 1994 on. Bad rows are listed and skipped."""
    lines = PublishedLines(path)
    require_columns(path, "nflverse's list of draft picks", _COLUMNS, lines.headings)
    # Where the season comes first, as it does, the lines of other drafts need not be parsed.
    wanted = range(FIRST_SEASON, _DRAFTS.stop) if seasons is None else seasons
    others = {str(x) for x in _DRAFTS if x not in wanted and lines.headings[0] == "season"}
    found, skipped = {}, []
    for row, cells in lines.rows((*_COLUMNS, *_OPTIONAL), others):
        try:
            (season, pick), made = _selection(*(cell or "" for cell in cells))
        except (ValueError, UserError):
            skipped.append(row)
            continue
        if season in wanted:
            found[season, pick] = made
    lines.tell(skipped)
    return found


def _selection(*cells: str) -> tuple[Slot, Selection]:
    season, pick, round = map(int, cells[:3])
    team, player, position, value, pfr_id, age = cells[3:]
    if season not in _DRAFTS or not (0 < round <= _MOST_ROUNDS and round <= pick <= _MOST_PICKS):
        raise ValueError("No draft had such a pick.")
    # The value is blank for a player who never played.
    facts = float(value or 0), pfr_id, float(age) if age else None
    return (season, pick), Selection(round, team_code(team), player, position, *facts)


def downloaded_selections(seasons: Collection[int] | None = None) -> dict[Slot, Selection]:
    """Return the working folder's selections, which are none before `pickworth data fetch`."""
    return read_selections(SELECTIONS_FILE, seasons) if SELECTIONS_FILE.is_file() else {}
