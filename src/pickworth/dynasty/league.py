"""A fantasy league and a trade in it, whatever they were read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.dynasty.engine import MAX_TEAMS, MAX_WEEKS

POSITIONS = ("QB", "RB", "WR", "TE")
SLOTS = {
    **{position: (position,) for position in POSITIONS},
    "WRRB_FLEX": ("RB", "WR"),
    "REC_FLEX": ("WR", "TE"),
    "FLEX": ("RB", "WR", "TE"),
    "SUPER_FLEX": POSITIONS,
}
# A trade is valued over this many seasons, and the test bed grades the first few.
HORIZON = 5
GRADED_SEASONS = 3
MAX_ROSTER = 80
MAX_ROUNDS = 10
# Why a rostered player may be left out.
OTHER_POSITION, UNIDENTIFIED = "not a QB, RB, WR or TE", "not identified"


@dataclass(frozen=True)
class Rules:
    """What decides who makes the playoffs. `scoring` uses Sleeper's names for statistics."""

    teams: int
    slots: tuple[str, ...]
    roster_limit: int
    playoff_places: int
    scoring: Mapping[str, float]
    weeks: int = 14
    draft_rounds: int = 4
    median_games: bool = False
    best_ball: bool = False
    snake_draft: bool = False

    def __post_init__(self) -> None:
        for what, number, least, most in (
            ("teams", self.teams, 2, MAX_TEAMS),
            ("playoff places", self.playoff_places, 1, self.teams - 1),
            ("regular-season weeks", self.weeks, 1, MAX_WEEKS),
            ("starters at QB, RB, WR and TE", len(self.slots), 1, MAX_ROSTER),
            ("roster places", self.roster_limit, len(self.slots), MAX_ROSTER),
            ("rookie draft rounds", self.draft_rounds, 0, MAX_ROUNDS),
        ):
            if not least <= number <= most:
                raise UserError(f"The league needs {least} to {most} {what}, but has {number}.")
        for slot in self.slots:
            if slot not in SLOTS:
                raise UserError(f"'{slot}' is not a lineup slot. Use {', '.join(SLOTS)}.")

    def __str__(self) -> str:
        flags = {"superflex": self.superflex, "median games": self.median_games}
        flags["best ball"] = self.best_ball
        return ", ".join(
            [
                f"{self.playoff_places} of {self.teams} teams qualify",
                f"{len(self.slots)} starters of {self.roster_limit}",
                f"{self.scoring.get('rec', 0):g} a catch",
                *(name for name, applies in flags.items() if applies),
            ]
        )

    def round_order(self, order: tuple[int, ...], round_: int) -> tuple[int, ...]:
        return order[::-1] if self.snake_draft and round_ % 2 == 0 else order

    @property
    def superflex(self) -> bool:
        """Whether a team can start two quarterbacks, which changes every market price."""
        return sum("QB" in SLOTS[slot] for slot in self.slots) > 1


class Pick(NamedTuple):
    """A rookie pick, whose slot follows the finish of the team that first held it."""

    season: int
    round: int
    origin: int


# A player is his row in the table of players.
Asset = int | Pick


@dataclass(frozen=True)
class Trade:
    """Team `first` sends `gives` to team `second`, and receives `gets`."""

    first: int
    second: int
    gives: tuple[Asset, ...] = ()
    gets: tuple[Asset, ...] = ()


class Standings(NamedTuple):
    """Each team's wins (a tie is half of one) and points after so many weeks."""

    weeks: int
    wins: tuple[float, ...]
    points: tuple[float, ...]

    def worst_first(self) -> tuple[int, ...]:
        return tuple(sorted(range(len(self.wins)), key=lambda t: (self.wins[t], self.points[t])))


@dataclass(frozen=True)
class League:
    """A league before or during `season`. Teams are numbered from 0, in the order of `names`.

    `draft_order` is that of a pending draft, where it is known. `left_out` pairs each rostered
    name or id that the model does not play with the reason.
    """

    season: int
    rules: Rules
    names: tuple[str, ...]
    rosters: tuple[tuple[int, ...], ...]
    traded_picks: Mapping[Pick, int] = field(default_factory=dict)
    draft_pending: bool = False
    draft_order: tuple[int, ...] | None = None
    standings: Standings | None = None
    left_out: tuple[tuple[str, str], ...] = ()

    @property
    def next_draft(self) -> int:
        return self.season if self.draft_pending else self.season + 1

    def owner(self, asset: Asset) -> int | None:
        if isinstance(asset, Pick):
            return self.traded_picks.get(asset, asset.origin)
        return next((team for team, roster in enumerate(self.rosters) if asset in roster), None)

    def slot(self, pick: Pick) -> int | None:
        """A pick's place within its round, from 1, if the order of its draft is known."""
        if not self.draft_order or pick.season != self.season:
            return None
        return self.rules.round_order(self.draft_order, pick.round).index(pick.origin) + 1
