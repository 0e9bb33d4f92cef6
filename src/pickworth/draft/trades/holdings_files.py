"""Lists of traded picks: data/traded_picks_*.csv, in the package and in the working folder."""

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


def traded_pick_files() -> list[Path]:
    files = (path for folder in (PIPELINE, Path()) for path in sorted(folder.glob(PATTERN)))
    return list({path.resolve(): path for path in files}.values())  # a checkout is both folders


def traded_picks() -> dict[int, TradedPicks]:
    """The newest list of each draft. Of two with one date, the working folder's counts."""
    lists = [item for path in traded_pick_files() for item in read_traded_picks(path).items()]
    return dict(sorted(lists, key=lambda item: item[1].as_of))


def read_traded_picks(path: Path) -> dict[int, TradedPicks]:
    problems, lists = Problems(str(path)), dict[int, TradedPicks]()
    for number, row in _rows(path):
        try:
            _add(row, lists)
        except UserError as error:
            problems.add(number, error)
    problems.check()
    return lists


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    if path.resolve().parent == PIPELINE / "data":
        # A file as we ship it can do without the table reader, whose imports outlast a search.
        reader = csv.DictReader(path.read_text("utf-8", "replace").splitlines(), restval="")
        if reader.fieldnames == [*COLUMNS, "source"]:
            return list(enumerate(reader, 2))
    from pickworth.core.tables import Role, read_columns

    layout = [*(Role(name, required=True) for name in COLUMNS), Role("source")]
    found = read_columns(path, layout, quiet=True)
    texts = {role.name: found.text(role.name) for role in layout}
    return [
        (number, {role: text[at] for role, text in texts.items()})
        for at, number in enumerate(found.table.rows)
    ]


def _add(row: dict[str, str], lists: dict[int, TradedPicks]) -> None:
    draft, round = cells.year(row["draft"]), cells.whole(row["round"])
    if not draft or not round or round > ROUNDS:
        raise UserError(f"A pick needs a draft, and a round from 1 to {ROUNDS}.")
    try:
        as_of = date.fromisoformat(row["as_of"]).isoformat()
    except ValueError:
        raise UserError(f"as_of is a date such as 2026-11-15, not '{row['as_of'][:40]}'.") from None
    listed = lists.get(draft, TradedPicks(as_of, {}, row["source"]))
    original, owner = team_code(row["original"]), team_code(row["owner"])
    if listed.owners.setdefault((round, original), owner) != owner:
        raise UserError(f"{original}'s round-{round} pick has two owners.")
    lists[draft] = listed._replace(as_of=max(as_of, listed.as_of))
