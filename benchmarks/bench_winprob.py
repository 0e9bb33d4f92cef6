"""The win-probability command, model and scoring."""

from functools import partial

import numpy as np
import pandas as pd
from harness import Case, command, python
from sklearn.metrics import brier_score_loss, log_loss

from pickworth.games.load import load_plays, load_schedule
from pickworth.winprob.fitting import fit_with
from pickworth.winprob.model import load_model
from pickworth.winprob.rivals import fit_forest
from pickworth.winprob.scoring import scorecard
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.states import game_states

RESAMPLES = 50


def resample_with_scikit_learn(plays):
    rng, games = np.random.default_rng(0), list(plays.groupby("game_id").indices.values())
    won, chance = plays["won"].to_numpy(), plays["wp"].to_numpy()
    for _ in range(RESAMPLES):
        rows = np.concatenate([games[at] for at in rng.integers(len(games), size=len(games))])
        brier_score_loss(won[rows], chance[rows])
        log_loss(won[rows], chance[rows])


def cases():
    price = command("winprob", "price", "17-21", "4", "2:00")
    yield Case("`winprob price`", "1 state", price, "import pandas", python("-c", "import pandas"))
    for game in ("2017_11_WAS_NO", "2021_20_BUF_KC"):
        yield Case("`winprob chart`", game, command("winprob", "chart", game))

    schedule, model, settings = load_schedule(), load_model(), WinprobSettings()
    games = schedule.loc[schedule["season"] == 2017, "game_id"]
    season = game_states(load_plays(games, schedule)[0])
    season["wp"] = model.predict(season)
    forest = fit_forest(season, settings.trees, 0)
    for copies in (1, 10):
        plays = pd.concat(
            [season.assign(game_id=season["game_id"] + str(n)) for n in range(copies)],
            ignore_index=True,
        )
        size = f"{len(plays):,} plays"
        yield Case(
            "`fit_model`",
            size,
            partial(fit_with, plays, settings, 0),
            "scikit-learn forest, 50 trees",
            partial(fit_forest, plays, settings.trees, 0),
            warm_up=False,
        )
        yield Case(
            "`Model.predict`",
            size,
            partial(model.predict, plays),
            "scikit-learn forest, 50 trees",
            partial(forest, plays),
        )
        yield Case(
            f"`scorecard`, {RESAMPLES} resamples",
            size,
            partial(scorecard, plays, plays[["wp"]], RESAMPLES),
            "scikit-learn metrics in a loop",
            partial(resample_with_scikit_learn, plays),
        )
        plays[["game_id", "week", "quarter", "down", "wp", "won"]].to_csv("mine.csv", index=False)
        yield Case("`winprob score`", size, command("winprob", "score", "mine.csv"))
