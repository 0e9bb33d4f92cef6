"""One real league: each team's outlook, and what a trade does for both of its teams."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from pickworth.core.errors import UserError, reading_back
from pickworth.core.fits import fitted_file
from pickworth.dynasty import sleeper
from pickworth.dynasty.data import Football
from pickworth.dynasty.league import GRADED_SEASONS, HORIZON, Asset, League, Pick, Trade
from pickworth.dynasty.projection import project
from pickworth.dynasty.roster_file import HouseRules, read_rosters
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import ManagerSettings
from pickworth.dynasty.typed import describe
from pickworth.dynasty.valuation import Valuation, cast_of, value_trades
from pickworth.dynasty.worlds import Careers, futures

# A team this far above or below the league's average odds is contending or rebuilding.
_STANCE_MARGIN = 15.0


def open_league(
    source: str | Path, football: Football, house: HouseRules | None = None
) -> tuple[League, list[str]]:
    """From a Sleeper id, a folder of its JSON or a roster file, with notes on what is left out."""
    path, identifier = Path(source), sleeper.league_id(str(source))
    if path.is_file() and path.suffix.lower() != ".json":
        return read_rosters(path, football.directory, football.history(PPR), house or HouseRules())
    if not (path.exists() or identifier):
        raise UserError(f"'{source}' is neither a file, a folder nor a Sleeper league id.")
    if house:
        raise UserError("A Sleeper league brings its own rules; rule options are for roster files.")
    if identifier and not path.exists():
        return sleeper.download_league(identifier, football.directory)
    return sleeper.read_league(path if path.is_dir() else path.parent, football.directory)


@dataclass(frozen=True)
class Advice:
    """`teams` and `sides` are ready for JSON. Odds and values are percentage points."""

    seasons: list[int]
    teams: list[dict[str, Any]]
    sides: list[dict[str, Any]]
    notes: list[str]


class Adviser:
    """Projects a league's players under its own scoring, then answers for any trade in it."""

    def __init__(self, league: League, football: Football) -> None:
        history = football.history(league.rules.scoring)
        if league.season != history.next_season:
            raise UserError(
                f"This league is in its {league.season} season, but the scores and prices here "
                f"are for {history.next_season}. Sleeper gives a league a new id each season, and "
                "dynasty.last_season in config.yaml sets the last season of scores."
            )
        self.league, self.directory = league, football.directory
        rostered = Counter(player for roster in league.rosters for player in roster)
        if not rostered:
            raise UserError("No team in this league has a player yet.")
        if twice := [player for player, count in rostered.items() if count > 1]:
            raise UserError(f"{self._names(twice)} cannot be on two rosters.")
        known = history.before(league.season)
        self.board = football.board(known, league.rules.superflex)
        self.careers = Careers(project(known), league.rules)
        self.idle = [each for each in rostered if not self.careers.projection.active[each, -1]]

    def advise(
        self,
        trade: Trade | None = None,
        count: int = 1000,
        seed: int = 0,
        managers: ManagerSettings | None = None,
    ) -> Advice:
        """Simulate `count` futures, each with and without the trade."""
        league, rng = self.league, np.random.default_rng(seed)
        cast = cast_of(league, self.board.players)
        worlds = futures(self.careers, league, cast, HORIZON, managers or ManagerSettings(), rng)
        notes = [f"Market prices are DynastyProcess's of {self.board.date}."]
        if self.idle:
            notes.append(
                f"No game in two seasons, so taken to be retired: {self._names(self.idle)}."
            )
        order = None
        if league.draft_pending:
            weekly = self.careers.projection.weekly[:, -1]
            starters = len(league.rules.slots)
            strength = [np.sort(weekly[list(each)])[-starters:].sum() for each in league.rosters]
            order = np.argsort(strength, kind="stable").tolist()
            notes.append(f"The {league.season} draft is taken to run from the weakest roster up.")
        result = value_trades(
            league, [trade] if trade else [], islice(worlds, count), HORIZON, order
        )
        sides = []
        if trade:
            sides = [self._side(trade, side, result) for side in (0, 1)]
            notes += self._price_notes((*trade.gives, *trade.gets))
        teams = [self._outlook(team, odds) for team, odds in enumerate(result.odds.T)]
        return Advice(list(range(league.season, league.season + HORIZON)), teams, sides, notes)

    def _names(self, assets: Iterable[Asset]) -> str:
        return ", ".join(describe(asset, self.league, self.directory) for asset in assets)

    def _price_notes(self, assets: tuple[Asset, ...]) -> list[str]:
        notes = []
        if any(isinstance(asset, Pick) for asset in assets):
            notes.append("Pick prices are reconstructed from the 2021 board.")
        if unpriced := [asset for asset in assets if not self.board.price(asset)]:
            notes.append(f"The market puts no price on: {self._names(unpriced)}.")
        return notes

    def _outlook(self, team: int, odds: np.ndarray) -> dict[str, Any]:
        rules = self.league.rules
        edge = odds[0] - 100 * rules.playoff_places / rules.teams
        stance = "contending" if edge > 0 else "rebuilding"
        return {
            "team": self.league.names[team],
            "outlook": stance if abs(edge) >= _STANCE_MARGIN else "middle",
            "playoff_odds": odds.tolist(),
            "market": sum(map(self.board.price, self.league.rosters[team])),
        }

    def _side(self, trade: Trade, side: int, result: Valuation) -> dict[str, Any]:
        team = (trade.first, trade.second)[side]
        gives, gets = (trade.gives, trade.gets)[:: -1 if side else 1]
        paid, received = (sum(map(self.board.price, assets)) for assets in (gives, gets))
        graded = float(result.totals(GRADED_SEASONS)[:, 0, side].mean())
        with reading_back(path := fitted_file("dynasty-blend.json")):
            blend = json.loads(path.read_bytes())
            corrected = blend["model"] * graded + blend["market"] * (received - paid)
        return {
            "team": self.league.names[team],
            "gives": [self._names([asset]) for asset in gives],
            "gets": [self._names([asset]) for asset in gets],
            "odds_before": result.odds[:, team].tolist(),
            "change": result.change[:, 0, side].mean(axis=0).tolist(),
            **{name: float(values[0, side]) for name, values in result.summary().items()},
            "graded_value": graded,
            "corrected_value": corrected,
            "market": {"gives": paid, "gets": received, "net": received - paid},
        }
