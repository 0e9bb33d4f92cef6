from typing import Annotated

import typer

from pickworth.cli.options import Column, chosen_columns
from pickworth.cli.output import note, print_csv, print_table, printable


def command(
    name: Annotated[str, typer.Argument(help="A chart's name (see --list), or a file.")] = "market",
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    list_all: Annotated[bool, typer.Option("--list", help="List the charts to hand.")] = False,
    column: Column = None,
) -> None:
    """Print a value chart, with its intervals where it has them."""
    from pickworth.core.labels.charts import about_chart, chart_label
    from pickworth.draft.curves.store import all_charts, find_chart

    if list_all:
        listed = [(x.name, x.basis(), chart_label(x.name)) for x in all_charts().values()]
        if csv:
            print_csv(["chart", "basis", "known_as"], listed)
        else:
            print_table(["Chart", "Basis", "Known as"], listed, left=3)
        return
    chart = find_chart(name, chosen_columns(column))
    note(printable(f"{chart.name}: {chart.basis()}. {about_chart(chart.name)}"))
    columns = chart.columns()
    rows = enumerate(zip(*columns.values(), strict=True), 1)
    if csv:
        print_csv(["pick", *columns], [(n, *(f"{x:.7g}" for x in row)) for n, row in rows])
        return
    spec = ",.1f" if max(chart.values) >= 100 else ".3f"
    print("Pick" + "".join(f"{heading.title():>10}" for heading in columns))
    for pick, row in rows:
        print(f"{pick:>4}" + "".join(f"{value:>10{spec}}" for value in row))
