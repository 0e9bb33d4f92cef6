"""The project's own ledgers. A new season is one more file that fits the pattern."""

from pathlib import Path

from pickworth.files import PIPELINE


def ledger_files(folder: Path = PIPELINE) -> list[Path]:
    """Return the ledgers under a folder, by default those that ship with the package."""
    return sorted(folder.glob("data/ledger_*.csv"))
