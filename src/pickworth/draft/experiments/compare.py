"""Set the variants side by side: their scores, their differences, and which choice matters."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.evaluation import Floats, cluster_means, interval
from pickworth.core.labels.fitting import short_label
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.settings import BootstrapSettings
from pickworth.draft.experiments.variant import COMPARED_PICKS

# Pick 1 is seldom traded, so curves are compared after scaling them to agree at this pick.
YARDSTICK = 32
_AT_YARDSTICK = COMPARED_PICKS == YARDSTICK
_TRADED = ~_AT_YARDSTICK & (COMPARED_PICKS > 1)
CHOICES = ("curve", "loss", "seasons", "sources", "future_picks")
PAIR_COLUMNS = [
    *("variant", "against", "choice", "curve_gap", "p_value", "trades"),
    *("miss_difference", "miss_difference_low", "miss_difference_high"),
]
DIFFERENCE_COLUMNS = [
    *("variant", "against", "pick", "points", "points_low", "points_high"),
    *("relative", "relative_low", "relative_high"),
]


@dataclass(frozen=True)
class Fitted:
    name: str
    described: dict[str, Any]
    chart: pd.DataFrame
    replicates: pd.DataFrame
    heldout: pd.DataFrame

    @cached_property
    def values(self) -> Floats:
        """At the compared picks: the fit's, then each resample's."""
        drawn = self.replicates[[f"pick_{pick}" for pick in COMPARED_PICKS]]
        return np.vstack([self.chart["value"].to_numpy()[COMPARED_PICKS - 1], drawn])

    @cached_property
    def misses(self) -> pd.Series:
        scored = self.heldout.set_index("trade")
        return (scored["implied_pick"] - scored["best_pick"]).abs().astype(float)

    @property
    def off_centre(self) -> bool:
        """Whether its loss aims at a quantile other than the median, and so misses by design."""
        word, _, level = self.described["loss"].partition(":")
        return word == "quantile" and float(level or 0.5) != 0.5

    @property
    def label(self) -> str:
        """What sets it apart, in words."""
        given = self.described
        words = [short_label(given["curve"], given["loss"])]
        if any(given["seasons"]):
            words.append("{}-{}".format(*given["fitted_seasons"]))
        if given["sources"]:
            words.append(f"from {' and '.join(given['sources'])}")
        label = ", ".join(words + ["with future picks"] * given["future_picks"])
        return label[0].upper() + label[1:]


def compare(
    names: list[str],
    fits: list[Path],
    charts: list[Frame],
    replicates: list[Frame],
    heldout: list[Frame],
    settings: BootstrapSettings,
    seed: int,
) -> Outputs:
    described = [json.loads(path.read_bytes()) for path in fits]
    every = [
        Fitted(*each) for each in zip(names, described, charts, replicates, heldout, strict=True)
    ]
    skipped = [(x.name, x.described["problem"]) for x in every if "problem" in x.described]
    if not (fitted := [each for each in every if "problem" not in each.described]):
        raise UserError("\n".join(f"experiments: {name}: {why}" for name, why in skipped))
    pairs = [(later, earlier) for earlier, later in combinations(fitted, 2)]
    compared = pd.DataFrame(
        [_pair(*pair, settings.level, seed) for pair in pairs], columns=PAIR_COLUMNS
    )
    by_pick = [row for pair in pairs for row in _differences(*pair, settings.level)]
    curves = pd.concat(
        {x.name: x.chart[["pick", "value", "low", "high"]] for x in fitted}, names=["variant"]
    )
    return {
        "scores": scores(fitted, settings.level, seed),
        "parameters": parameters(fitted),
        "curves": curves.reset_index("variant"),
        "pairs": compared,
        "differences": pd.DataFrame(by_pick, columns=DIFFERENCE_COLUMNS),
        "choices": choices(compared, settings.level),
        "skipped": pd.DataFrame(skipped, columns=["variant", "why"]),
    }


def scores(fitted: Sequence[Fitted], level: float, seed: int) -> pd.DataFrame:
    rows = []
    for each in fitted:
        given, (mean, low, high) = each.described, _mean_with_interval(each.misses, level, seed)
        first, last = given["fitted_seasons"]
        seasons = each.heldout["season"]
        rows.append(
            {"variant": each.name, "curve": given["curve"], "loss": given["loss"]}
            | {"mean_miss": mean, "mean_miss_low": low, "mean_miss_high": high}
            | {
                "held_out_trades": len(seasons),
                "held_out_from": seasons.min(),
                "held_out_to": seasons.max(),
            }
            | {"trades": given["trades"], "first_season": first, "last_season": last}
            | {"label": each.label}
        )
    return pd.DataFrame(rows)


def parameters(fitted: Sequence[Fitted]) -> pd.DataFrame:
    rows = [
        (each.name, each.described["curve"], name, value, *each.described["intervals"][name])
        for each in fitted
        for name, value in each.described["parameters"].items()
    ]
    return pd.DataFrame(rows, columns=["variant", "curve", "parameter", "estimate", "low", "high"])


def choices(pairs: pd.DataFrame, level: float) -> pd.DataFrame:
    """What each choice changes, over the pairs that differ in nothing else."""
    marked = pairs.assign(
        miss_gap=pairs["miss_difference"].abs(),
        curves_differ=pairs["p_value"] < 1 - level,
        misses_differ=(pairs["miss_difference_low"] > 0) | (pairs["miss_difference_high"] < 0),
    )
    summed = marked.groupby("choice", as_index=False).agg(
        pairs=("variant", "size"),
        curve_gap=("curve_gap", "median"),
        curves_differ=("curves_differ", "sum"),
        miss_gap=("miss_gap", "median"),
        misses_differ=("misses_differ", "sum"),
    )
    return summed.sort_values("curve_gap", ascending=False)


def _mean_with_interval(values: pd.Series, level: float, seed: int) -> tuple[float, ...]:
    if values.empty:
        return (np.nan,) * 3
    return values.mean(), *interval(cluster_means(values, replicates=1000, seed=seed), level)


def _only_choice(one: Fitted, other: Fitted) -> str | None:
    differing = [key for key in CHOICES if one.described[key] != other.described[key]]
    if len(differing) != 1:
        return None
    if differing == ["loss"] and (one.off_centre or other.off_centre):
        return "quantile"
    return None if one.off_centre else differing[0]


def _paired_values(one: Fitted, other: Fitted) -> tuple[Floats, Floats]:
    """Both variants' values on the resamples that they share."""
    shared = min(len(one.values), len(other.values))
    return one.values[:shared], other.values[:shared]


