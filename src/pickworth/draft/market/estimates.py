"""The fits on all seasons, and their bootstrap: the chart, the premium and the rolling windows."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.evaluation import Floats, interval
from pickworth.draft.curves.bootstrap import solve_block
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.discount import MASSEY_THALER_KEEP_RATE
from pickworth.draft.curves.families import chart_values
from pickworth.draft.market.model import (
    CURVE,
    MARKET,
    Posed,
    Recipe,
    keep_rate_of,
    noise_scale,
    pose,
    premium_of,
    vague_interval,
)
from pickworth.draft.market.refits import LEAST_TRAINING
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.select import MIN_TRADES

MOVING_UP, KEEP_RATE = "moving up", "keep rate"
BLOCK = 100  # replicates that share a stream of random numbers, and so a job
WINDOW_SHARE = 5  # a window gets a fifth of the replicates
WINDOW_STEP = 2
YARDSTICK = 32  # pick 1 is seldom traded, so curves are compared from here
WINDOW_PICKS = (10, 64, 100, 150, 200)


class Question(NamedTuple):
    posed: Posed
    replicates: int
    trades: int
    seasons: tuple[int, int]


class Answer(NamedTuple):
    question: Question
    theta: Floats
    replicates: Floats


def questions(sample: Sample, recipe: Recipe, settings: MarketSettings) -> dict[str, Question]:
    """Every fit that gets an interval."""
    scale = noise_scale(sample)
    unfading = recipe._replace(half_life=None)

    def ask(trades: Sample, posed: Posed, share: int = 1) -> Question:
        seasons = int(trades.season.min()), int(trades.season.max())
        return Question(posed, max(settings.replicates // share, 20), len(trades), seasons)

    asked = {
        MARKET: ask(sample, pose(sample, recipe, scale)),
        MOVING_UP: ask(sample, pose(sample, unfading, scale, premium=True)),
    }
    first, last = asked[MARKET].seasons
    for end in reversed(range(last, first + settings.window - 2, -WINDOW_STEP)):
        inside = (sample.season > end - settings.window) & (sample.season <= end)
        if inside.sum() >= LEAST_TRAINING:
            window = sample.where(inside)
            posed = pose(window, unfading, scale[inside])
            asked[f"window to {end}"] = ask(window, posed, WINDOW_SHARE)
    return asked


def resample(
    asked: Mapping[str, Question], seed: int, part: int = 0, parts: int = 1
) -> dict[str, dict[int, list[list[float]]]]:
    """One job's share of the replicates, by question and by the first replicate of a block."""
    blocks = [
        (name, range(question.replicates)[first : first + BLOCK])
        for name, question in asked.items()
        for first in range(0, question.replicates, BLOCK)
    ]
    fits = {
        name: (question.posed.problem, question.posed.solve()) for name, question in asked.items()
    }
    solved: dict[str, dict[int, list[list[float]]]] = {name: {} for name in asked}
    for name, block in blocks[part::parts]:
        (solutions,) = solve_block([fits[name]], seed, block, asked[name].posed.weights)
        solved[name][block.start] = solutions.theta.tolist()
    return solved


def gather(
    asked: Mapping[str, Question], shares: Collection[Mapping[str, Mapping[int, list[list[float]]]]]
) -> dict[str, Answer]:
    answers = {}
    for name, question in asked.items():
        blocks = {int(first): theta for share in shares for first, theta in share[name].items()}
        replicates = np.concatenate([blocks[first] for first in sorted(blocks)])
        answers[name] = Answer(question, question.posed.solve(), replicates)
    return answers


def market_chart(answer: Answer, level: float) -> Chart:
    values = TOP_VALUE * chart_values(CURVE, np.vstack([answer.theta, answer.replicates]))
    low, high = interval(values[1:], level)
    return Chart.of(MARKET, values[0], low, high, answer.question.seasons)


def relative_values(answer: Answer, level: float) -> pd.DataFrame:
    """Each pick's value as a multiple of the yardstick's, with its interval."""
    values = chart_values(CURVE, np.vstack([answer.theta, answer.replicates]))
    values /= values[:, [YARDSTICK - 1]]
    low, high = interval(values[1:], level)
    picks = np.arange(values.shape[1]) + 1
    return pd.DataFrame({"pick": picks, "value": values[0], "low": low, "high": high})


def rates(answers: Mapping[str, Answer], future_trades: int, level: float) -> pd.DataFrame:
    """The keep rate and the premium for moving up."""
    market, moving_up = answers[MARKET], answers[MOVING_UP]
    keep_ends = interval(keep_rate_of(market.replicates), level)
    if future_trades < MIN_TRADES:
        keep_ends = MASSEY_THALER_KEEP_RATE * vague_interval(level)
    premium_ends = interval(premium_of(moving_up.replicates), level)
    rows = [
        (KEEP_RATE, future_trades, float(keep_rate_of(market.theta)), *keep_ends),
        (MOVING_UP, moving_up.question.trades, float(premium_of(moving_up.theta)), *premium_ends),
    ]
    return pd.DataFrame(rows, columns=["estimate", "trades", *Estimate._fields])


def windows(answers: Mapping[str, Answer], level: float) -> pd.DataFrame:
    """A few picks' relative values in each window; in all the seasons, if they fill no window."""
    chosen = [answer for name, answer in answers.items() if name.startswith("window")]
    return pd.concat(
        relative_values(answer, level)
        .iloc[np.subtract(WINDOW_PICKS, 1)]
        .assign(
            first_season=answer.question.seasons[0],
            last_season=answer.question.seasons[1],
            trades=answer.question.trades,
        )
        for answer in chosen or [answers[MARKET]]
    )
