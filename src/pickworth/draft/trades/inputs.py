"""Which files the one table of trades is made from."""

from pathlib import Path

from pickworth.core.sources import RAW, sha256
from pickworth.core.user_files import user_files
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.rounds import round_files
from pickworth.draft.trades.selections import SELECTIONS_FILE
from pickworth.draft.trades.settings import TradesSettings
from pickworth.files import PIPELINE

FOLDER = Path("data/trades")
RESULTS = Path("results/trades")

# Twins take their teams from the first of these that has them.
_FILES_OF_SOURCE = {
    "nflverse": {"nflverse": RAW / "nflverse/trades.csv"},
    "ledger": {path.stem: path for path in ledger_files()},
    "paper": {"paper": RAW / "brill-wyner/data_draft_trades_m24_Chris.csv"},
}
BUILT_IN = {name: path for files in _FILES_OF_SOURCE.values() for name, path in files.items()}


def _built_in(settings: TradesSettings) -> dict[str, Path]:
    chosen = (files for source, files in _FILES_OF_SOURCE.items() if source in settings.sources)
    return {name: path for files in chosen for name, path in files.items()}


def trade_files(settings: TradesSettings) -> dict[str, Path]:
    """Return each source's file, by the name that the results give it."""
    ours = {path.resolve() for path in ledger_files()}
    beside = [path for path in ledger_files(Path()) if path.resolve() not in ours]
    own = user_files(FOLDER, [*beside, *settings.files])
    return _built_in(settings) | {path.as_posix(): path for path in own}


def own_digests(files: dict[str, Path]) -> list[str]:
    """Return the hashes of the user's own files."""
    return [sha256(path) for name, path in files.items() if name not in BUILT_IN]


def selection_files(settings: TradesSettings) -> list[Path]:
    """Return the record of the drafts. Ledgers alone do without it, and so need no network."""
    return [SELECTIONS_FILE] if set(settings.sources) - {"ledger"} else []


def downloads(settings: TradesSettings) -> list[str]:
    """Name the catalogued sources that these settings need."""
    paths = [*_built_in(settings).values(), *selection_files(settings)]
    return [path.relative_to(RAW).as_posix() for path in paths if path.is_relative_to(RAW)]


def correction_files() -> list[Path]:
    """Return the project's corrections, and the working folder's if it has its own."""
    bundled, own = PIPELINE / "data/corrections.csv", Path("data/corrections.csv")
    return [bundled, own] if own.is_file() and not own.samefile(bundled) else [bundled]


def round_records() -> list[Path]:
    """Return the project's records of round boundaries, and the working folder's."""
    return list({path.resolve(): path for path in round_files() + round_files(Path())}.values())
