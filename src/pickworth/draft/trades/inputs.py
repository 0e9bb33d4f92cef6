"""Which files the one table of trades is made from."""

from pathlib import Path

from pickworth.core.sources import RAW, sha256
from pickworth.core.user_files import user_files
from pickworth.draft.trades.settings import TradesSettings
from pickworth.files import PIPELINE

FOLDER = Path("data/trades")
RESULTS = Path("results/trades")

# Twins take their teams from the first of these that has them.
BUILT_IN = {
    "nflverse": RAW / "nflverse/trades.csv",
    "ledger": PIPELINE / "data/ledger_2024_2025.csv",
    "paper": RAW / "brill-wyner/data_draft_trades_m24_Chris.csv",
}


def trade_files(settings: TradesSettings) -> dict[str, Path]:
    """Return each source's file, by the name that the results give it."""
    built_in = {name: path for name, path in BUILT_IN.items() if name in settings.sources}
    return built_in | {path.as_posix(): path for path in user_files(FOLDER, settings.files)}


def own_digests(files: dict[str, Path]) -> list[str]:
    """Return the hashes of the user's own files."""
    return [sha256(path) for name, path in files.items() if name not in BUILT_IN]


def selection_files(settings: TradesSettings) -> list[Path]:
    """Return the record of the drafts. Ledgers alone do without it, and so need no network."""
    return [RAW / "nflverse/draft_picks.csv"] if set(settings.sources) - {"ledger"} else []


def downloads(settings: TradesSettings) -> list[str]:
    """Name the catalogued sources that these settings need."""
    paths = [BUILT_IN[name] for name in settings.sources] + selection_files(settings)
    return [path.relative_to(RAW).as_posix() for path in paths if path.is_relative_to(RAW)]


def correction_files() -> list[Path]:
    """Return the project's corrections, and the working folder's if it has its own."""
    bundled, own = PIPELINE / "data/corrections.csv", Path("data/corrections.csv")
    return [bundled, own] if own.is_file() and not own.samefile(bundled) else [bundled]
