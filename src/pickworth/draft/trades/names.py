"""Tell players' names from picks, so that a mistyped pick is never taken for a player."""

import re
from collections.abc import Iterator

from pickworth.core.errors import UserError
from pickworth.core.teams import is_team
from pickworth.draft.trades.grammar import ROUND_WORDS, tidy
from pickworth.draft.trades.model import Player

# A name holds none of these words.
_PICK_WORDS = {
    *ROUND_WORDS,
    *(f"{word}s" for word in ROUND_WORDS),
    *re.split(
        " ",
        "a an the and plus or for of in to via from with no nos r rd rnd round rounder rounders "
        "overall pick picks selection selections choice choices draft cond conditional comp "
        "compensatory one two three four five pair this next last year year's future late early "
        "mid swap considerations nothing none player players eighth ninth tenth",
    ),
}
_MISSPELLABLE = [
    *ROUND_WORDS,
    "round",
    "rounder",
    "pick",
    "overall",
    "future",
    "draft",
    "selection",
]
_POSITION = (
    r"qb|rb|fb|wr|te|ol|ot|og|lt|rt|[cgtskp]|dl|de|dt|nt|edge|[oim]?lb|cb|db|[fs]s|ls|quarterback"
    r"|running back|(?:wide )?receiver|tight end|(?:offensive |defensive |left |right )?tackle"
    r"|guard|center|defensive end|(?:edge|pass) rusher|linebacker|cornerback|safety|kicker|punter"
)
_SUFFIX = r"(?:[js]r\.?|ii|iii|iv|v)"
_WORD = r"[^\W\d_](?:[^\W\d_]|['.-])*"
_TOKEN = re.compile(
    r"(?P<explicit>\b(?:a )?player\b(?: ?\((?P<name>[^()]*)\)|:(?P<word>[^\s,;+&]+))?)"
    r"|\([^()]*\)"  # What stands in brackets belongs to a pick.
    rf"|(?<![^ ,;+&/])(?P<letters>{_WORD}(?:, {_SUFFIX})?)(?![^ ,;+&/])|[^ ]",
    re.IGNORECASE,
)
MAX_NAME_WORDS = 3  # As in Amon-Ra St. Brown. More are two names with nothing between them.


def split_players(text: str) -> Iterator[str | Player]:
    """Yield the players in a side, and the stretches of text between them, in order."""
    text, at = tidy(text), 0
    for start, end, player in _players(text):
        yield re.sub(r"(?i)(?:\b(?:and|plus) )+$", "", text[at:start])
        yield player
        at = end
    yield text[at:]


def _players(text: str) -> Iterator[tuple[int, int, Player]]:
    run: list[re.Match[str]] = []
    names_owner = False  # After "via", the words name a team.
    for token in [*_TOKEN.finditer(text), None]:
        word = (token["letters"] or "") if token else ""
        if token and word and not _is_pick_word(word):
            run.append(token)
            continue
        while names_owner and run:
            run = run[_team_words(run) :]
            names_owner = False
        if run and (name := _name(text[run[0].start() : run[-1].end()])):
            yield run[0].start(), run[-1].end(), Player(name)
        run = []
        names_owner = word.lower() in ("via", "from") or (names_owner and word.lower() == "the")
        if token and token["explicit"]:
            given = "".join(filter(str.isprintable, token["name"] or token["word"] or ""))
            yield token.start(), token.end(), Player(" ".join(given.split()))


def _is_pick_word(word: str) -> bool:
    if re.fullmatch(r"[A-Z]\.", word):  # An initial
        return False
    return any(part in _PICK_WORDS for part in word.lower().rstrip(".").split("-"))


def _team_words(run: list[re.Match[str]]) -> int:
    """Count the first words that name a team. If none do, all are a team's name mistyped."""
    words = [token[0] for token in run[:4]]
    counts = range(len(words), 0, -1)
    return next((count for count in counts if is_team(" ".join(words[:count]))), len(run))


def _name(text: str) -> str | None:
    """Return the name in a run of words, less any position before it, if it is a person's."""
    from difflib import get_close_matches

    position = re.match(rf"(?i)(?:{_POSITION}) ", text)
    name = text[position.end() :] if position else text
    if not re.search(rf"(?i)\b(?:{_SUFFIX}|[a-z])\.$", name):
        name = name.rstrip(".")
    words = re.sub(rf"(?i),? {_SUFFIX}$", "", name).lower().split()
    parts = re.split("[ -]", " ".join(words))
    if len(words) < (1 if position else 2) or is_team(name):
        return None
    if all(len(part) > 3 and get_close_matches(part, _MISSPELLABLE, 1, 0.75) for part in parts):
        return None
    if sum(not re.fullmatch(r"[a-z]\.|de|la|van", word) for word in words) > MAX_NAME_WORDS:
        raise UserError(f"'{name[:60]}' is not a pick or one name. Put a comma between players.")
    return name
