"""Fit the price of a veteran to real trades, and its range to the misses on unseen ones."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

from pickworth.core.errors import UserError
from pickworth.draft.prices.veterans.deals import Deal, log_value
from pickworth.draft.prices.veterans.model import COVERAGE, TERMS, VeteranModel, pick_at
from pickworth.draft.trades.model import LAST_PICK

_ROUNDING = 0.5  # a miss in logged value counts as its square below this, and as its size above
_PRIOR_SPREAD = 2.0  # how far a weight is thought likely to lie from its expected value
_KNOTS = (1, 50, 100, 150, 200, 230, LAST_PICK)
_NEIGHBOURS = 0.25  # the share of trades, nearest in predicted price, that set a range
_FEWEST_NEIGHBOURS = 30
_EXPECTED = np.array([term.expected for term in TERMS.values()])


def fit_weights(deals: Sequence[Deal]) -> VeteranModel:
    """The model without its range. The loss is nearly absolute, so it aims at the median price."""
    terms = np.array([[term.of(deal.player) for term in TERMS.values()] for deal in deals])
    real = log_value(np.array([deal.pick for deal in deals]))

    def residuals(fit: np.ndarray) -> np.ndarray:
        picks = 1 + (LAST_PICK - 1) * expit(-fit[0] - terms @ fit[1:])
        miss = log_value(picks) - real
        # Each square is twice the loss, less a constant.
        robust = miss * np.sqrt(2 / (np.hypot(miss, _ROUNDING) + _ROUNDING))
        return np.concatenate([robust, (fit[1:] - _EXPECTED) / _PRIOR_SPREAD])

    bounds = ([-np.inf, *np.zeros(len(TERMS))], np.inf)
    # So fine that a price rounds to the same pick on any processor.
    fit = least_squares(
        residuals, [-2, *(_EXPECTED + 0.1)], "3-point", bounds, ftol=1e-14, xtol=1e-14, gtol=1e-14
    )
    base, *weights = fit.x.round(6)
    seasons = [deal.season for deal in deals]
    return VeteranModel(
        seasons=(min(seasons), max(seasons)),
        trades=len(deals),
        base=float(base),
        weights=dict(zip(TERMS, map(float, weights), strict=True)),
        spread=(),
        most_production={},
        highest_score=0,
    )


def fit_model(deals: Sequence[Deal]) -> VeteranModel:
    model = fit_weights(deals)
    players = sorted((deal.player for deal in deals), key=lambda player: player.production)
    return model._replace(
        spread=_spread(deals),
        most_production={player.position: round(player.production, 3) for player in players},
        highest_score=round(max(map(model.score, players)), 3),
    )


def _spread(deals: Sequence[Deal]) -> list[list[float]]:
    """The usual misses near each price, with each season priced by a fit to the others."""
    models = {
        season: fit_weights([deal for deal in deals if deal.season != season])
        for season in {deal.season for deal in deals}
    }
    picks = np.array([pick_at(models[deal.season].score(deal.player)) for deal in deals])
    misses = np.sqrt([deal.pick for deal in deals]) - np.sqrt(picks)
    neighbours = max(round(_NEIGHBOURS * len(deals)), _FEWEST_NEIGHBOURS)
    tails = [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2]
    spread = []
    for knot in _KNOTS:
        near = np.argsort(abs(picks - knot), kind="stable")[:neighbours]
        # Weibull's quantiles are those that a new case falls between at the stated rate.
        dear, cheap = np.quantile(misses[near], tails, method="weibull").round(3).tolist()
        spread.append([knot, min(dear, 0), max(cheap, 0)])
    return spread


def fit_each_season(deals: Sequence[Deal], first_tested: int) -> dict[int, VeteranModel]:
    """A model for each season from the trades before it, up to one that has seen them all."""
    seasons = {deal.season for deal in deals}
    early = [deal.season for deal in deals if deal.season < first_tested]
    if len(early) < _FEWEST_NEIGHBOURS or len(set(early)) < 2 or first_tested > max(seasons):
        raise UserError(
            f"Pricing veterans needs {_FEWEST_NEIGHBOURS} trades of one player for picks, from two "
            f"seasons before {first_tested}, and some after. There are {len(early)} before and "
            f"{len(deals) - len(early)} after. See `players` and `trades` in the config."
        )
    return {
        season: fit_model([deal for deal in deals if deal.season < season])
        for season in range(first_tested, max(seasons) + 2)
    }
