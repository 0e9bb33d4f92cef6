"""Two questions put to the outcomes: the loser's curse, and L1 as depth against L2 as stars."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pickworth.core.evaluation import cluster_means, interval
from pickworth.core.reporting.claims import Claim, Verdict, holds_if
from pickworth.draft.curves.chart import Chart
from pickworth.draft.outcomes.smoothing import ByPick
from pickworth.draft.outcomes.yields import POSITIONS, Curves, at_position
from pickworth.draft.trades.rounds import REGULAR_PICKS

LATE_FIRST = (25, 32)
TOP = (1, 5)  # without a curve, pick 1 alone has too few players to average
_CLEAR = 0.01  # a smaller difference in distance is no difference in taste
_WHO = {"all": "all players", "qb": "quarterbacks", "other": "other positions"}


def curse_table(
    curves: Curves, contracts: pd.DataFrame, cost: np.ndarray, seed: int
) -> pd.DataFrame:
    """The surplus of a late first-round pick less that of the top: above 0 is the curse."""
    late = slice(LATE_FIRST[0] - 1, LATE_FIRST[1])
    rows = []
    for position in POSITIONS:
        curve = curves["surplus", position]
        gaps = curve.replicates[:, late].mean(axis=1) - curve.replicates[:, 0]
        rows.append(
            (position, "curve", curve.values[0], curve.values[late].mean(), *interval(gaps))
        )

        players = at_position(contracts, position)
        surplus = players["pay"] - cost[players["pick"] - 1]
        top, tail = (surplus[players["pick"].between(*picks)] for picks in (TOP, LATE_FIRST))
        if min(len(top), len(tail)) > 1:
            gaps = cluster_means(tail, seed=seed) - cluster_means(top, seed=seed + 1)
            rows.append((position, "plain means", top.mean(), tail.mean(), *interval(gaps)))
    table = pd.DataFrame(rows, columns=["position", "method", "top", "late", "low", "high"])
    table.insert(4, "gap", table["late"] - table["top"])
    return table.round(6)


def curse_claims(curse: pd.DataFrame) -> list[Claim]:
    claims = []
    for row in curse[curse["method"] == "curve"].itertuples():
        verdict: Verdict = "holds" if row.low > 0 else "does not hold"
        why = "The whole interval lies on one side of 0."
        if row.low <= 0 <= row.high:
            verdict = "partly" if row.gap > 0 else "does not hold"
            why = "That is the best estimate; the interval includes 0, so it is not certain."
        claims.append(
            Claim(
                f"The loser's curse, for {_WHO[row.position]}",
                "A late first-round pick brings more surplus than pick 1",
                f"{row.late:.1%} of the cap against {row.top:.1%}; "
                f"the gap is {row.gap:+.1%} ({row.low:+.1%} to {row.high:+.1%})",
                verdict,
                why,
            )
        )
    return claims


def _shares(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=-1, keepdims=True)


def distance(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The share of a draft's value that must move between picks to turn one into the other."""
    return abs(_shares(one) - _shares(other)).sum(axis=-1) / 2


def reading_table(prices: Mapping[str, Chart], ideals: Mapping[str, ByPick]) -> pd.DataFrame:
    """Each curve's first-round share, and its distance from each ideal, with intervals."""
    curves = {name: np.array(chart.values) for name, chart in prices.items()}
    curves |= {name: ideal.values for name, ideal in ideals.items()}
    rows = []
    for name, values in curves.items():
        row = {"curve": name, "first_round_share": _shares(values)[:REGULAR_PICKS].sum()}
        for aim, ideal in ideals.items():
            row[f"from_{aim}"] = distance(values, ideal.values)
            if name in prices:
                ends = interval(distance(values, ideal.replicates))
                row[f"from_{aim}_low"], row[f"from_{aim}_high"] = ends
        rows.append(row)
    return pd.DataFrame(rows).round(4)


def reading_claims(l1: Chart, l2: Chart, depth: ByPick, stars: ByPick) -> list[Claim]:
    """A loss stands for an aim if it is nearer to it than to the other, and than its rival is.

    Each comparison must hold by a clear margin in 97.5% of the resamples of players.
    """
    prices = {"L1": np.array(l1.values), "L2": np.array(l2.values)}
    aims = {"depth": depth, "stars": stars}
    between = distance(prices["L1"], prices["L2"])
    claims = []
    for loss, aim, rival, other_aim in (
        ("L1", "depth", "L2", "stars"),
        ("L2", "stars", "L1", "depth"),
    ):
        own = distance(prices[loss], aims[aim].replicates)
        fits_aim = interval(distance(prices[loss], aims[other_aim].replicates) - own)[0] > _CLEAR
        beats_rival = interval(distance(prices[rival], aims[aim].replicates) - own)[0] > _CLEAR
        near, far, rivals = (
            distance(prices[price], aims[ideal].values)
            for price, ideal in ((loss, aim), (loss, other_aim), (rival, aim))
        )
        claims.append(
            Claim(
                f"{loss} prices picks for {aim}",
                f"{loss} suits a team that drafts for {aim}",
                f"{loss} is {near:.1%} from {aim} and {far:.1%} from {other_aim}; "
                f"{rival} is {rivals:.1%} from {aim}",
                holds_if(fits_aim and beats_rival, fits_aim),
                f"{loss} is {'' if fits_aim else 'not '}clearly nearer to {aim} than to "
                f"{other_aim}, and is {'' if beats_rival else 'not '}clearly nearer to it than "
                f"{rival} is. The two fits are {between:.1%} apart.",
            )
        )
    return claims
