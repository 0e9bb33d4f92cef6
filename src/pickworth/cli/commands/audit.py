from pathlib import Path
from typing import Annotated, Any

import typer

from pickworth.cli.options import Column, chosen_columns
from pickworth.cli.output import note, print_json, wrapped


def _column(description: str) -> Any:
    return typer.Option(metavar="COLUMN", help=description)


def command(
    table: Annotated[Path, typer.Argument(help="Predictions, one a row: CSV, xlsx and so on.")],
    error: Annotated[
        str | None, _column("Each row's error. If signed: predicted less actual.")
    ] = None,
    fold: Annotated[
        str | None, _column("Usually the year. Found in one, tried in the rest.")
    ] = None,
    cluster: Annotated[
        list[str] | None, _column("Who is involved, such as players: a;b;c. May be repeated.")
    ] = None,
    group: Annotated[str | None, _column("Rows that move together, such as a league.")] = None,
    ignore: Annotated[
        list[str] | None, _column("Do not search it, as with an outcome. May be repeated.")
    ] = None,
    predicted: Annotated[
        str | None, _column("With --actual, in place of --error: score the decision too.")
    ] = None,
    actual: Annotated[str | None, _column("What happened.")] = None,
    threshold: Annotated[
        float | None,
        typer.Option(help="A prediction above this means yes.  [default: 0, or 0.5 for chances]"),
    ] = None,
    keep: Annotated[
        list[str] | None, _column("Search it, though it seems to give the result away.")
    ] = None,
    column: Column = None,
    min_size: Annotated[
        int | None, typer.Option(help="The fewest rows in a slice.  [default: 300]")
    ] = None,
    alpha: Annotated[
        float | None,
        typer.Option(help="SliceLine's weight on error against size.  [default: 0.95]"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every pattern as JSON.")] = False,
) -> None:
    """Find where a model goes wrong, and confirm it out of sample.

    Every column that no option names is searched, by SliceLine, SliceFinder, a tree and k-means.
    """
    from pickworth.audit.settings import SearchSettings
    from pickworth.audit.table import read_predictions
    from pickworth.core.config.load import checked, load_config

    config = load_config()
    flags = {"min_size": min_size, "alpha": alpha}
    given = {name: value for name, value in flags.items() if value is not None}
    settings = checked(SearchSettings, config.model_dump()["audit"]["search"] | given, "audit")
    roles = {"error": error, "predicted": predicted, "actual": actual, "fold": fold, "group": group}
    named = [f"{role}={heading}" for role, heading in roles.items() if heading]
    columns = chosen_columns([*named, *(column or ())])
    read = read_predictions(table, columns, threshold, cluster or (), ignore or (), keep or ())
    read.left_out.tell()
    for line in read.notes:
        note(wrapped(line))

    # After the file is read, so that a mistake in it does not wait for scikit-learn to load.
    from pickworth.audit.search import audit
    from pickworth.audit.summary import as_data, as_text

    result = audit(
        read.facts, read.errors, read.folds, read.groups, read.players, settings, config.seed
    )
    for line in result.notes:
        note(wrapped(line))
    if as_json:
        set_aside = {"left_out": [row for row, _ in read.left_out], "giveaways": read.giveaways}
        print_json(as_data(result, read.facts.index) | set_aside)
    else:
        print(as_text(result, read.facts))
