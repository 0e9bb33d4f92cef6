"""Compare a heading with the words that a reader is looking for."""

import re
from functools import cache, lru_cache
from itertools import permutations, product

LONGEST_HEADING = 6  # In words. A longer one is a sentence, such as a title or a note.
# Words that leave a heading's meaning as it is: owner_name is the owner.
_FILLERS = frozenset(
    ("the", "of", "is", "name", "abbr", "abbrev", "abbreviation", "code", "no", "num", "number")
)


@lru_cache(maxsize=8192)
def words_of(heading: str) -> tuple[str, ...]:
    """Split HomeScore, home_score, WPts, team1 or "Pick #" into singular, lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading[:200])
    words = re.findall(r"[^\W\d_]+|\d+", spaced.replace("#", " number ").casefold())
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


@cache
def wordings(phrase: str) -> tuple[tuple[str, ...], ...]:
    """Write out "home|host score" as (home, score) and (host, score)."""
    choices = product(*(group.split("|") for group in phrase.split()))
    return tuple(words_of(" ".join(choice)) for choice in choices)


@cache
def _run_together(phrase: str) -> frozenset[str]:
    orders = (order for wording in wordings(phrase) for order in permutations(wording))
    return frozenset("".join(order) for order in orders)


def other_words(heading: str, phrase: str) -> int | None:
    """Count what a heading says beyond the phrase, or return None if it does not hold it."""
    words = words_of(heading)
    if "".join(words) in _run_together(phrase):  # HOMESCORE has no marks between its words
        return 0
    if len(words) > LONGEST_HEADING:
        return None
    held = set(words)
    extras = (held.difference(each, _FILLERS) for each in wordings(phrase) if held.issuperset(each))
    return min(map(len, extras), default=None)


def ends_with(heading: str, phrase: str) -> bool:
    """Say whether the phrase is what the heading names: schedule_season, but not season_wins."""
    words = [word for word in words_of(heading) if word not in _FILLERS and word != "id"]
    return bool(words) and any(words[-1] in wording for wording in wordings(phrase))
