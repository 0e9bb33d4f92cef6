"""The market's curve: a bent Weibull and a keep rate, under a heavy-tailed loss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import hstack
from scipy.special import ndtri

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.discount import Discounted
from pickworth.draft.curves.families import Weibull, chart_values
from pickworth.draft.curves.losses import StudentT
from pickworth.draft.curves.published import MASSEY_THALER_KEEP_RATE, published_fit
from pickworth.draft.curves.residual import linearise
from pickworth.draft.curves.solver import Problem, fit
from pickworth.draft.curves.spline import BUMPS, BentWeibull
from pickworth.draft.market.noise import FREEDOM, fit_spread
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.trades.model import LAST_PICK

MARKET = "market"
WEIBULLS = {"weibull-l1": 1, "weibull-l2": 2}  # plain rivals, and the p of each one's loss
CURVE = Discounted(BentWeibull(), times=0)  # for reading theta; a fit sets its own `times`
TOLERANCE = 1e-9  # the share of the loss left unclaimed; less would not move a miss's fifth digit
RATE_ROOM = 0.5  # the prior sd of ln(keep rate) and ln(1 + premium); a few trades outweigh it


class Recipe(NamedTuple):
    """One candidate: how far the curve may leave the Weibull, and how fast old trades fade."""

    johnson_room: float
    spline_room: float
    half_life: float | None

    def __str__(self) -> str:
        fading = f"half-life {self.half_life:g}" if self.half_life else "no fading"
        return f"Johnson {self.johnson_room:g}, spline {self.spline_room:g}, {fading}"


def recipes(settings: MarketSettings) -> dict[str, Recipe]:
    grid = product(settings.johnson_room, settings.spline_room, settings.half_lives)
    return {str(recipe): recipe for recipe in map(Recipe._make, grid)}


@dataclass(frozen=True)
class WeightedProblem:
    """A problem, and the weight of each of its trades."""

    problem: Problem
    weights: Floats

    def solve(self) -> Floats:
        return fit(self.problem, self.weights, tolerance=TOLERANCE)[0]


def noise_scale(sample: Sample) -> Floats:
    """The usual size of each trade's residual, learnt from a plain Weibull's.

    It depends on the price paid and never on the pick bought, which is what we predict.
    """
    implied = sample.implied_picks(published_fit("massey-thaler"), MASSEY_THALER_KEEP_RATE)
    first_paid = [
        min(pick.number or LAST_PICK for pick in trade.down_gets) for trade in sample.trades
    ]
    move = np.log(np.clip(np.log(first_paid / implied), 0.02, 1) / 0.15)
    features = np.column_stack(
        [np.ones(len(sample)), np.log(implied / 64), move * ~sample.future, sample.future]
    )
    curve = Discounted(Weibull(), sample.years_ahead)
    ridge = _ridge([np.inf, np.inf, RATE_ROOM], len(sample))
    scale = 0.05 * np.sqrt(64 / implied)
    pilot = Problem(curve, sample.equations, StudentT(scale, FREEDOM), ridge=ridge)
    theta = WeightedProblem(pilot, np.ones(len(sample))).solve()
    residuals = linearise(curve, sample.equations, theta[None])[0][0]
    return np.exp(features @ fit_spread(residuals, features))


def _ridge(rooms: Sequence[float], trades: float) -> Floats:
    """Normal priors with these standard deviations, on the scale of a mean loss."""
    return 1 / (np.maximum(rooms, 1e-4) ** 2 * trades)


def vague_interval(level: float) -> Floats:
    """The prior's interval for a rate, as multiples of its centre: all there is, without trades."""
    return np.exp(RATE_ROOM * ndtri([(1 - level) / 2, (1 + level) / 2]))


def weighted_problem(
    sample: Sample, recipe: Recipe, scale: Floats, *, premium: bool = False
) -> WeightedProblem:
    """Set up a fit. With `premium`, moving up costs a share more, which is theta's last entry."""
    age = sample.season.max() - sample.season
    weights = 0.5 ** (age / (recipe.half_life or np.inf))
    rooms = [np.inf, np.inf, recipe.johnson_room, *[recipe.spline_room] * BUMPS, RATE_ROOM]
    curve, equations = replace(CURVE, times=sample.years_ahead), sample.equations
    if premium:
        # What is paid moves to a second copy of the slots, where it buys less.
        apart = hstack([sample.net - sample.paid, sample.paid], format="csr")
        equations = replace(equations, paid=apart)
        curve = Discounted(curve, times=1, name="buying_power", start=1.0)
        rooms.append(RATE_ROOM)
    ridge = _ridge(rooms, weights.sum())
    return WeightedProblem(
        Problem(curve, equations, StudentT(scale, FREEDOM), ridge=ridge), weights
    )


def chart_of(model: str, theta: ArrayLike) -> Chart:
    """The chart of a fit: one of WEIBULLS, or else a recipe for the market's curve."""
    theta = np.atleast_2d(np.asarray(theta, dtype=float))
    curve = Weibull() if model in WEIBULLS else CURVE
    return Chart.of(model, TOP_VALUE * chart_values(curve, theta)[0])


def keep_rate_of(theta: ArrayLike) -> Floats:
    """Of one market fit, or of each row of them."""
    return CURVE.parameters(np.asarray(theta, dtype=float))[..., -1]


def premium_of(theta: ArrayLike) -> Floats:
    return np.exp(-np.asarray(theta, dtype=float)[..., -1]) - 1
