"""A record of each file that we wrote, so that a user's own file is never replaced."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pickworth.core.errors import UserError
from pickworth.files import PIPELINE, atomic, sha256, write_json

RESULTS = Path("results")
RECORDS = ".written"  # a folder beside the files that it describes
REPLACED = RESULTS / ".replaced"


def _record_path(path: Path) -> Path:
    return path.parent / RECORDS / f"{path.name}.json"


def was_written(path: Path) -> bool:
    """Whether we ever wrote at this path, whatever lies there now."""
    return _record_path(path).is_file()


def record_of(path: Path) -> dict[str, Any] | None:
    """What we noted on writing this file, or None if we did not write these bytes."""
    try:
        return dict(json.loads(_record_path(path).read_bytes())[sha256(path)])
    except (OSError, LookupError, ValueError):
        return None


def record(path: Path, facts: dict[str, Any] | None = None, new: Path | None = None) -> None:
    """Note that `path` is ours, or will be once `new` takes its place."""
    # The old bytes stay on record too, in case the run is killed before they are replaced.
    records = {} if (old := record_of(path)) is None else {sha256(path): old}
    write_json(records | {sha256(new or path): facts or {}}, _record_path(path))


def check_replaceable(paths: Iterable[Path]) -> None:
    unknown = [path for path in paths if path.exists() and record_of(path) is None]
    if theirs := [path.as_posix() for path in unknown if not _came_with_the_clone(path)]:
        it = "it" if len(theirs) == 1 else "them"
        raise UserError(
            f"pickworth would write over {', '.join(theirs)}, which it did not write, or which "
            f"was edited since. Move or rename {it}, and run again."
        )


def publish(staged: dict[Path, Path], facts: dict[str, Any] | None = None) -> None:
    """Move each finished file, given by its destination, into place."""
    check_replaceable(staged)
    for path, new in staged.items():
        if (record_of(path) or {}).get("inherited"):
            keep_copy(path, REPLACED / path.relative_to(RESULTS))
        record(path, facts, new)
        new.replace(path)


def keep_copy(path: Path, copy: Path) -> None:
    with atomic(copy) as scratch:
        scratch.write_bytes(path.read_bytes())


def inherit_results() -> None:
    """Take over results that came without records: from an earlier release, or in an archive.

    We cannot tell whether a user has edited one, so `publish` keeps a copy of each.
    """
    unpacked = Path.cwd() == PIPELINE and not Path(".git").exists()
    if (RESULTS / RECORDS).is_dir():
        return
    if unpacked or (RESULTS / ".code").is_dir():
        for path in list(RESULTS.rglob("*")):
            if path.is_file() and RECORDS not in path.parts and not was_written(path):
                record(path, {"inherited": True})
    (RESULTS / RECORDS).mkdir(parents=True)


def _came_with_the_clone(path: Path) -> bool:
    import shutil
    import subprocess

    if Path.cwd() != PIPELINE or not shutil.which("git"):
        return False
    changes = ["git", "status", "--porcelain", "--ignored", "--untracked-files=all", "--", path]
    answer = subprocess.run(list(map(str, changes)), capture_output=True)
    return answer.returncode == 0 and not answer.stdout
