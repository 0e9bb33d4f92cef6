from typing import Annotated

import typer

from pickworth.cli.output import note, print_csv, print_table


def command(
    name: Annotated[str, typer.Argument(help="A chart's name; see --list.")] = "market",
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    list_all: Annotated[bool, typer.Option("--list", help="List the charts to hand.")] = False,
) -> None:
    """Print a value chart, with its intervals where it has them."""
    from pickworth.draft.curves.store import all_charts, find_chart

    if list_all:
        listed = [(chart.name, chart.basis()) for chart in all_charts().values()]
        print_csv(["chart", "basis"], listed) if csv else print_table(["Chart", "Basis"], listed, 2)
        return
    chart = find_chart(name)
    note(f"{chart.name}: {chart.basis()}")
    columns = {"value": chart.values}
    if chart.low and chart.high:
        columns |= {"low": chart.low, "high": chart.high}
    rows = enumerate(zip(*columns.values(), strict=True), 1)
    if csv:
        print_csv(["pick", *columns], [(n, *(f"{x:.7g}" for x in row)) for n, row in rows])
        return
    spec = ",.1f" if max(chart.values) >= 100 else ".3f"
    print("Pick" + "".join(f"{column.title():>10}" for column in columns))
    for pick, row in rows:
        print(f"{pick:>4}" + "".join(f"{value:>10{spec}}" for value in row))
