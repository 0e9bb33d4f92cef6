"""The trade desk: its commands, its page and its functions."""

import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from urllib.request import ProxyHandler, build_opener

import numpy as np
from harness import Case, command, python

import pickworth
from pickworth.draft.desk.book import Prices, open_book

TRADE = ("5 78", "12 33 101")
LEGS = ("CHI to CAR: 1", "CAR to HOU: 9 39", "HOU to CHI: 2 65")
PANDAS = ('python -c "import pandas"', python("-c", "import pandas"))


def cases() -> Iterator[Case]:
    yield Case("pickworth --help", "", command("--help"), *PANDAS)
    yield Case("pickworth trade", "61 real trades", command("trade", *TRADE), *PANDAS)
    if os.environ.get("PICKWORTH_MIRROR"):
        command("data", "fetch")()
        yield Case("pickworth trade", "after data fetch", command("trade", *TRADE), *PANDAS)
    yield Case("judge_trade", "5 picks", partial(pickworth.judge_trade, *TRADE))
    yield Case("judge_deal", "3 teams", partial(pickworth.judge_deal, LEGS))
    yield from _bulk()
    yield from _searches()
    yield from _page()


def _bulk() -> Iterator[Case]:
    rng = random.Random(0)
    for count in (100_000, 1_000_000):
        picks = (list(map(str, rng.sample(range(1, 263), 5))) for _ in range(count))
        typed = [(" ".join(five[:2]), " ".join(five[2:])) for five in picks]
        run = partial(pickworth.price_trades, typed)
        yield Case("price_trades", f"{count:,} typed trades", run, warm_up=False)
        real = list(islice(cycle(open_book().real_trades), count))
        run = partial(pickworth.price_trades, real)
        yield Case("price_trades", f"{count:,} trades from a file, future picks too", run)


def _owned(count: int) -> tuple[list[int], list[int]]:
    step = 240 // count
    return list(range(14, 262, step))[:count], list(range(10, 262, step))[:count]


def _searches() -> Iterator[Case]:
    for count in (10, 15, 20):
        mine, theirs = _owned(count)
        run = partial(pickworth.find_packages, mine, theirs, up_to=10, max_picks=count)
        peer = partial(_every_pair, mine, theirs) if count <= 15 else None
        name = "every pair, in NumPy" if peer else ""
        yield Case("find_packages", f"{count} picks a side, any number traded", run, name, peer)
    sides = [" ".join(map(str, side)) for side in _owned(15)]
    run = command("find", *sides, "--up-to", 10, "--max-picks", 15)
    yield Case("pickworth find", "15 picks a side, any number traded", run)


def _every_pair(mine: list[int], theirs: list[int]) -> float:
    """The best gain alone, by checking each pair of packages."""
    prices = Prices.here(None, None)
    charts = [prices.book.chart(name) for name in ("market", "surplus")]
    _, low, high = prices.fair_ratios(theirs[0], future=False, quarterback=False)

    def totals(picks: list[int]) -> np.ndarray:
        chosen = (np.arange(2 ** len(picks))[:, None] >> np.arange(len(picks))) & 1
        return chosen @ [[chart.value(pick) for chart in charts] for pick in picks]

    price, cost = totals(mine).T.copy()
    return max(
        benefit - cost[(price >= low * worth) & (price <= high * worth)].min(initial=np.inf)
        for worth, benefit in totals(theirs)[1::2]
    )


def _page() -> Iterator[Case]:
    line = [sys.executable, "-m", "pickworth", "serve", "--port", "0"]
    mine, theirs = ("+".join(map(str, side)) for side in _owned(15))
    queries = {
        "a trade": "give=5+78&get=12+33+101",
        "a trade and a search of 15 a side": f"give=5&get=9+40&mine={mine}&theirs={theirs}&pick=10",
    }
    direct = build_opener(ProxyHandler({}))
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            for size, query in queries.items():
                url = f"{address}?{query}"
                yield Case("pickworth serve", size, lambda url=url: direct.open(url).read())
        finally:
            server.terminate()
