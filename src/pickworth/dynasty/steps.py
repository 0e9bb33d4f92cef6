"""The workflow's steps after the replays, whose own step is `testbed.replay_job`."""

from pathlib import Path

import pandas as pd

from pickworth.audit.settings import SearchSettings
from pickworth.core.reporting.claims import write_claims
from pickworth.core.reporting.figures import save
from pickworth.dynasty import figures, findings, grading
from pickworth.dynasty.data import read_football
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import BOARDS
from pickworth.files import write_json, write_table


def gather(
    replays: list[Path], data: list[Path], sides: Path, unmatched: Path, last_season: int
) -> None:
    write_table(pd.concat(map(pd.read_parquet, replays), ignore_index=True), sides)
    football = read_football(last_season, data)
    history = football.history(PPR)
    left_out = {year: football.board(history.before(year), False).unmatched for year in BOARDS}
    write_table(pd.concat(left_out, names=["board", None]).reset_index("board"), unmatched)


def grade(
    sides: Path,
    by_year: Path,
    by_kind: Path,
    by_stakes: Path,
    blend_trials: Path,
    blend: Path,
    costs: Path,
    calibration: Path,
    ranges: Path,
    fix_year: int,
) -> None:
    table = grading.scored(pd.read_parquet(sides))
    years, kinds = (grading.scorecard(table, by) for by in ("draft_year", "kind"))
    write_table(years, by_year)
    write_table(kinds, by_kind)
    write_table(grading.by_stakes(table), by_stakes)
    write_table(grading.blend_trials(table), blend_trials)
    weights = grading.fit_blend(table[table.draft_year == fix_year])
    rounded = {name: float(f"{weight:.4g}") for name, weight in weights.items()}
    write_json({"fitted_on": fix_year, **rounded}, blend)
    save(figures.costs(years, kinds), costs)
    save(figures.calibration(table), calibration)
    save(figures.ranges(table), ranges)


def discover(
    sides: Path,
    patterns: Path,
    found: Path,
    retested: Path,
    examples: Path,
    claims: Path,
    search: SearchSettings,
    seed: int,
) -> None:
    table = grading.scored(pd.read_parquet(sides))
    result = findings.search(table, search, seed)
    tried, tested = result.pattern_table(), findings.retest_groups(table, search.level)
    write_table(tried.drop(columns="features"), patterns)
    write_table(findings.finding_table(result, table), found)
    write_table(tested, retested)
    write_table(findings.examples(table, findings.named_groups(table)), examples)
    write_claims(findings.claims(table, tested, grading.by_stakes(table), tried), claims)
