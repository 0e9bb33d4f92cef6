"""Make one table of trades from many sources, and account for every trade read."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pickworth.draft.trades import matching, repairs
from pickworth.draft.trades.corrections import Correction
from pickworth.draft.trades.evidence import Evidence, slot_moves
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.notation import format_trade
from pickworth.draft.trades.screen import LOPSIDED
from pickworth.draft.trades.select import OUTSIDE, select
from pickworth.draft.trades.selections import Selection, Slot

KEPT, CHANGED, MERGED, LEFT_OUT = STATUSES = ("kept", "changed", "merged", "left out")
PUBLISHERS = ("nflverse", "paper")


@dataclass(slots=True, eq=False)
class Record:
    """What became of one trade of one source."""

    read: Trade
    trade: Trade  # As it stands after reconciliation
    status: str = KEPT
    reasons: list[str] = field(default_factory=list)
    twin: "Record | None" = None  # The record that a merged one is counted under
    seconded: bool = False  # Another source gives the same picks
    unconfirmed: tuple[Slot, ...] = ()  # Picks whose receiver neither used nor traded them

    @property
    def counted(self) -> bool:
        return self.status in (KEPT, CHANGED)

    def change(self, trade: Trade, *reasons: str) -> None:
        self.trade = trade
        if reasons:
            self.status = CHANGED
            self.reasons += reasons

    def leave_out(self, *reasons: str) -> None:
        self.status = LEFT_OUT
        self.reasons += reasons

    def merge_into(self, twin: "Record") -> None:
        self.status, self.twin = MERGED, twin
        self.reasons.append(f"the same trade as {_place(twin.read)}")


def reconcile(
    sources: Mapping[str, Sequence[Trade]],
    selections: dict[Slot, Selection],
    corrections: Sequence[Correction] = (),
    seasons: Collection[int] | None = None,
    doubtful_teams: Collection[str] = (),
) -> list[Record]:
    """Return a record for each trade; those that are `counted` make up the one table.

    Twins take their teams from the earlier source. The sources named in `doubtful_teams` may
    give a trade's two teams the wrong way round.
    """
    evidence = Evidence(selections)
    records: list[Record] = []
    for name, trades in sources.items():
        fresh = list(_mend(trades, evidence, corrections))
        # Only deals between two teams are matched loosely, by `_join`.
        _merge_repeats([record for record in records if not record.trade.two_teams] + fresh)
        _join(_counted(records), _counted(fresh), evidence, name not in doubtful_teams)
        _merge_retyped(fresh, evidence)
        records += fresh
    for record in _counted(records):
        _check(record, evidence)
    _screen([r for r in _counted(records) if seasons is None or r.read.season in seasons])
    for record in records:
        if record.twin and record.twin.status == LEFT_OUT:
            record.leave_out("which is left out")
    counted = _counted(records)
    traced = repairs.with_original_teams([record.trade for record in counted], evidence)
    for record, trade in zip(counted, traced, strict=True):
        record.trade = trade
        record.unconfirmed = tuple(
            slot
            for slot, _, receiver in slot_moves(trade)
            if slot in selections and evidence.stranded(slot, receiver)
        )
    for record in records:
        if seasons is not None and record.read.season not in seasons:
            record.leave_out(OUTSIDE)
    return records


def _counted(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.counted]


def _place(trade: Trade) -> str:
    return f"{trade.source} row {trade.row}"


def _mend(
    trades: Sequence[Trade], evidence: Evidence, corrections: Sequence[Correction]
) -> Iterator[Record]:
    for read in trades:
        deals = repairs.separate_deals(read)
        for deal in deals:
            record = Record(deal, deal)
            if len(deals) > 1:
                record.change(deal, f"one of {len(deals)} separate deals listed as one")
            for correction in corrections:
                if correction.applies(record.trade) and correction.now:
                    record.change(correction.apply(record.trade), f"corrected: {correction.reason}")
                elif correction.applies(record.trade):
                    record.leave_out(f"corrected: {correction.reason}")
            if record.counted:
                trade, notes = repairs.without_draftees(record.trade, evidence)
                record.change(trade, *notes)
            yield record


def _merge_repeats(records: Sequence[Record]) -> None:
    first: dict[object, Record] = {}
    for record in _counted(records):
        trade = record.trade
        # Without a name or a number to go by, only the date shows that two deals are one.
        date = None if trade.best_pick or trade.players else trade.date
        key = (trade.season, date, frozenset(Counter(trade.moves).items()))
        if (twin := first.setdefault(key, record)) is not record:
            record.merge_into(twin)


def _join(known: list[Record], fresh: list[Record], evidence: Evidence, trust_teams: bool) -> None:
    """Merge a source's trades into their twins, and add the rest to the evidence."""
    twins = matching.find_twins([r.trade for r in known], [r.trade for r in fresh])
    alone = [record for position, record in enumerate(fresh) if position not in twins]
    for record in alone:
        evidence.add(record.trade)
    for record in alone:
        if not trust_teams and record.trade.two_teams:
            _face_the_right_way(record, evidence)
    # In the source's order, so that each decision sees those before it.
    for position, (at, account) in sorted(twins.items()):
        _merge(known[at], fresh[position], account, evidence)


