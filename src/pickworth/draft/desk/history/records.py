"""Each team's record in trades of picks: on the day, and in the careers that followed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.desk.history.grades import GradedTrade
from pickworth.draft.trades.model import UNKNOWN_TEAM

FEWEST_FOR_INTERVAL = 8  # A bootstrap of fewer trades is far too narrow.
_OPPOSITE = {"ahead": "behind", "behind": "ahead", "fair": "fair"}


class Mean(NamedTuple):
    """A mean a trade, with its 95% interval where there are trades enough for one."""

    trades: int
    value: float | None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        if len(values) < FEWEST_FOR_INTERVAL:
            return cls(len(values), sum(values) / len(values) if values else None)
        # Sorted, so that the interval does not depend on the order of the trades.
        ends = interval(cluster_means(sorted(values))).tolist()
        return cls(len(values), sum(values) / len(values), *ends)


class TeamRecord(NamedTuple):
    team: str
    moved_up: int
    moved_down: int
    ahead: int
    fair: int
    behind: int
    gain: Mean  # In market points, at the prices of each trade's day
    career_gain: Mean

    def as_dict(self) -> dict[str, Any]:
        means = {"gain": self.gain._asdict(), "career_gain": self.career_gain._asdict()}
        return self._asdict() | means


class _View(NamedTuple):
    moved_up: bool
    outcome: str
    gain: float
    career_gain: float | None


def team_records(trades: Iterable[GradedTrade]) -> list[TeamRecord]:
    """Count the graded swaps of picks between two teams, the best record first."""
    views: dict[str, list[_View]] = defaultdict(list)
    for each in trades:
        if each.verdict and each.gain is not None and each.trade.two_teams:
            first, second = each.teams
            up, career = each.verdict.moving_up, each.career_gain
            views[first].append(_View(up, each.outcome, each.gain, career))
            views[second].append(
                _View(not up, _OPPOSITE[each.outcome], -each.gain, career and -career)
            )
    views.pop(UNKNOWN_TEAM, None)
    records = [_record(team, seen) for team, seen in views.items()]
    return sorted(records, key=lambda x: (x.gain.low is None, -(x.gain.value or 0), x.team))


def _record(team: str, views: Sequence[_View]) -> TeamRecord:
    moved_up, outcomes = sum(view.moved_up for view in views), Counter(x.outcome for x in views)
    return TeamRecord(
        team,
        moved_up,
        len(views) - moved_up,
        outcomes["ahead"],
        outcomes["fair"],
        outcomes["behind"],
        Mean.of([view.gain for view in views]),
        Mean.of([view.career_gain for view in views if view.career_gain is not None]),
    )
