"""The fits on all seasons, and their bootstrap: the chart, the premium and the rolling windows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.bootstrap import bootstrap
from pickworth.core.evaluation import Floats, interval
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.families import chart_values
from pickworth.draft.curves.published import MASSEY_THALER_KEEP_RATE
from pickworth.draft.curves.solver import refit
from pickworth.draft.market.model import (
    CURVE,
    MARKET,
    Recipe,
    WeightedProblem,
    keep_rate_of,
    noise_scale,
    premium_of,
    vague_interval,
    weighted_problem,
)
from pickworth.draft.market.refits import LEAST_TRAINING
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.select import MIN_TRADES

MOVING_UP, KEEP_RATE = "moving up", "keep rate"
SIDE_FIT_SHARE = 5  # a fit other than the chart's gets a fifth of the replicates
LEAST_REPLICATES = 20
WINDOW_STEP = 2
YARDSTICK = 32  # pick 1 is seldom traded, so curves are compared from here
WINDOW_PICKS = (10, 64, 100, 150, 200)


class Fitted(NamedTuple):
    theta: Floats
    replicates: Floats
    trades: int
    seasons: tuple[int, int]


class FitSpec(NamedTuple):
    """A fit that gets an interval."""

    sample: Sample
    weighted: WeightedProblem
    replicates: int

    def fit(self, seed: int) -> Fitted:
        problem, weights, theta = (
            self.weighted.problem,
            self.weighted.weights,
            self.weighted.solve(),
        )
        replicates = bootstrap(
            lambda counts: refit(problem, theta, counts * weights).theta,
            len(self.sample),
            self.replicates,
            seed,
        )
        seasons = int(self.sample.season.min()), int(self.sample.season.max())
        return Fitted(theta, replicates, len(self.sample), seasons)


class Fits(NamedTuple):
    market: Fitted
    moving_up: Fitted  # with a free premium for the team that moves up
    windows: list[Fitted]


def fit_all(sample: Sample, recipe: Recipe, settings: MarketSettings, seed: int) -> Fits:
    scale, unfading = noise_scale(sample), recipe._replace(half_life=None)
    fewer = max(settings.replicates // SIDE_FIT_SHARE, LEAST_REPLICATES)
    specs = [
        FitSpec(sample, weighted_problem(sample, recipe, scale), settings.replicates),
        FitSpec(sample, weighted_problem(sample, unfading, scale, premium=True), fewer),
    ]
    first, last = sample.season.min(), sample.season.max()
    for end in reversed(range(last, first + settings.window - 2, -WINDOW_STEP)):
        inside = (sample.season > end - settings.window) & (sample.season <= end)
        if inside.sum() >= LEAST_TRAINING:
            window = sample.where(inside)
            specs.append(FitSpec(window, weighted_problem(window, unfading, scale[inside]), fewer))
    market, moving_up, *in_windows = (spec.fit(seed) for spec in specs)
    return Fits(market, moving_up, in_windows)


def market_chart(fitted: Fitted, level: float) -> Chart:
    values = TOP_VALUE * chart_values(CURVE, np.vstack([fitted.theta, fitted.replicates]))
    low, high = interval(values[1:], level)
    return Chart.of(MARKET, values[0], low, high, fitted.seasons)


def relative_values(fitted: Fitted, level: float) -> pd.DataFrame:
    """Each pick's value as a multiple of the yardstick's, with its interval."""
    values = chart_values(CURVE, np.vstack([fitted.theta, fitted.replicates]))
    values /= values[:, [YARDSTICK - 1]]
    low, high = interval(values[1:], level)
    picks = np.arange(values.shape[1]) + 1
    return pd.DataFrame({"pick": picks, "value": values[0], "low": low, "high": high})


def keep_rate(fitted: Fitted, future_trades: int, level: float) -> Estimate:
    ends = interval(keep_rate_of(fitted.replicates), level)
    if future_trades < MIN_TRADES:
        ends = MASSEY_THALER_KEEP_RATE * vague_interval(level)
    return Estimate(float(keep_rate_of(fitted.theta)), *ends)


def moving_up_premium(fitted: Fitted, level: float) -> Estimate:
    ends = interval(premium_of(fitted.replicates), level)
    return Estimate(float(premium_of(fitted.theta)), *ends)


def windows(fits: Sequence[Fitted], level: float) -> pd.DataFrame:
    """A few picks' relative values in each window of seasons."""
    return pd.concat(
        relative_values(fitted, level)
        .iloc[np.subtract(WINDOW_PICKS, 1)]
        .assign(first_season=fitted.seasons[0], last_season=fitted.seasons[1], trades=fitted.trades)
        for fitted in fits
    )
