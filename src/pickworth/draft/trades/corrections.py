"""Corrections to the sources that no general rule can settle."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Role, read_columns
from pickworth.core.teams import team_code
from pickworth.draft.trades.layouts import season_of
from pickworth.draft.trades.model import UNKNOWN_TEAM, Move, Trade
from pickworth.draft.trades.notation import format_asset, parse_pick

COLUMNS = ("source", "season", "was", "now", "reason")
DROP = "drop"

Receipts = tuple[tuple[str, str], ...]  # Each receiver and asset, as `format_trade` writes them


class Correction(NamedTuple):
    """Rewrites or drops one trade between two teams.

    It applies wherever a trade reads as `was`: to a user's copy of the source too, and no longer
    once the source is mended.
    """

    source: str
    season: int
    was: Receipts
    now: Receipts  # Empty to drop the trade
    reason: str

    def applies(self, trade: Trade) -> bool:
        return trade.season == self.season and Counter(
            (receiver, format_asset(asset, self.season)) for _, receiver, asset in trade.moves
        ) == Counter(self.was)

    def apply(self, trade: Trade) -> Trade:
        known = {format_asset(move.asset, self.season): move.asset for move in trade.moves}
        one, other = dict.fromkeys(team for team, _ in self.now)
        moves = (
            Move(other if team == one else one, team, known.get(x) or parse_pick(x, self.season))
            for team, x in self.now
        )
        return replace(trade, moves=tuple(moves))


def read_corrections(path: Path) -> list[Correction]:
    found = read_columns(path, [Role(name, required=True) for name in COLUMNS])
    table = found.table
    problems = Problems(table.name)
    corrections = []
    for row, *cells in zip(table.rows, *map(found.text, COLUMNS), strict=True):
        source, season, was, now, reason = cells
        try:
            if not all(cells):
                raise UserError(f"A correction needs all of: {', '.join(COLUMNS)}.")
            year = season_of(season)
            before, after = _receipts(was), () if now.lower() == DROP else _receipts(now)
            if after and len({team for team, _ in after}) != 2:
                raise UserError(f"'now' must be '{DROP}', or say what each of two teams gets.")
            for asset in sorted({x for _, x in after} - {x for _, x in before}):
                parse_pick(asset, year)
            corrections.append(Correction(source, year, before, after, reason))
        except UserError as error:
            problems.add(row, error)
    problems.check()
    return corrections


def _receipts(text: str) -> Receipts:
    receipts = []
    for side in text.split(";"):
        team, gets, assets = side.strip().partition(" gets ")
        if not gets:
            raise UserError("Write a trade as in quality.csv: MIN gets 10 + 203; NYJ gets 11.")
        team = team if team == UNKNOWN_TEAM else team_code(team)
        receipts += [(team, asset.strip()) for asset in assets.split("+")]
    return tuple(receipts)
