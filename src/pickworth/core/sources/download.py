"""Get a source from data/raw/, the mirror or the network, in that order."""

import os
import shutil
import sys
import time
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.sources.catalogue import Source, UnsoundCopy, check, sha256, source
from pickworth.core.written import keep_copy, record, record_of, was_written
from pickworth.files import atomic

RAW = Path("data/raw")
ATTEMPTS = 3
FIRST_PAUSE = 0.5  # seconds, doubled after each failure
TIMEOUT = (5, 60)  # seconds to connect, and between bytes


def cached(name: str) -> Path | None:
    """The downloaded copy, if there is one."""
    return RAW / name if (RAW / name).is_file() else None


def fetch(name: str | Source, raw: Path = RAW) -> Path:
    """Return a checked copy under `raw`. One that is there and sound is never replaced."""
    wanted = source(name) if isinstance(name, str) else name
    path = raw / wanted.name
    if path.is_file():
        try:
            check(wanted, path)
            return path
        except UnsoundCopy as fault:
            make_way(wanted, path, str(fault))
    with atomic(path) as scratch:
        obtain(wanted, scratch)
        record(path, new=scratch)
    return path


def make_way(wanted: Source, path: Path, fault: str | None = None) -> None:
    """Before a copy is replaced: refuse to touch a user's file, and keep an edited download."""
    if not path.is_file() or record_of(path) is not None or sha256(path) == wanted.sha256:
        return
    if not was_written(path):
        try:
            check(wanted, path)
        except UnsoundCopy as unsound:
            raise UserError(
                f"{path} is not a copy of that source ({unsound}), and pickworth did not write "
                "it. Move or rename it, and run again."
            ) from None
    # Copied, not moved, since other jobs may be here too.
    aside = path.with_name(f"{path.name}.{'damaged' if fault else 'kept'}-{sha256(path)[:8]}")
    keep_copy(path, aside)
    state = f"is damaged: {fault}" if fault else "is not as we downloaded it"
    print(f"{path} {state}. Kept it as {aside}.", file=sys.stderr)


def obtain(wanted: Source, target: Path) -> None:
    """Put a checked copy at `target`, from the mirror or else the network."""
    faults = []
    mirror = os.environ.get("PICKWORTH_MIRROR")
    if mirror and (copy := Path(mirror) / wanted.name).is_file():
        try:
            check(wanted, copy)
            shutil.copyfile(copy, target)
            return
        except UnsoundCopy as fault:
            faults.append(f"the mirror's copy was refused ({fault})")
    if not (failure := _download(wanted, target)):
        return
    faults.append(failure)
    target.unlink(missing_ok=True)
    if wanted.stand_in:
        if not (failure := _download(wanted._replace(url=wanted.stand_in, rolling=True), target)):
            print(
                f"{wanted.name} came from {wanted.stand_in}, as {faults[-1]} at its own address. "
                "Results may differ from the committed ones.",
                file=sys.stderr,
            )
            return
        faults.append(f"for its stand-in {failure}")
        target.unlink(missing_ok=True)
    raise UserError(
        f"Cannot get {wanted.name}: {', and '.join(faults)}.\n"
        f"Its address is {wanted.url}\n"
        "You can:\n"
        "  - connect to the network and run again;\n"
        f"  - save that file as {RAW / wanted.name};\n"
        f"  - set PICKWORTH_MIRROR to a folder that holds {wanted.name};\n"
        "  - run `make example` (or `pickworth run example`), which needs no download."
    )


def _download(wanted: Source, target: Path) -> str | None:
    """Return why the download failed, if it did. Only passing faults are tried again."""
    import pooch
    import requests

    download = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT, chunk_size=1 << 16)
    failure = None
    for attempt in range(ATTEMPTS):
        if attempt:
            time.sleep(FIRST_PAUSE * 2 ** (attempt - 1))
        try:
            download(wanted.url, str(target), None)
            check(wanted, target)
            return None
        except UnsoundCopy as fault:
            failure = f"the download was refused ({fault})"
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else 500
            failure = f"the server answered {status}"
            if status == 407:
                return "the proxy asks for a password (see HTTPS_PROXY)"
            if status < 500 and status != 429:
                break
        except requests.exceptions.ProxyError:
            return "the proxy refused or cannot be reached (see HTTPS_PROXY and NO_PROXY)"
        except requests.exceptions.SSLError as error:
            if "certificate" in str(error).lower():
                return (
                    "the server's certificate is not trusted (if your network inspects traffic, "
                    "set REQUESTS_CA_BUNDLE to its certificate)"
                )
            failure = "the secure connection failed"
        except requests.RequestException:
            if not target.exists() or not target.stat().st_size:
                return "the server cannot be reached"
            failure = "the transfer was cut short"
    return failure
