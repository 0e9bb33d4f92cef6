from typing import Annotated

import typer

from pickworth.cli.output import note, print_json, print_table
from pickworth.core.errors import UserError

app = typer.Typer(
    help="Download the public data, refresh it, or see what is here.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME]...", help="Sources, as `pickworth data status --all` lists them"
    ),
]


@app.command()
def fetch(
    names: Names = None,
    everything: Annotated[bool, typer.Option("--all", help="Every study's data")] = False,
) -> None:
    """Download all that the desk uses: trades, charts and players' records."""
    from pickworth.core import sources
    from pickworth.core.config.load import load_config
    from pickworth.core.sources import catalogue
    from pickworth.draft.curves.published import NFLVERSE_SOURCE
    from pickworth.draft.prices.veterans import downloads as players
    from pickworth.draft.trades.inputs import downloads

    usual = [] if names else [*downloads(load_config().trades), NFLVERSE_SOURCE]
    chosen = catalogue.names() if everything else names or [*usual, *players.downloads()]
    paths = [sources.fetch(each) for each in list(map(sources.source, dict.fromkeys(chosen)))]
    if names:
        print(*paths, sep="\n")
        return
    print(f"{len(paths)} sources are in {sources.RAW}/.")
    _reconcile()
    players.open_records(players.downloaded())  # so that the first look-up does not wait


@app.command()
def refresh(names: Names = None) -> None:
    """Get the rolling sources again, and say what changed."""
    import os

    from pickworth.core import sources
    from pickworth.core.sources.refresh import refresh
    from pickworth.core.sources.status import downloaded
    from pickworth.draft.trades.inputs import RESULTS

    wanted = [sources.source(name) for name in names or downloaded()]
    if not names and not (wanted := [source for source in wanted if source.rolling]):
        raise UserError("No rolling source is here to refresh. Run `pickworth data fetch`.")
    if mirror := os.environ.get("PICKWORTH_MIRROR"):
        note(f"Looking first in PICKWORTH_MIRROR, {mirror}.")
    refusals = []
    for source in wanted:
        try:
            print(f"{source.name}: {refresh(source)}", flush=True)
        except UserError as error:
            refusals.append(
                f"{error} The old copy is kept." if sources.cached(source.name) else error
            )
    if (RESULTS / "trades.csv").is_file():
        _reconcile()
    if refusals:
        raise UserError("\n".join(map(str, refusals)))


@app.command()
def status(
    everything: Annotated[bool, typer.Option("--all", help="List missing sources too")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON")] = False,
) -> None:
    """List the downloaded sources."""
    from pickworth.core.sources import catalogue
    from pickworth.core.sources.status import describe, downloaded

    names = dict.fromkeys([*catalogue.names(), *downloaded()])
    copies = [describe(name) for name in names]
    shown = [copy for copy in copies if everything or copy.saved]
    if as_json:
        print_json([copy._asdict() for copy in shown])
        return
    if shown:
        rows = [
            (c.name, "rolling" if c.rolling else "pinned", c.state, c.saved or "") for c in shown
        ]
        print_table(("Source", "Kind", "Copy", "Saved"), rows, left=4)
    here = sum(bool(copy.saved) for copy in copies)
    note(f"{here} of {len(copies)} sources are in data/raw/.")
    if not here:
        note("Run `pickworth data fetch`; a study also downloads what it needs.")


def _reconcile() -> None:
    """Go through the workflow, so that its record of what is up to date stays true."""
    import csv

    from pickworth.draft.trades.inputs import RESULTS
    from pickworth.runner.launch import run_workflow

    if run_workflow(["trades", "--cores", "1"]):
        raise UserError("The trades were not reconciled.")
    with (RESULTS / "summary.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    print_table(
        ("Trades from", "Seasons", "Read", "Kept", "Changed", "Merged", "Left out"),
        [(source, f"{first}-{last}", *counts) for source, first, last, *counts in rows],
    )
    note(f"The trades are in {RESULTS / 'trades.csv'}; quality.csv beside it says why.")
