"""A pick's chance of a bust or a star at each position, and for any mix of positions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.draft.outcomes.smoothing import PICKS, ByPick, fit_by_pick

_BANDWIDTH = 0.5  # in the logarithm of the pick


class Chances(NamedTuple):
    by_position: dict[str, ByPick]
    weights: pd.DataFrame  # a row a pick: how often picks near it are spent on each position

    def among(self, positions: Sequence[str]) -> ByPick:
        """The chance for a player of one of these positions. As a mean, it lies between theirs."""
        shares = self.weights[list(positions)]
        shares = shares.div(shares.sum(axis=1), axis=0)
        parts = [(shares[name].to_numpy(), self.by_position[name]) for name in positions]
        return ByPick(
            np.sum([share * part.values for share, part in parts], axis=0),
            np.sum([share * part.replicates for share, part in parts], axis=0),
        )


def fit_chances(players: pd.DataFrame, outcome: str, replicates: int = 0, seed: int = 0) -> Chances:
    """All positions share one curve, and each has a shift that is small unless the data insist."""
    positions = pd.get_dummies(players["position"], dtype=float)
    # It is the chance of avoiding a bust that falls with the pick.
    good = 1 - players[outcome] if outcome == "bust" else players[outcome]
    fit = fit_by_pick(players["pick"], good, True, replicates, seed, positions)
    curves = {name: fit.curve(group) for group, name in enumerate(positions)}
    if outcome == "bust":
        curves = {name: 1.0 - curve for name, curve in curves.items()}
    distances = np.log(PICKS[:, None] / players["pick"].to_numpy()) / _BANDWIDTH
    weights = np.exp(-(distances**2) / 2) @ positions.to_numpy()
    return Chances(curves, pd.DataFrame(weights, columns=positions.columns))
