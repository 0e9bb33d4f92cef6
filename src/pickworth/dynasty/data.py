"""Which public files the model reads, and reading them together."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pickworth.core.sources import fetch
from pickworth.dynasty.history import History, read_weeks, score_history
from pickworth.dynasty.market import PICK_BOARD_SEASON, Board, read_board
from pickworth.dynasty.players import Directory, read_directory
from pickworth.dynasty.settings import BOARDS, FIRST_SEASON, source_names


@dataclass(frozen=True)
class Football:
    """Players, their weekly statistics, and the market's boards by season."""

    directory: Directory
    weeks: pd.DataFrame
    boards: Mapping[int, Path]

    def history(self, scoring: Mapping[str, float]) -> History:
        return score_history(self.directory.table, self.weeks, scoring)

    def board(self, known: History, superflex: bool) -> Board:
        """The board of the season that follows `known`."""
        return read_board(
            self.boards[known.next_season],
            self.boards[PICK_BOARD_SEASON],
            self.directory,
            known,
            superflex,
        )


def read_football(last_season: int, files: list[Path] | None = None) -> Football:
    """Read `files`, in the order of `source_names`; without them, download what is missing."""
    players, draft, ids, new_ids, *rest = files or map(fetch, source_names(last_season))
    seasons = last_season - FIRST_SEASON + 1
    boards = dict(zip((last_season + 1, *BOARDS), rest[seasons:], strict=True))
    directory = read_directory(players, draft, (ids, new_ids))
    return Football(directory, read_weeks(rest[:seasons]), boards)
