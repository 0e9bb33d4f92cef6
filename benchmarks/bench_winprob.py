"""The win-probability commands and model, beside the same work in pandas and scikit-learn."""

from functools import partial

import pandas as pd
from harness import Case, command, python

from pickworth.games.load import load_plays, load_schedule
from pickworth.winprob.model import load_model
from pickworth.winprob.rivals import fit_forest
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.states import game_states

# The two scores with intervals that resample games, which is the main work of `winprob score`.
SCORE_WITH_SCIPY = """
import pandas as pd
from scipy.stats import bootstrap
from sklearn.calibration import calibration_curve
import numpy as np
plays = pd.read_csv("mine.csv")
won, wp = plays["won"], plays["wp"]
plays["brier"], plays["log"] = (wp - won) ** 2, -np.log(np.where(won == 1, wp, 1 - wp))
games = plays.groupby("game_id").agg(n=("won", "size"), brier=("brier", "sum"), log=("log", "sum"))
for loss in ("brier", "log"):
    ratio = lambda sums, n, axis: sums.sum(axis) / n.sum(axis)
    bootstrap((games[loss], games["n"]), ratio, n_resamples=2000, paired=True, method="percentile")
print(calibration_curve(won, wp, n_bins=20))
print([plays.groupby(by)[["brier", "log"]].mean() for by in ("quarter", "down", "week")])
"""


def cases():
    price = command("winprob", "price", "17-21", "4", "2:00")
    yield Case("`winprob price`", "1 state", price, "import pandas", python("-c", "import pandas"))
    yield Case("`winprob chart`", "1 game", command("winprob", "chart", "2021_20_BUF_KC"))

    schedule, model = load_schedule(), load_model()
    games = schedule.loc[schedule["season"] == 2017, "game_id"]
    season = game_states(load_plays(games, schedule)[0])
    season["wp"] = model.predict(season)
    forest = fit_forest(season, WinprobSettings().trees, 0)
    for copies in (1, 10):
        each = [season.assign(game_id=season["game_id"] + str(n)) for n in range(copies)]
        plays = pd.concat(each, ignore_index=True)
        size = f"{len(plays):,} plays"
        predict = partial(model.predict, plays)
        yield Case("`Model.predict`", size, predict, "scikit-learn forest", partial(forest, plays))
        plays[["game_id", "week", "quarter", "down", "wp", "won"]].to_csv("mine.csv", index=False)
        score = command("winprob", "score", "mine.csv")
        yield Case(
            "`winprob score`", size, score, "pandas and SciPy", python("-c", SCORE_WITH_SCIPY)
        )
