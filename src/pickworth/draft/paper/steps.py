"""The workflow's steps for the calculation as published, and for the paper's claims."""

from pathlib import Path

import pandas as pd

from pickworth.core.reporting.claims import claims_table
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.paper import as_published, claims, tables
from pickworth.draft.paper.chain import chosen_sample
from pickworth.draft.paper.settings import PaperSettings


def run_as_published(source: Path, loss: str, paper: PaperSettings, seed: int) -> Outputs:
    solved = as_published.solved_for_second(as_published.trades_in(source, paper))
    return {"stops": as_published.stopping_points(solved, loss, paper, seed)}


def gather_published(source: Path, parts: list[Frame], paper: PaperSettings) -> Outputs:
    trades, stops = as_published.trades_in(source, paper), pd.concat(parts)
    curves = tables.published_curves(stops)
    return {
        "stops": stops,
        "checks": as_published.checks(as_published.solved_for_second(trades)),
        "counts": as_published.counts(trades),
        "curves": curves,
        "compare_jj": tables.compare_with_johnson(curves),
    }


def judge_claims(
    trades: Path,
    fits: Frame,
    curves: Frame,
    stops: Frame,
    counts: Frame,
    published: Frame,
    paper: PaperSettings,
    fit: FitSettings,
    bootstrap: BootstrapSettings,
) -> Outputs:
    by_name = fits.set_index("fit")
    on_its_numbers = [
        *claims.about_table_1(by_name, stops),
        *claims.about_the_curves(published, curves),
    ]
    judged = [
        *claims.only_on_its_settings(on_its_numbers, paper, fit, bootstrap),
        claims.about_table_2(published),
        *claims.about_the_method(counts.iloc[0], chosen_sample(trades)),
    ]
    return {"claims": claims_table(judged), "table_1": tables.table_1(by_name)}
