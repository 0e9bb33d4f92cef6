"""Finding the player whom a typed name means."""

from collections.abc import Callable
from datetime import date

from pickworth.core.errors import UserError, suggest
from pickworth.core.teams import is_team, team_code
from pickworth.draft.prices.veterans.profile import Profile, profile_on
from pickworth.draft.prices.veterans.records import GROUP_OF, Records, name_key, peers

_LONGEST_NAME = 80
_LISTED = 12


class UnknownPlayer(UserError):
    """Nobody had that name."""


class AmbiguousPlayer(UserError):
    """Several players have that name. Each of `choices` names just one."""

    def __init__(self, message: str, choices: list[str]) -> None:
        super().__init__(message)
        self.choices = choices


def find_player(typed: str, day: date, records: Records) -> Profile:
    """Read a name, a surname or an id, with a position or team beside it if need be.

    A man who is still in the league comes before a namesake who has left it.
    """
    if not typed.strip() or len(typed) > _LONGEST_NAME:
        raise UnknownPlayer('Give one player\'s name, such as "A.J. Brown".')
    words = typed.translate(str.maketrans("(),", "   ")).split()
    found = _profiles([word for word in words if word in records.keys], day, records)
    found = found or _named(" ".join(words), day, records) or _qualified(words, day, records)
    if not found:
        names = records.names_between(day.year - 3, _last_class(day))
        surnames = (name_key(name).rpartition(" ")[2].title() for name in names)
        hint = suggest(typed, names if len(words) > 1 else surnames)
        raise UnknownPlayer(f"No player called '{typed}' is on record by {day}.{hint}")
    if len(found) == 1:
        return found[0]
    found.sort(key=lambda player: -player.production)
    plain = [f"{p.position} {p.name} {p.team or ''}".strip() for p in found]
    choices = [
        text if plain.count(text) == 1 and not player.has_left else f"{text} {player.id}"
        for text, player in zip(plain, found, strict=True)
    ]
    lines = [f"  {choice}" for choice in choices[:_LISTED]]
    lines += [f"  and {len(choices) - _LISTED} more"] * (len(choices) > _LISTED)
    raise AmbiguousPlayer(
        "\n".join([f"'{typed}' could be {len(found)} players. Type one of these:", *lines]), choices
    )


def _last_class(day: date) -> int:
    """The latest draft that was over by then."""
    return day.year - (day.month <= 4)


def _profiles(ids: list[str], day: date, records: Records) -> list[Profile]:
    careers = filter(None, map(records.career, ids))
    joined = (career for career in careers if career.first_season <= _last_class(day))
    return [profile_on(day, career, records) for career in joined]


def _named(
    name: str, day: date, records: Records, fits: Callable[[Profile], bool] = lambda _: True
) -> list[Profile]:
    if not (words := name_key(name).split()):
        return []
    run_together = "".join(words)
    exact, partial = [], []
    for each, key in records.keys.items():
        if key.replace(" ", "") == run_together:
            exact.append(each)
        elif words[-1] in key and _is_short_for(words, key.split()):
            partial.append(each)
    both = [list(filter(fits, _profiles(ids, day, records))) for ids in (exact, partial)]
    active = [[player for player in players if not player.has_left] for players in both]
    return active[0] or active[1] or both[0] or both[1]


def _is_short_for(typed: list[str], name: list[str]) -> bool:
    """Whether it is part of the name, or has Pat for Patrick or Patrick for Pat."""
    first, *rest = typed
    same_start = first.startswith(name[0]) or name[0].startswith(first)
    return set(typed) <= set(name) or (same_start and bool(rest) and rest == name[1:])


def _qualified(words: list[str], day: date, records: Records) -> list[Profile]:
    """Take a position or a team off each end of the name, and keep the players who match it."""
    groups, teams = set(), set()
    words = list(words)
    for end in (0, 0, -1, -1):
        if len(words) > 1 and (group := GROUP_OF.get(words[end].upper())):
            groups |= {group}
            del words[end]
        elif len(words) > 1 and is_team(words[end]):
            teams.add(team_code(words.pop(end)))
    if not (groups or teams):
        return []
    near = {peer for group in groups for peer in peers(group)}
    found = _named(" ".join(words), day, records, lambda p: not near or p.position in near)
    # These only choose among namesakes, since he may have moved since his last game.
    found = [player for player in found if player.team in teams] or found
    return [player for player in found if player.position in groups] or found
