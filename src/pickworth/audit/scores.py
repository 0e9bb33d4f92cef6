"""What counts as an error: the miss of a number, and what the decision taken on it cost."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pickworth.core.errors import UserError

_CALL_SIZES = 50  # groups of calls within which the usual cost is taken
_CALLS_EACH = 100
_LEAST_UNIT = 0.2  # of the mean cost; else one wrong call among the safest would swamp the rest


def decision_scores(
    predicted: ArrayLike, realized: ArrayLike, threshold: float = 0.0, margin: float = 0.0
) -> pd.DataFrame:
    """Score each call, where a prediction above `threshold` means "take it".

    - miss: predicted less realized, so that an over-statement is positive.
    - wrong_side: 1 where the outcome fell on the other side by more than `margin`.
    - cost: what the better decision would have gained, on those rows; otherwise 0.
    - surprise: 1 + (cost - usual) / usual, where usual is the mean cost of calls of about that
      size. The divisor is at least a fifth of the mean cost. It averages 1 at every size of call.
    """
    call = np.asarray(predicted, dtype=float) - threshold
    outcome = np.asarray(realized, dtype=float) - threshold
    if not (np.isfinite(call).all() and np.isfinite(outcome).all()):
        raise UserError("Every prediction and every outcome must be a finite number.")
    regret = np.where(call > 0, -outcome, outcome)
    wrong = regret > margin
    cost = np.where(wrong, regret, 0.0)
    surprise = np.ones_like(cost)
    if wrong.any():
        groups = int(np.clip(len(call) // _CALLS_EACH, 1, _CALL_SIZES))
        edges = np.quantile(abs(call), np.arange(1, groups) / groups, method="lower")
        usual = pd.Series(cost).groupby(edges.searchsorted(abs(call))).transform("mean").to_numpy()
        surprise += (cost - usual) / np.maximum(usual, _LEAST_UNIT * cost.mean())
    return pd.DataFrame(
        {"miss": call - outcome, "wrong_side": wrong * 1.0, "cost": cost, "surprise": surprise}
    )


@dataclass(frozen=True, eq=False)
class Target:
    """One thing to search for: rows where `values` runs high."""

    name: str
    values: np.ndarray
    sign: int = 1  # -1 where `values` is the user's column negated

    @property
    def loss(self) -> np.ndarray:
        """The part that is never negative, which SliceLine and k-means need."""
        return np.maximum(self.values, 0)


def targets(errors: pd.DataFrame) -> list[Target]:
    """A column with negative values is searched three times: over, under, and for its size."""
    found = []
    for name, column in errors.items():
        values = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        bad = np.flatnonzero(~np.isfinite(values))
        if len(bad):
            raise UserError(
                f"The error column '{name}' must hold a finite number in every row, but row "
                f"{column.index[bad[0]]} holds {column.iloc[bad[0]]}."
            )
        if values.min() >= 0:
            found.append(Target(str(name), values))
        else:
            found += [
                Target(f"{name} (over)", values),
                Target(f"{name} (under)", -values, sign=-1),
                Target(f"{name} (size)", abs(values)),
            ]
    return found
