"""The test bed's leagues and random trades. Both see market prices only, never the model."""

from collections.abc import Iterator

import numpy as np

from pickworth.core.errors import UserError
from pickworth.dynasty.history import History
from pickworth.dynasty.league import POSITIONS, Asset, League, Pick, Rules, Trade
from pickworth.dynasty.market import Board

# For each kind: what each side may send, how many pieces, and the dearer side's price ratio.
KINDS = {
    "lopsided": ("any", (1, 3), (1, 3), (1.5, 4.0)),
    "fair": ("any", (1, 3), (1, 3), (1.0, 1.1)),
    "picks only": ("picks", (1, 2), (1, 2), (1.0, 10.0)),
    "one for one": ("players", (1, 1), (1, 1), (1.0, 1.5)),
    "package": ("players", (1, 1), (2, 3), (1.0, 1.25)),
}
_PRICE_NOISE = 0.25
# The spread among managers of the liking for youth, in log price for each year of age.
_AGE_TASTE = 0.06
_TRADED_ROUNDS = 3
_BATCH = 512
_BATCHES_ALLOWED = 1000


def draft_league(rules: Rules, board: Board, known: History, rng: np.random.Generator) -> League:
    """A snake draft by managers who each misread the board and lean young or old."""
    players = np.array(list(board.players))
    if len(players) < rules.teams * rules.roster_limit:
        raise UserError(
            f"The {board.season} board has {len(players)} players, too few for "
            f"{rules.teams} rosters of {rules.roster_limit}."
        )
    position = known.position[players]
    age = board.season - known.players.born.to_numpy()[players]
    appeal = (
        np.log1p(list(board.players.values()))
        + rng.normal(0, _PRICE_NOISE, (rules.teams, len(players)))
        + rng.normal(0, _AGE_TASTE, (rules.teams, 1)) * (age - 26)
    )
    starters = np.array([rules.slots.count(each) for each in POSITIONS])
    starters[0] += rules.slots.count("SUPER_FLEX")
    held = np.zeros((rules.teams, len(POSITIONS)))
    rosters: list[list[int]] = [[] for _ in range(rules.teams)]
    for round_ in range(rules.roster_limit):
        for team in range(rules.teams)[:: -1 if round_ % 2 else 1]:
            # Each backup beyond the first halves the appeal of the next.
            need = -np.log(2) * np.maximum(held[team] - 2 * starters + 1, 0)
            need += 100 * (held[team] < starters) * (round_ >= rules.roster_limit // 2)
            choice = np.argmax(appeal[team] + need[position])
            appeal[:, choice] = -np.inf
            held[team, position[choice]] += 1
            rosters[team].append(int(players[choice]))
    names = tuple(f"Team {team + 1}" for team in range(rules.teams))
    return League(board.season, rules, names, tuple(map(tuple, rosters)))


def random_trades(
    league: League, board: Board, count: int, seasons: int, rng: np.random.Generator
) -> list[tuple[str, Trade]]:
    """`count` different trades, the kinds in turn, with picks of drafts within `seasons`."""
    streams = {kind: _offers(league, board, kind, seasons, rng) for kind in KINDS}
    kinds = list(KINDS)
    trades: dict[frozenset[Asset], tuple[str, Trade]] = {}
    while len(trades) < count:
        kind = kinds[len(trades) % len(kinds)]
        trade = next(streams[kind])
        trades.setdefault(frozenset((*trade.gives, *trade.gets)), (kind, trade))
    return list(trades.values())


def _offers(
    league: League, board: Board, kind: str, seasons: int, rng: np.random.Generator
) -> Iterator[Trade]:
    goods, *pieces, (least, most) = KINDS[kind]
    drafts = range(league.season + 1, league.season + seasons)
    rounds = range(1, min(_TRADED_ROUNDS, league.rules.draft_rounds) + 1)
    assets: list[list[Asset]] = [
        [
            *(roster if goods != "picks" else ()),
            *(
                Pick(year, round_, team)
                for year in drafts
                for round_ in rounds
                if goods != "players"
            ),
        ]
        for team, roster in enumerate(league.rosters)
    ]
    prices = np.array([[board.price(asset) for asset in held] for held in assets])
    for _ in range(_BATCHES_ALLOWED):
        teams = rng.random((_BATCH, len(assets))).argsort(axis=1)[:, :2]
        sizes = np.column_stack([rng.integers(low, high + 1, _BATCH) for low, high in pieces])
        # An asset is offered in proportion to the root of its price, so that stars move too.
        draws = rng.exponential(size=prices[teams].shape) / np.sqrt(prices[teams] + 1)
        chosen = draws.argsort(axis=2)[:, :, :3]
        sent = np.take_along_axis(prices[teams], chosen, axis=2)
        totals = (sent * (np.arange(sent.shape[2]) < sizes[:, :, None])).sum(axis=2)
        cheap, dear = totals.min(axis=1), totals.max(axis=1)
        # Equal prices are left out, so that the market always has a call to make.
        for offer in np.flatnonzero((dear > least * cheap) & (dear <= most * cheap)):
            gives, gets = (
                tuple(assets[team][index] for index in indices[:size])
                for team, indices, size in zip(
                    teams[offer], chosen[offer], sizes[offer], strict=True
                )
            )
            yield Trade(int(teams[offer, 0]), int(teams[offer, 1]), gives, gets)
    raise UserError(
        f"A league has too few '{kind}' trades: lower dynasty.test_bed.trades_per_league."
    )
