"""Replace the copy of a rolling source, if the new one is sound, and say what changed."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.sources.catalogue import (
    Source,
    UnsoundCopy,
    check,
    load,
    rows_by_season,
    sha256,
)
from pickworth.core.sources.download import RAW, make_way, obtain
from pickworth.core.written import record

# Publishers mend and withdraw a few rows; a file or a season that shrinks further was cut short.
SMALLEST_SHARE = 0.8


def refresh(wanted: Source, raw: Path = RAW) -> str:
    """Get a source again and describe the change. On any refusal the old copy stays."""
    path = raw / wanted.name
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".refresh-", dir=path.parent) as folder:
        fresh = Path(folder) / path.name
        try:
            obtain(wanted, fresh)
        except UserError as error:
            raise UserError(str(error).splitlines()[0]) from None
        if is_sound(wanted, path):
            if sha256(fresh) == sha256(path):
                return "unchanged"
            old, new = load(wanted, path), load(wanted, fresh)
            if loss := _loss(old, new):
                raise UserError(
                    f"The new {wanted.name} was refused: {loss}. To take it all the same, move "
                    f"{path} elsewhere and fetch it."
                )
            change = _changes(old, new)
        else:
            change = f"new, {len(load(wanted, fresh)):,} rows"
        make_way(wanted, path)
        record(path, new=fresh)
        fresh.replace(path)
    return change


def is_sound(wanted: Source, path: Path) -> bool:
    try:
        check(wanted, path)
    except (UnsoundCopy, FileNotFoundError):
        return False
    return True


def _loss(old: pd.DataFrame, new: pd.DataFrame) -> str | None:
    before, after = rows_by_season(old), rows_by_season(new)
    if lost := sorted(set(before) - set(after)):
        return f"it has lost the seasons {', '.join(map(str, lost))}"
    for season, rows in sorted(before.items()):
        if after[season] < SMALLEST_SHARE * rows:
            return f"{season} has shrunk from {rows:,} rows to {after[season]:,}"
    if len(new) < SMALLEST_SHARE * len(old):
        return f"it has shrunk from {len(old):,} rows to {len(new):,}"
    return None


def _changes(old: pd.DataFrame, new: pd.DataFrame) -> str:
    shared = [column for column in old if column in new]
    # Hashed together, so that a column whose type changed still compares by value.
    hashes = pd.util.hash_pandas_object(pd.concat([old[shared], new[shared]]), index=False).tolist()
    before, after = Counter(hashes[: len(old)]), Counter(hashes[len(old) :])
    parts = [
        f"{(after - before).total():,} rows new or changed",
        f"{(before - after).total():,} gone or replaced",
    ]
    for label, names in (
        ("new seasons", sorted(set(rows_by_season(new)) - set(rows_by_season(old)))),
        ("new columns", [column for column in new if column not in old]),
        ("columns gone", [column for column in old if column not in new]),
    ):
        if names:
            more = f" and {len(names) - 8} more" if len(names) > 8 else ""
            parts.append(f"{label}: {', '.join(map(str, names[:8]))}{more}")
    return "; ".join(parts)
