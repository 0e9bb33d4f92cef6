import os
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any

import typer

from pickworth.cli.output import note, print_json, print_table

# Replicates times trades. Past the first, the default is cut; past the second, cores share it.
DEFAULT_WORK, PARALLEL_WORK = 10_000_000, 15_000_000
LISTED_ROWS = 200


def command(
    file: Annotated[
        Path | None, typer.Argument(help="CSV, TSV or xlsx. Default: the paper's trades.")
    ] = None,
    loss: Annotated[str | None, typer.Option(help="Such as l1,l2 (the default) or l1.5.")] = None,
    seasons: Annotated[str | None, typer.Option(help="Such as 2015-2023. Default: all.")] = None,
    bootstrap: Annotated[
        int | None, typer.Option(min=0, help="Replicates; 0 for no intervals. Default: 10,000.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Seeds the bootstrap.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fit the Weibull curve to the same-year trades of picks in a file."""
    from pickworth.core.config.base import checked
    from pickworth.core.config.load import load_config
    from pickworth.core.sources import fetch
    from pickworth.draft.curves.published import PAPER_SOURCE
    from pickworth.draft.curves.weibull_fit import fit_trades, season_span, select_to_fit
    from pickworth.draft.paper.settings import PaperSettings
    from pickworth.draft.trades.readers import read_trades

    config = load_config()
    span = None if file else config.paper.seasons
    if seasons is not None:
        span = checked(PaperSettings, {"seasons": seasons}, "--seasons").seasons
    file = file or fetch(PAPER_SOURCE)
    kept, left_out = select_to_fit(read_trades(file), span, str(file))
    rows: dict[str, list[int]] = {}
    for trade, reason in left_out:
        rows.setdefault(reason, []).append(trade.row)
    for reason, listed in rows.items():
        more = " ... (--json lists them all)" if len(listed) > LISTED_ROWS else ""
        shown = " ".join(map(str, listed[:LISTED_ROWS]))
        note(fill(f"Left out {len(listed):,} ({reason}): rows {shown}{more}", 80))
    if bootstrap is None:
        bootstrap = min(config.bootstrap.replicates, max(100, DEFAULT_WORK // len(kept)))
    level = config.bootstrap.level
    fits = fit_trades(
        kept,
        config.fit.losses if loss is None else loss,
        bootstrap,
        config.seed if seed is None else seed,
        level,
        workers=(os.cpu_count() or 1) if bootstrap * len(kept) > PARALLEL_WORK else 1,
        **config.fit.model_dump(exclude={"losses"}),
    )
    first, last = season_span(kept)
    if json:
        described = {name: _described(fit) for name, fit in fits.items()}
        counts = {"trades": len(kept), "seasons": [first, last], "replicates": bootstrap}
        print_json({**counts, "fits": described, "left_out": rows})
        return
    years = f"{first}-{last}" if first < last else first
    print(f"{len(kept):,} trades of {years}, {bootstrap:,} bootstrap replicates\n")
    print_table(
        ["Loss", "lambda", f"{level:.0%} interval", "beta", f"{level:.0%} interval", "Mean loss"],
        [
            (
                name,
                f"{fit.rate:.5g}",
                _span(fit.rate_interval),
                f"{fit.shape:.5g}",
                _span(fit.shape_interval),
                f"{fit.loss:.5g}",
            )
            for name, fit in fits.items()
        ],
    )
    print()
    picks = (1, 10, 32, 64, 100, 150, 224)
    print_table(
        ["Pick", *map(str, picks)],
        [(name, *(f"{fit.chart.value(n):,.1f}" for n in picks)) for name, fit in fits.items()],
    )


def _span(ends: tuple[float, float] | None) -> str:
    return f"{ends[0]:.3g} to {ends[1]:.3g}" if ends else ""


def _described(fit: Any) -> dict[str, Any]:
    return {
        "lambda": fit.rate,
        "beta": fit.shape,
        "loss": fit.loss,
        "lambda_ci": fit.rate_interval,
        "beta_ci": fit.shape_interval,
    }
