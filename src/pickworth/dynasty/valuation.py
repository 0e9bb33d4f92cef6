"""What a trade is worth: the change in each side's playoff odds, world by world."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pickworth.dynasty.engine import TICKS_PER_POINT, Format, Runs, Start, World, play
from pickworth.dynasty.league import POSITIONS, SLOTS, Asset, League, Pick, Rules, Trade

# The share of worlds that a reported range holds.
RANGE = 0.8


@dataclass(frozen=True)
class Valuation:
    """Playoff odds in percentage points.

    `odds` is `[season, team]` without a trade. `change` is `[world, trade, side, season]`, where
    side 0 is the trade's first team.
    """

    odds: np.ndarray
    change: np.ndarray
    batch: int = 1  # worlds that were drawn together, and so are not independent

    def totals(self, seasons: int | None = None) -> np.ndarray:
        """`change` summed over the first `seasons`, by default all."""
        # Rounding makes gains and losses that cancel exactly zero.
        return self.change[..., :seasons].sum(axis=3).round(9)

    def summary(self, seasons: int | None = None) -> dict[str, np.ndarray]:
        """Figures of `totals` over the worlds, each `[trade, side]`."""
        total = self.totals(seasons)
        low, high = np.quantile(total, [(1 - RANGE) / 2, (1 + RANGE) / 2], axis=0)
        batch = self.batch if len(total) >= 2 * self.batch else 1
        whole = len(total) // batch
        means = total[: whole * batch].reshape(whole, batch, *total.shape[1:]).mean(axis=1)
        return {
            "value": total.mean(axis=0),
            "standard_error": means.std(axis=0, ddof=1) / np.sqrt(whole),
            "chance_gain": (total > 0).mean(axis=0),
            "chance_loss": (total < 0).mean(axis=0),
            "low": low,
            "high": high,
        }


def cast_of(league: League, free_agents: Iterable[int]) -> np.ndarray:
    """A world's players: the rostered ones in order, then the others."""
    rostered = [player for roster in league.rosters for player in roster]
    return np.array([*rostered, *sorted(set(free_agents) - set(rostered))], np.int64)


def value_trades(
    league: League, trades: Sequence[Trade], worlds: Iterable[World], seasons: int, batch: int = 1
) -> Valuation:
    """Play every trade in every world. `batch` is how many of the worlds were drawn together."""
    rules, start = lineup_format(league.rules), _start(league, seasons)
    runs, teams = _runs(league, trades, seasons), league.rules.teams
    odds = np.array(
        [play(rules, world, start, runs) * (100 / world.meetings.shape[2]) for world in worlds]
    )
    change = (odds[..., teams:] - odds[..., runs.team[teams:]]).transpose(0, 2, 1)
    change = change.reshape(len(odds), len(trades), 2, seasons)
    return Valuation(odds[..., :teams].mean(axis=0), change, batch)


def lineup_format(rules: Rules) -> Format:
    allowed = sorted((SLOTS[slot] for slot in rules.slots), key=len)
    routes = np.full((len(POSITIONS), len(allowed)), -1, np.int32)
    for route, position in zip(routes, POSITIONS, strict=True):
        # A player can push another out of a shared slot, and so disturb that one's slots too.
        moving, steps = {position}, []
        for slot, positions in enumerate(allowed):
            if moving.intersection(positions):
                moving.update(positions)
                steps.append(slot)
        route[: len(steps)] = steps
    slots = np.array(
        [sum(1 << POSITIONS.index(each) for each in slot) for slot in allowed], np.int32
    )
    return Format(
        slots,
        routes,
        rules.roster_limit,
        rules.playoff_places,
        rules.median_games,
        rules.snake_draft,
    )


def _start(league: League, seasons: int) -> Start:
    teams = league.rules.teams
    weeks = np.full(seasons, 2**league.rules.weeks - 1)
    half_wins, ticks = np.zeros((2, seasons, teams), np.int64)
    if standings := league.standings:
        weeks[0] -= 2**standings.weeks - 1
        half_wins[0] = np.multiply(standings.wins, 2)
        ticks[0] = np.multiply(standings.points, TICKS_PER_POINT).round()
    return Start(np.array(league.draft_order or range(teams), np.uint16), weeks, half_wins, ticks)


def _runs(league: League, trades: Sequence[Trade], seasons: int) -> Runs:
    rules = league.rules
    owner = np.tile(np.arange(rules.teams), (seasons, rules.draft_rounds, 1 + len(trades), 1))

    def hand_over(asset: Asset, team: int, runs: int | slice) -> None:
        if isinstance(asset, Pick):
            ahead = asset.season - league.season
            if 0 <= ahead < seasons and asset.round <= rules.draft_rounds:
                owner[ahead, asset.round - 1, runs, asset.origin] = team

    for pick, team in league.traded_picks.items():
        hand_over(pick, team, slice(None))
    squads = [(team, list(roster)) for team, roster in enumerate(league.rosters)]
    for run, trade in enumerate(trades, 1):
        _check(trade, league)
        for team, sent, received in (
            (trade.first, trade.gives, trade.gets),
            (trade.second, trade.gets, trade.gives),
        ):
            kept = [player for player in league.rosters[team] if player not in sent]
            squads.append((team, kept + [each for each in received if not isinstance(each, Pick)]))
            for asset in received:
                hand_over(asset, team, run)

    number = {player: index for index, player in enumerate(cast_of(league, ()).tolist())}
    rosters = np.full((len(squads), max(len(roster) for _, roster in squads)), -1, np.int32)
    for row, (_, roster) in zip(rosters, squads, strict=True):
        row[: len(roster)] = [number[player] for player in roster]
    return Runs(np.array([team for team, _ in squads]), rosters, owner.astype(np.uint16))


def _check(trade: Trade, league: League) -> None:
    owners = [trade.first] * len(trade.gives) + [trade.second] * len(trade.gets)
    assets = (*trade.gives, *trade.gets)
    if len({trade.first, trade.second} & set(range(league.rules.teams))) != 2:
        raise ValueError(f"A trade needs two different teams of the league: {trade}")
    if len(set(assets)) < len(assets) or list(map(league.owner, assets)) != owners:
        raise ValueError(f"A team can send only what it holds, and only once: {trade}")
