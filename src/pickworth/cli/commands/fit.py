from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pickworth.cli.options import Column, chosen_columns
from pickworth.cli.output import note, print_json, print_table, printable
from pickworth.core.errors import UserError
from pickworth.core.labels.fitting import short_label
from pickworth.draft.trades.model import LAST_PICK

if TYPE_CHECKING:
    from pickworth.draft.curves.result import Fit, Fits

DEFAULT_WORK = 10_000_000  # Replicates times trades. Past this, the default is cut.
MOST_WORKERS = 4
SHOWN_PICKS = (1, 10, 32, 64, 100, 150, 224)


def command(
    file: Annotated[
        Path | None, typer.Argument(help="A table of trades. Default: the paper's trades.")
    ] = None,
    curve: Annotated[
        str | None, typer.Option(help="Any of weibull (the default), exponential, power, spline.")
    ] = None,
    loss: Annotated[
        str | None,
        typer.Option(help="Any of l1,l2 (the default), l1.5, huber, student, quantile:0.75."),
    ] = None,
    seasons: Annotated[str | None, typer.Option(help="Such as 2015-2023. Default: all.")] = None,
    future_picks: Annotated[
        bool, typer.Option("--future-picks", help="Fit trades with future picks, and a keep rate.")
    ] = False,
    keep_lopsided: Annotated[
        bool, typer.Option("--keep-lopsided", help="Fit even wildly lopsided rows.")
    ] = False,
    league: Annotated[
        str | None, typer.Option(help="Such as NFL or NHL. Default: the teams' names decide.")
    ] = None,
    bootstrap: Annotated[
        int | None, typer.Option(min=0, help="Replicates; 0 for no intervals. Default: 10,000.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Seeds the bootstrap.")] = None,
    column: Column = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fit curves of pick values to the trades of picks in a file."""
    from pickworth.core.config.base import checked
    from pickworth.core.config.load import load_config
    from pickworth.draft.curves.settings import BootstrapSettings, FitOptions, FitSettings

    config, columns = load_config(), chosen_columns(column)
    if file is None and (league or columns):
        raise UserError("--league and --column describe a file of your own. Give its path too.")
    curves, losses, span = config.fit.curves, config.fit.losses, None
    if curve is not None:
        curves = checked(FitSettings, {"curves": curve}, "--curve").curves
    if loss is not None:
        losses = checked(FitSettings, {"losses": loss}, "--loss").losses
    if seasons is not None:
        span = checked(FitOptions, {"seasons": seasons}, "--seasons").seasons
    if bootstrap:
        checked(BootstrapSettings, {"replicates": bootstrap}, "--bootstrap")

    from pickworth.draft.curves.fitting import fit_each, with_intervals
    from pickworth.draft.curves.sample import FitSample, read_papers_file
    from pickworth.draft.trades.select import describe_lopsided, left_out_rows

    if file is None:
        from pickworth.core.sources import fetch
        from pickworth.draft.curves.published import PAPER_SOURCE

        file, span = fetch(PAPER_SOURCE), span or config.paper.seasons
        trades = read_papers_file(file)
    else:
        from pickworth.draft.trades.readers import read_trades

        trades = read_trades(file, league=league, columns=columns)
    sample = FitSample.chosen_from(trades, str(file), span, future_picks, keep_lopsided)
    fits = fit_each(sample, curves, losses, config.fit)
    left_out = left_out_rows(sample.left_out)
    left_out.tell("trade")
    for line in describe_lopsided(sample.left_out):
        note(printable(line))
    if bootstrap is None:
        bootstrap = min(config.bootstrap.replicates, max(100, DEFAULT_WORK // len(sample)))
    seed, workers = config.seed if seed is None else seed, min(os.cpu_count() or 1, MOST_WORKERS)
    fits = with_intervals(fits, bootstrap, seed, config.bootstrap.level, workers)
    if json:
        counts = {"trades": len(sample), "seasons": sample.seasons, "replicates": bootstrap}
        described = {name: fit.as_dict() for name, fit in fits.items()}
        rest = {"last_pick": sample.last_pick, "fits": described, "left_out": left_out.by_reason()}
        print_json(counts | rest)
        return
    print(f"{sample.describe()}, {bootstrap:,} bootstrap replicates\n")
    _print_parameters(fits, config.bootstrap.level if bootstrap else None)
    print()
    _print_values(fits, sample.last_pick)
    if (earliest := sample.numbers.up[:, 0].min()) > 1:
        print(
            f"\nNo trade is for a pick before {earliest}, so the top of the curve is extrapolated."
        )


def _print_parameters(fits: Fits, level: float | None) -> None:
    def rows_of(fit: Fit) -> list[list[str]]:
        rows = []
        for name, value in fit.parameters.items():
            ends = ["{:.3g} to {:.3g}".format(*fit.intervals[name])] if level else []
            rows.append(["", name.replace("_", " "), f"{value:.5g}", *ends, "", ""])
        rows[0][0] = short_label(fit.curve, fit.loss_name)
        rows[0][-2:] = f"{fit.loss:.5g}", f"{fit.mean_miss:.2f}"
        return rows

    ends = [f"{level:.0%} interval"] if level else []
    header = ["Fit", "Parameter", "Estimate", *ends, "Mean loss", "Miss"]
    print_table(header, [row for fit in fits.values() for row in rows_of(fit)], left=2)
    print("Miss is the mean error in a trade's best pick, in picks.")


def _print_values(fits: Fits, last_pick: int) -> None:
    picks: tuple[int, ...] = SHOWN_PICKS
    if last_pick != LAST_PICK:
        picks = (*[pick for pick in (1, 5, *picks[1:-1]) if pick < last_pick][:6], last_pick)
    rows = []
    for fit in fits.values():
        values = fit.values[[pick - 1 for pick in picks]]
        shown = (f"{value:,.1f}" if value >= 1 else f"{value:.2g}" for value in values)
        rows.append((short_label(fit.curve, fit.loss_name), *shown))
    print_table(["Pick", *map(str, picks)], rows)
