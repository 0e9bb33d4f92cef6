"""Finding packages, and counting draft capital."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from harness import Case, command, python

import pickworth
from pickworth.draft.desk.assets import parse_side
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.weighing import weigh

PANDAS = ('python -c "import pandas"', python("-c", "import pandas"))


def cases() -> Iterator[Case]:
    two_teams = command("find", "Bengals", "Jets", "--up-to", 5)
    yield Case("pickworth find", "two teams", two_teams, *PANDAS)
    yield Case("pickworth find", "31 partners", command("find", "Giants", "--down-from", 9))
    yield Case("pickworth capital", "32 teams", command("capital"), *PANDAS)
    for count in (8, 12):  # the second has over ten times the packages
        mine, theirs = (range(first, 250, 240 // count) for first in (14, 10))
        run = partial(pickworth.find_packages, mine, theirs, up_to=10)
        peer = partial(_weigh_each, mine, theirs)
        yield Case("find_packages", f"{count} picks a team", run, "a loop over packages", peer)


def _weigh_each(mine: range, theirs: range) -> int:
    """Only count the fair packages, as a user of a trade calculator would have to."""
    prices = Prices.here(None, None)
    payer, (target, *extras) = (parse_side(side, prices.season) for side in (mine, theirs))
    return sum(
        weigh(prices, paid, (target, *back)).outcome == "fair"
        for paid in (each for size in range(1, 5) for each in combinations(payer, size))
        for back in (each for size in range(4) for each in combinations(extras, size))
    )
