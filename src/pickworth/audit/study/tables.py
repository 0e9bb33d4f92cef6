"""An audit as the small tables that the report shows."""

import pandas as pd

from pickworth.audit.confirm import CONFIRMED, FEW_PLAYER
from pickworth.audit.study.models import Checked


def overview(checked: Checked) -> pd.DataFrame:
    scores, result = checked.scores, checked.result
    patterns = result.pattern_table()
    biases = patterns[patterns["target"].isin(["miss (over)", "miss (under)"])]
    figures = {
        "rows": result.rows,
        "folds": len(result.folds),
        "first_fold": result.folds[0],
        "last_fold": result.folds[-1],
        "mean_miss": scores["miss"].mean(),
        "typical_miss": scores["miss"].std(),
        "wrong_side": scores["wrong_side"].mean(),
        "cost": scores["cost"].mean(),
        "bias_margin": (biases["high"] - biases["mean"]).median(),
        "notes": " ".join(result.notes),
    }
    return pd.DataFrame([figures]).round(4)


def tally(checked: Checked) -> pd.DataFrame:
    """How many of each method's patterns survived, for each score."""
    patterns = checked.result.pattern_table()
    marks = patterns[["target", "method"]].assign(
        patterns=1,
        confirmed=patterns["verdict"] == CONFIRMED,
        few_player=patterns["verdict"] == FEW_PLAYER,
    )
    return marks.groupby(["target", "method"], as_index=False).sum()


def findings(checked: Checked) -> pd.DataFrame:
    table = checked.result.finding_table().drop(columns=["features", "examples", "size", "score"])
    for column in ("methods", "targets"):
        table[column] = table[column].map(", ".join)
    table.insert(0, "finding", range(1, len(table) + 1))
    return table.round(4).round({"z": 1})


def examples(checked: Checked) -> pd.DataFrame:
    found = checked.result.findings
    numbers = [number for number, finding in enumerate(found, 1) for _ in finding.examples]
    table = checked.shown.iloc[[row for finding in found for row in finding.examples]].copy()
    table.insert(0, "finding", numbers)
    return table


def excesses(checked: Checked) -> pd.DataFrame:
    """Each pattern's mean above its fold's, where found and elsewhere, in standard deviations."""
    trials = checked.result.trials
    spreads = {target: target.values.std() for target in {trial.target for trial in trials}}
    rows = [
        (
            trial.verdict,
            trial.evidence.excess_where_found / spreads[trial.target],
            (trial.evidence.mean - trial.evidence.overall) / spreads[trial.target],
        )
        for trial in trials
    ]
    return pd.DataFrame(rows, columns=["verdict", "found", "held_out"])
