"""The workflow's steps after the replays, whose own step is `testbed.replay_job`."""

import pandas as pd

from pickworth.core.reporting.claims import claims_table
from pickworth.core.steps import Frame, Outputs
from pickworth.dynasty import figures, findings, grading
from pickworth.dynasty.settings import DynastySettings


def gather(replays: list[Frame], unmatched_rows: list[Frame]) -> Outputs:
    return {
        "sides": pd.concat(replays, ignore_index=True),
        "unmatched": pd.concat(unmatched_rows).drop_duplicates(),
    }


def grade(sides: Frame, dynasty: DynastySettings) -> Outputs:
    table = grading.scored(sides)
    years, kinds = (grading.scorecard(table, by) for by in ("draft_year", "kind"))
    weights = grading.fit_blend(table[table.draft_year == dynasty.fix_year])
    rounded = {name: float(f"{weight:.4g}") for name, weight in weights.items()}
    return {
        "by_year": years,
        "by_kind": kinds,
        "by_stakes": grading.by_stakes(table),
        "blend_trials": grading.blend_trials(table),
        "dynasty_blend": {"fitted_on": dynasty.fix_year, **rounded},
        "costs": figures.costs(years, kinds),
        "calibration": figures.calibration(table),
        "ranges": figures.ranges(table),
    }


def discover(sides: Frame, dynasty: DynastySettings, seed: int) -> Outputs:
    table = grading.scored(sides)
    result = findings.search(table, dynasty.search, seed)
    tried, tested = result.pattern_table(), findings.retest_groups(table, dynasty.search.level)
    return {
        "patterns": tried.drop(columns="features"),
        "findings": findings.finding_table(result, table),
        "retested": tested,
        "examples": findings.examples(table, findings.named_groups(table)),
        "claims": claims_table(findings.claims(table, tested, grading.by_stakes(table), tried)),
    }
