"""The workflow's steps from a file of trades to fitted curves, for paper, latest and example."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.config.base import Seasons
from pickworth.draft.curves import solver
from pickworth.draft.curves.bootstrap import blocks, solve_block
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.residual import implied_picks
from pickworth.draft.curves.settings import FitSettings
from pickworth.draft.curves.store import save_chart
from pickworth.draft.curves.weibull_fit import problems, season_span, select_to_fit, summarise
from pickworth.draft.paper import tables
from pickworth.draft.paper.as_published import LOSSES
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.readers import read_trades
from pickworth.files import write_table

log = logging.getLogger(__name__)


def reported_problems(trades: Path, settings: FitSettings) -> dict[str, solver.Problem]:
    """The chosen losses, after the two that every report compares."""
    losses = tuple(dict.fromkeys(LOSSES + settings.losses))
    return problems(read_trades(trades), settings.model_copy(update={"losses": losses}))


def preprocess(
    source: Path, seasons: Seasons | None, trades: Path, left_out: Path, selection: Path
) -> None:
    kept, others = select_to_fit(read_trades(source), seasons, source.name)
    log.info("Kept %d trades and left out %d", len(kept), len(others))
    write_table(trades_table(kept), trades)
    write_table(tables.left_out_table(others), left_out)
    write_table(tables.selection_table(kept, others), selection)


def fit(trades: Path, settings: FitSettings, optima: Path, implied: Path) -> None:
    rows, picks = [], {}
    for name, problem in reported_problems(trades, settings).items():
        theta, loss = solver.fit(problem)
        rows.append((name, *Weibull().parameters(theta), loss))
        picks["best_pick"] = np.exp(problem.trades.log_pick)[problem.trades.row_of].round()
        picks[name] = implied_picks(problem.curve, problem.trades, theta)
    log.info("Optima: %s", rows)
    write_table(pd.DataFrame(rows, columns=["loss", "lambda", "beta", "loss_value"]), optima)
    write_table(pd.DataFrame(picks), implied)


def bootstrap(
    trades: Path,
    optima: Path,
    settings: FitSettings,
    replicates: int,
    seed: int,
    job: int,
    jobs: int,
    part: Path,
) -> None:
    """Solve this job's share of the blocks."""
    by_name = reported_problems(trades, settings)
    fits = list(zip(by_name.values(), tables.thetas(pd.read_csv(optima)), strict=True))
    rows = []
    for block in blocks(replicates, len(by_name["l1"].trades.row_of))[job - 1 :: jobs]:
        for name, solved in zip(by_name, solve_block(fits, seed, block), strict=True):
            drawn = zip(
                block, Weibull().parameters(solved.theta), solved.used_fallback, strict=True
            )
            rows += [(name, number, *point, resolved) for number, point, resolved in drawn]
    columns = {"loss": str, "replicate": int, "lambda": float, "beta": float, "resolved": bool}
    write_table(pd.DataFrame(rows, columns=list(columns)).astype(columns), part)


def intervals(
    trades: Path,
    optima: Path,
    parts: list[Path],
    level: float,
    replicates: Path,
    fits: Path,
    curves: Path,
    compare_jj: Path,
) -> None:
    kept, best = read_trades(trades), pd.read_csv(optima)
    drawn = pd.concat(map(pd.read_parquet, parts)).sort_values(["loss", "replicate"])
    log.info("%d of %d fits needed the slow method", drawn["resolved"].sum(), len(drawn))
    thetas = {name: tables.thetas(rows) for name, rows in drawn.groupby("loss")}
    fitted = {
        name: summarise(name, theta, loss, thetas[name], level, season_span(kept))
        for name, theta, loss in zip(
            best["loss"], tables.thetas(best), best["loss_value"], strict=True
        )
    }
    values = tables.curves_table([each.chart for each in fitted.values()])
    write_table(drawn, replicates)
    write_table(tables.fits_table(fitted, len(kept)), fits)
    write_table(tables.with_difference(values, thetas["l1"], thetas["l2"], level), curves)
    write_table(tables.compare_with_johnson(values), compare_jj)


def publish_charts(curves: Path, fits: Path, charts: list[Path]) -> None:
    """Save the fitted curves where every command looks for charts."""
    values, fitted = pd.read_csv(curves), pd.read_csv(fits).iloc[0]
    seasons = fitted["first_season"], fitted["last_season"]
    for path in charts:
        columns = (values[f"{path.stem}{end}"] for end in ("", "_low", "_high"))
        save_chart(Chart.of(path.stem, *columns)._replace(seasons=seasons), path)
