"""What changes hands, as people type it: picks, compensatory picks, players, and legs of a deal."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code
from pickworth.draft.trades import notation
from pickworth.draft.trades.model import Compensatory, Pick, Player

MAX_LEGS = 12


AnyPick = Pick | Compensatory
Asset = AnyPick | Player
Picks = tuple[AnyPick, ...]
Side = tuple[Asset, ...]
# "12 33 2028-R2", 12 or [12, 33, "2028-R2"]
Typed = str | int | Asset | Iterable[str | int | Asset]


class Leg(NamedTuple):
    giver: str
    receiver: str
    assets: Side


_LEG = re.compile(
    r"\s*(?P<giver>(?:49ers|[a-z. ])+?)(?: to |-?>|→)"
    r"(?P<receiver>(?:49ers|[a-z. ])+):?(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)


def next_draft(today: date | None = None) -> int:
    """The draft is in late April, and has been as late as 10 May."""
    today = today or date.today()
    return today.year + ((today.month, today.day) > (5, 10))


def parse_day(typed: date | str) -> date:
    """The day of a date, a time, or text such as 2022-04-28."""
    try:
        return datetime.fromisoformat(str(typed).strip()).date()
    except ValueError:
        raise UserError(f"Write the date as 2022-04-28, not '{str(typed)[:40]}'.") from None


def parse_side(typed: Typed, season: int) -> Side:
    """Read what one team hands over. Bare numbers are picks of `season`."""
    if isinstance(typed, Asset):
        return (typed,)
    if not isinstance(typed, str):
        if not isinstance(typed, Iterable):
            return parse_side(str(typed), season)
        return tuple(asset for part in typed for asset in parse_side(part, season))
    return notation.parse_assets(typed, season)


def check_distinct(one: Side, other: Side) -> None:
    """Refuse a pick that is listed twice, or a numbered one that goes both ways."""
    notation.check_sides(_plain_picks(one), _plain_picks(other))
    for side in (one, other):
        named = [pick for pick in _plain_picks(side) if pick.original and not pick.number]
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
    """Leave out each asset that has a twin on the other side. Unnamed players are not twins."""
    twins, kept = [_identity(asset) for asset in other if asset != Player("")], []
    for asset in side:
        if _identity(asset) in twins:
            twins.remove(_identity(asset))
        else:
            kept.append(asset)
    return tuple(kept)


def format_side(side: Side, season: int) -> str:
    return " + ".join(notation.format_asset(asset, season) for asset in side) or "nothing"


def picks_in(side: Side) -> Picks:
    return tuple(asset for asset in side if not isinstance(asset, Player))


def players_in(side: Side) -> list[Player]:
    return [asset for asset in side if isinstance(asset, Player)]


def in_draft_order(picks: Iterable[AnyPick]) -> Picks:
    return tuple(sorted(picks, key=lambda pick: (pick.season, pick.round, number_of(pick) or 0)))


def number_of(asset: Asset) -> int | None:
    return asset.number if isinstance(asset, Pick) else None


def is_future(asset: Asset, season: int) -> bool:
    return not isinstance(asset, Player) and asset.season > season


def _identity(asset: Asset) -> object:
    return asset.name.casefold() if isinstance(asset, Player) else asset


def _plain_picks(side: Side) -> tuple[Pick, ...]:
    return tuple(asset for asset in side if isinstance(asset, Pick))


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