def _log_ratios(one: Fitted, other: Fitted) -> Floats:
    """Of one's values to the other's, once they are scaled to agree at the yardstick."""
    ratios = np.subtract(*np.log(np.maximum(_paired_values(one, other), 1e-300)))
    return np.asarray(ratios - ratios[:, _AT_YARDSTICK])


def _differences(one: Fitted, other: Fitted, level: float) -> list[tuple[Any, ...]]:
    points, ratios = np.subtract(*_paired_values(one, other)), _log_ratios(one, other)
    columns = [points[0], *interval(points[1:], level)]
    columns += [*np.expm1([ratios[0], *interval(ratios[1:], level)])]
    return [(one.name, other.name, *row) for row in zip(COMPARED_PICKS, *columns, strict=True)]


def _pair(one: Fitted, other: Fitted, level: float, seed: int) -> tuple[Any, ...]:
    ratios = _log_ratios(one, other)[:, _TRADED]
    # One test for all the picks: how often chance alone gives so large a greatest gap.
    spread = np.maximum(ratios[1:].std(axis=0), 1e-9)
    by_chance = np.abs((ratios[1:] - ratios[0]) / spread).max(axis=1)
    p_value = (1 + (by_chance >= np.abs(ratios[0] / spread).max()).sum()) / len(ratios)
    gap = np.expm1(np.abs(ratios[0]).mean())
    misses = (one.misses - other.misses).dropna()
    heading = one.name, other.name, _only_choice(one, other)
    return *heading, gap, p_value, len(misses), *_mean_with_interval(misses, level, seed)
