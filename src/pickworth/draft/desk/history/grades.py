"""Grade one real trade: its verdict on the day, and what each side's picks became."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from pickworth.draft.desk.assets import next_draft
from pickworth.draft.desk.context import PricingContext
from pickworth.draft.desk.results import Verdict
from pickworth.draft.desk.verdict import judge_real
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import format_asset
from pickworth.draft.trades.selections import Selection, Slot

CAREER_SEASONS = 5  # A class is old enough to be judged once it has had this many.


@dataclass(frozen=True)
class Drafts:
    """Who was drafted with each pick. It is empty before any download."""

    selections: Mapping[Slot, Selection]

    @cached_property
    def last_played(self) -> int | None:
        """The last season that career values cover: the latest class with any."""
        played = (season for (season, _), made in self.selections.items() if made.career_value)
        return max(played, default=None)

    @property
    def last_judged_class(self) -> int | None:
        return self.last_played and self.last_played - CAREER_SEASONS + 1

    def made_with(self, asset: Pick | Player) -> Selection | None:
        if isinstance(asset, Player) or not asset.slot:
            return None
        return self.selections.get((asset.season, asset.slot))


class Received(NamedTuple):
    """One pick or player that a team got."""

    asset: str  # As it was known on the day, such as 27, 2018-R1 or a player's name
    draft: int | None  # None for a player
    number: int | None  # The pick's overall number, with hindsight
    drafted: str | None = None
    position: str | None = None
    drafted_by: str | None = None  # Another team, if the pick was traded on
    career_value: float | None = None  # None until the class is old enough


class Haul(NamedTuple):
    """All that one team got."""

    team: str
    gets: tuple[Received, ...]

    @property
    def career_value(self) -> float | None:
        """None unless it got only picks, each traced to a player of a class that is old enough."""
        values = [each.career_value for each in self.gets if each.career_value is not None]
        return sum(values) if len(values) == len(self.gets) else None

    def as_dict(self) -> dict[str, Any]:
        gets = [each._asdict() for each in self.gets]
        return {"team": self.team, "gets": gets, "career_value": self.career_value}


@dataclass(frozen=True, repr=False)
class GradedTrade:
    """A real trade as the first of its `teams` saw it."""

    trade: Trade
    hauls: tuple[Haul, ...]
    verdict: Verdict | None  # None where `ungraded` says why
    quarterback: bool  # The team moving up spent the best pick on one.

    @property
    def season(self) -> int:
        return self.trade.season

    @property
    def teams(self) -> list[str]:
        return [haul.team for haul in self.hauls]

    @property
    def outcome(self) -> str:
        """Either "fair", "ahead", "behind", "depends" (on a player's worth) or "ungraded"."""
        return self.verdict.outcome if self.verdict else "ungraded"

    @property
    def ungraded(self) -> str | None:
        if self.verdict:
            return None
        return _cannot_be_priced(self.trade) or "too few earlier trades are on record to price it"

    @property
    def gain(self) -> float | None:
        """The first team's gain in market points, where only picks changed hands."""
        return self.verdict.gap.value.points if self.verdict and self.trade.picks_only else None

    @property
    def career_gain(self) -> float | None:
        """The career value of the first team's picks, less that of the other's."""
        got, gave, *others = (haul.career_value for haul in self.hauls)
        return None if got is None or gave is None or others else got - gave

    def as_dict(self) -> dict[str, Any]:
        worth = self.verdict and self.verdict.player
        return {
            "season": self.season,
            "date": self.trade.date,
            "teams": self.teams,
            "outcome": self.outcome,
            "ungraded": self.ungraded,
            "gain": self.gain,
            "price_ratio": self.verdict.price_ratio if self.verdict else None,
            "quarterback": self.quarterback,
            "player_worth": worth.value.as_dict() if worth else None,
            "career_gain": self.career_gain,
            "sides": [haul.as_dict() for haul in self.hauls],
            "source": self.trade.source,
        }

    def __repr__(self) -> str:
        sides = (f"{x.team} got {' + '.join(each.asset for each in x.gets)}" for x in self.hauls)
        return f"<GradedTrade {self.season}: {'; '.join(sides)}; {self.outcome}>"


def grade(
    trade: Trade, drafts: Drafts, context: PricingContext, team: str | None = None
) -> GradedTrade:
    """Grade a trade as `team` saw it; by default, as the team that got the best pick did."""
    first = team or trade.team_up or trade.moves[0].receiver
    hauls = tuple(
        Haul(each, tuple(_received(asset, trade.season, drafts) for asset in trade.gets(each)))
        for each in [first, *sorted(trade.teams - {first})]
    )
    best = drafts.selections.get((trade.season, trade.best_pick or 0))
    quarterback = bool(best and (best.position, best.team) == ("QB", trade.team_up))
    if _cannot_be_priced(trade):
        return GradedTrade(trade, hauls, None, quarterback)
    verdict = judge_real(_as_of_its_draft(trade), quarterback, first, context=context)
    return GradedTrade(trade, hauls, verdict, quarterback)


def _cannot_be_priced(trade: Trade) -> str | None:
    if not trade.picks:
        return "no pick changed hands"
    if not all(pick.round for pick in trade.picks):
        return "a pick's round is not on record"
    # The teams knew the numbers, and a swap priced by rounds alone could go either way.
    if trade.picks_only and any(x.season == trade.season and not x.number for x in trade.picks):
        return "a pick's number is not on record"
    return None


def _received(asset: Pick | Player, season: int, drafts: Drafts) -> Received:
    written = format_asset(asset, season)
    if isinstance(asset, Player):
        return Received(written, None, None)
    if not (made := drafts.made_with(asset)):
        return Received(written, asset.season, asset.slot)
    value = made.career_value if asset.season <= (drafts.last_judged_class or 0) else None
    return Received(written, asset.season, asset.slot, made.player, made.position, made.team, value)


def _as_of_its_draft(trade: Trade) -> Trade:
    """A trade made after a draft is priced as of the next one, whose picks are then current."""
    if not trade.date or any(pick.season == trade.season for pick in trade.picks):
        return trade
    if next_draft(date.fromisoformat(trade.date)) <= trade.season:
        return trade
    # The odds that go with the next draft's prices rest on games that had not been played.
    moves = tuple(
        move._replace(asset=move.asset._replace(original=None))
        if isinstance(move.asset, Pick)
        else move
        for move in trade.moves
    )
    return replace(trade, season=trade.season + 1, moves=moves)