def _merge_retyped(fresh: list[Record], evidence: Evidence) -> None:
    """Merge a trade that its own source lists again with a slip, and so not as a plain repeat."""
    seen: dict[Hashable, Record] = {}
    # Those that found a twin come first, since they are no longer in the evidence.
    for record in sorted(fresh, key=lambda record: record.counted):
        first = record
        while first.twin:
            first = first.twin
        if not first.counted:
            continue
        for mark in matching.marks(record.trade):
            twin = seen.setdefault(mark, first)
            if record.counted and twin is not record and twin.counted:
                evidence.remove(record.trade)
                account = matching.with_teams(
                    record.trade, twin.trade.team_up, twin.trade.team_down
                )
                _merge(twin, record, account, evidence)


def _face_the_right_way(record: Record, evidence: Evidence) -> None:
    trade = record.trade
    turned = matching.with_teams(trade, trade.team_down, trade.team_up)
    slots = {slot for slot, _, _ in slot_moves(trade)}
    evidence.remove(trade)
    if evidence.strandings(turned, slots) < evidence.strandings(trade, slots):
        record.change(turned, "the draft shows that its teams were the wrong way round")
    evidence.add(record.trade)


def _merge(first: Record, second: Record, account: Trade, evidence: Evidence) -> None:
    evidence.remove(first.trade)
    ours = matching.completed(first.trade, account)
    theirs = matching.completed(account, first.trade)
    second.merge_into(first)
    if account.team_up != second.trade.team_up or account.team_down != second.trade.team_down:
        second.reasons.append("whose teams are used")
    winner: Trade | None = ours
    if matching.picks_moved(ours) != matching.picks_moved(theirs):
        winner, reason = matching.decide(ours, theirs, evidence)
        if winner is None and first.seconded:
            winner, reason = ours, "a second source agrees with it"
        if winner is None:
            first.leave_out(f"{_place(account)} has {format_trade(account)}, and {reason}")
            return
        verdict = f"they disagree, and {_place(winner)} is followed: {reason}"
        second.reasons.append(verdict)
        if winner is theirs:
            first.change(winner, f"{_place(account)} is followed: {reason}")
            first.seconded = False
        else:
            first.reasons.append(f"{_place(account)} disagrees, and this is followed: {reason}")
    else:
        first.reasons.append(f"{_place(account)} agrees")
        first.seconded |= account.source != first.read.source
    if winner is ours:
        grew = matching.picks_moved(ours) != matching.picks_moved(first.trade)
        if grew:
            ours = replace(ours, source=account.source, row=account.row)
        gained = grew or ours.players != first.trade.players
        first.change(ours, *[f"completed from {_place(account)}"] * gained)
    evidence.add(first.trade)


def _screen(records: Sequence[Record]) -> None:
    """Leave out each wildly lopsided trade that no publisher or second source vouches for."""
    by_trade = {id(record.trade): record for record in records}
    for trade, reason in select([record.trade for record in records], future_picks=True)[1]:
        record = by_trade[id(trade)]
        if reason == LOPSIDED and not (record.seconded or trade.source in PUBLISHERS):
            record.leave_out(reason)


def _check(record: Record, evidence: Evidence) -> None:
    """Apply the rules that every counted trade must meet."""
    moves = list(slot_moves(record.trade))
    if len({move.giver for move in record.trade.moves}) < 2:
        record.leave_out("only one side is listed")
    elif len(set(moves)) < len(moves) or (
        record.trade.two_teams and len({slot for slot, _, _ in moves}) < len(moves)
    ):
        record.leave_out("it lists one slot twice, and no other source has the trade")
    else:
        trade, notes = repairs.with_true_rounds(record.trade, evidence)
        if trade:
            record.change(trade, *notes)
        else:
            record.leave_out(*notes)
