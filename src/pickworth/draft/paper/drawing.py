"""The workflow's steps that draw the figures."""

from functools import partial
from pathlib import Path

import numpy as np

from pickworth.core.evaluation import Floats
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.fitting import pose
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.curves.solver import Problem
from pickworth.draft.curves.store import user_charts
from pickworth.draft.paper import as_published, figures
from pickworth.draft.paper.chain import chosen_sample
from pickworth.draft.paper.settings import LOSSES, PAPERS_LEVEL, PaperSettings


def draw_corrected(
    curves: Frame, implied: Frame, own_charts: list[Path], title: str, bootstrap: BootstrapSettings
) -> Outputs:
    return {
        "value_curves": figures.value_curves(curves, title),
        "bands": figures.bands(curves, title, bootstrap.level),
        "johnson": figures.against_johnson(curves, title, user_charts(own_charts)),
        "implied": figures.implied_against_actual(implied),
        "residuals": figures.residuals(implied),
    }


def draw_published(curves: Frame) -> Outputs:
    title = "As published"
    return {
        "value_curves": figures.value_curves(curves, title),
        "bands": figures.bands(curves, title, PAPERS_LEVEL),
        "johnson": figures.against_johnson(curves, title),
    }


def draw_comparisons(
    source: Path,
    trades: Path,
    fits: Frame,
    curves: Frame,
    stops: Frame,
    published: Frame,
    paper: PaperSettings,
    fit: FitSettings,
) -> Outputs:
    solved = as_published.solved_for_second(as_published.trades_in(source, paper))
    sample = chosen_sample(trades)
    theirs = {name: as_published.PublishedLoss.of(solved, name).at for name in LOSSES}
    ours = {name: partial(_corrected_loss, pose(sample, "weibull", name, fit)) for name in LOSSES}
    return {
        "norms": figures.norms(),
        "overview": figures.overview(published, curves),
        "loss_surfaces": figures.loss_surfaces(theirs, ours, stops, fits.set_index("fit")),
    }


def _corrected_loss(problem: Problem, points: Floats) -> Floats:
    """At each row of (λ, β)."""
    even = problem.trades.merge(np.ones((1, len(problem.trades.row_of))))
    return problem.losses(np.column_stack([np.log(points[:, 0]), points[:, 1]]), even)
