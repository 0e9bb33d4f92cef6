"""The workflow's steps from a file of trades to fitted curves, for paper, latest and example."""

import logging
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.bootstrap import bootstrap
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.fitting import fit_one, refit_each, with_replicates
from pickworth.draft.curves.result import Fits
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.paper import tables
from pickworth.draft.paper.settings import LOSSES, PaperSettings
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.trade_list import TradeList

log = logging.getLogger(__name__)


def preprocess(sources: list[Path], paper: PaperSettings | None) -> Outputs:
    """Choose the trades to fit. Only the paper's study limits their seasons."""
    trades = TradeList(trade for source in sources for trade in read_trades(source))
    name = ", ".join(source.name for source in sources)
    sample = FitSample.chosen_from(trades, name, paper.seasons if paper else None)
    log.info("Kept %d trades and left out %d", len(sample), len(sample.left_out))
    return {
        "trades": trades_table(sample.trades),
        "left_out": tables.left_out_table(sample.left_out),
        "selection": tables.selection_table(sample),
    }


def chosen_sample(trades: Path) -> FitSample:
    """The trades that `preprocess` kept."""
    return FitSample.of(read_trades(trades), [])


def reported_fits(trades: Path, settings: FitSettings) -> Fits:
    """The two Weibull fits that every report compares, and then any others that were chosen."""
    sample, fits = chosen_sample(trades), Fits()
    pairs = [*product(["weibull"], LOSSES), *product(settings.curves, settings.losses)]
    for curve, loss in dict.fromkeys(pairs):
        name = loss if curve == "weibull" else f"{curve}-{loss}"
        fits[name] = replace(fit_one(sample, curve, loss, settings), name=name)
    return fits


def resample(
    trades: Path, fit: FitSettings, settings: BootstrapSettings, seed: int, job: int
) -> Outputs:
    """This job's share of the replicates."""
    fits = reported_fits(trades, fit)
    size = len(fits["l1"].sample), settings.replicates
    drawn = bootstrap(partial(refit_each, fits), *size, seed, part=job - 1, parts=settings.jobs)
    return {"part": pd.DataFrame(drawn).rename(columns=str)}


def intervals(
    trades: Path, parts: list[Frame], fit: FitSettings, settings: BootstrapSettings
) -> Outputs:
    fits = with_replicates(reported_fits(trades, fit), np.concatenate(parts), settings.level)
    curves = tables.curves_table([each.chart for each in fits.values()])
    return {
        "replicates": tables.replicates_table(fits),
        "fits": tables.fits_table(fits),
        "curves": tables.with_difference(curves, fits["l1"], fits["l2"]),
        "compare_jj": tables.compare_with_johnson(curves),
        "implied": tables.implied_table(fits),
    }


def publish_charts(curves: Frame, fits: Frame, fit: FitSettings) -> Outputs:
    """The two fits as charts for the commands, which add values up: so v^p under a norm p."""
    seasons = fits["first_season"].iloc[0], fits["last_season"].iloc[0]
    additive = TOP_VALUE * (curves / TOP_VALUE) ** fit.package_norm
    return {
        name: Chart.of(
            name, additive[name], additive[f"{name}_low"], additive[f"{name}_high"], seasons
        )
        for name in LOSSES
    }
