"""What counts as a fact, an error, a fold and a cluster for each of our models."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.audit.findings import Audit
from pickworth.audit.scores import decision_scores
from pickworth.audit.search import audit
from pickworth.audit.study import pick_trades
from pickworth.audit.study.settings import AuditSettings

PLAY_FACTS = [
    *("week", "kind", "quarter", "clock", "lead", "score", "opponent_score", "down", "distance"),
    *("yards_to_goal", "receives_second_half", "home", "favoured_by", "wp"),
]


class Checked(NamedTuple):
    result: Audit
    scores: pd.DataFrame
    shown: pd.DataFrame  # what to print of a row that serves as an example


def check_trades(trades: pd.DataFrame, settings: AuditSettings, seed: int) -> Checked:
    scores = decision_scores(trades["predicted"], trades["realized"])
    facts = trades[pick_trades.FACTS]
    result = audit(facts, scores, trades["era"], None, trades["players"], settings.search, seed)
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
        plays[PLAY_FACTS],
        scores[["miss", "surprise"]],
        folds=plays["season"],
        groups=plays["game_id"],
        players=np.column_stack(sides).tolist(),
        settings=settings.search,
        seed=seed,
    )
    shown = plays[["game_id", "team", "quarter", "clock", "lead", "wp", "won"]].round({"wp": 3})
    return Checked(result, scores, shown)
