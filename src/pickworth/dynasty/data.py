"""Which public files the model reads, and reading them together."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import pandas as pd

from pickworth.core.sources import fetch
from pickworth.dynasty.history import History, read_weeks, score_history
from pickworth.dynasty.market import PICK_BOARD_SEASON, Board, read_board
from pickworth.dynasty.players import Directory, read_directory
from pickworth.dynasty.recent import latest_season, recent_copies
from pickworth.dynasty.settings import BOARDS, CHANGING, LAST_RECORDED, source_names, weekly_name


@dataclass(frozen=True)
class FantasyData:
    """Players, their weekly statistics, and the market's boards, past and present."""

    directory: Directory
    weeks: pd.DataFrame
    boards: Mapping[int, Path]
    latest_board: Path

    def history(self, scoring: Mapping[str, float]) -> History:
        return score_history(self.directory.table, self.weeks, scoring)

    def board(self, known: History, superflex: bool, season: int | None = None) -> Board:
        """The board of `season`, by default the one that follows `known`."""
        season = season or known.next_season
        path, pick_board = (
            self.boards.get(season, self.latest_board),
            self.boards[PICK_BOARD_SEASON],
        )
        return read_board(path, pick_board, self.directory, known, superflex, season)


def read_football(last_season: int | None = None, files: list[Path] | None = None) -> FantasyData:
    """Read `files`, in the order of `source_names`; without them, download what is missing.

    With no `last_season`, the players, prices and scores are the newest that can be had.
    """
    if not files:
        files = list(map(fetch, source_names(last_season))) if last_season else _newest_files()
    players, draft, ids, new_ids, *weekly, latest_board = files[: -len(BOARDS)]
    boards = dict(zip(BOARDS, files[-len(BOARDS) :], strict=True))
    directory = read_directory(players, draft, (ids, new_ids))
    weeks = read_weeks(weekly)
    directory.link_newcomers(weeks)
    return FantasyData(directory, weeks, boards, latest_board)


def _newest_files() -> list[Path]:
    files = {name: fetch(name) for name in source_names(LAST_RECORDED)}
    later = [weekly_name(season) for season in range(LAST_RECORDED + 1, latest_season() + 1)]
    files |= recent_copies([*CHANGING, *later])
    last_season = LAST_RECORDED + len(list(takewhile(files.__contains__, later)))
    return [files[name] for name in source_names(last_season)]
