"""Find the same trade in two sources, and decide between their accounts of it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from pickworth.draft.trades.evidence import Evidence, slot_moves
from pickworth.draft.trades.model import Move, Pick, Player, Trade


def find_twins(known: Sequence[Trade], new: Sequence[Trade]) -> dict[int, tuple[int, Trade]]:
    """Pair new trades with known ones, the closest first.

    Maps a position in `new` to one in `known`, and to the new trade under its twin's teams.
    """
    index = defaultdict(list)
    for at, trade in enumerate(known):
        for key in _keys(trade):
            index[key].append(at)
    pairs = []
    for position, trade in enumerate(new):
        hits = Counter(at for key in _keys(trade) for at in index.get(key, ()))
        for at in sorted(at for at in hits if hits[at] > 1 or known[at].teams == trade.teams):
            twin = known[at]
            for teams in ((twin.team_up, twin.team_down), (twin.team_down, twin.team_up)):
                account = with_teams(trade, *teams)
                if likeness := _likeness(twin, account, trade):
                    pairs.append((likeness, position, at, account))
    twins: dict[int, tuple[int, Trade]] = {}
    taken = set()
    for _, position, at, account in sorted(pairs, key=lambda pair: -pair[0]):
        if position not in twins and at not in taken:
            twins[position] = at, account
            taken.add(at)
    return twins


def with_teams(trade: Trade, team_up: str, team_down: str) -> Trade:
    names = {trade.team_up: team_up, trade.team_down: team_down}
    moves = (Move(names[giver], names[receiver], asset) for giver, receiver, asset in trade.moves)
    return replace(trade, moves=tuple(moves))


def marks(trade: Trade) -> Iterator[Hashable]:
    """Yield what no two different deals share, even within one source."""
    up, down = (
        sorted(filter(None, (p.number for p in s))) for s in (trade.up_gets, trade.down_gets)
    )
    if up and down:
        yield trade.season, trade.team_up, trade.team_down, up[0], down[0]
        yield trade.season, trade.teams, trade.up_gets, trade.down_gets  # Whichever team is up


def _keys(trade: Trade) -> Iterator[Hashable]:
    if trade.two_teams:
        yield from ((trade.season, slot) for slot, _, _ in slot_moves(trade))
        yield (
            trade.season,
            trade.teams,
            frozenset((pick.season, pick.round) for pick in trade.picks),
        )


def _likeness(twin: Trade, account: Trade, as_given: Trade) -> float:
    """Return 0 for two different deals, and more the more two accounts of one deal share."""
    ours, theirs = set(slot_moves(twin)), set(slot_moves(account))
    shared = ours & theirs
    same_teams = twin.teams == as_given.teams
    same_way = same_teams and account.team_up == as_given.team_up
    if not shared:  # Sources often give only rounds at first
        return 0.5 if same_way and _could_be_one(twin, account) else 0
    if same_teams:  # One slot cannot move twice one way
        alike = same_way or len(shared) > 1
    else:
        both_ways = len({receiver for _, _, receiver in shared}) == 2
        alike = both_ways and len(shared) >= max(len(ours), len(theirs)) - 1
    return len(shared) + len(shared) / len(ours | theirs) if alike else 0


def _could_be_one(one: Trade, other: Trade) -> bool:
    names = [{player.name.casefold() for player in trade.players} for trade in (one, other)]
    if all(names) and not names[0] & names[1]:
        return False
    return picks_moved(completed(one, other)) == picks_moved(completed(other, one))


def completed(trade: Trade, other: Trade) -> Trade:
    """Fill in the numbers, first owners, players and date that only the other account gives."""
    listed = {slot for slot, _, _ in slot_moves(trade)}
    spare = [(receiver, pick) for _, receiver, pick in other.moves if isinstance(pick, Pick)]

    def filled(receiver: str, pick: Pick) -> Pick:
        for team, match in spare:
            slots = (pick.slot, None)
            fits = match.slot in slots if pick.slot else (match.season, match.slot) not in listed
            if fits and (team, match.season, match.round) == (receiver, pick.season, pick.round):
                spare.remove((team, match))
                return Pick._make(mine or theirs for mine, theirs in zip(pick, match, strict=True))
        return pick

    moves = [
        Move(giver, receiver, filled(receiver, asset) if isinstance(asset, Pick) else asset)
        for giver, receiver, asset in trade.moves
    ]
    if trade.picks_only:
        moves += [move for move in other.moves if isinstance(move.asset, Player)]
    return replace(trade, moves=tuple(moves), date=trade.date or other.date)


def picks_moved(trade: Trade) -> Counter:
    """Return what two accounts must share to agree. A round counts only without a number."""
    return Counter(
        (receiver, asset.season, asset.slot, None if asset.slot else asset.round)
        for _, receiver, asset in trade.moves
        if isinstance(asset, Pick)
    )


def decide(one: Trade, other: Trade, evidence: Evidence) -> tuple[Trade | None, str]:
    """Choose between two accounts that disagree, and say why. Neither may be in `evidence`."""
    accounts = (one, other)
    slots = {slot for trade in accounts for slot, _, _ in slot_moves(trade)}
    moved = [picks_moved(trade) for trade in accounts]
    agreed = {slot for _, _, slot, _ in moved[0] & moved[1]}
    faults = {
        "one slot cannot move twice one way": [
            sum(count - 1 for (_, _, slot, _), count in picks.items() if slot) for picks in moved
        ],
        "the other strands a pick with a team that neither used nor traded it": [
            evidence.strandings(trade, slots) for trade in accounts
        ],
        "a number must lie in its round": [
            sum(not evidence.fits_round(pick) for pick in trade.picks if pick.slot not in agreed)
            for trade in accounts
        ],
    }
    for reason, (first, second) in faults.items():
        if first != second:
            return (one if first < second else other), reason
    for trade, longer, shorter in zip(accounts, moved, reversed(moved), strict=True):
        if longer > shorter and all(key[1:3] in evidence.selections for key in longer - shorter):
            return trade, "the other omits a pick that the draft bears out"
    return None, "nothing shows which is right"
