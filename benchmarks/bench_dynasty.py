"""`pickworth dynasty` and the simulation, beside the same rules played by a plain loop."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from runpy import run_path

import numpy as np
import pandas as pd
from harness import Case, command

from pickworth.dynasty.advice import Adviser, open_league
from pickworth.dynasty.data import read_football
from pickworth.dynasty.generate import draft_league, random_trades
from pickworth.dynasty.settings import BedSettings, ManagerSettings
from pickworth.dynasty.testbed import DraftYear, bed_rules, play_leagues
from pickworth.dynasty.typed import describe
from pickworth.dynasty.valuation import cast_of, value_trades
from pickworth.dynasty.worlds import replays

PLAIN_LOOP = Path(__file__).resolve().parents[1] / "tests/dynasty/plain_loop.py"


def cases() -> Iterator[Case]:
    football, rng = read_football(2025), np.random.default_rng(0)
    bed, managers = BedSettings(), ManagerSettings()
    rules = bed_rules(bed, superflex=True)

    known = football.history(rules.scoring)
    league = draft_league(rules, football.board(known, True), known, rng)
    rows = [
        (name, football.directory.describe(player))
        for name, roster in zip(league.names, league.rosters, strict=True)
        for player in roster
    ]
    pd.DataFrame(rows, columns=["team", "player"]).to_csv("league.csv", index=False)
    stars = [describe(roster[0], league, football.directory) for roster in league.rosters[:2]]
    yield Case("dynasty.open_league", "288 players", partial(open_league, "league.csv", football))
    yield Case("dynasty.Adviser", "13 seasons of scores", partial(Adviser, league, football))
    for count in (1000, 10_000):
        run = command("dynasty", "league.csv", *stars, "--futures", count)
        yield Case("pickworth dynasty", f"one trade, {count:,} futures", run, warm_up=count == 1000)

    year = DraftYear(football, 2021, rules, bed, managers)
    league = draft_league(rules, year.board, year.known, rng)
    cast = cast_of(league, year.board.players)
    worlds = list(islice(replays(year.real, league, cast, 3, 128, managers, rng), 1))
    plain_odds = run_path(str(PLAIN_LOOP))["playoff_odds"]
    for count in (5, 50):
        trades = [trade for _, trade in random_trades(league, year.board, count, 3, rng)]
        yield Case(
            "dynasty.value_trades",
            f"{count} trades, 3 seasons of 128 schedules",
            partial(value_trades, league, trades, worlds, 3),
            "plain loop",
            lambda trades=trades: [plain_odds(league, worlds[0], each) for each in (None, *trades)],
            warm_up=False,
        )
    for count in (30, 300):
        sized = BedSettings(trades_per_league=count)
        run = partial(play_leagues, football, 2021, range(1), sized, managers, 0)
        yield Case("dynasty.play_leagues", f"a league of {count} trades", run, warm_up=False)
