"""The market's prices, from a DynastyProcess board."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pickworth.core.published.rows import PublishedRows
from pickworth.dynasty.history import History
from pickworth.dynasty.league import Asset, Pick
from pickworth.dynasty.players import Directory

# The one pinned board that prices rookie picks.
PICK_BOARD_SEASON = 2021
_WHOLE_ROUND = re.compile(r"(\d{4}) (\d+)(?:st|nd|rd|th)")
_MIDDLE_SLOT = re.compile(r"(\d{4}) Pick (\d+)\.0[67]")
_SLOT = rf"{PICK_BOARD_SEASON} Pick \d\.\d\d"
# The boards price a pick two drafts away at this share of one in the next draft.
_YEARLY_DISCOUNT = 0.8


@dataclass(frozen=True)
class Board:
    """Prices before `season`. `picks` is keyed by seasons ahead and round.

    `slots` prices a draft's picks one by one, from the first.
    """

    season: int
    date: str
    players: dict[int, float]
    picks: dict[tuple[int, int], float]
    slots: list[float]
    unmatched: pd.DataFrame

    @property
    def picks_reconstructed(self) -> bool:
        return self.season != PICK_BOARD_SEASON

    def price(self, asset: Asset, overall: int | None = None) -> float:
        """Players off the board, and rounds beyond it, are worth nothing to the market.

        `overall` is a pick's number in the whole draft, if that is known.
        """
        if not isinstance(asset, Pick):
            return self.players.get(asset, 0.0)
        if overall:
            return self.slots[overall - 1] if overall <= len(self.slots) else 0.0
        ahead = asset.season - self.season
        priced = min(ahead, max(seasons for seasons, _ in self.picks))
        return self.picks.get((priced, asset.round), 0.0) * _YEARLY_DISCOUNT ** (ahead - priced)


def read_board(
    path: Path, pick_board: Path, directory: Directory, known: History, superflex: bool, season: int
) -> Board:
    """Price the players who had entered the league by `season`."""
    column = "value_2qb" if superflex else "value_1qb"
    table, picks = _read_prices(path, column), _read_prices(pick_board, column)
    entry = known.players.entry.tolist()
    prices: dict[int, float] = {}
    unmatched = []
    for name, position, price in table[table.pos != "PICK"][["player", "pos", "price"]].to_numpy():
        named = directory.named(name, position)
        named = [each for each in named if each < len(entry) and entry[each] <= season]
        # Of namesakes, a board means the one who played last.
        named = sorted(named, key=known.last_seen, reverse=True) if len(named) > 1 else named
        if not named or named[0] in prices:
            unmatched.append((name, position, price))
        else:
            prices[named[0]] = float(price)
    return Board(
        season,
        str(table.scrape_date.dropna().max()),
        prices,
        _pick_prices(picks),
        picks.price[picks.player.str.fullmatch(_SLOT)].astype(float).tolist(),
        pd.DataFrame(unmatched, columns=["player", "position", "price"]),
    )


def _read_prices(path: Path, column: str) -> pd.DataFrame:
    """A board's rows, the dearest first."""
    file = PublishedRows.read(path, "a board of prices", ("player", "pos", column, "scrape_date"))
    file.read_numbers({column: (0, 1e6)})
    file.require(["player", column])
    file.tell()
    table = file.rows.rename(columns={column: "price"})
    return table.sort_values("price", ascending=False, kind="stable")


def _pick_prices(board: pd.DataFrame) -> dict[tuple[int, int], float]:
    rows = [
        (int(match[1]) - PICK_BOARD_SEASON, int(match[2]), price)
        for name, price in board[["player", "price"]].to_numpy()
        if (match := _WHOLE_ROUND.fullmatch(name) or _MIDDLE_SLOT.fullmatch(name))
    ]
    table = pd.DataFrame(rows, columns=["ahead", "round", "price"])
    return table.groupby(["ahead", "round"]).price.mean().to_dict()
