"""One real league: each team's outlook, and what a trade does for both of its teams."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from pickworth.core.errors import UserError, reading_back
from pickworth.core.fits import fitted_file
from pickworth.core.left_out import LeftOutRows
from pickworth.dynasty import sleeper
from pickworth.dynasty.data import FantasyData
from pickworth.dynasty.house_rules import HouseRules
from pickworth.dynasty.league import GRADED_SEASONS, HORIZON, Asset, League, Pick, Trade
from pickworth.dynasty.players import UNDRAFTED, class_is_known
from pickworth.dynasty.projection import project, with_season_so_far
from pickworth.dynasty.scoring import PPR, shortfalls
from pickworth.dynasty.settings import FUTURES, ManagerSettings
from pickworth.dynasty.sleeper_api import league_id
from pickworth.dynasty.typed import describe
from pickworth.dynasty.valuation import Valuation, cast_of, value_trades
from pickworth.dynasty.worlds import BATCH, Careers, futures

# A team this far above or below the league's average odds is contending or rebuilding.
_STANCE_MARGIN = 15.0
# The most seasons without scores that may lie between ours and a league's.
_MOST_UNSEEN = 2


def open_league(
    source: str | Path,
    football: FantasyData,
    house: HouseRules | None = None,
    columns: Mapping[str, str] | None = None,
) -> tuple[League, list[str]]:
    """From a Sleeper id, a folder of its JSON or a roster file, with notes on what is left out."""
    path, identifier, directory = Path(source), league_id(str(source)), football.directory
    in_sleeper_folder = path.suffix.lower() == ".json" and path.with_name("league.json").is_file()
    if path.is_file() and not (in_sleeper_folder and path.stem in ("league", "rosters")):
        from pickworth.dynasty.roster_file import read_rosters

        history = football.history(PPR)
        league, notes = read_rosters(path, directory, history, house or HouseRules(), columns)
    elif not (path.exists() or identifier):
        raise UserError(f"'{source}' is neither a file, a folder nor a Sleeper league id.")
    elif house or columns:
        raise UserError(
            "A Sleeper league brings its own rules; those options are for roster files."
        )
    elif identifier and not path.exists():
        league, notes = sleeper.read_league(identifier, directory)
    else:
        league, notes = sleeper.read_league(path if path.is_dir() else path.parent, directory)
    if league.left_out:
        notes.append(LeftOutRows(league.left_out).summary("player"))
    return league, notes + shortfalls(football.weeks, league.rules.scoring)


@dataclass(frozen=True)
class Advice:
    """`teams` and `sides` are ready for JSON. Odds and values are percentage points."""

    seasons: list[int]
    teams: list[dict[str, Any]]
    sides: list[dict[str, Any]]
    notes: list[str]


class Adviser:
    """Projects a league's players under its own scoring, then answers for any trade in it."""

    def __init__(self, league: League, football: FantasyData) -> None:
        history = football.history(league.rules.scoring)
        if not -1 <= league.season - history.open_season <= _MOST_UNSEEN:
            raise UserError(
                f"This league is in its {league.season} season, but the scores here reach "
                f"{history.next_season - 1}. Sleeper gives a league a new id each season."
            )
        self.league, self.directory = league, football.directory
        rostered = Counter(player for roster in league.rosters for player in roster)
        if not rostered:
            raise UserError("No team in this league has a player yet.")
        if twice := [player for player, count in rostered.items() if count > 1]:
            raise UserError(f"{self._names(twice)} cannot be on two rosters.")
        season = min(league.season, history.open_season)
        known = history.before(season, last_class=league.season)
        self.board = football.board(known, league.rules.superflex, league.season)
        projection, weeks = project(known), 0
        if season < history.next_season:
            weeks = history.weeks_played[season - history.first_season]
            if season < history.open_season:  # A league saved during a season that is now over
                weeks = league.standings.weeks if league.standings else 0
            so_far = history.points[: len(known.players), season - history.first_season, :weeks]
            projection = with_season_so_far(projection, so_far)
        self.careers = Careers(projection, league.rules)
        if early := [
            each for each in rostered if self.directory.players[each].entry > league.season
        ]:
            raise UserError(f"{self._names(early)} had not entered the NFL by {league.season}.")

        self.notes = [f"Market prices are DynastyProcess's of {self.board.date}."]
        if weeks:
            self.notes.append(f"Players' form counts through week {weeks} of {season}.")
        elif season < league.season or league.standings:
            self.notes.append(
                f"No NFL scores of {season} could be had, so players are judged on {season - 1}."
            )
        if idle := [each for each in rostered if not projection.active[each, -1]]:
            self.notes.append(
                f"No game in two seasons, so taken to be retired: {self._names(idle)}."
            )
        self.cast = cast_of(league, self._free_agents())

    def advise(
        self,
        trade: Trade | None = None,
        count: int = FUTURES,
        seed: int = 0,
        managers: ManagerSettings | None = None,
    ) -> Advice:
        """Simulate `count` futures, each with and without the trade."""
        league, rng, notes = self.league, np.random.default_rng(seed), list(self.notes)
        if league.draft_pending and not league.draft_order:
            weekly = self.careers.projection.weekly[:, -1]
            starters = len(league.rules.slots)
            strength = [np.sort(weekly[list(each)])[-starters:].sum() for each in league.rosters]
            league = replace(
                league, draft_order=tuple(np.argsort(strength, kind="stable").tolist())
            )
            notes.append(f"The {league.season} draft is taken to run from the weakest roster up.")
        managers = managers or ManagerSettings()
        worlds = islice(futures(self.careers, league, self.cast, HORIZON, managers, rng), count)
        result = value_trades(league, [trade] if trade else [], worlds, HORIZON, BATCH)
        sides = []
        if trade:
            sides = [self._side(trade, side, result) for side in (0, 1)]
            notes += self._price_notes((*trade.gives, *trade.gets))
        teams = [self._outlook(team, odds) for team, odds in enumerate(result.odds.T)]
        return Advice(list(range(league.season, league.season + HORIZON)), teams, sides, notes)

    def _free_agents(self) -> set[int]:
        """The players on the market's board, and this season's class if the NFL has drafted it."""
        players, season = self.careers.projection.history.players, self.league.season
        rookies = players[players.entry == season]
        if class_is_known(players, season):
            return {*self.board.players, *rookies.index[rookies["pick"] < UNDRAFTED]}
        self.notes.append(f"The {season} rookies are not known yet, so past classes stand in.")
        return set(self.board.players) - set(rookies.index)

    def _price(self, asset: Asset) -> float:
        if isinstance(asset, Pick) and (slot := self.league.slot(asset)):
            return self.board.price(asset, (asset.round - 1) * self.league.rules.teams + slot)
        return self.board.price(asset)

    def _names(self, assets: Iterable[Asset]) -> str:
        return ", ".join(describe(asset, self.league, self.directory) for asset in assets)

    def _price_notes(self, assets: tuple[Asset, ...]) -> list[str]:
        notes = []
        if any(isinstance(asset, Pick) for asset in assets):
            notes.append("Pick prices are reconstructed from the 2021 board.")
        if unpriced := [asset for asset in assets if not self._price(asset)]:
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
        paid, received = (sum(map(self._price, assets)) for assets in (gives, gets))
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
