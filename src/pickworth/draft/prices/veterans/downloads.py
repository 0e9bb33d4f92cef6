"""The downloads behind players' records, and the database that is prepared from them once."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.sources import RAW, catalogue
from pickworth.draft.prices.veterans.records import Records, Sources

PREPARED = RAW / "prepared"
_SINGLE = ("nflverse/players.parquet", "nflverse/draft_picks.csv", "nflverse/games.parquet")
_YEARLY = ("nflverse/snap_counts_", "nflverse/stats_player_week_")


def downloads() -> list[str]:
    """The sources that pricing a player needs."""
    return [*_SINGLE, *(name for name in catalogue.names() if name.startswith(_YEARLY))]


def season_downloads(season: int) -> list[str]:
    return [f"{start}{season}.parquet" for start in _YEARLY]


def downloaded() -> list[Path]:
    """Those sources' copies in the working folder, with any later seasons that are there."""
    paths = [RAW / name for name in downloads()]
    if not all(path.is_file() for path in paths):
        raise UserError(
            "Pricing a player needs nflverse's snap counts and statistics, which are not in this "
            "folder yet. Run `pickworth data fetch`."
        )
    season = max(int(path.stem[-4:]) for path in paths[len(_SINGLE) :]) + 1
    while all((RAW / name).is_file() for name in season_downloads(season)):
        paths += [RAW / name for name in season_downloads(season)]
        season += 1
    return paths


def open_records(paths: Iterable[Path]) -> Records:
    """The database for these downloads, prepared anew if they or the code have changed."""
    paths = sorted(paths)
    stamp = repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths])
    code = b"".join(Path(__file__).with_name(f).read_bytes() for f in ("prepare.py", "records.py"))
    database = PREPARED / f"players-{zlib.crc32(stamp.encode() + code):08x}.sqlite"
    if not database.is_file():
        from pickworth.draft.prices.veterans.prepare import prepare

        def named(start: str) -> list[Path]:
            return [path for path in paths if path.name.startswith(Path(start).name)]

        players, picks, schedule = (named(name)[0] for name in _SINGLE)
        prepare(Sources(players, picks, schedule, *map(named, _YEARLY)), database)
        for old in set(PREPARED.glob(f"players-{'[0-9a-f]' * 8}.sqlite")) - {database}:
            old.unlink(missing_ok=True)
    return Records(database)
