"""`pickworth dynasty`, and its simulation beside the same rules played by a plain loop."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from runpy import run_path

import numpy as np
import pandas as pd
from harness import Case, command

from pickworth.dynasty.advice import Adviser
from pickworth.dynasty.data import read_football
from pickworth.dynasty.generate import draft_league
from pickworth.dynasty.league import HORIZON, Trade
from pickworth.dynasty.settings import FUTURES, BedSettings, ManagerSettings
from pickworth.dynasty.testbed import bed_rules
from pickworth.dynasty.worlds import futures

PLAIN_LOOP = Path(__file__).resolve().parents[1] / "tests/dynasty/plain_loop.py"


def cases() -> Iterator[Case]:
    football, rng = read_football(2025), np.random.default_rng(0)
    rules = bed_rules(BedSettings(), superflex=True)
    known = football.history(rules.scoring)
    league = draft_league(rules, football.board(known, True), known, rng)
    rows = [
        (name, football.directory.describe(player))
        for name, roster in zip(league.names, league.rosters, strict=True)
        for player in roster
    ]
    pd.DataFrame(rows, columns=["owner", "player"]).to_csv("league.csv", index=False)
    trade = Trade(0, 1, league.rosters[0][:1], league.rosters[1][:1])
    stars = [football.directory.describe(player) for player in (*trade.gives, *trade.gets)]
    for count in (FUTURES, 10 * FUTURES):
        run = command("dynasty", "league.csv", *stars, "--futures", count)
        yield Case("pickworth dynasty", f"one trade, {count:,} futures", run)

    # No other tool simulates dynasty playoff odds, so the alternative is to write the loop.
    adviser, play = Adviser(league, football), run_path(str(PLAIN_LOOP))["play"]

    def plainly(count: int) -> list[object]:
        worlds = futures(adviser.careers, league, adviser.cast, HORIZON, ManagerSettings(), rng)
        return [play(league, w, each) for w in islice(worlds, count) for each in (None, trade)]

    size, run = "one trade, 20 futures", partial(adviser.advise, trade, 20)
    yield Case("Adviser.advise", size, run, "a plain Python loop", partial(plainly, 20))
