"""Rules that mend or complete a trade without a second source."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from pickworth.draft.trades.evidence import Evidence, slot_moves
from pickworth.draft.trades.model import UNKNOWN_TEAM, Move, Pick, Player, Trade
from pickworth.draft.trades.selections import Slot


def separate_deals(trade: Trade) -> list[Trade]:
    """Split a trade whose teams fall into groups that exchange nothing with each other."""
    if trade.two_teams:
        return [trade]
    groups: list[set[str]] = []
    for giver, receiver, _ in trade.moves:
        joined = {giver, receiver}.union(*(g for g in groups if giver in g or receiver in g))
        groups = [group for group in groups if not group & joined] + [joined]
    return [
        replace(trade, moves=tuple(move for move in trade.moves if move.giver in group))
        for group in groups
    ]


def without_draftees(trade: Trade, evidence: Evidence) -> tuple[Trade, list[str]]:
    """Remove the "players" who are only the names of those later drafted with a traded pick.

    nflverse gives such a name a row of its own where the player has no id.
    """
    if trade.picks_only:
        return trade, []
    drafted = [
        (giver, made.player.casefold())
        for slot, giver, _ in slot_moves(trade)
        if (made := evidence.selections.get(slot))
    ]
    names = [
        asset.name
        for giver, _, asset in trade.moves
        if isinstance(asset, Player) and not asset.pfr_id
        if any(giver == team and _same_name(asset.name.casefold(), name) for team, name in drafted)
    ]
    moves = tuple(move for move in trade.moves if move.asset not in [*map(Player, names)])
    return replace(trade, moves=moves), [
        f"{name} was drafted with one of these picks, not traded" for name in names
    ]


def _same_name(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= 0.75


def with_true_rounds(trade: Trade, evidence: Evidence) -> tuple[Trade | None, list[str]]:
    """Put each number in its round, if the draft bears the number out; if not, give None."""
    moves, notes = [], []
    for giver, receiver, asset in trade.moves:
        if isinstance(asset, Pick) and asset.slot and not evidence.fits_round(asset):
            slot = (asset.season, asset.slot)
            fault = f"pick {asset.slot} of {asset.season} is not in round {asset.round}"
            if slot not in evidence.selections or evidence.stranded(slot, receiver):
                return None, [f"{fault}, and nothing shows which of the two is right"]
            asset = asset._replace(round=evidence.selections[slot].round)
            notes.append(f"{fault} but in round {asset.round}")
        moves.append(Move(giver, receiver, asset))
    return replace(trade, moves=tuple(moves)) if notes else trade, notes


def with_original_teams(trades: Sequence[Trade], evidence: Evidence) -> list[Trade]:
    """Name the first owner of each future pick whose slot can be followed to the draft."""
    net: dict[Slot, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for trade in trades:
        for slot, giver, receiver in slot_moves(trade):
            net[slot][giver] -= 1
            net[slot][receiver] += 1

    def traced(move: Move) -> Move:
        pick = move.asset
        if not isinstance(pick, Pick) or pick.original or not pick.became:
            return move
        slot = (pick.season, pick.became)
        if not (made := evidence.selections.get(slot)):
            return move
        # Only the first owner parts with a slot, by trade or by use, more often than it gets it.
        owners = [team for team, count in net[slot].items() if count < (team == made.team)]
        if len(owners) != 1 or made.team not in net[slot] or owners == [UNKNOWN_TEAM]:
            return move
        return move._replace(asset=pick._replace(original=owners[0]))

    return [
        trade if trade.same_year else replace(trade, moves=tuple(map(traced, trade.moves)))
        for trade in trades
    ]
