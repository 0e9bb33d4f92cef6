"""Lists of traded picks: data/traded_picks_*.csv, in the package and in the working folder.

They are read with the standard library, since the table reader's imports outlast a search.
"""

import csv
from datetime import date
from pathlib import Path

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.core.teams import team_code
from pickworth.draft.trades.holdings import TradedPicks
from pickworth.draft.trades.rounds import ROUNDS
from pickworth.files import PIPELINE

PATTERN = "data/traded_picks_*.csv"
COLUMNS = ("draft", "round", "original", "owner", "as_of")


def traded_picks() -> dict[int, TradedPicks]:
    """The newest list of each draft. Of two with one date, the working folder's counts."""
    files = [path for folder in (PIPELINE, Path()) for path in sorted(folder.glob(PATTERN))]
    lists = [item for path in files for item in read_traded_picks(path).items()]
    return dict(sorted(lists, key=lambda item: item[1].as_of))


def read_traded_picks(path: Path) -> dict[int, TradedPicks]:
    lines = path.read_text("utf-8-sig", "replace").replace(";", ",").splitlines()
    header, *rows = [[cell.strip() for cell in row] for row in csv.reader(lines)] or [[]]
    header = [heading.lower() for heading in header]
    if not set(COLUMNS) <= set(header):
        raise UserError(f"{path} must be a CSV file that starts with {','.join(COLUMNS)}.")
    problems, lists = Problems(str(path)), dict[int, TradedPicks]()
    for number, row in enumerate(rows, 2):
        try:
            if any(row):
                _add(dict(zip(header, row + [""] * len(header), strict=False)), lists)
        except UserError as error:
            problems.add(number, error)
    problems.check()
    return lists


def _add(row: dict[str, str], lists: dict[int, TradedPicks]) -> None:
    draft, round = cells.year(row["draft"]), cells.whole(row["round"])
    if not draft or not round or round > ROUNDS:
        raise UserError(f"A pick needs a draft, and a round from 1 to {ROUNDS}.")
    try:
        as_of = date.fromisoformat(row["as_of"]).isoformat()
    except ValueError:
        raise UserError(f"as_of is a date such as 2026-11-15, not '{row['as_of'][:40]}'.") from None
    listed = lists.get(draft, TradedPicks(as_of, {}, row.get("source", "")))
    original, owner = team_code(row["original"]), team_code(row["owner"])
    if listed.owners.setdefault((round, original), owner) != owner:
        raise UserError(f"{original}'s round-{round} pick has two owners.")
    lists[draft] = listed._replace(as_of=max(as_of, listed.as_of))
