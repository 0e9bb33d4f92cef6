"""Each view of the desk page, from request to HTML."""

from functools import partial

from harness import Case, command

from pickworth.web.app import create_app

TEN_TIMES = ["+".join(map(str, range(first, 250, 10))) for first in (5, 8)]
VIEWS = {
    "a trade": "give=5+78&get=12+33+101",
    "a trade of 50 picks": "give={}&get={}".format(*TEN_TIMES),
    "packages with one partner": "mine=Bengals&theirs=Jets&pick=5",
    "packages with 31 partners": "mine=Giants&move=down&pick=9",
    "capital": "view=capital",
    "one team's history": "view=history&trader=CHI",
    "all history": "view=history",
    "a player": "player=A.J.+Brown",
    "every chart": "view=charts",
}


def cases():
    command("data", "fetch")()
    client = create_app().test_client()
    for name, query in VIEWS.items():
        yield Case("The desk page", name, partial(client.get, f"/?{query}"))
