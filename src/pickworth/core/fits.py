"""The store of fits: the working folder's own while they are current, else the packaged ones."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pickworth.core.user_files import user_files
from pickworth.core.written import RESULTS, record_of
from pickworth.files import PACKAGE, PIPELINE, sha256

FITTED = RESULTS / "charts"
PACKAGED = PACKAGE / "fitted"
CONFIG = Path("config.yaml")
FORMAT = 2  # of the fits: those of another release are refitted, never misread
# Set in a job, whose inputs are up to date even where the run has settings of its own.
IN_A_RUN = "PICKWORTH_IN_A_RUN"


def fitted_file(name: str) -> Path:
    """The working folder's copy of a fitted file such as "market.csv", else the packaged one."""
    if not (FITTED / name).is_file():
        return PACKAGED / name
    if reason := staleness(FITTED / name):
        _tell_once(Path.cwd(), reason)
        return PACKAGED / name
    return FITTED / name


def origin_of(path: Path) -> str:
    return "packaged" if path.parent == PACKAGED else path.as_posix()


def saved_charts() -> list[Path]:
    """Tables that a user has saved among our fits."""
    return [path for path in user_files(FITTED) if not (PACKAGED / path.name).exists()]


def basis(used: Mapping[str, Any], inputs: Iterable[Path]) -> dict[str, Any]:
    """What a result rests on: the sections of the config that it `used`, and its inputs' too."""
    facts: dict[str, Any] = {"format": FORMAT, "settings": dict(used)}
    if "trades" in used:
        facts["ledgers"] = _ledgers(used["trades"])
    for earlier in filter(None, map(record_of, inputs)):
        facts["settings"] |= earlier.get("settings", {})
        if "ledgers" in earlier:
            facts["ledgers"] = earlier["ledgers"]
    if _in_force(facts["settings"]):
        facts["config"] = _config_hash()  # spares each command the loading of the config
    return facts


def staleness(path: Path) -> str | None:
    """Why a result is not what a run in this folder would make now, if it is not."""
    facts = record_of(path)
    if facts is None or facts.get("inherited") or facts.get("format", FORMAT) != FORMAT:
        return "this release of pickworth did not write it"
    if IN_A_RUN in os.environ:
        return None
    settings = facts.get("settings", {})
    if facts.get("config") != _config_hash() and not _in_force(settings):
        return "it was made with other settings than this folder's"
    if "ledgers" in facts and facts["ledgers"] != _ledgers(settings["trades"]):
        return "your files of trades have changed since it was made"
    return None


def _in_force(settings: Mapping[str, Any]) -> bool:
    if not settings:
        return True
    from pickworth.core.config.load import load_config

    present = load_config().model_dump(mode="json")
    return all(present.get(section) == values for section, values in settings.items())


def _config_hash() -> str:
    return sha256(CONFIG) if CONFIG.is_file() else ""


def _ledgers(trades: Mapping[str, Any]) -> list[str]:
    files = user_files(Path("data/trades")) + [Path(name).expanduser() for name in trades["files"]]
    for data in (Path("data"), PIPELINE / "data"):
        files += [*data.glob("ledger_*.csv"), data / "corrections.csv"]
    return sorted({sha256(file) for file in files if file.is_file()})


@cache
def _tell_once(folder: Path, reason: str) -> None:
    print(
        f"A packaged fit stands in for the one in {FITTED}/, since {reason}. "
        "Run its study again to refit it.",
        file=sys.stderr,
    )
