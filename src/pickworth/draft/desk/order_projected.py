"""A likely draft order, for a search made before the real one is set."""

from collections import defaultdict
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.teams import CODES, team_name
from pickworth.draft.desk.assets import AnyPick, Picks
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.holdings import Holdings
from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.rounds import round_of, round_picks

Odds = dict[str, list[float]]  # each team's chance of each place in a round


class Projection(NamedTuple):
    picks: dict[str, Picks]  # by team, with this draft's regular picks numbered
    holder: str  # of the target
    assumption: str


def is_open(asset: AnyPick, season: int) -> bool:
    """Whether a pick's slot still hangs on its original team's season."""
    unnumbered = isinstance(asset, Pick) and bool(asset.original) and not asset.number
    return unnumbered and asset.season == season


def project(
    holdings: Holdings, prices: Prices, target: int, holder: str | None, mover: str | None
) -> Projection:
    """Order the teams by their expected slots, given that `holder` has the pick `target`.

    With no `holder`, it is the likeliest team other than `mover`.
    """
    season, picks = holdings.season, {team: list(side) for team, side in holdings.picks.items()}
    round = round_of(season, target)
    place, odds = target - round_picks(season, round).start, _odds(prices)
    owners = {
        str(pick.original): team
        for team, side in picks.items()
        for pick in side
        if is_open(pick, season) and isinstance(pick, Pick) and pick.round == round
    }
    places: dict[str, int] = {}
    if place >= len(CODES):
        if not holder:
            raise UserError(
                f"Pick {target} will be a compensatory pick, and those are not awarded yet. "
                "Name the team that would hold it too."
            )
        picks[holder].append(Pick(season, round, target))
        assumption = f"This supposes that the {team_name(holder)} are awarded pick {target}."
    else:
        chances: dict[str, float] = defaultdict(float)
        for original, owner in owners.items():
            chances[owner] += odds[original][place]
        named, holder = (
            holder,
            holder or max(sorted(chances.keys() - {mover}), key=chances.__getitem__),
        )
        theirs = [original for original, owner in owners.items() if owner == holder]
        original = max(theirs, key=lambda team: odds[team][place], default=holder)
        places[original] = place
        assumption = _assumption(target, holder, original, None if named else chances[holder])
        if not theirs:
            own = Pick(season, round, original=holder)
            assumption = _lacking(holder, round, owners)
            assumption += f" This supposes that they had it back, as pick {target}."
            picks = {team: [p for p in side if p != own] for team, side in picks.items()}
            picks[holder].insert(0, own)
        firsts = [team for team, owner in owners.items() if owner == mover and team != original]
        if round == 1 and firsts:
            places |= _behind(firsts, place, odds, _order(odds, places))
        elif round == 1 and mover:
            assumption += f" {_lacking(mover, round, owners)}"

    order = _order(odds, places)
    numbered = {
        team: tuple(_numbered(pick, order) if is_open(pick, season) else pick for pick in side)
        for team, side in picks.items()
    }
    return Projection(numbered, holder, f"The {season} order is not set. {assumption}")


def _odds(prices: Prices) -> Odds:
    firsts = {team: Pick(prices.season, 1, original=team) for team in CODES}
    odds = {team: [chance for _, chance in prices.slots(pick)] for team, pick in firsts.items()}
    if len(set(map(tuple, odds.values()))) == 1:
        raise UserError(
            f"There is no forecast of the {prices.season} draft order. List each team's picks, "
            "or give a draft order."
        )
    return odds


def _mean_place(chances: list[float], after: int = -1) -> float:
    later = [(place, chance + 1e-9) for place, chance in enumerate(chances) if place > after]
    return sum(place * chance for place, chance in later) / sum(chance for _, chance in later)


def _order(odds: Odds, places: dict[str, int]) -> list[str]:
    order = sorted(odds.keys() - places.keys(), key=lambda team: (_mean_place(odds[team]), team))
    for team in sorted(places, key=places.__getitem__):
        order.insert(places[team], team)
    return order


def _behind(firsts: list[str], place: int, odds: Odds, order: list[str]) -> dict[str, int]:
    """A team that asks about moving up in the first round expects to pick after the target."""
    last = max(firsts, key=order.index)
    if order.index(last) > place or place == len(CODES) - 1:
        return {}
    return {last: round(_mean_place(odds[last], after=place))}


def _numbered(pick: AnyPick, order: list[str]) -> AnyPick:
    assert isinstance(pick, Pick) and pick.round and pick.original
    first = round_picks(pick.season, pick.round).start
    return pick._replace(number=first + order.index(pick.original))


def _assumption(target: int, holder: str, original: str, chance: float | None) -> str:
    via = f", as the pick of the {team_name(original)}" * (original != holder)
    if chance is None:
        return f"This supposes that the {team_name(holder)} hold pick {target}{via}."
    return (
        f"The {team_name(holder)} are the likeliest to hold pick {target} ({chance:.0%}), so this "
        f"supposes that they do{via}."
    )


def _lacking(team: str, round: int, owners: dict[str, str]) -> str:
    gone = owners.get(team, team) != team
    went = f": theirs went to the {team_name(owners[team])}" if gone else ""
    return f"The {team_name(team)} hold no round-{round} pick{went}."
