"""What changes hands, as people type it: picks, compensatory picks, players, and legs of a deal."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code
from pickworth.draft.trades import notation, rounds
from pickworth.draft.trades.model import Pick, Player

FIRST_COMPENSATORY_ROUND = 3
MAX_LEGS = 12


class Compensatory(NamedTuple):
    """An unnumbered pick at the end of a round, after each team's own."""

    season: int
    round: int


Asset = Pick | Compensatory | Player
Side = tuple[Asset, ...]
# "12 33 2028-R2", 12 or [12, 33, "2028-R2"]
Typed = str | int | Asset | Iterable[str | int | Asset]


class Leg(NamedTuple):
    giver: str
    receiver: str
    assets: Side


_NOT_A_PLAIN_PICK = re.compile(
    r"\b(?:a )?player\b(?: ?\((?P<name>[^()]*)\)|:(?P<word>[^\s,;+&]+))?"
    r"|(?P<comp>: ?comp(?:ensatory)?\b|\(comp(?:ensatory)?\)| comp(?:ensatory)?(?= *(?:$|[,;+&])))",
    re.IGNORECASE,
)
_LEG = re.compile(
    r"\s*(?P<giver>(?:49ers|[a-z. ])+?)(?: to |-?>|→)"
    r"(?P<receiver>(?:49ers|[a-z. ])+):?(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)


def next_draft(today: date | None = None) -> int:
    """The draft is in late April, and has been as late as 10 May."""
    today = today or date.today()
    return today.year + ((today.month, today.day) > (5, 10))


def parse_side(typed: Typed, season: int) -> Side:
    """Read what one team hands over. Bare numbers are picks of `season`."""
    if isinstance(typed, Asset):
        return (typed,)
    if not isinstance(typed, str):
        if not isinstance(typed, Iterable):
            return parse_side(str(typed), season)
        return tuple(asset for part in typed for asset in parse_side(part, season))
    if len(typed) > notation.MAX_CHARACTERS:
        raise UserError(f"A side may have at most {notation.MAX_CHARACTERS} characters.")
    assets: list[Asset] = []
    at = 0
    for match in _NOT_A_PLAIN_PICK.finditer(typed) if "p" in typed.lower() else ():
        picks, at = _picks(typed[at : match.start()], season), match.end()
        if match["comp"]:
            assets += [*picks[:-1], _compensatory(picks[-1] if picks else None, season)]
        else:
            name = "".join(filter(str.isprintable, match["name"] or match["word"] or ""))
            assets += [*picks, Player(" ".join(name.split()))]
    return (*assets, *_picks(typed[at:], season))


def check_distinct(one: Side, other: Side) -> None:
    """Refuse a pick that is listed twice, or that goes both ways."""
    notation.check_sides(_plain_picks(one), _plain_picks(other))
    named = [pick for pick in _plain_picks(one + other) if pick.original and not pick.number]
    for pick in named:
        if named.count(pick) > 1:
            raise UserError(f"{notation.format_pick(pick, pick.season)} is listed twice.")


def is_leg(text: str) -> bool:
    return len(text) <= notation.MAX_CHARACTERS and bool(_LEG.fullmatch(text))


def parse_legs(legs: Iterable[str | tuple[str, str, Typed]], season: int) -> list[Leg]:
    """Read legs such as "CHI to CAR: 1 2028-R2" or ("CHI", "CAR", "1 2028-R2")."""
    parsed = [_leg(leg, season) for leg in legs]
    if not 2 <= len(parsed) <= MAX_LEGS:
        raise UserError(f"A deal has from 2 to {MAX_LEGS} legs, such as 'CHI to CAR: 1'.")
    for team in teams_of(parsed):
        # A pick may pass through a team, but no team can send or take it twice.
        for side in sides_of(parsed, team):
            check_distinct(side, ())
    sent = (sides_of(parsed, team) for team in teams_of(parsed))
    check_distinct(tuple(asset for give, get in sent for asset in without(give, get)), ())
    return parsed


def teams_of(legs: Iterable[Leg]) -> list[str]:
    return list(dict.fromkeys(team for leg in legs for team in (leg.giver, leg.receiver)))


def sides_of(legs: list[Leg], team: str) -> tuple[Side, Side]:
    """All that a team gives, and all that it gets."""
    give = tuple(asset for leg in legs if leg.giver == team for asset in leg.assets)
    return give, tuple(asset for leg in legs if leg.receiver == team for asset in leg.assets)


def without(side: Side, other: Side) -> Side:
    """Leave out the picks that are on both sides, and so only pass through a team."""
    named = {asset for asset in _plain_picks(other) if asset.number or asset.original}
    return tuple(asset for asset in side if asset not in named)


def format_asset(asset: Asset, season: int) -> str:
    """Write an asset so that `parse_side` reads it back."""
    if isinstance(asset, Compensatory):
        return f"{asset.season}-R{asset.round}:comp"
    if isinstance(asset, Player):
        return f"player({asset.name})" if asset.name else "player"
    return notation.format_pick(asset, season)


def format_side(side: Side, season: int) -> str:
    return " + ".join(format_asset(asset, season) for asset in side) or "nothing"


def number_of(asset: Asset) -> int | None:
    return asset.number if isinstance(asset, Pick) else None


def is_future(asset: Asset, season: int) -> bool:
    return not isinstance(asset, Player) and asset.season > season


def _plain_picks(side: Side) -> tuple[Pick, ...]:
    return tuple(asset for asset in side if isinstance(asset, Pick))


def _picks(text: str, season: int) -> tuple[Pick, ...]:
    try:
        return notation.parse_picks(text, season)
    except UserError as error:
        if name := notation.player_named(text, error):
            raise UserError(f"'{name}' is not a pick. Did you mean player({name})?") from None
        raise


def _compensatory(pick: Pick | None, season: int) -> Asset:
    if pick is None or (pick.round or 0) < FIRST_COMPENSATORY_ROUND:
        raise UserError(
            f"Compensatory picks are in rounds {FIRST_COMPENSATORY_ROUND} to {rounds.ROUNDS}. "
            f"Did you mean {pick.season if pick else season + 1}-R{FIRST_COMPENSATORY_ROUND}:comp?"
        )
    return pick if pick.number or not pick.round else Compensatory(pick.season, pick.round)


def _leg(leg: str | tuple[str, str, Typed], season: int) -> Leg:
    if isinstance(leg, str):
        if not (is_leg(leg) and (match := _LEG.fullmatch(leg))):
            raise UserError(f"'{leg[:40]}' is not a leg of a deal. Write it as 'CHI to CAR: 1 33'.")
        leg = (match["giver"], match["receiver"], match["rest"])
    giver, receiver = team_code(leg[0]), team_code(leg[1])
    if giver == receiver:
        raise UserError(f"{giver} cannot trade with itself.")
    if not (assets := parse_side(leg[2], season)):
        raise UserError(f"{giver} sends {receiver} nothing. List the picks after a colon.")
    return Leg(giver, receiver, assets)
