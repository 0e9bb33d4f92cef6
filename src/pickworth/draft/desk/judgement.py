"""The figures of a verdict, before they are put into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pickworth.draft.desk.amounts import Line, Range
from pickworth.draft.desk.assets import Side


class RealTrade(NamedTuple):
    season: int
    team_up: str
    team_down: str
    up_gets: str
    down_gets: str
    price_ratio: float  # what the team moving up paid over what it got, on the market chart


@dataclass(frozen=True)
class Judgement:
    """One team's view of a trade."""

    season: int
    give: Side
    get: Side
    charts: dict[str, Line]
    outcome: Literal["fair", "ahead", "behind", "depends"]  # depends: on what a player is worth
    moving_up: bool
    gap: Range  # of the picks at market prices, with any quarterback premium
    price_ratio: float | None  # as RealTrade's
    percentile: float | None  # the share of real trades that were cheaper for the team moving up
    player: Range | None  # what he must be worth to even the trade
    player_side: Literal["give", "get"] | None
    outlook: dict[str, Line]  # market, yield and surplus, whichever charts were asked for
    nearest: list[RealTrade]
    norm: float | None
    keep_rate: float
    own_keep_rate: bool  # the user's, not the fitted one
    quarterback_premium: float | None
    remarks: list[str]
    team: str | None = None  # in a deal between named teams
