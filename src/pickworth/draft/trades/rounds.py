"""Where each draft's rounds end. Compensatory and forfeited picks move them every year."""

import csv
from bisect import bisect_left
from functools import cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.draft.trades.model import LAST_PICK
from pickworth.draft.trades.selections import downloaded_selections
from pickworth.files import PIPELINE

ROUNDS = 7
REGULAR_PICKS = 32  # In a round, one for each team. The compensatory ones follow.
SHORTEST_DRAFT = 222  # In 1994. A shorter list of picks is a truncated file.
_MARGIN = 12  # How far compensatory picks may move the end of a late round


def round_files(folder: Path = PIPELINE) -> list[Path]:
    """Return a folder's records of the last pick of each round."""
    return sorted(folder.glob("data/round_ends*.csv"))


def _is_whole(ends: tuple[int, ...]) -> bool:
    rising = list(ends) == sorted(set(ends))
    return len(ends) == ROUNDS and rising and SHORTEST_DRAFT <= ends[-1] <= LAST_PICK


def _read_round_ends(folder: Path) -> dict[int, tuple[int, ...]]:
    found = {}
    for path in round_files(folder):
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        for row, cells in enumerate(csv.reader(x.replace(";", ",") for x in lines[1:]), 2):
            numbers = [int(cell) for cell in cells if cell.strip().isdecimal()]
            if _is_whole(tuple(numbers[1:])):
                found[numbers[0]] = tuple(numbers[1:])
            elif any(cells):
                raise UserError(
                    f"{path}, row {row}: Give a season and the last pick of each of its "
                    f"{ROUNDS} rounds, as in 2026,32,64,100,140,181,216,257."
                )
    return found


_ROUND_ENDS = _read_round_ends(PIPELINE)
FIRST_SEASON = min(_ROUND_ENDS)
LAST_KNOWN_SEASON = max(_ROUND_ENDS)


@cache
def _recorded_ends(season: int) -> tuple[int, ...] | None:
    """From our record, else the working folder's own, else nflverse's list of that draft."""
    if ends := _ROUND_ENDS.get(season) or _read_round_ends(Path()).get(season):
        return ends
    made = sorted(downloaded_selections([season]).items())
    ends = tuple({selection.round: number for (_, number), selection in made}.values())
    return ends if _is_whole(ends) else None


def is_known(season: int) -> bool:
    """Say whether a draft's round boundaries are on record, as opposed to estimated."""
    return _recorded_ends(season) is not None


@cache
def round_ends(season: int) -> tuple[int, ...]:
    """Return the last pick of each round; if not on record, the median of the last five."""
    recent = [_ROUND_ENDS[year] for year in sorted(_ROUND_ENDS)[-5:]]
    return _recorded_ends(season) or tuple(sorted(ends)[2] for ends in zip(*recent, strict=True))


def round_picks(season: int, round: int) -> range:
    """Return the overall numbers of a round's picks."""
    ends = (0, *round_ends(season))
    return range(ends[round - 1] + 1, ends[round] + 1)


def round_of(season: int, number: int) -> int:
    """Return the round that an overall pick lies in."""
    return min(bisect_left(round_ends(season), number) + 1, ROUNDS)


def lies_in_round(season: int, round: int, number: int) -> bool:
    """Say whether a pick can lie in a round, allowing a margin where boundaries are estimated."""
    if not 1 <= round <= ROUNDS:
        return False
    picks = round_picks(season, round)
    if is_known(season):
        return number in picks
    early, late = (_MARGIN if round > 3 else 2), (_MARGIN if round > 2 else 0)
    return picks.start - early <= number <= min(picks[-1] + late, LAST_PICK)
