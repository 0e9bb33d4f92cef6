"""Audit a user's file: tell its errors, folds and clusters from its facts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.audit.scores import decision_scores
from pickworth.audit.slices import SMALL_COUNT
from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, read_table

_ID_SEPARATORS = re.compile("[;|,]")


@dataclass(frozen=True)
class Predictions:
    """Each is indexed by the file's row numbers, and named by its headings."""

    facts: pd.DataFrame
    errors: pd.DataFrame
    folds: pd.Series | None
    groups: pd.Series | None
    players: list[list[str]] | None
    left_out: list[int]  # rows with no error to score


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
    path: Path,
    error: str | None = None,
    predicted: str | None = None,
    actual: str | None = None,
    threshold: float = 0.0,
    fold: str | None = None,
    group: str | None = None,
    clusters: Sequence[str] = (),
    ignore: Sequence[str] = (),
) -> Predictions:
    """Read either an error column, or a predicted and an actual one. The rest are facts."""
    scored = [name for name in (error, predicted, actual) if name]
    if len(scored) != (1 if error else 2):
        raise UserError("Name the errors: give --error, or else both --predicted and --actual.")
    if not np.isfinite(threshold):
        raise UserError("The threshold must be a finite number.")
    named = [name for name in (*scored, fold, group, *clusters, *ignore) if name]
    table = read_table(path, expect=named)
    key = {name: table.require(name) for name in named}
    for name in scored:
        if len(table) and not table.is_numeric(key[name]):
            raise UserError(f"{table.name}: the column '{name}' must be numeric, and is not.")

    problems = Problems(table.name)
    numbers = np.array([_finite(table, key[name], problems) for name in scored])
    known = ~np.isnan(numbers).any(axis=0)
    frame = table.frame()[known]
    # The prediction was known at the time, so it is a fact; the outcome was not.
    set_aside = {key[name] for name in named if name != predicted or name in ignore}
    facts = frame.drop(columns=list(set_aside))
    for name, column in facts.items():
        if column.dtype == object and column.map(lambda cell: isinstance(cell, np.ndarray)).any():
            problems.add(None, f"'{table.headers[name]}' holds lists: give --cluster or --ignore.")
        is_free_text = pd.api.types.is_string_dtype(column) and column.nunique() > 2 * SMALL_COUNT
        if is_free_text and table.is_numeric(name):
            # One mistyped cell must not turn a measure into text that no slice can use.
            table.numbers(name, problems)
    for name in filter(None, (fold, group)):
        table.text(key[name])  # refuses a column of lists
        for row in frame.index[frame[key[name]].isna()]:
            problems.add(row, f"{table.headers[key[name]]} is blank.")
    problems.check()

    if error:
        errors = pd.DataFrame({table.headers[key[error]]: numbers[0, known]})
    else:
        errors = decision_scores(numbers[0, known], numbers[1, known], threshold)
    headings = pd.Series({name: table.headers[name] or name for name in facts}, dtype=str)
    cells = zip(*(frame[key[name]] for name in clusters), strict=True)
    return Predictions(
        facts=facts.apply(_one_spelling).rename(columns=headings.drop_duplicates(keep=False)),
        errors=errors.set_axis(frame.index),
        folds=_one_spelling(frame[key[fold]]).convert_dtypes() if fold else None,
        groups=frame[key[group]] if group else None,
        players=[[name for cell in row for name in _ids(cell)] for row in cells] or None,
        left_out=np.array(table.rows, dtype=int)[~known].tolist(),
    )
