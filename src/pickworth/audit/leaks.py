"""Find columns that give the result away. A model's errors "depend" on those trivially."""

import numpy as np
import pandas as pd

from pickworth.audit.facts import is_text

_SAMPLE = 2000
_FEWEST_ROWS = 50
_GIVEN_AWAY = 0.98  # Short of 1, for the odd tie or typing error
_FEW_LEVELS = 10
_MOST_PAIRED = 200  # Pairs of columns grow with the square of this.


def giveaways(facts: pd.DataFrame, results: pd.DataFrame, predicted: pd.Series | None) -> list[str]:
    """Name the prepared facts that tell one of the results, alone or as a difference of two.

    Where the prediction itself tells a result nearly as well, a good fact may do so too.
    """
    if len(facts) < _FEWEST_ROWS:
        return []
    rows = np.linspace(0, len(facts) - 1, min(len(facts), _SAMPLE), dtype=int)
    facts = facts.iloc[rows].reset_index(drop=True)
    found: list[str] = []
    for _, whole in results.items():
        result = pd.Series(whole.to_numpy(float)[rows])
        foretold = (
            0.0 if predicted is None else _agreement(pd.Series(predicted.array[rows]), result)
        )
        # A giveaway leaves far less unexplained than the prediction does.
        bar = max(_GIVEN_AWAY, 1 - (1 - foretold) / 20)
        if foretold > _GIVEN_AWAY:
            continue
        # Text that fixes an error may be the very finding; text that fixes an outcome is not.
        suspects = facts if predicted is not None else facts.select_dtypes("number")
        found += [str(x) for x, fact in suspects.items() if _agreement(fact, result) >= bar]
        found += _differences(facts.drop(columns=list(set(found))), result)
    return [name for name in facts if name in found]


def _agreement(fact: pd.Series, result: pd.Series) -> float:
    """How well the fact puts the results in order, from 0 to 1, in either direction."""
    fact, result = fact[fact.notna()], result[fact.notna()]
    if len(fact) < _FEWEST_ROWS or fact.nunique() < 2 or result.nunique() < 2:
        return 0.0
    if is_text(fact):
        if fact.nunique() > _FEW_LEVELS:
            return 0.0
        fact = result.groupby(fact, observed=True).transform("mean")
    ranks = fact.rank()
    if result.nunique() > 2:
        return abs(ranks.corr(result.rank())) if ranks.nunique() > 1 else 0.0
    higher = result == result.max()
    if min(higher.sum(), (~higher).sum()) < _FEWEST_ROWS / 2:
        return 0.0
    return abs(ranks[higher].mean() - ranks[~higher].mean()) * 2 / len(ranks)  # Somers's D


def _differences(facts: pd.DataFrame, result: pd.Series) -> list[str]:
    """Find two columns, such as the final scores, whose difference is the result or its side."""
    numeric = facts.select_dtypes("number").iloc[:, :_MOST_PAIRED]
    values, truth = numeric.to_numpy(float), result.to_numpy()
    is_side = result.nunique() == 2
    higher = truth == truth.max()
    if result.nunique() < 2 or (is_side and min(higher.sum(), (~higher).sum()) < _FEWEST_ROWS / 2):
        return []
    found = []
    for name, column in zip(numeric, values.T, strict=True):
        gaps = column[:, None] - values
        if is_side:
            share = np.minimum((gaps[higher] > 0).mean(axis=0), (gaps[~higher] <= 0).mean(axis=0))
        else:
            share = (abs(gaps - truth[:, None]) <= 0.02 * truth.std()).mean(axis=0)
            share *= np.mean(truth == 0) < 0.9  # Else any two like columns would pass
        for other in numeric.columns[share >= _GIVEN_AWAY]:
            found += [name, other]
    return found
