"""The fields of a GameCenter file that we read, under the feed's own names."""

from collections.abc import Iterator

from msgspec import Struct, json


class Stat(Struct):
    statId: int
    clubcode: str


class Play(Struct):
    time: str
    down: int
    ydstogo: int
    yrdln: str | None
    posteam: str | None
    desc: str
    players: dict[str, list[Stat]]

    def stats(self) -> list[tuple[str, Stat]]:
        return [(player, stat) for player, stats in self.players.items() for stat in stats]


class Drive(Struct):
    plays: dict[int, Play]


class ScoringPlay(Struct):
    type: str | None
    team: str
    desc: str


class Passer(Struct):
    name: str
    att: int
    cmp: int
    yds: int
    tds: int
    ints: int


class Rusher(Struct):
    att: int


class Totals(Struct):
    totfd: int
    pyds: int
    ryds: int
    pen: int
    penyds: int
    trnovr: int


class SideStats(Struct):
    team: Totals
    passing: dict[str, Passer]
    rushing: dict[str, Rusher]


class Side(Struct):
    abbr: str
    stats: SideStats


class Game(Struct):
    home: Side
    away: Side
    drives: dict[str, Drive | int]
    scrsummary: dict[int, ScoringPlay]

    def plays(self) -> Iterator[tuple[int, Play]]:
        """Yield (id, play) in the file's order. `drives` also holds a counter, which is skipped."""
        for drive in self.drives.values():
            if isinstance(drive, Drive):
                yield from drive.plays.items()


_DECODER = json.Decoder(dict[str, Game | int])


def decode_game(text: bytes, old_game_id: str) -> Game:
    game = _DECODER.decode(text)[old_game_id]
    assert isinstance(game, Game)
    return game
