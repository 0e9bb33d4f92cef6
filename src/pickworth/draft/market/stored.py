"""The leaderboard as the pipeline left it, with the fits behind it. No NumPy here."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file, origin_of
from pickworth.draft.prices.market import write_rounded

Vintages = Mapping[int, Mapping[str, list[float]]]  # theta, by the season it precedes and by chart


class StoredLeaderboard(NamedTuple):
    summary: dict[str, Any]
    vintages: Vintages
    origin: str = ""

    def save(self, path: Path) -> None:
        write_rounded({"summary": self.summary, "vintages": self.vintages}, path)


def load_leaderboard(path: Path | None = None) -> StoredLeaderboard:
    """Read the working folder's, or else the packaged one."""
    path = path or fitted_file("leaderboard.json")
    with reading_back(path, "`pickworth run market`"):
        fields = json.loads(path.read_bytes())
        vintages = {int(season): fits for season, fits in fields["vintages"].items()}
        origin = origin_of(path)
        return StoredLeaderboard(fields["summary"], vintages, origin)
