"""Paik's claims beside what we find."""

import pandas as pd

from pickworth.boxscore import linear
from pickworth.boxscore.features import EIGHT, PUBLISHED, PUBLISHED_INTERCEPT
from pickworth.boxscore.splits import (
    BOOSTED,
    FOREST,
    LINEAR,
    LOCAL,
    SELECTION_TEST,
    Trials,
    score,
    spread,
)
from pickworth.core.reporting.claims import Claim, holds_if

# Table 3 of Paik's paper, with the R² and the accuracy that its prose gives.
PUBLISHED_SCORES = pd.DataFrame(
    [
        ("linear regression", 36.652, 6.054, 0.6447, 0.882),
        ("random forest", 48.379, 6.956, None, None),
        ("boosting", 47.14, 6.866, None, None),
    ],
    columns=["model", "mse", "rmse", "r2", "accuracy"],
)


def claims(rows: pd.DataFrame, trials: Trials, passing: pd.DataFrame) -> list[Claim]:
    return [
        *_accuracy(trials),
        *_linear_model(rows, trials),
        *_other_methods(trials),
        *_passer_rating(passing.set_index("feature")),
    ]


def _accuracy(trials: Trials) -> list[Claim]:
    ours, paik = spread(trials.scores, "model").set_index("model").loc[LINEAR], PUBLISHED_SCORES
    measures = {"rmse": ("RMSE", ".2f"), "r2": ("R²", ".3f"), "accuracy": ("winners picked", ".1%")}
    return [
        Claim(
            f"The linear model on held-out games: {label}",
            f"{paik[key][0]:{spec}}",
            f"{ours[key]:{spec}} ({low:{spec}} to {high:{spec}})",
            holds_if(low <= paik[key][0] <= high),
            "It holds if it lies within the middle 95% of our splits.",
        )
        for key, (label, spec) in measures.items()
        for low, high in [ours[[f"{key}_low", f"{key}_high"]]]
    ]


def _linear_model(rows: pd.DataFrame, trials: Trials) -> list[Claim]:
    features, points = rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float)
    slopes = features @ list(PUBLISHED.values())
    printed, negated = (score(slopes + s * PUBLISHED_INTERCEPT, points)["rmse"] for s in (1, -1))
    fit = linear.least_squares(features, points)
    standardised = pd.Series(fit[:-1] * features.std(axis=0), EIGHT)
    ratio = standardised["pass_yards_per_attempt"] / standardised["rush_yards_per_carry"]
    low, high = (trials.coefficients[EIGHT].quantile(q) for q in (0.025, 0.975))
    inside = pd.Series(PUBLISHED).between(low, high).sum()
    shared = (trials.ranks[EIGHT] <= len(EIGHT)).sum(axis=1).mean()
    first = (trials.ranks["first_downs"] == 1).mean()
    return [
        Claim(
            "The coefficients of Table 2",
            "eight values",
            f"{inside} of 8 lie within our splits' range",
            holds_if(inside == len(EIGHT), inside >= len(EIGHT) / 2),
            "The range is the middle 95% of splits.",
        ),
        Claim(
            "The intercept is positive",
            f"{PUBLISHED_INTERCEPT}",
            f"{fit[-1]:.2f}",
            holds_if(printed < negated),
            f"Its coefficients give RMSE {printed:.1f} as printed, and {negated:.2f} with a minus.",
        ),
        Claim(
            "Forward selection picks the eight features of Table 1",
            "8 of 8",
            f"{shared:.1f} of 8 on average",
            holds_if(shared >= 7, shared >= 4),
            "Paik does not list the 28 candidates, so ours may differ.",
        ),
        Claim(
            "First downs are the strongest sign of the score",
            "selected first",
            f"selected first in {first:.0%} of splits",
            holds_if(first > 0.5, standardised.abs().idxmax() == "first_downs"),
            f"One standard deviation is worth {standardised['first_downs']:.1f} points, and one "
            f"of yards per pass {standardised['pass_yards_per_attempt']:.1f}.",
        ),
        Claim(
            "Yards per pass count for more than yards per run",
            "3 times",
            f"{ratio:.1f} times",
            holds_if(2.5 <= ratio < 3.5, ratio > 1),
            "The ratio of the standardised coefficients.",
        ),
    ]


def _other_methods(trials: Trials) -> list[Claim]:
    mse = trials.scores.pivot_table("mse", "split", "model")
    curve = trials.curves.groupby(["curve", "x"])["mse"].mean()
    eight, every = curve[SELECTION_TEST][len(EIGHT)], curve[SELECTION_TEST].iloc[-1]
    local = curve[LOCAL] / mse[LINEAR].mean() - 1
    paired = mse.dropna().mean()
    excess = paired / paired[LINEAR] - 1
    paik = PUBLISHED_SCORES["mse"] / PUBLISHED_SCORES["mse"][0] - 1
    boosted = excess[list(BOOSTED.values())]
    return [
        Claim(
            "All 28 features do about as well as the best eight",
            "similar error",
            f"MSE {every:.1f} against {eight:.1f}",
            holds_if(abs(every / eight - 1) < 0.1),
            "On the held-out games; similar means within a tenth.",
        ),
        Claim(
            "Local weighting gains nothing, and fails below τ = 2",
            "flat from τ = 2",
            f"error {local[1]:+.0%} at τ = 1, {local[2]:+.0%} at 2, at best {local.min():+.1%}",
            holds_if(local.min() > -0.05 and local[1] > 0.1 >= local[2], local.min() > -0.05),
            "The change in MSE from the linear model.",
        ),
        Claim(
            "The forest ensemble is well behind the linear model",
            f"MSE {paik[1]:.0%} higher",
            f"MSE {excess[FOREST]:+.0%}",
            holds_if(excess[FOREST] > paik[1] * 0.75, excess[FOREST] > 0),
            "Both on the same splits. Paik gives neither settings nor split.",
        ),
        Claim(
            "So is boosting",
            f"MSE {paik[2]:.0%} higher",
            "MSE " + " and ".join(f"{share:+.0%}" for share in boosted),
            holds_if(boosted.min() > paik[2] * 0.75, boosted.min() > 0),
            "At depths 1 and 2, on the same splits.",
        ),
    ]


def _passer_rating(passing: pd.DataFrame) -> list[Claim]:
    rates = {"completion_rate": ("completions", 10), "interception_rate": ("interceptions", 2)}
    judged = [
        Claim(
            f"The passer rating makes too much of {label}",
            f"{factor} times",
            f"{ours:.1f} times" if ours > 0 else "they add no points",
            holds_if(factor / 1.5 <= ours <= factor * 1.5, not 0 < ours <= 1),
            "Its weight against yards per attempt, in the rating and in points.",
        )
        for rate, (label, factor) in rates.items()
        for ours in [passing["overweight"][rate]]
    ]
    yards = passing["yards_in_points"]["completion_rate"] / 10
    completions = Claim(
        "Ten points of completion rate are worth little",
        "0.2 yards per attempt",
        f"{yards:.2f} yards per attempt",
        holds_if(yards < 0.4, yards < 1),
        "The passer rating values them at 2 yards per attempt.",
    )
    return [*judged, completions]
