"""The verdict on a trade, in the shell and in Python."""

import os
import random
from collections.abc import Iterator
from functools import partial

from harness import Case, command, python

import pickworth

TRADE = ("5 78", "12 33 101")
TEN_TIMES = tuple(" ".join(map(str, range(first, 250, 10))) for first in (5, 8))
LEGS = ("CHI to CAR: 1", "CAR to HOU: 9 39", "HOU to CHI: 2 65")
PANDAS = ('python -c "import pandas"', python("-c", "import pandas"))


def cases() -> Iterator[Case]:
    yield Case("pickworth trade", "5 picks, as installed", command("trade", *TRADE), *PANDAS)
    if os.environ.get("PICKWORTH_MIRROR"):
        command("data", "fetch")()
        yield Case("pickworth trade", "5 picks, all data", command("trade", *TRADE), *PANDAS)
        yield Case("pickworth trade", "50 picks, all data", command("trade", *TEN_TIMES), *PANDAS)
        yield Case("pickworth trade", "a player", command("trade", "18 101", "A.J. Brown"))
    yield Case("judge_trade", "5 picks", partial(pickworth.judge_trade, *TRADE))
    yield Case("judge_trade", "50 picks", partial(pickworth.judge_trade, *TEN_TIMES))
    yield Case("judge_deal", "3 teams", partial(pickworth.judge_deal, LEGS))
    rng = random.Random(0)
    for count in (10_000, 100_000):
        picks = (list(map(str, rng.sample(range(1, 263), 5))) for _ in range(count))
        typed = [(" ".join(five[:2]), " ".join(five[2:])) for five in picks]
        yield Case("price_trades", f"{count:,} trades", partial(pickworth.price_trades, typed))
