"""What counts as a fact, an error, a fold and a cluster for each of our models."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.audit.findings import Audit
from pickworth.audit.scores import decision_scores
from pickworth.audit.search import audit
from pickworth.audit.study.settings import AuditSettings
from pickworth.core.labels.audit import PLAY_FACTS, TRADE_FACTS


class Checked(NamedTuple):
    result: Audit
    scores: pd.DataFrame
    shown: pd.DataFrame  # what to print of a row that serves as an example


def _in_words(rows: pd.DataFrame, words: dict[str, str]) -> pd.DataFrame:
    """The facts under names that let a pattern read as a sentence."""
    facts = rows[list(words)]
    answers = {c: facts[c].map({True: "yes", False: "no"}) for c in facts.select_dtypes("bool")}
    return facts.assign(**answers).rename(columns=words)


def check_trades(trades: pd.DataFrame, settings: AuditSettings, seed: int) -> Checked:
    scores = decision_scores(trades["predicted"], trades["realized"])
    result = audit(
        _in_words(trades, TRADE_FACTS),
        scores,
        folds=trades["era"],
        groups=trades.index,  # Each trade is drawn on its own; what they share is players.
        players=trades["players"],
        settings=settings.search,
        seed=seed,
    )
    return Checked(result, scores, trades[["season", "gets", "gives", "predicted", "realized"]])


def sample_plays(plays: pd.DataFrame, each: int, seed: int) -> pd.DataFrame:
    """Plays of one game share its result, so a sample of them loses little."""
    shuffled = plays.iloc[np.random.default_rng(seed).permutation(len(plays))]
    return shuffled.groupby("game_id").head(each).sort_index().reset_index(drop=True)


def check_forecasts(plays: pd.DataFrame, settings: AuditSettings, seed: int) -> Checked:
    """The call is who will win. Its cost is the same for every wrong call, so is not searched."""
    scores = decision_scores(plays["wp"], plays["won"], threshold=0.5)
    sides = [plays[side] + plays["season"].astype(str) for side in ("team", "opponent")]
    result = audit(
        _in_words(plays, PLAY_FACTS),
        scores[["miss", "surprise"]],
        folds=plays["season"],
        groups=plays["game_id"],
        players=np.column_stack(sides).tolist(),
        settings=settings.search,
        seed=seed,
    )
    shown = plays[["season", "week", "team", "opponent", "quarter", "clock", "lead", "wp", "won"]]
    shown = shown.round({"wp": 3})
    return Checked(result, scores, shown)
