"""The figures of a verdict, before they are put into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pickworth.draft.desk.amounts import Line, Range
from pickworth.draft.desk.assets import Side, picks_in
from pickworth.draft.desk.nearest import RealTrade
from pickworth.draft.prices.market import Estimate

Direction = Literal["give", "get"]
Outcome = Literal["fair", "ahead", "behind", "depends"]  # depends: on what a player is worth


class Evener(NamedTuple):
    """The pick that would even a trade, and the side to add it to."""

    pick: int
    side: Direction


class Scale(NamedTuple):
    """What the team moving up pays, within the range of real prices; all in market points."""

    paid: float
    low: float
    even: float  # the value of what it receives
    high: float


class Mark(NamedTuple):
    """A pick's place on the market's curve. One with no number stands where its value does."""

    label: str
    side: Direction
    pick: float
    points: float


class Evidence(NamedTuple):
    """How many real trades lie behind the prices at the top of the draft."""

    up_to: int  # they were for this pick or a better one
    trades: int
    for_quarterbacks: int


@dataclass(frozen=True, repr=False)
class Judgement:
    """One team's view of a trade."""

    season: int
    give: Side
    get: Side
    passed: Side  # on both sides, so that they change nothing
    charts: dict[str, Line]
    outcome: Outcome
    moving_up: bool
    one_sided: bool  # one side is better pick for pick
    gap: Range  # of the picks at market prices, with any quarterback premium
    evener: Evener | None
    scale: Scale | None
    marks: list[Mark]
    price_ratio: float | None  # what the team moving up pays for each point that it gets
    percentile: float | None  # the share of real trades that were cheaper for the team moving up
    player: Range | None  # what he must be worth to even the trade
    player_price: Range | None  # what players like him have cost
    player_side: Direction | None
    no_ceiling: bool  # a player may be worth more than even the top of his price's range
    outlook: dict[str, Line]  # market, yield and surplus, whichever charts were asked for
    rookie_pay_effect: Estimate | None  # the gap in surplus, where it comes of rookie pay alone
    evidence: Evidence | None  # where the verdict rests on few trades
    nearest: list[RealTrade]
    norm: float | None
    keep_rate: float
    own_keep_rate: bool  # the user's, not the fitted one
    quarterback_premium: float | None  # as a share of the value that the team moving up gets
    odds_date: str | None  # of the last game behind any team's odds that were used
    remarks: list[str]
    team: str | None = None  # in a deal between named teams

    @property
    def picks_both_ways(self) -> bool:
        """Whether each side holds a pick, without which a chart has nothing to compare."""
        return bool(picks_in(self.give) and picks_in(self.get))
