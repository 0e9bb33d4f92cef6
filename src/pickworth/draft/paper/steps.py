"""The workflow's steps for the as-published run, the claims and the figures."""

from pathlib import Path

import pandas as pd

from pickworth.core.config.base import Seasons
from pickworth.core.reporting.claims import write_claims
from pickworth.core.reporting.figures import save
from pickworth.draft.curves.settings import FitSettings
from pickworth.draft.curves.store import user_charts
from pickworth.draft.curves.weibull_fit import select_to_fit
from pickworth.draft.paper import as_published, figures, tables
from pickworth.draft.paper.chain import reported_problems
from pickworth.draft.paper.claims import about_table_1, about_the_curves, about_the_method
from pickworth.draft.paper.settings import PaperSettings
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.files import write_table


def run_as_published(
    source: Path,
    settings: PaperSettings,
    seed: int,
    stops: Path,
    checks: Path,
    curves: Path,
    compare_jj: Path,
) -> None:
    trades = _in_seasons(source, settings.seasons)
    stopped = as_published.stopping_points(trades, settings, seed)
    values = tables.published_curves(stopped)
    write_table(stopped, stops)
    write_table(as_published.checks(trades), checks)
    write_table(values, curves)
    write_table(tables.compare_with_johnson(values), compare_jj)


def judge_claims(
    source: Path,
    trades: Path,
    fits: Path,
    curves: Path,
    stops: Path,
    published: Path,
    seasons: Seasons,
    claims: Path,
) -> None:
    write_claims(
        [
            *about_table_1(pd.read_csv(fits), pd.read_csv(stops)),
            *about_the_method(_in_seasons(source, seasons), read_trades(trades)),
            *about_the_curves(pd.read_csv(published), pd.read_csv(curves)),
        ],
        claims,
    )


def draw_corrected(
    curves: Path,
    picks: Path,
    own_charts: list[Path],
    title: str,
    level: float,
    value_curves: Path,
    bands: Path,
    johnson: Path,
    implied: Path,
) -> None:
    _draw_figure_2(curves, title, level, value_curves, bands)
    own = list(user_charts(own_charts, ()))
    save(figures.against_johnson(pd.read_csv(curves), title, own), johnson)
    save(figures.implied_against_actual(pd.read_csv(picks)), implied)


def draw_published(curves: Path, value_curves: Path, bands: Path, johnson: Path) -> None:
    _draw_figure_2(curves, "As published", 0.95, value_curves, bands)
    save(figures.against_johnson(pd.read_csv(curves), "As published"), johnson)


def draw_comparisons(
    source: Path,
    trades: Path,
    fits: Path,
    curves: Path,
    stops: Path,
    published: Path,
    seasons: Seasons,
    settings: FitSettings,
    norms: Path,
    overview: Path,
    loss_surfaces: Path,
) -> None:
    save(figures.norms(), norms)
    save(figures.overview(pd.read_csv(published), pd.read_csv(curves)), overview)
    used = _in_seasons(source, seasons)
    theirs = {name: as_published.published_problem(used, name) for name in as_published.LOSSES}
    ours = reported_problems(trades, settings)
    save(figures.loss_surfaces(theirs, ours, pd.read_csv(stops), pd.read_csv(fits)), loss_surfaces)


def _draw_figure_2(curves: Path, title: str, level: float, value_curves: Path, bands: Path) -> None:
    values = pd.read_csv(curves)
    save(figures.value_curves(values, title), value_curves)
    save(figures.bands(values, title, level), bands)


def _in_seasons(source: Path, seasons: Seasons) -> list[Trade]:
    trades = read_trades(source)
    select_to_fit(trades, seasons, source.name)  # refuses seasons that the file lacks
    return [trade for trade in trades if seasons[0] <= trade.season <= seasons[1]]
