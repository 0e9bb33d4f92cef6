"""Run the four methods in each fold, and confirm what they find in the others."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pickworth.audit.confirm import Evidence, FoldTest, verdicts
from pickworth.audit.facts import prepare, varying_terms
from pickworth.audit.findings import EVIDENCE_COLUMNS, Audit, Trial, evidence_record, merge
from pickworth.audit.grouping import shared_luck
from pickworth.audit.learners import Design, kmeans, tree
from pickworth.audit.patterns import Pattern
from pickworth.audit.scores import Target, targets
from pickworth.audit.settings import SearchSettings
from pickworth.audit.slices import SliceCount, slicefinder, sliceline
from pickworth.core.errors import UserError

Players = ArrayLike | Sequence[Sequence[object]]
WHOLE_TABLE = "all rows"
_FEW_GROUPS = 30


def discover(
    facts: pd.DataFrame, sought: list[Target], rows: np.ndarray, settings: SearchSettings, seed: int
) -> Iterator[tuple[Target, Pattern]]:
    """Every method's patterns for every target, from these rows alone."""
    searched = facts[rows]
    count, matrix = SliceCount(searched, settings.min_size), Design(searched, settings.min_size)
    for target in sought:
        values, loss = target.values[rows], target.loss[rows]
        for pattern in (
            *sliceline(count, loss, settings.alpha, settings.top),
            *slicefinder(count, values, settings.min_effect, settings.level, settings.top),
            *tree(matrix, values, settings.tree_depth, seed),
            *kmeans(matrix, loss, settings.error_share, seed),
        ):
            yield target, pattern


def _random_halves(rows: int, groups: ArrayLike | None, seed: int) -> np.ndarray:
    """Two folds that keep each group whole."""
    units = np.arange(rows)
    if groups is not None and pd.Series(groups).nunique() > 1:
        units = pd.factorize(pd.Series(groups), use_na_sentinel=False)[0]
    halves = np.random.default_rng(seed).permutation(units.max() + 1) % 2
    return np.array(["half 1", "half 2"])[halves[units]]


def audit(
    facts: pd.DataFrame,
    errors: pd.DataFrame | pd.Series,
    folds: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    players: Players | None = None,
    settings: SearchSettings | None = None,
    seed: int = 0,
) -> Audit:
    """Find the groups of rows where a model goes wrong. All arguments match by position.

    facts: what was known at the time of each prediction, as numbers or text.
    errors: one or more scores of each row, such as those of `decision_scores`.
    folds: usually the year. Without them the whole table is searched for leads, and two random
        halves confirm each other.
    groups: the coarser resampling, one id a row, such as its league. By default it is a fact
        within whose values the errors move together, or else each row alone.
    players: the stricter resampling, one id or a list of ids a row.
    """
    settings = settings or SearchSettings()
    rows, needed = len(facts), 2 * settings.min_size
    given = {"errors": errors, "folds": folds, "groups": groups, "players": players}
    for name, column in given.items():
        if column is not None and len(column) != rows:
            raise UserError(f"The facts have {rows:,} rows, but the {name} have another number.")
    too_few = (
        f"Too few rows: a search for slices of at least {settings.min_size:,} rows needs "
        f"{needed:,}, and {{}}. Lower the smallest slice size (--min-size), or bring more rows."
    )
    if rows < needed:
        raise UserError(too_few.format(f"the table has {rows:,}"))
    if facts.columns.empty:
        raise UserError("There is no column left to search: add facts about each prediction.")
    facts, sought = prepare(facts), targets(pd.DataFrame(errors))
    notes = []
    if groups is None and (shared := shared_luck(facts, sought, settings.min_size)):
        codes = pd.factorize(facts[shared])[0]
        groups = np.where(codes < 0, -1 - np.arange(rows), codes)  # A blank is a group of one
        notes.append(
            f"Rows with the same {shared} share their errors, so they are resampled together. "
            "To group by another column, give --group."
        )
    fold_test = FoldTest(
        _random_halves(rows, groups, seed) if folds is None else folds, groups, players
    )

    turns: dict[int | None, np.ndarray] = {None: np.ones(rows, bool)} if folds is None else {}
    sizes = np.bincount(fold_test.fold)
    turns |= {int(fold): fold_test.fold == fold for fold in np.flatnonzero(sizes >= needed)}
    if not turns:
        raise UserError(too_few.format(f"the largest fold has {sizes.max():,}"))
    if small := [
        label for label, size in zip(fold_test.labels, sizes, strict=True) if size < needed
    ]:
        notes.append(f"Folds not searched, having under {needed:,} rows: {', '.join(small)}.")
    usable = {name for name, _ in varying_terms(facts, settings.min_size)}
    if idle := [name for name in facts if name not in usable]:
        cause = "being constant or having no common value"
        notes.append(f"Columns not searched, {cause}: {', '.join(idle)}.")
    if folds is None:
        notes.append("With no folds, two random halves confirm each other, not one year another.")
    if groups is not None and (distinct := pd.Series(groups).nunique()) < _FEW_GROUPS:
        notes.append(f"Resampling only {distinct} groups can confirm little or nothing.")

    found = [
        (fold, target, pattern)
        for fold, searched in turns.items()
        for target, pattern in discover(facts, sought, searched, settings, seed)
    ]
    evidence = [
        Evidence()
        if fold is None
        else fold_test.weigh(pattern.rule.matches(facts), target.values, fold, pattern.searched)
        for fold, target, pattern in found
    ]
    trials = [
        Trial(
            pattern,
            target,
            fold,
            WHOLE_TABLE if fold is None else fold_test.labels[fold],
            one,
            verdict,
        )
        for (fold, target, pattern), one, verdict in zip(
            found, evidence, verdicts(evidence, settings.level), strict=True
        )
    ]
    return Audit(rows, fold_test.labels, trials, merge(trials, facts, fold_test), notes)


def retest(
    named: Mapping[str, ArrayLike],
    errors: pd.DataFrame | pd.Series,
    folds: ArrayLike,
    groups: ArrayLike | None = None,
    players: Players | None = None,
    level: float = 0.05,
) -> pd.DataFrame:
    """Test groups chosen beforehand, each a mask of rows, on every score and in every fold."""
    fold_test = FoldTest(folds, groups, players)
    tests = [(name, target) for target in targets(pd.DataFrame(errors)) for name in named]
    evidence = [fold_test.weigh(np.asarray(named[name], bool), t.values) for name, t in tests]
    records = [
        {"group": name, "target": target.name} | evidence_record(one, verdict, target.sign)
        for (name, target), one, verdict in zip(
            tests, evidence, verdicts(evidence, level), strict=True
        )
    ]
    return pd.DataFrame(records, columns=["group", "target", *EVIDENCE_COLUMNS])
