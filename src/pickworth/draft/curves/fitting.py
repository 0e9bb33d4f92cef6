"""Fit curves to trades under chosen losses, with bootstrap intervals."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from pickworth.core.bootstrap import bootstrap
from pickworth.core.config.base import SEED, checked
from pickworth.core.errors import UserError
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Curve, Normed
from pickworth.draft.curves.discount import Discounted
from pickworth.draft.curves.families import Weibull, curve_named
from pickworth.draft.curves.loss import Loss
from pickworth.draft.curves.losses import loss_named
from pickworth.draft.curves.result import Fit, Fits
from pickworth.draft.curves.sample import FitSample, FuturePicks
from pickworth.draft.curves.settings import BootstrapSettings, FitOptions, FitSettings
from pickworth.draft.curves.solver import Problem, refit, survey
from pickworth.draft.trades.select import MIN_TRADES

Choice = str | Callable[..., Any]  # a built-in's name, or a user's function

# Real fits leave pick 2 over 75% of pick 1, and the typical pick traded about 3%.
LEAST_SECOND_PICK, LEAST_TYPICAL_PICK, MOST_LAST_PICK = 0.1, 1e-4, 0.9


def fit_trades(
    trades: Any,
    losses: Choice | Sequence[Choice] = "l1,l2",
    replicates: int = 10_000,
    seed: int = SEED,
    level: float = 0.95,
    workers: int = 1,
    *,
    curves: Choice | Sequence[Choice] = "weibull",
    seasons: str | int | tuple[int, int] | None = None,
    future_picks: FuturePicks = False,
    keep_lopsided: bool = False,
    **settings: Any,
) -> Fits:
    """Fit each curve under each loss to the swaps of picks in a DataFrame, a file or a list.

    The fits are named for their loss, as in "l1", or with several curves as in "power-l1".

    curves: weibull, exponential, power, spline, or a function of a pick and its own parameters,
        whose defaults are where the search starts.
    losses: l1, l2, any lP, huber, student, quantile:0.75, or a function of a residual.
    replicates: resamples for the intervals; with 0 there are none.
    future_picks: also fit trades that hold one, and their keep rate. Each counts as an average
        pick of its round, or with "hindsight" as the slot that it later became.
    settings: the others under `fit` in the config, such as package_norm.
    """
    from pickworth.draft.trades.readers import as_trades  # slow to load, and `fit` does without

    options = checked(FitSettings, settings, "fit")
    chosen = _checked_choices("curves", curves), _checked_choices("losses", losses)
    checked(BootstrapSettings, {"replicates": replicates or 2, "level": level}, "bootstrap")
    given = {"seasons": seasons, "future_picks": future_picks, "seed": seed, "workers": workers}
    asked = checked(FitOptions, given, "fit")
    sample = FitSample.chosen_from(
        as_trades(trades), "The table of trades", asked.seasons, asked.future_picks, keep_lopsided
    )
    return with_intervals(fit_each(sample, *chosen, options), replicates, seed, level, workers)


def _checked_choices(key: str, given: Choice | Iterable[Choice]) -> list[Choice]:
    choices: list[Choice] = []
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        named = () if callable(each) else getattr(checked(FitSettings, {key: [each]}, "fit"), key)
        choices += named or [each]
    if not choices:
        raise UserError(f"fit: {key} is empty.")
    return list(dict.fromkeys(choices))


def fit_each(
    sample: FitSample, curves: Sequence[Choice], losses: Sequence[Choice], settings: FitSettings
) -> Fits:
    """Every curve under every loss, with no intervals yet."""
    fits = Fits()
    for curve, loss in product(curves, losses):
        fit = fit_one(sample, curve, loss, settings)
        name = f"{fit.curve}-{fit.loss_name}" if len(curves) > 1 else fit.loss_name
        name += f"-{len(fits) + 1}" * (name in fits)  # two functions may share a name
        fits[name] = replace(fit, name=name)
    return fits


def fit_one(sample: FitSample, curve: Choice, loss: Choice, settings: FitSettings) -> Fit:
    """One curve under one loss. A built-in curve that collapses is refused."""
    problem = pose(sample, curve, loss, settings)
    landmarks, least = survey(problem)
    curve_name, loss_name = _name_of(curve), _name_of(loss)
    fit = Fit(f"{curve_name}-{loss_name}", curve_name, loss_name, least, sample, problem, landmarks)
    if symptom := _collapse(fit, settings.package_norm):
        if isinstance(curve, str):
            raise UserError(_about_a_collapse(fit, symptom))
        # It may be the very thing that its author wants to learn about the curve.
        warnings.warn(_about_a_collapse(fit, symptom), stacklevel=4)
    return fit


def pose(sample: FitSample, curve: Choice, loss: Choice, settings: FitSettings) -> Problem:
    family = _curve(curve, sample)
    if isinstance(family, Weibull):
        family = replace(family, start=settings.start)
    if sample.years_ahead:
        family = Discounted(family, sample.years_ahead)
    if settings.package_norm != 1:
        family = Normed(family, settings.package_norm)
    iterations = settings.max_iterations if settings.optimizer == "l-bfgs-b" else None
    return Problem(family, sample.equations, _loss(loss), iterations)


def with_intervals(fits: Fits, replicates: int, seed: int, level: float, workers: int = 1) -> Fits:
    if not replicates:
        return fits
    trades = len(next(iter(fits.values())).sample)
    drawn = bootstrap(partial(refit_each, fits), trades, replicates, seed, workers=workers)
    return with_replicates(fits, drawn, level)


def refit_each(fits: Fits, counts: Floats) -> Floats:
    """The bootstrap's statistic: each fit's theta, and whether it used the fallback."""
    solved = [refit(fit.problem, fit.landmarks, counts) for fit in fits.values()]
    return np.column_stack([part for each in solved for part in (each.theta, each.used_fallback)])


def with_replicates(fits: Fits, drawn: Floats, level: float) -> Fits:
    """Deal the columns of `refit_each` back to their fits."""
    ends = np.cumsum([len(fit.theta) + 1 for fit in fits.values()])
    return Fits(
        (name, replace(fit, resampled=own[:, :-1], fallbacks=int(own[:, -1].sum()), level=level))
        for (name, fit), own in zip(fits.items(), np.hsplit(drawn, ends[:-1]), strict=True)
    )


def _curve(choice: Choice, sample: FitSample) -> Curve:
    if isinstance(choice, str):
        fifth_earliest = np.partition(sample.numbers.up[:, 0], MIN_TRADES - 1)[MIN_TRADES - 1]
        return curve_named(choice, sample.last_pick, int(fifth_earliest))
    from pickworth.draft.curves.custom import FunctionCurve

    return FunctionCurve(sample.last_pick, function=choice)


def _loss(choice: Choice) -> Loss:
    if isinstance(choice, str):
        return loss_named(choice)
    from pickworth.draft.curves.custom import FunctionLoss

    return FunctionLoss(choice)


def _name_of(choice: Choice) -> str:
    name = choice if isinstance(choice, str) else getattr(choice, "__name__", "")
    return "custom" if name in ("", "<lambda>") else name


def _collapse(fit: Fit, package_norm: float) -> str | None:
    values = (fit.values / fit.values[0]) ** package_norm
    typical = int(np.median(fit.sample.numbers.up[:, 0]))
    if not (values[1] > LEAST_SECOND_PICK and values[typical - 1] > LEAST_TYPICAL_PICK):
        return "nearly every pick after the first comes out worthless"
    return "every pick comes out worth about the same" if values[-1] > MOST_LAST_PICK else None


def _about_a_collapse(fit: Fit, symptom: str) -> str:
    rows = fit.sample.numbers.row[np.argsort(-np.abs(fit.residuals))[:3]]
    return (
        f"The {fit.label} collapses on these {len(fit.sample):,} trades: {symptom}. It misses rows "
        f"{', '.join(map(str, rows))} by most, so check them for typing errors. Otherwise add "
        "trades, or choose another curve, or a loss that resists odd trades such as student."
    )
