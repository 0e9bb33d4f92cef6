"""The Weibull curve under each chosen loss, with its bootstrap intervals."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pickworth.core.config.base import SEED, checked
from pickworth.core.errors import UserError
from pickworth.core.evaluation import Floats, interval
from pickworth.draft.curves.bootstrap import bootstrap
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.curve import Curve, Normed
from pickworth.draft.curves.families import Weibull, chart_values
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.residual import equations
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.curves.solver import Problem, fit
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.select import (
    MIN_TRADES,
    LeftOut,
    require_covered,
    require_enough,
    select,
)


class WeibullFit(NamedTuple):
    rate: float  # λ
    shape: float  # β
    loss: float
    chart: Chart
    rate_interval: tuple[float, float] | None = None
    shape_interval: tuple[float, float] | None = None


def select_to_fit(
    trades: Sequence[Trade], seasons: tuple[int, int] | None, name: str
) -> tuple[list[Trade], list[LeftOut]]:
    """The same-year trades of picks in those seasons, or a refusal that names the cause."""
    wanted = range(seasons[0], seasons[1] + 1) if seasons else None
    require_covered(trades, wanted or (), name)
    kept, left_out = select(trades, wanted)
    require_enough(kept, left_out, name)
    return kept, left_out


def problems(trades: Sequence[Trade], settings: FitSettings) -> dict[str, Problem]:
    """One problem for each loss, on same-year trades of picks."""
    solved_for_best = equations(trades)
    if (different := len(solved_for_best.log_pick)) < MIN_TRADES:
        raise UserError(
            f"Only {different} of these {len(trades)} trades differ from one another; "
            f"a fit needs at least {MIN_TRADES}."
        )
    curve: Curve = Weibull(start=settings.start)
    if settings.package_norm != 1:
        curve = Normed(curve, settings.package_norm)
    iterations = settings.max_iterations if settings.optimizer == "l-bfgs-b" else None
    return {
        name: Problem(curve, solved_for_best, Lp.named(name), iterations)
        for name in settings.losses
    }


def on_chart_scale(theta: Floats) -> Floats:
    """Each row of theta as the values of picks, with pick 1 at 3,000."""
    return TOP_VALUE * chart_values(Weibull(least_shape=0), np.atleast_2d(theta))


def summarise(
    name: str,
    theta: Floats,
    loss: float,
    replicates: Floats | None,
    level: float,
    seasons: tuple[int, int],
) -> WeibullFit:
    """A fit with percentile intervals from its replicates' thetas, where it has any."""
    rate, shape = Weibull().parameters(theta).tolist()
    values = on_chart_scale(theta)[0]
    if replicates is None:
        return WeibullFit(rate, shape, loss, Chart.of(name, values, seasons=seasons))
    low, high = interval(on_chart_scale(replicates), level)
    rates, shapes = interval(Weibull().parameters(replicates), level).T.tolist()
    chart = Chart.of(name, values, low, high, seasons)
    return WeibullFit(rate, shape, loss, chart, tuple(rates), tuple(shapes))


def season_span(trades: Sequence[Trade]) -> tuple[int, int]:
    return min(trade.season for trade in trades), max(trade.season for trade in trades)


def fit_trades(
    trades: Iterable[Trade],
    losses: str | Sequence[str] = "l1,l2",
    replicates: int = 10_000,
    seed: int = SEED,
    level: float = 0.95,
    workers: int = 1,
    **settings: Any,
) -> dict[str, WeibullFit]:
    """Fit the same-year, picks-only trades among `trades`; `select` accounts for the others.

    With no replicates there are no intervals. `settings` are the others under `fit` in the config.
    """
    kept, _ = select_to_fit(list(trades), None, "The list of trades")
    by_name = problems(kept, checked(FitSettings, {"losses": losses, **settings}, "fit"))
    best = {name: fit(problem) for name, problem in by_name.items()}
    drawn = {}
    if replicates:
        checked(BootstrapSettings, {"replicates": replicates, "level": level}, "bootstrap")
        fits = [(by_name[name], theta) for name, (theta, _) in best.items()]
        solved = bootstrap(fits, replicates, seed, workers=workers)
        drawn = {name: each.theta for name, each in zip(best, solved, strict=True)}
    return {
        name: summarise(name, theta, loss, drawn.get(name), level, season_span(kept))
        for name, (theta, loss) in best.items()
    }
