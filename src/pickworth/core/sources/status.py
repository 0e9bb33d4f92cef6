"""The state of each source's copy in data/raw/."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.sources.catalogue import UnsoundCopy, check, sha256, source
from pickworth.core.sources.download import RAW, cached


class Copy(NamedTuple):
    name: str
    rolling: bool
    state: str  # missing, damaged, recorded (that behind the committed results) or other
    saved: str | None = None
    sha256: str | None = None


def describe(name: str) -> Copy:
    wanted, path = source(name), cached(name)
    if path is None:
        return Copy(name, wanted.rolling, "missing")
    digest = sha256(path)
    try:
        check(wanted, path)
        state = "recorded" if digest == wanted.sha256 else "other"
    except UnsoundCopy:
        state = "damaged"
    return Copy(name, wanted.rolling, state, str(date.fromtimestamp(path.stat().st_mtime)), digest)


def downloaded() -> list[str]:
    """Name the sources that have a copy, seasons later than the catalogue's included."""
    names = []
    for path in sorted(RAW.glob("*/*")):
        with suppress(UserError):
            names.append(source(path.relative_to(RAW).as_posix()).name)
    return names
