"""Audit a user's file: tell its errors, folds and clusters from its facts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pickworth.audit.facts import prepare
from pickworth.audit.leaks import giveaways
from pickworth.audit.scores import decision_scores
from pickworth.audit.slices import SMALL_COUNT
from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.tables import Columns, Problems, Role, Source, Table, match_roles, read_table

_ID_SEPARATORS = re.compile("[;|,]")
_ERROR = Role("error", "error|miss|residual", cells.number, required=True, exact=True)
_CALL = (
    Role("predicted", "predicted|prediction|forecast", cells.number, required=True, exact=True),
    Role("actual", "actual|outcome|realized|observed", cells.number, required=True, exact=True),
)
_RESAMPLING = tuple(Role(name, exact=True) for name in ("fold", "group", "cluster"))


@dataclass(frozen=True)
class Predictions:
    """Each is indexed by the file's row numbers, and named by its headings."""

    facts: pd.DataFrame
    errors: pd.DataFrame
    folds: pd.Series | None
    groups: pd.Series | None
    players: list[list[str]] | None
    left_out: LeftOutRows
    giveaways: list[str]  # Columns that tell the result, and so are not facts
    notes: list[str]


def _ids(cell: object) -> list[str]:
    if isinstance(cell, np.ndarray):  # a list column of a Parquet file
        return [name for member in cell for name in _ids(member)]
    if pd.isna(cell):
        return []
    # A column of whole numbers with a blank in it arrives as floats.
    text = f"{cell:.17g}" if isinstance(cell, float) else str(cell)
    # pandas saves a list as ['a', 'b'].
    names = (name.strip("[](){}'\" ") for name in _ID_SEPARATORS.split(text))
    return [name for name in names if name]


def _one_spelling(column: pd.Series) -> pd.Series:
    """Give text that differs only in letter case its most common spelling."""
    if not pd.api.types.is_string_dtype(column):
        return column
    spellings = column.value_counts().index
    usual = {text.casefold(): text for text in spellings[::-1]}
    return column.map({text: usual[text.casefold()] for text in spellings})


def _finite(table: Table, key: str, problems: Problems) -> np.ndarray:
    numbers = table.numbers(key, problems)
    for at in np.flatnonzero(np.isinf(numbers)):
        problems.add(table.rows[at], f"{table.headers[key]} is infinite.")
    return numbers


def read_predictions(
    source: Source,
    columns: Mapping[str, str] | None = None,
    threshold: float | None = None,
    clusters: Sequence[str] = (),
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> Predictions:
    """Read either an error column, or a predicted and an actual one. The rest are facts.

    `columns` names the column of a role: error, predicted, actual, fold, group or cluster.
    `keep` names facts to search even if they seem to give the result away.
    """
    if threshold is not None and not np.isfinite(threshold):
        raise UserError("The threshold must be a finite number.")
    columns = columns or {}
    table = read_table(source, [_ERROR, *_CALL, *columns.values(), *clusters, *ignore])
    found = _find_roles(table, columns)
    scored = ["error"] if "error" in found else ["predicted", "actual"]
    cluster_keys = [*map(table.require, clusters), *filter(None, [found.keys.get("cluster")])]
    # The prediction was known at the time, so it is a fact; the outcome was not.
    set_aside = {key for role, key in found.keys.items() if role != "predicted"}
    set_aside |= {*cluster_keys, *map(table.require, ignore)}
    kept = {*map(table.require, keep), found.keys.get("predicted")}

    problems = Problems(table.name)
    numbers = np.array([_finite(table, found[role], problems) for role in scored])
    known = ~np.isnan(numbers).any(axis=0)
    frame = table.frame()[known]
    facts = frame.drop(columns=list(set_aside))
    _check_facts(table, facts, problems)
    for role in filter(found.__contains__, ("fold", "group")):
        if frame[found[role]].dtype == object:
            found.text(role)  # refuses a column of lists
        for row in frame.index[frame[found[role]].isna()]:
            problems.add(row, f"{found.heading(role)} is blank.")
    problems.check()

    facts, notes = facts.apply(_one_spelling), []
    if "error" in found:
        errors = pd.DataFrame({found.heading("error"): numbers[0, known]})
        results, predicted = errors.assign(size=errors.iloc[:, 0].abs()), None
    else:
        predicted, actual = (pd.Series(column) for column in numbers[:, known])
        if threshold is None and predicted.between(0, 1).all() and actual.isin([0, 0.5, 1]).all():
            threshold = 0.5
            notes.append("These are chances of a yes or a no, so the threshold is 0.5.")
        errors = decision_scores(predicted, actual, threshold or 0.0)
        results = errors[["miss", "wrong_side"]].assign(
            size=errors["miss"].abs(), actual=actual, side=actual > (threshold or 0.0)
        )
    leaked = giveaways(prepare(facts.loc[:, ~facts.columns.isin(kept)]), results, predicted)
    headings = pd.Series({name: table.headers[name] or name for name in facts}, dtype=str)
    if leaked:
        notes.append(
            f"Columns not searched, since they give away the result: {', '.join(headings[leaked])}."
            " If one was known beforehand, search it with --keep."
        )
    members = zip(*(frame[key] for key in cluster_keys), strict=True)
    unscored = np.array(table.rows, dtype=int)[~known].tolist()
    return Predictions(
        facts=facts.drop(columns=leaked).rename(columns=headings.drop_duplicates(keep=False)),
        errors=errors.set_axis(frame.index),
        folds=_one_spelling(frame[found["fold"]]).convert_dtypes() if "fold" in found else None,
        groups=frame[found["group"]] if "group" in found else None,
        players=[[name for cell in row for name in _ids(cell)] for row in members] or None,
        left_out=LeftOutRows((row, "no error to score") for row in unscored),
        giveaways=headings[leaked].tolist(),
        notes=notes,
    )


def _find_roles(table: Table, columns: Mapping[str, str]) -> Columns:
    named = {role.name for role in (_ERROR, *_CALL) if columns.get(role.name)}
    headings = table.headers.values()
    plain = {role.name for role in (_ERROR, *_CALL) if any(map(role.match, headings))}
    has_errors = "error" in (named or plain) or {"predicted", "actual"} <= named | plain
    if not has_errors or ("error" in named and len(named) > 1):
        raise UserError("Name the errors: give --error, or else both --predicted and --actual.")
    # A column headed "group" is most likely a fact, so these roles are only ever named.
    unnamed = {role.name: "" for role in _RESAMPLING}
    layouts = ((*_CALL, *_RESAMPLING), (_ERROR, *_RESAMPLING))
    found = match_roles(table, *layouts, columns=unnamed | {**columns})
    if found.keys.keys() - columns.keys():
        found.tell()
    for role in filter(found.__contains__, ("error", "predicted", "actual")):
        if len(table) and not table.is_numeric(found[role]):
            name = columns.get(role, found.heading(role))
            raise UserError(f"{table.name}: the column '{name}' must be numeric, and is not.")
    return found


def _check_facts(table: Table, facts: pd.DataFrame, problems: Problems) -> None:
    for name, column in facts.items():
        if column.dtype == object and column.map(lambda cell: isinstance(cell, np.ndarray)).any():
            problems.add(None, f"'{table.headers[name]}' holds lists: give --cluster or --ignore.")
        is_free_text = pd.api.types.is_string_dtype(column) and column.nunique() > 2 * SMALL_COUNT
        if is_free_text and table.is_numeric(name):
            # One mistyped cell must not turn a measure into text that no slice can use.
            table.numbers(name, problems)
