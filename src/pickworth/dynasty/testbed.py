"""Random trades in drafted leagues: each predicted, priced, and replayed against real seasons."""

import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from pickworth.core.steps import Outputs
from pickworth.dynasty.data import FantasyData, read_football
from pickworth.dynasty.facts import Dossier
from pickworth.dynasty.generate import draft_league, random_trades
from pickworth.dynasty.league import GRADED_SEASONS, Pick, Rules
from pickworth.dynasty.projection import project
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import BedSettings, DynastySettings, ManagerSettings
from pickworth.dynasty.valuation import cast_of, value_trades
from pickworth.dynasty.worlds import BATCH, Careers, Seasons, futures, replays

_LINEUP = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "FLEX")


def bed_rules(bed: BedSettings, superflex: bool) -> Rules:
    slots = (*_LINEUP, "SUPER_FLEX" if superflex else "FLEX")
    return Rules(bed.teams, slots, bed.roster_limit, bed.playoff_places, PPR)


class DraftYear:
    """What the leagues of one draft year and format share."""

    def __init__(
        self,
        football: FantasyData,
        year: int,
        rules: Rules,
        bed: BedSettings,
        managers: ManagerSettings,
    ) -> None:
        self.year, self.rules, self.bed, self.managers = year, rules, bed, managers
        history = football.history(rules.scoring)
        # The model is handed `known` alone, so it cannot see what the replay sees.
        self.known = history.before(year)
        self.board = football.board(self.known, rules.superflex)
        self.careers = Careers(project(self.known), rules)
        self.dossier = Dossier(self.careers.projection, self.board)
        self.real = Seasons(project(history, fit_before=year), rules, year)

    def sides(self, number: int, seed: int) -> Iterator[dict[str, object]]:
        """Two rows for each trade of a league, which its number and the seed alone decide."""
        bed, seasons = self.bed, GRADED_SEASONS
        making, foreseeing, replaying = np.random.default_rng([seed, self.year, number]).spawn(3)
        league = draft_league(self.rules, self.board, self.known, making)
        kinds, trades = zip(
            *random_trades(league, self.board, bed.trades_per_league, seasons, making), strict=True
        )
        cast = cast_of(league, self.board.players)
        ahead = futures(self.careers, league, cast, seasons, self.managers, foreseeing)
        model = value_trades(league, trades, islice(ahead, bed.futures), seasons, BATCH)
        again = replays(self.real, league, cast, seasons, bed.schedules, self.managers, replaying)
        replay = value_trades(league, trades, islice(again, bed.replays), seasons)

        predicted, realized, outcomes = model.summary(), replay.summary(), replay.totals()
        figures = {
            "predicted": predicted["value"],
            "realized": realized["value"],
            **{name: predicted[name] for name in ("chance_gain", "low", "high")},
            "prediction_noise": predicted["standard_error"],
            "replay_noise": realized["standard_error"],
            "replays_gained": realized["chance_gain"],
            "replays_in_range": np.mean(
                (predicted["low"] <= outcomes) & (outcomes <= predicted["high"]), axis=0
            ),
            **{
                f"{name}_{season + 1}": valuation.change[..., season].mean(axis=0)
                for name, valuation in (("predicted", model), ("realized", replay))
                for season in range(seasons)
            },
        }
        for index, trade in enumerate(trades):
            packages = (trade.gives, trade.gets)
            facts = [self.dossier.facts(package) for package in packages]
            texts = [self.dossier.describe(package) for package in packages]
            prices = [sum(map(self.board.price, package)) for package in packages]
            players = [each for each in sum(packages, ()) if not isinstance(each, Pick)]
            for side, team in enumerate((trade.first, trade.second)):
                yield {
                    "draft_year": self.year,
                    "league": f"{self.year}-{number + 1:02}",
                    "trade": index + 1,
                    "team": team + 1,
                    "market": prices[1 - side] - prices[side],
                    **{name: values[index, side] for name, values in figures.items()},
                    "gives": texts[side],
                    "gets": texts[1 - side],
                    "players": players,
                    "pick_prices": "reconstructed" if self.board.picks_reconstructed else "quoted",
                    "kind": kinds[index],
                    "format": "superflex" if self.rules.superflex else "one QB",
                    "stakes": sum(prices),
                    "odds_now": round(model.odds[0, team], 1),
                    "odds_trend": round(model.odds[-1, team] - model.odds[0, team], 1),
                    **{f"give_{name}": fact for name, fact in facts[side].items()},
                    **{f"get_{name}": fact for name, fact in facts[1 - side].items()},
                }


def play_leagues(
    football: FantasyData,
    year: int,
    numbers: range,
    bed: BedSettings,
    managers: ManagerSettings,
    seed: int,
) -> pd.DataFrame:
    """The sides of these leagues of one year. Odd numbers are superflex."""
    formats = {
        superflex: DraftYear(football, year, bed_rules(bed, superflex), bed, managers)
        for superflex in {number % 2 == 1 for number in numbers}
    }
    rows: list[dict[str, object]] = []
    for number in tqdm(numbers, f"Replaying {year}", unit="league"):
        rows += formats[number % 2 == 1].sides(number, seed)
        logging.getLogger(__name__).info("League %d of %d is done", number + 1, year)
    return pd.DataFrame(rows)


def replay_job(
    data: list[Path], year: int, leagues: tuple[int, int], dynasty: DynastySettings, seed: int
) -> Outputs:
    """One job of the workflow: the leagues from the first number up to the second."""
    football, numbers = read_football(dynasty.last_season, data), range(*leagues)
    sides = play_leagues(football, year, numbers, dynasty.test_bed, dynasty.managers, seed)
    unmatched = football.board(football.history(PPR).before(year), superflex=False).unmatched
    return {"sides": sides, "unmatched": unmatched.assign(board=year)[["board", *unmatched]]}
