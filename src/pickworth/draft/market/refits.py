"""Refit every model before each season, and choose the market's recipe from what was known."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.residual import equations
from pickworth.draft.curves.solver import Problem, fit
from pickworth.draft.market.model import (
    MARKET,
    WEIBULLS,
    Recipe,
    chart_of,
    noise_scale,
    weighted_problem,
)
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.stored import Vintages

LEAST_TRAINING = 15  # same-year trades

Refits = Mapping[int, Mapping[str, list[float]]]  # theta, by the season it precedes and by model


def refit_seasons(sample: Sample, name: str) -> list[int]:
    """Each season with enough trades before it, and the season after the last."""
    same_year = sample.season[~sample.future]
    seasons = [
        season
        for season in np.unique(sample.season).tolist()
        if (same_year < season).sum() >= LEAST_TRAINING
    ]
    if not np.isin(seasons, same_year).any():
        raise UserError(
            f"{name} has too few trades for the market chart. To be tested, it needs a season "
            f"with at least {LEAST_TRAINING} same-year trades of picks in the seasons before it."
        )
    return [*seasons, seasons[-1] + 1]


def refit(sample: Sample, seasons: Iterable[int], candidates: Mapping[str, Recipe]) -> Refits:
    """Every fit starts afresh, so that none depends on which others were made."""
    refits = {}
    for season in seasons:
        earlier = sample.where(sample.season < season)
        scale = noise_scale(earlier)
        fits = {
            name: weighted_problem(earlier, recipe, scale).solve()
            for name, recipe in candidates.items()
        }
        same_year = equations(trade for trade in earlier.trades if trade.same_year)
        for name, p in WEIBULLS.items():
            fits[name] = fit(Problem(Weibull(), same_year, Lp(p)))[0]
        refits[season] = {name: theta.tolist() for name, theta in fits.items()}
    return refits


class RecipeChoice(NamedTuple):
    """The recipes' record on held-out trades, and the one that led before each season."""

    misses: pd.DataFrame  # a column for each recipe, a row for each same-year trade, by season
    chosen: dict[int, str]
    vintages: Vintages

    @classmethod
    def of(cls, sample: Sample, refits: Refits) -> "RecipeChoice":
        seasons = sorted(refits)
        misses = pd.concat(_misses(sample, season, refits[season]) for season in seasons)
        # With no record yet, the first recipe leads.
        chosen = {season: str(misses[misses.index < season].sum().idxmin()) for season in seasons}
        vintages = {
            season: {MARKET: refits[season][recipe]}
            | {name: refits[season][name] for name in WEIBULLS}
            for season, recipe in chosen.items()
        }
        return cls(misses, chosen, vintages)

    def candidates(self, first_scored: int) -> pd.DataFrame:
        """Each recipe's mean miss in all seasons, before the scored ones and in them."""
        scored = self.misses.index >= first_scored
        parts = {"all": self.misses, "earlier": self.misses[~scored], "scored": self.misses[scored]}
        table = pd.DataFrame({name: misses.mean() for name, misses in parts.items()})
        return table.sort_values("all", kind="stable").reset_index(names="recipe")


def _misses(sample: Sample, season: int, fits: Mapping[str, list[float]]) -> pd.DataFrame:
    tested = sample.where((sample.season == season) & ~sample.future)
    misses = {
        name: np.abs(tested.implied_picks(chart_of(name, theta)) - tested.best_pick)
        for name, theta in fits.items()
        if name not in WEIBULLS
    }
    return pd.DataFrame(misses, index=tested.season)
