"""Who holds which pick on any day, rebuilt from the trades.

Once a draft's order is set, its picks are found backwards: start from who made each pick, and undo
the later trades. Until then they are found forwards: each team starts with its own pick in every
round, or from a list of traded picks, and the trades are applied.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from math import inf
from operator import itemgetter
from typing import NamedTuple

from pickworth.core.teams import CODES
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.rounds import ROUNDS, round_of
from pickworth.draft.trades.selections import Selection, Slot

DRAFTS_AHEAD = 3  # the league lets picks be traded this far ahead
ORDER_SET = "02-15"  # the Super Bowl is over
EARLIEST_DRAFT_DAY, USUAL_DRAFT_DAY = "04-15", "04-23"
LAST_ROUND_OF_DAY = (1, 3, ROUNDS)

Moment = tuple[str, float]  # a day, and during a draft the pick on the clock
Owned = list[tuple[Pick, str]]  # one draft's picks, each with the team that holds it


class TradedPicks(NamedTuple):
    """The regular picks of one draft that had changed hands by a day."""

    as_of: str
    owners: dict[tuple[int, str], str]  # by round and original team
    source: str = ""


class League:
    """The record of trades and drafts, which says who held what at any moment."""

    def __init__(
        self,
        trades: Iterable[Trade],
        selections: Mapping[Slot, Selection] | None = None,
        traded: Mapping[int, TradedPicks] | None = None,
    ) -> None:
        self.traded = traded or {}
        self.made: dict[int, dict[int, tuple[int, str]]] = defaultdict(dict)
        for (draft, number), (round, team, *_) in (selections or {}).items():
            self.made[draft][number] = (round, team)
        self.trades = list(trades)
        self._first_days = _first_days(self.trades)
        self._moves: dict[int, list[tuple[Moment, str, str, Pick]]] = defaultdict(list)
        self._moments = [self.moment(trade) for trade in self.trades]
        for moment, trade in sorted(
            zip(self._moments, self.trades, strict=True), key=itemgetter(0)
        ):
            for giver, receiver, asset in trade.moves:
                if isinstance(asset, Pick):
                    self._moves[asset.season].append((moment, giver, receiver, asset))

    def first_day(self, draft: int) -> str:
        return self._first_days.get(draft, f"{draft}-{USUAL_DRAFT_DAY}")

    def moment(self, trade: Trade) -> Moment:
        """Draft-day trades are ordered by their best pick. One with no date counts as such."""
        first_day = self.first_day(trade.season)
        day = trade.date or first_day
        if trade.best_pick and day >= first_day:
            later = bisect_left(LAST_ROUND_OF_DAY, round_of(trade.season, trade.best_pick))
            return days_after(first_day, later), trade.best_pick
        return day, inf

    def is_numbered(self, draft: int, day: str) -> bool:
        return draft in self.made and day >= f"{draft}-{ORDER_SET}"

    def holdings(self, drafts: Iterable[int], before: Moment) -> dict[str, list[Pick]]:
        """Each team's picks in these drafts, earliest first, just before a moment."""
        held: dict[str, list[Pick]] = {team: [] for team in CODES}
        for draft in drafts:
            rebuild = self._backwards if self.is_numbered(draft, before[0]) else self._forwards
            for pick, team in sorted(rebuild(draft, before), key=lambda owned: in_order(owned[0])):
                held.setdefault(team, []).append(pick)
        return held

    def latest_trade(self, before: Moment) -> str | None:
        return max((moment[0] for moment in self._moments if moment < before), default=None)

    def _backwards(self, draft: int, before: Moment) -> Owned:
        owners = {number: team for number, (_, team) in self.made[draft].items()}
        originals = dict(owners)
        for moment, giver, _, pick in reversed(self._moves[draft]):
            if pick.slot in owners:
                originals[pick.slot] = giver
                if moment >= before:
                    owners[pick.slot] = giver
        return [
            (Pick(draft, round, number, original=originals[number]), owners[number])
            for number, (round, _) in self.made[draft].items()
        ]

    def listed(self, draft: int, before: Moment) -> TradedPicks | None:
        listed = self.traded.get(draft)
        return listed if listed and listed.as_of < before[0] else None

    def _forwards(self, draft: int, before: Moment) -> Owned:
        listed = self.listed(draft, before) or TradedPicks("", {})
        held: dict[str, list[Pick]] = defaultdict(list)
        for round in range(1, ROUNDS + 1):
            for team in CODES:
                owner = listed.owners.get((round, team), team)
                held[owner].append(Pick(draft, round, original=team))
        for moment, giver, receiver, pick in self._moves[draft]:
            round_traded = pick.round or (pick.number and round_of(draft, pick.number))
            if round_traded and (listed.as_of, inf) < moment < before:
                pick = pick._replace(round=round_traded, became=None)
                if mine := matching_pick(pick, giver, held[giver]):
                    held[giver].remove(mine)
                    pick = pick._replace(original=mine.original, number=pick.number or mine.number)
                else:  # a compensatory pick, or one that came by a trade that is not on record
                    pick = pick._replace(original=None)
                held[receiver].append(pick)
        return [(pick, team) for team, picks in held.items() for pick in picks]


def matching_pick(pick: Pick, team: str, held: Sequence[Pick]) -> Pick | None:
    """Which of a team's picks a trade means. Where it does not say, the team's own."""
    alike = [
        mine
        for mine in held
        if (mine.season, mine.round) == (pick.season, pick.round)
        and (not mine.number or not pick.number or mine.number == pick.number)
    ]
    return max(
        alike,
        key=lambda mine: (
            mine.number == pick.number,
            mine.original == pick.original,
            mine.original == team,
        ),
        default=None,
    )


def in_order(pick: Pick) -> tuple[int, int, int, str]:
    return pick.season, pick.round or 0, pick.number or 0, pick.original or ""


def _first_days(trades: Iterable[Trade]) -> dict[int, str]:
    """When each draft began: the first day of trading in the run that holds the busiest day."""
    days: dict[int, Counter[str]] = defaultdict(Counter)
    for trade in trades:
        if trade.best_pick and (trade.date or "") >= f"{trade.season}-{EARLIEST_DRAFT_DAY}":
            days[trade.season][str(trade.date)] += 1
    first_days = {}
    for draft, counts in days.items():
        earliest = days_after(counts.most_common(1)[0][0], 1 - len(LAST_ROUND_OF_DAY))
        first_days[draft] = min(day for day in counts if day >= earliest)
    return first_days


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()
