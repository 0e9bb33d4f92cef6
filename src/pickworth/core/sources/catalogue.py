"""The catalogue in data/sources.yaml, and what a sound copy of each source looks like."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.errors import UserError, suggest
from pickworth.core.written import record_of
from pickworth.files import PIPELINE, sha256

if TYPE_CHECKING:
    import pandas as pd


class Source(NamedTuple):
    name: str
    url: str
    sha256: str | None = None  # of the copy behind the committed results
    rolling: bool = False  # the publisher overwrites it, so other bytes may be right too
    columns: tuple[str, ...] = ()
    seasons: tuple[int, ...] = ()  # first and last that the `season` column must cover
    stand_in: str | None = None  # where `url` fails: the address of a like file, with other bytes


class UnsoundCopy(UserError):
    """A file is not what its source should be."""


@cache
def _entries() -> dict[str, dict[str, Any]]:
    import yaml

    return dict(yaml.safe_load((PIPELINE / "data" / "sources.yaml").read_bytes()))


def names() -> list[str]:
    """Every source that has a recorded copy."""
    return [
        pattern.format(season=season)
        for pattern, entry in _entries().items()
        for season in (entry["sha256"] if "{season}" in pattern else [None])
    ]


def source(name: str) -> Source:
    """Look a source up. A yearly one may be asked for in a season that has no recorded copy."""
    year = re.search(r"(?<=_)\d{4}(?=\.)", name)
    pattern = name.replace(year[0], "{season}") if year else name
    if pattern not in _entries():
        raise UserError(f"No source is called {name}.{suggest(name, names())}")
    entry = _entries()[pattern]
    return Source(
        name,
        entry["url"].format(season=year and year[0]),
        entry["sha256"].get(int(year[0])) if year else entry["sha256"],
        entry.get("rolling", False),
        tuple(entry.get("columns", ())),
        tuple(entry.get("seasons", ())),
        entry.get("stand_in"),
    )


def is_recorded(name: str, path: Path | None = None) -> bool:
    """Whether this copy (by default the downloaded one) is that behind the committed results."""
    path = path or Path("data/raw") / name
    return path.is_file() and sha256(path) == source(name).sha256


def load(wanted: Source, path: Path, every_column: bool = True) -> "pd.DataFrame":
    """A copy's rows, to judge its shape by. A malformed row is for its readers to list."""
    from pickworth.core.published.rows import PublishedRows

    optional = None if every_column else (*wanted.columns, "season")
    return PublishedRows.read(path, wanted.name, (), optional).rows


def rows_by_season(table: "pd.DataFrame") -> Counter[int]:
    import pandas as pd

    if "season" not in table:
        return Counter()
    return Counter(pd.to_numeric(table["season"], errors="coerce").dropna().astype(int).tolist())


def check(wanted: Source, path: Path) -> None:
    """Raise UnsoundCopy unless a pinned file has its bytes, or a rolling one its shape.

    A stand-in that we downloaded is judged by its shape too.
    """
    if sha256(path) == wanted.sha256:
        return
    if not wanted.rolling and not (wanted.stand_in and record_of(path) is not None):
        raise UnsoundCopy(f"its SHA-256 is not the pinned {wanted.sha256}")
    try:
        table = load(wanted, path, every_column=False)
    except (ValueError, OSError) as error:
        raise UnsoundCopy("it cannot be read as a table") from error
    if missing := [column for column in wanted.columns if column not in table]:
        raise UnsoundCopy(f"it lacks the columns {', '.join(missing)}")
    if table.index.empty:
        raise UnsoundCopy("it has no rows")
    if blank := [column for column in wanted.columns if table[column].isna().all()]:
        raise UnsoundCopy(f"it has no values of {', '.join(blank)}")
    if wanted.seasons:
        lost = set(range(wanted.seasons[0], wanted.seasons[1] + 1)) - set(rows_by_season(table))
        if lost:
            raise UnsoundCopy(f"it has lost the seasons {', '.join(map(str, sorted(lost)))}")
