"""The one trade type, which every reader returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

LAST_PICK = 262  # The longest seven-round draft so far
NFL, OTHER_LEAGUE = "NFL", "other"
LAST_PICK_ELSEWHERE = 400  # The NHL's longest draft had 293 picks.
UNKNOWN_TEAM = "?"  # Where a source does not say who the other team was


class Pick(NamedTuple):
    """A draft pick, as it was known on the day of the trade."""

    season: int  # The draft it belongs to
    round: int | None  # None where the source does not say
    number: int | None = None  # Overall; None for a future or unnumbered pick
    became: int | None = None  # The slot a future pick turned into: hindsight
    original: str | None = None  # The team whose record sets the slot
    conditional: bool = False

    @property
    def slot(self) -> int | None:
        """The overall number, with hindsight if need be. A forecast must not use it."""
        return self.number or self.became


class Compensatory(NamedTuple):
    """An unnumbered pick at the end of a round, after each team's own."""

    season: int
    round: int


class Player(NamedTuple):
    name: str
    pfr_id: str | None = None


class Move(NamedTuple):
    giver: str
    receiver: str
    asset: Pick | Player


@dataclass(slots=True)
class Trade:
    """Everything that changed hands in one deal. Treat it as read-only.

    `best_pick` is the earliest numbered pick of that season's draft, if there is one. In a deal
    between two teams, `team_up` receives it (failing that, the first asset listed), and `up_gets`
    and `down_gets` hold each side's picks in the source's order. With three teams they are empty.
    """

    season: int
    moves: tuple[Move, ...]
    source: str = ""
    row: int = 0  # Its first row in the source, counted as a spreadsheet does
    date: str | None = None  # YYYY-MM-DD
    league: str = NFL
    # From a publisher's table or the reconciled one, as opposed to typed into a ledger
    published: bool = field(default=False, repr=False, compare=False)

    team_up: str = field(init=False, repr=False, compare=False)
    team_down: str = field(init=False, repr=False, compare=False)
    up_gets: tuple[Pick, ...] = field(init=False, repr=False, compare=False)
    down_gets: tuple[Pick, ...] = field(init=False, repr=False, compare=False)
    best_pick: int | None = field(init=False, repr=False, compare=False)
    two_teams: bool = field(init=False, repr=False, compare=False)
    picks_only: bool = field(init=False, repr=False, compare=False)
    same_year: bool = field(init=False, repr=False, compare=False)  # No pick of another draft

    def __post_init__(self) -> None:
        down, up, _ = self.moves[0]
        ups: list[Pick] = []
        downs: list[Pick] = []
        best, leader = None, up
        self.two_teams = self.picks_only = self.same_year = True
        for giver, receiver, asset in self.moves:
            if receiver == up and giver == down:
                side = ups
            else:
                side = downs
                if receiver != down or giver != up:
                    self.two_teams = False
            if isinstance(asset, Player):
                self.picks_only = False
                continue
            side.append(asset)
            if asset.season != self.season:
                self.same_year = False
            elif asset.number and (best is None or asset.number < best):
                best, leader = asset.number, receiver
        if not self.two_teams:
            up, down, ups, downs = "", "", [], []
        elif leader != up:
            up, down, ups, downs = down, up, downs, ups
        self.team_up, self.team_down, self.best_pick = up, down, best
        self.up_gets, self.down_gets = tuple(ups), tuple(downs)

    @classmethod
    def between(
        cls,
        season: int,
        team_up: str,
        team_down: str,
        up_gets: Iterable[Pick | Player],
        down_gets: Iterable[Pick | Player],
        source: str = "",
        row: int = 0,
        date: str | None = None,
        league: str = NFL,
        published: bool = False,
    ) -> "Trade":
        """Build a deal between two teams. The sides may be given either way round."""
        moves = [Move(team_down, team_up, asset) for asset in up_gets]
        moves += [Move(team_up, team_down, asset) for asset in down_gets]
        return cls(season, tuple(moves), source, row, date, league, published)

    @property
    def teams(self) -> frozenset[str]:
        return frozenset(team for move in self.moves for team in move[:2])

    @property
    def picks(self) -> tuple[Pick, ...]:
        return tuple(move.asset for move in self.moves if isinstance(move.asset, Pick))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(move.asset for move in self.moves if isinstance(move.asset, Player))

    def gets(self, team: str) -> tuple[Pick | Player, ...]:
        """Return all that a team receives, players included."""
        return tuple(move.asset for move in self.moves if move.receiver == team)

    def obstacle(self, future_picks: bool = False) -> str | None:
        """Say why this is not a swap of numbered picks between two teams, if it is not.

        With `future_picks`, it may also hold unconditional future picks of known rounds.
        """
        if not self.two_teams:
            return "more than two teams"
        if not self.picks_only:
            return "includes a player"
        if not self.up_gets or not self.down_gets:
            return "one side is empty"
        if not self.same_year and not future_picks:
            return "includes a future pick"
        numbers = []
        for season, round, number, _, _, conditional in self.up_gets + self.down_gets:
            if conditional:
                return "includes a conditional pick"
            if number:
                numbers.append(number)
            elif season == self.season:
                return "a pick has no number"
            elif not round:
                return "a future pick has no round"
        if not numbers:
            return "no pick of that year's draft"
        return "lists one slot twice" if len(set(numbers)) < len(numbers) else None
