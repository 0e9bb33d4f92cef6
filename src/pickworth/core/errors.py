"""Mistakes that a user can put right, as opposed to faults in the program."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class UserError(Exception):
    """Shown as one plain message, with exit status 2 and no traceback."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return " Did you mean X?" for the nearest choice, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold()[:60], by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""


def require(module: str, extra: str) -> None:
    """Refuse, naming the install command, where an optional package is missing."""
    if find_spec(module) is None:
        raise UserError(
            f"This needs pickworth's '{extra}' extra ({module} is not installed). "
            f'In a clone of pickworth, run: pip install ".[{extra}]"'
        )


@contextmanager
def reading_back(path: object, command: str = "its target") -> Iterator[None]:
    """Around the reading of a file that we wrote: any surprise means that it has changed."""
    import csv

    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, csv.Error) as error:
        raise UserError(
            f"{path} is not as pickworth writes it. Move it elsewhere, and run {command} again."
        ) from error


def describe_os_error(error: OSError) -> str:
    """One line for a missing file, a full disk and their like."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}." if error.filename else f"{cause}."
