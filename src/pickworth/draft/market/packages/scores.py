"""Summaries of the held-out record. Every interval resamples whole trades."""

import pandas as pd

from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.market.packages.walk import LEAST_CHANCE, OURS

PLACES = {"first": 1, "top_five": 5, "top_ten": 10}
CHANCE_EDGES = (LEAST_CHANCE, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 1)
PARTNER = "partner"
PLACE_NAMES = {"first": "First", "top_five": "In the top five", "top_ten": "In the top ten"}
METHODS = {OURS: "Our choice model", "johnson": "Johnson's rule", "hill": "Hill's rule"}


def _with_ends(name: str, values: pd.Series, seed: int, level: float) -> dict[str, float]:
    low, high = interval(cluster_means(values, seed=seed), level)
    return {name: values.mean(), f"{name}_low": low, f"{name}_high": high}


def hit_rates(ranks: pd.DataFrame, seed: int, level: float) -> pd.DataFrame:
    """How often each method ranked the real choice near the top, and how often it said it would."""
    rows = []
    for subset, chosen in {"all": ranks, "same_year": ranks[ranks["same_year"]]}.items():
        for method, ranked in chosen.groupby("method", sort=False):
            row = {"subset": subset, "method": method, "trades": len(ranked)}
            row["listed"] = ranked["rank"].notna().mean()
            for name, place in PLACES.items():
                row |= _with_ends(name, ranked["rank"].astype(float) <= place, seed, level)
            rows.append(row | ranked[["first_chance", "top_five_chance"]].mean().to_dict())
    return pd.DataFrame(rows, columns=None if rows else ["subset", "method", "trades"])


def calibration(chances: pd.DataFrame, seed: int, level: float) -> pd.DataFrame:
    """Packages grouped by their stated chance, beside the share of them that were paid."""
    rows = []
    for edges, group in chances.groupby(pd.cut(chances["chance"], CHANCE_EDGES), observed=True):
        low, high = interval(cluster_means(group["paid"], group["trade"], seed=seed), level)
        rows.append(
            (edges.left, edges.right, len(group), *group[["chance", "paid"]].mean(), low, high)
        )
    columns = ["least", "most", "packages", "stated", "paid", "paid_low", "paid_high"]
    return pd.DataFrame(rows, columns=columns)


def compare_charts(misses: pd.DataFrame, seed: int, level: float) -> pd.DataFrame:
    """One row: both estimators' mean miss, and the likelihood's less the market chart's."""
    if misses.empty:
        return pd.DataFrame(columns=["trades"])
    seasons = misses["season"]
    row = {"trades": len(misses), "first_season": seasons.min(), "last_season": seasons.max()}
    row |= misses[["market", "likelihood"]].mean().to_dict()
    gap = _with_ends("gap", misses["likelihood"] - misses["market"], seed, level)
    return pd.DataFrame([row | gap])
