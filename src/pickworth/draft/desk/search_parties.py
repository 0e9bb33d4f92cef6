"""Who is on each side of a search, and which picks they could put in."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.teams import is_team, team_code, team_name
from pickworth.draft.desk import assets
from pickworth.draft.desk.assets import AnyPick, Picks, Typed, in_draft_order, number_of
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.holdings import Holdings, who_holds, without_original
from pickworth.draft.desk.order_projected import is_open, project
from pickworth.draft.prices.candidates import MOST_RETURNED, may_be_offered
from pickworth.draft.trades.model import Pick

if TYPE_CHECKING:
    from pickworth.core.tables import Source

MAX_TYPED = 20  # picks a team


class Parties(NamedTuple):
    """A team is None where its picks were typed."""

    prize: AnyPick  # the pick that is moved up to
    extras: Picks  # what its holder could add
    payers: dict[str | None, Picks]  # each team that might move up, and what it could pay
    holder: str | None = None
    me: str | None = None
    as_of: str | None = None
    assumption: str | None = None
    remarks: tuple[str, ...] = ()
    most_returned: int = MAX_TYPED  # of the extras


def parties_of(
    mine: Typed,
    theirs: Typed | None,
    target: int,
    moving_up: bool,
    prices: Prices,
    order: "Source | None",
    columns: Mapping[str, str] | None,
) -> Parties:
    me, other = team_named(mine), None if theirs is None else team_named(theirs)
    if me and (other or theirs is None):
        if me == other:
            raise UserError("A team cannot trade with itself. Name another team.")
        holdings = who_holds(prices.season, order=order, columns=columns)
        return _teams(me, other, target, moving_up, prices, holdings)
    if me or other:
        raise UserError("Name both teams, or list the picks of both.")
    if order is not None or columns:
        raise UserError("With a draft order, name the teams instead of listing their picks.")
    if theirs is None:
        raise UserError("List the other team's picks too, or name your team instead.")
    sides = [assets.parse_side(side, prices.season) for side in (mine, theirs)]
    assets.check_distinct(*sides)
    if any(map(assets.players_in, sides)):
        raise UserError("A search takes picks only. To price a player, use `pickworth trade`.")
    if max(map(len, sides)) > MAX_TYPED:
        raise UserError(f"A search takes at most {MAX_TYPED} picks a team.")
    payer, holder = map(assets.picks_in, sides if moving_up else sides[::-1])
    prize = _prize(holder, target, "their" if moving_up else "your")
    return Parties(
        prize, _after(holder, target), _able({None: _after(payer, target)}, target, moving_up)
    )


def team_named(typed: Typed) -> str | None:
    """The team that is named. Words with no number among them must be one, or a mistyped one."""
    if not isinstance(typed, str):
        return None
    lists_picks = any(map(str.isdecimal, typed)) or any(w in typed for w in ("round", "player"))
    return team_code(typed) if is_team(typed) or not lists_picks else None


def _teams(
    me: str, other: str | None, target: int, moving_up: bool, prices: Prices, holdings: Holdings
) -> Parties:
    season, picks, assumption = prices.season, holdings.picks, None
    mover, holder = (me, other) if moving_up else (other, me)
    for team in filter(None, (me, other)):
        holdings.picks_of(team)  # a draft order may lack the team
    remarks = list(holdings.remarks)
    if owner := holdings.owner(target):
        if owner == mover:
            raise UserError(f"The {team_name(owner)} hold pick {target} already.")
        holder = holder or owner
    elif any(is_open(pick, season) for side in picks.values() for pick in side):
        picks, holder, assumption = project(holdings, prices, target, holder, mover)
        assumption += f" Other slots are projected from games up to {prices.odds_date}."
    elif not holder:
        raise UserError(f"Pick {target} is not in {holdings.name or f'the {season} draft'}.")
    assert holder
    picks = {team: tuple(map(without_original, side)) for team, side in picks.items()}
    whose = f" The {team_name(owner)} hold it." if owner else ""
    prize = _prize(picks[holder], target, "their" if moving_up else "your", whose)

    def offers(team: str) -> Picks:
        later = _after(picks[team], target)
        if holdings.name:  # all that a user lists is on offer
            return later
        return tuple(p for p in later if isinstance(p, Pick) and may_be_offered(p, season, target))

    movers = [mover] if mover else [team for team in picks if team != holder]
    payers = _able({team: offers(team) for team in movers}, target, moving_up)
    for team in filter(None, (me, holder if moving_up else mover)):
        shown = [pick for pick in picks[team] if holdings.name or pick.season == season]
        listed = assets.format_side(in_draft_order(shown), season)
        remarks.append(f"The {team_name(team)} {'would ' * bool(assumption)}hold {listed}.")
    most_returned = MAX_TYPED if holdings.name else MOST_RETURNED
    dated = holdings.as_of, assumption, tuple(remarks)
    return Parties(prize, offers(holder), payers, holder, me, *dated, most_returned)


def _prize(holder: Picks, target: int, whose: str, hint: str = "") -> AnyPick:
    numbers = {number: pick for pick in holder if (number := number_of(pick))}
    if target not in numbers:
        near = min(numbers, key=lambda number: abs(number - target), default=None)
        hint += f" Did you mean {near}?" if near else ""
        raise UserError(f"Pick {target} is not among {whose} picks.{hint}")
    return numbers[target]


def _after(side: Picks, target: int) -> Picks:
    """An earlier pick than the target would turn the trade into another move."""
    return in_draft_order(p for p in side if (number_of(p) or target + 1) > target)


def _able(payers: dict[str | None, Picks], target: int, moving_up: bool) -> dict[str | None, Picks]:
    if not any(payers.values()):
        who = "You have" if moving_up else "They have"
        raise UserError(f"{who} no pick after pick {target} to pay with.")
    return {team: picks for team, picks in payers.items() if picks}
