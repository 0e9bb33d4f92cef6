"""Copies of files that change during the year, kept apart from those that the studies rest on."""

import os
import time
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.sources import RAW, source
from pickworth.core.sources.download import obtain
from pickworth.files import atomic

RECENT = RAW / "recent"
_DAY = 24 * 60 * 60
_KICKOFF_MONTH = 9


def latest_season() -> int:
    """The NFL season in progress, or else the last one."""
    today = date.today()
    return today.year - (today.month < _KICKOFF_MONTH)


def is_fresh(path: Path) -> bool:
    return path.is_file() and time.time() - _saved_at(path) < _DAY


def _saved_at(path: Path) -> float:
    return path.stat().st_mtime


def recent_copies(names: Iterable[str]) -> dict[str, Path]:
    """The newest copy of each source that can be had, asking its publisher once a day at most.

    Where a mirror is set, it stands in for the network.
    """
    mirror, reachable, copies = os.environ.get("PICKWORTH_MIRROR"), True, {}
    for name in names:
        held = [folder / name for folder in (RAW, RECENT) if (folder / name).is_file()]
        if mirror:
            copy = Path(mirror) / name
            wanted = copy.is_file() and all(_saved_at(copy) > _saved_at(each) for each in held)
        else:
            wanted = reachable and not any(map(is_fresh, held))
        if wanted:
            try:
                with atomic(RECENT / name) as scratch:
                    obtain(source(name), scratch)
                held.append(RECENT / name)
            except UserError:
                reachable = False
        if held:
            copies[name] = max(held, key=_saved_at)
    return copies
