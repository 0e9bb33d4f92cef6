"""What the desk answers with. Amounts are in a chart's points, and a gain is positive."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.desk.assets import Side, format_asset


class Amount(NamedTuple):
    """Points on a chart, and the pick that their size would buy."""

    points: float
    pick: float | None  # None where that is more than pick 1 or less than the last
    firsts: float  # the size in units of pick 1

    @classmethod
    def on(cls, chart: Chart, points: float) -> "Amount":
        size, first = abs(points), chart.value(1)
        inside = size > 0 and chart.value(LAST_PICK) <= size <= first
        return cls(points, chart.implied_pick(size) if inside else None, size / first)

    def as_pick(self) -> str:
        if self.pick is not None:
            return f"pick {self.pick:.0f}"
        if self.firsts > 1:
            return f"{self.firsts:.2f} × pick 1"
        return "less than any pick" if self.points else "nothing"

    def as_dict(self) -> dict[str, Any]:
        return {"points": self.points, "pick": self.pick}


class Range(NamedTuple):
    """An amount, and what it would be at each end of the market's range of prices."""

    value: Amount
    low: Amount
    high: Amount

    def as_dict(self) -> dict[str, Any]:
        return self.value.as_dict() | {"low": self.low.as_dict(), "high": self.high.as_dict()}


class Line(NamedTuple):
    """Both sides on one chart."""

    chart: Chart
    give: float
    get: float
    gap: Amount  # get less give
    delta: float | None  # the paper's Δ: the p-norm of give less that of get

    def as_dict(self) -> dict[str, Any]:
        sides = {"give": self.give, "get": self.get, "gap": self.gap.points}
        delta = {} if self.delta is None else {"delta": self.delta}
        return sides | {"gap_as_pick": self.gap.pick} | delta | {"basis": self.chart.basis()}


class RealTrade(NamedTuple):
    season: int
    team_up: str
    team_down: str
    up_gets: str
    down_gets: str
    price_ratio: float  # what the team moving up paid over what it got, on the market chart


@dataclass(frozen=True)
class Verdict:
    """One team's view of a trade. `str(verdict)` is the verdict in words."""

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

    def __str__(self) -> str:
        from pickworth.draft.desk.wording import headline, sentences

        return " ".join([headline(self), *sentences(self)])

    def as_dict(self) -> dict[str, Any]:
        player = self.player and self.player.as_dict() | {"side": self.player_side}
        return {
            "season": self.season,
            "give": [format_asset(asset, self.season) for asset in self.give],
            "get": [format_asset(asset, self.season) for asset in self.get],
            "verdict": {
                "outcome": self.outcome,
                "text": str(self),
                "moving_up": self.moving_up,
                "gap": self.gap.as_dict(),
                "price_ratio": self.price_ratio,
                "percentile": self.percentile,
                "player": player,
            },
            "charts": {name: line.as_dict() for name, line in self.charts.items()},
            "nearest": [trade._asdict() for trade in self.nearest],
            "norm": self.norm,
            "keep_rate": self.keep_rate,
            "quarterback_premium": self.quarterback_premium,
            "remarks": self.remarks,
        }


class Package(NamedTuple):
    give: Side
    get: Side
    gain: Amount  # on the chart that ranks the packages
    market_gain: Amount
    price_ratio: float
    percentile: float


@dataclass(frozen=True)
class Found:
    """The best packages, best first. `str(found)` says what was searched."""

    season: int
    target: int
    moving_up: bool
    ranked_by: Chart
    max_picks: int
    acceptable: int  # how many packages the market would accept
    packages: list[Package]
    remarks: list[str]

    def __str__(self) -> str:
        from pickworth.draft.desk.wording import search_summary

        return search_summary(self)

    def as_dict(self) -> dict[str, Any]:
        packages = [
            {
                "give": [format_asset(asset, self.season) for asset in package.give],
                "get": [format_asset(asset, self.season) for asset in package.get],
                "gain": package.gain.points,
                "gain_as_pick": package.gain.pick,
                "market_gain": package.market_gain.points,
                "price_ratio": package.price_ratio,
                "percentile": package.percentile,
            }
            for package in self.packages
        ]
        return {
            "season": self.season,
            "up_to" if self.moving_up else "down_from": self.target,
            "ranked_by": self.ranked_by.name,
            "acceptable": self.acceptable,
            "packages": packages,
            "remarks": self.remarks,
        }
