"""The calculation behind the paper's Table 1, which differs from the one that its text describes.

It solves each trade for the second pick paid, leaves out the first, and takes future picks at the
slots that they later became. The loss that results is discontinuous and has no minimum.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.sparse import csr_array

from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.families.weibull import weibull
from pickworth.draft.curves.published import PAPER_START
from pickworth.draft.curves.residual import LEAST_WORTH, Equations
from pickworth.draft.paper.settings import LOSSES, PaperSettings
from pickworth.draft.paper.tables import PICKS, TABLE_1
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import require_covered

OUT_OF_BOUNDS = 1e10
MAX_ITERATIONS = 1000
DIFFERENCES = np.array([(0, 0), (1e-8, 0), (0, 1e-8)])  # SciPy's, for a numerical gradient
POINT = ["lambda", "beta", "loss_value"]


class PublishedLoss(NamedTuple):
    paid: csr_array
    log_pick: Floats
    weights: Floats
    p: int

    @classmethod
    def of(cls, solved: Equations, name: str, counts: Floats | None = None) -> "PublishedLoss":
        """On all the trades, or on a resample that holds each `counts` times."""
        weights = solved.merge(np.ones((1, len(solved.row_of))) if counts is None else counts[None])
        rows = np.flatnonzero(weights)
        return cls(solved.paid[rows], solved.log_pick[rows], weights[0, rows], int(name[1:]))

    def at(self, points: Floats) -> Floats:
        """The loss at each row of (λ, β)."""
        rate, shape = points.T[..., None]
        with np.errstate(all="ignore"):
            worth = (self.paid @ weibull(PICKS, rate, shape).T).T
            depth = np.maximum(-np.log(np.where(worth <= 0, LEAST_WORTH, worth)), 0)
            implied = 1 + (depth / rate) ** (1 / shape)
            loss = np.abs(self.log_pick - np.log(implied)) ** self.p @ self.weights
        return np.where((points > 0).all(axis=1), loss, OUT_OF_BOUNDS)

    def stop(self, start: Sequence[float] = PAPER_START) -> Floats:
        """λ, β and the loss where L-BFGS-B stops, unbounded and with numerical gradients."""

        def with_gradient(point: Floats) -> tuple[float, Floats]:
            points = point + DIFFERENCES  # all three at once, where SciPy would ask for each
            losses = self.at(points)
            return losses[0], (losses[1:] - losses[0]) / (points[1:].diagonal() - point)

        options = {"maxiter": MAX_ITERATIONS}
        result = minimize(with_gradient, start, jac=True, method="L-BFGS-B", options=options)
        return np.append(result.x, result.fun)

    def nelder_mead(self) -> Floats:
        result = minimize(lambda point: self.at(point[None])[0], PAPER_START, method="Nelder-Mead")
        return np.append(result.x, result.fun)


def trades_in(source: Path, settings: PaperSettings) -> list[Trade]:
    trades, (first, last) = read_trades(source), settings.seasons
    require_covered(trades, (first, last), source.name)
    return [trade for trade in trades if first <= trade.season <= last]


def counts(trades: Sequence[Trade]) -> pd.DataFrame:
    """One row: the trades in the file and in the calculation, and those with a future pick."""
    row: dict[str, int] = {}
    for name, some in (("in_file", trades), ("used", usable(trades))):
        row |= {name: len(some), f"{name}_future": sum(not trade.same_year for trade in some)}
    return pd.DataFrame([row])


def usable(trades: Sequence[Trade]) -> list[Trade]:
    return [trade for trade in trades if len(trade.down_gets) > 1]


def solved_for_second(trades: Sequence[Trade]) -> Equations:
    def slot(pick: Pick) -> int:
        return (pick.slot or 0) - 1

    return Equations.of(
        (
            slot(trade.down_gets[1]) + 1,
            [(slot(pick), 1.0) for pick in trade.up_gets]
            + [(slot(pick), -1.0) for pick in trade.down_gets[1:4]],
        )
        for trade in usable(trades)
    )


def checks(solved: Equations) -> pd.DataFrame:
    """What does repeat: the loss at Table 1's points, and where Nelder-Mead ends."""
    rows = []
    for name in LOSSES:
        loss = PublishedLoss.of(solved, name)
        rows.append((name, "Table 1", *TABLE_1[name], *loss.at(np.array([TABLE_1[name]]))))
        rows.append((name, "Nelder-Mead", *loss.nelder_mead()))
    return pd.DataFrame(rows, columns=["loss", "point", *POINT])


def stopping_points(
    solved: Equations, name: str, settings: PaperSettings, seed: int
) -> pd.DataFrame:
    """L-BFGS-B from the paper's start, from nudged starts, and on resampled trades."""

    def on_resamples(counts: Floats) -> Floats:
        return np.array([PublishedLoss.of(solved, name, each).stop() for each in counts])

    nudges = np.random.default_rng(seed).uniform(-1, 1, (settings.nudged_starts, 2))
    loss = PublishedLoss.of(solved, name)
    runs: dict[str, Iterable[Floats]] = {
        "start": [loss.stop()],
        "nudged": [loss.stop(start) for start in PAPER_START * (1 + settings.nudge * nudges)],
        "resampled": bootstrap(
            on_resamples, len(solved.row_of), settings.published_replicates, seed
        ),
    }
    rows = [(name, run, *stop) for run, stops in runs.items() for stop in stops]
    return pd.DataFrame(rows, columns=["loss", "run", *POINT])
