"""The choice likelihood as an estimator of the chart itself.

The market chart is fitted to the prices paid, though a team can pay only with the picks that it
holds. Here the chart is bent until the packages paid are as likely as can be among those on offer.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.interpolate import BSpline
from scipy.sparse import block_diag, csr_array

from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.packages.logit import as_matrix, fit_logit
from pickworth.draft.market.packages.moves import PricesOfTheDay, RealMove
from pickworth.draft.market.packages.walk import PRIOR, PRIOR_SD, TrainingCase, recency
from pickworth.draft.prices.candidates import Bundles, Floats, Indices
from pickworth.draft.prices.choice import balance_terms
from pickworth.draft.trades.model import LAST_PICK, Pick

BEND_SD = 0.25  # the prior sd of each bend, and of the keep rate, in logs
STEP = 1e-5  # for the slope of the balance terms


def _bends() -> Floats:
    """Cubic B-splines, evenly spaced in √pick, as (picks, splines)."""
    place = np.linspace(0, 1, LAST_PICK) ** 0.5
    knots = np.pad(np.linspace(0, 1, 4), 3, mode="edge")
    return BSpline.design_matrix(place, knots, 3).toarray()


def _membership(bundles: Bundles[Pick], rows: Indices) -> Floats:
    """Which picks each of some bundles holds, as (bundles, picks)."""
    return (bundles.rows[rows, :, None] == np.arange(len(bundles.picks))).any(axis=1) * 1.0


def _sides(cases: Iterable[TrainingCase]) -> tuple[csr_array, csr_array, csr_array, Indices]:
    """The picks paid and received in each option, and each pick's slots and years ahead."""
    paid, received, slots, years = [], [], [], []
    for move, sampled, *_ in cases:
        pays = _membership(sampled.payments, sampled.paid)
        gets = np.column_stack([np.ones(len(pays)), _membership(sampled.returns, sampled.back)])
        picks = [*sampled.payments.picks, move.target, *sampled.returns.picks]
        # The last option, some other package, has no price: the target for itself will do.
        level = np.eye(len(picks))[pays.shape[1]]
        paid.append(np.vstack([np.hstack([pays, 0 * gets]), level]))
        received.append(np.vstack([np.hstack([0 * pays, gets]), level]))
        slots += [move.prices.slots(pick) for pick in picks]
        years += [pick.season - move.trade.season for pick in picks]
    pay, get = (block_diag([*map(csr_array, side)], format="csr") for side in (paid, received))
    return pay, get, csr_array(np.array(slots)), np.array(years)


def fit_chart(cases: Sequence[TrainingCase], start: PricesOfTheDay) -> Chart:
    """Fit the chart, the keep rate and the coefficients to the real choices, from `start`."""
    bends, (paid, received, slots, years) = _bends(), _sides(cases)
    sizes = [len(case.sampled) + 1 for case in cases]
    targets = np.repeat([case.sampled.target for case in cases], sizes)
    future = np.concatenate([np.append(case.sampled.has_future, False) for case in cases])
    priced = list(balance_terms(np.zeros(1), future[:1], 1))
    # Prices on charts that stay put are left out, or the fit would only make up for those.
    fixed = [
        name for name in PRIOR.package if name not in (*priced, "johnson_miss", "miss_by_move")
    ]
    columns = [list(PRIOR.package).index(name) for name in fixed]
    terms = np.concatenate([case.package.terms[:, columns] for case in cases])
    cuts = np.cumsum([bends.shape[1], 1, len(priced)])

    def chart_values(bend: Floats) -> Floats:
        return np.array(start.chart.values) * np.exp(bends @ bend)

    def scores(theta: Floats) -> tuple[Floats, Floats]:
        bend, keep, on_price, on_terms = np.split(theta, cuts)
        kept = (start.keep_rate * np.exp(keep)) ** years
        by_bend = kept[:, None] * (slots @ (chart_values(bend)[:, None] * bends))
        worth = by_bend.sum(axis=1)  # the splines add up to 1
        picks = np.column_stack([worth, by_bend, years * worth])
        pays, gets = paid @ picks, received @ picks
        log_ratio = np.log(pays[:, 0] / gets[:, 0])
        balance, nudged = (
            as_matrix(balance_terms(log_ratio + step, future, targets), priced)
            for step in (0, STEP)
        )
        slope = (nudged - balance) @ on_price / STEP
        by_chart = slope[:, None] * (pays[:, 1:] / pays[:, :1] - gets[:, 1:] / gets[:, :1])
        return balance @ on_price + terms @ on_terms, np.hstack([by_chart, balance, terms])

    prior = np.array([0] * cuts[1] + [PRIOR.package[name] for name in (*priced, *fixed)])
    prior_sd = np.where(np.arange(len(prior)) < cuts[1], BEND_SD, PRIOR_SD)
    choices = [case.package for case in cases]
    theta = fit_logit(choices, recency(cases), prior, prior_sd, scores=scores)
    return Chart.of("likelihood", chart_values(theta[: cuts[0]]))


def chart_misses(cases: Sequence[TrainingCase], days: Mapping[int, PricesOfTheDay]) -> pd.DataFrame:
    """Each same-year trade of those seasons, and both charts' misses on it, in picks."""
    rows = []
    for season, prices in days.items():
        earlier = [case for case in cases if case.move.trade.season < season]
        moves = [case.move for case in cases if case.move.trade.season == season]
        tested = [move for move in moves if move.trade.same_year]
        if earlier and tested:
            charts = prices.chart, fit_chart(earlier, prices)
            rows += [(season, *(_miss(move, chart) for chart in charts)) for move in tested]
    return pd.DataFrame(rows, columns=["season", "market", "likelihood"])


def _miss(move: RealMove, chart: Chart) -> float:
    paid, received = (
        sum(chart.value(pick.number or 0) for pick in side if pick != move.target)
        for side in (move.trade.down_gets, move.trade.up_gets)
    )
    return abs(chart.implied_pick(paid - received) - (move.target.number or 0))
