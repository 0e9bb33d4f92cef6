"""What the drafts themselves say about a trade: who made each pick, and in which round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pickworth.draft.trades import rounds
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.selections import Selection, Slot


def slot_moves(trade: Trade) -> Iterator[tuple[Slot, str, str]]:
    """Yield the slot, giver and receiver of each pick that has a number."""
    for giver, receiver, asset in trade.moves:
        if isinstance(asset, Pick) and (number := asset.slot):
            yield (asset.season, number), giver, receiver


class Evidence:
    """Follows every slot through the trades. A team that gets one must use it or pass it on."""

    def __init__(self, selections: dict[Slot, Selection]) -> None:
        self.selections = selections
        self._held: dict[Slot, Counter[str]] = defaultdict(Counter)

    def add(self, trade: Trade, times: int = 1) -> None:
        for slot, giver, receiver in slot_moves(trade):
            self._held[slot][giver] -= times
            self._held[slot][receiver] += times

    def remove(self, trade: Trade) -> None:
        self.add(trade, -1)

    def stranded(self, slot: Slot, team: str) -> int:
        """Count the times that a team got a slot and neither used it nor passed it on."""
        made = self.selections.get(slot)
        return max(0, self._held[slot][team] - (made is None or made.team == team))

    def strandings(self, trade: Trade, slots: Iterable[Slot]) -> int:
        """Count the strandings of these slots if this trade, not yet added, took place."""
        self.add(trade)
        count = sum(self.stranded(slot, team) for slot in slots for team in self._held[slot])
        self.remove(trade)
        return count

    def fits_round(self, pick: Pick) -> bool:
        if not pick.slot or not pick.round:
            return True
        if made := self.selections.get((pick.season, pick.slot)):
            return made.round == pick.round
        return rounds.lies_in_round(pick.season, pick.round, pick.slot)
