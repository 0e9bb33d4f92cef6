"""Ratings of the NFL and of a user's league, beside pandas with scikit-learn."""

import numpy as np
import pandas as pd
from harness import Case, command, python

# What a user would write instead: ridge ratings alone, with no checks of the file.
RIDGE = """
import sys, numpy as np, pandas as pd
from sklearn.linear_model import RidgeCV
games = pd.read_csv(sys.argv[1])
sides = pd.get_dummies(games.home, dtype=float) - pd.get_dummies(games.away, dtype=float)
fit = RidgeCV(np.geomspace(0.5, 50, 21)).fit(sides, games.home_score - games.away_score)
print(pd.Series(fit.coef_, sides.columns).sort_values())
"""


def other_league(teams, games, rng):
    home = rng.integers(teams, size=games)
    away = (home + rng.integers(1, teams, games)) % teams
    scores = rng.poisson(70, (2, games))
    return pd.DataFrame(
        {"home": home, "away": away, "home_score": scores[0], "away_score": scores[1]}
    )


def cases():
    yield Case("pickworth ratings", "every season since 1999", command("ratings"))
    yield Case("pickworth ratings --slots", "2 drafts", command("ratings", "--slots"))
    for games in (6_000, 60_000):
        path = f"league{games}.csv"
        other_league(360, games, np.random.default_rng(0)).to_csv(path, index=False)
        yield Case(
            "pickworth ratings FILE",
            f"{games:,} games, 360 teams",
            command("ratings", path),
            "pandas and scikit-learn",
            python("-c", RIDGE, path),
        )
