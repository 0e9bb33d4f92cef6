"""Amounts in a chart's points. A gain is positive."""

from typing import Any, NamedTuple

from pickworth.draft.curves.chart import Chart


class Amount(NamedTuple):
    """Points on a chart, and the pick that their size would buy."""

    points: float
    pick: float | None  # None where that is more than pick 1 or less than the last
    firsts: float  # the size in units of pick 1

    @classmethod
    def on(cls, chart: Chart, points: float) -> "Amount":
        size, first = abs(points), chart.value(1)
        inside = size > 0 and chart.value(chart.last_pick) <= size <= first
        return cls(points, chart.implied_pick(size) if inside else None, size / first)

    def as_pick(self) -> str:
        if self.pick is not None:
            return f"pick {self.pick:.0f}"
        if self.firsts > 1:
            return f"{self.firsts:.2f} × pick 1"
        return "less than any pick" if self.points else "nothing"

    def as_worth(self) -> str:
        """To follow "by" or "at": "the worth of pick 40"."""
        return f"the worth of {self.as_pick()}" if self.pick else self.as_pick()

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
