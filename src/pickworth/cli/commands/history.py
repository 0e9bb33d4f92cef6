from typing import TYPE_CHECKING, Annotated

import typer

from pickworth.cli.output import check_format, note, print_csv, print_json, print_table, wrapped

if TYPE_CHECKING:
    from pickworth.draft.desk.history.grades import GradedTrade
    from pickworth.draft.desk.history.search import History


def command(
    season: Annotated[str | None, typer.Option(help="A year, or a span such as 2011-2015.")] = None,
    team: Annotated[str | None, typer.Option(help="Its trades, and its record.")] = None,
    pick: Annotated[int | None, typer.Option(help="An overall pick that changed hands.")] = None,
    player: Annotated[
        str | None, typer.Option(help="Traded, or drafted with a traded pick.")
    ] = None,
    records: Annotated[
        bool, typer.Option("--records", help="Show each team's record in place of the trades.")
    ] = False,
    top: Annotated[int, typer.Option(min=0, help="How many trades to show; 0 for all.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print everything as JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every trade as CSV.")] = False,
) -> None:
    """Look up real trades: the verdict on the day, who was drafted, and each team's record."""
    from pickworth.draft.desk.history.search import find_history

    check_format(as_json, as_csv)
    history = find_history(season, team, pick, player)
    if as_json:
        print_json(history.as_dict())
    elif as_csv and records:
        table = history.records_frame().astype(object)
        print_csv(list(table), table.where(table.notna(), None).to_numpy().tolist())
    elif as_csv:
        print_csv(*history.rows())
    elif records or (season, team, pick, player) == (None,) * 4:
        print(f"{history.summary()}.\n")
        _print_records(history)
        note("To see trades, give --season, --team, --pick or --player, without --records.")
    else:
        shown = history.trades[: top or None]
        more = f"; here are the latest {top} (--top 0 shows all)" * (len(shown) < len(history))
        print(f"{history.summary()}{more}.\n")
        for graded in shown:
            _print_trade(graded)
        if team:
            _print_records(history)
    note(wrapped(" ".join(history.remarks)))


def _print_trade(graded: "GradedTrade") -> None:
    from pickworth.draft.desk.history import wording

    print(wording.title(graded))
    for haul in graded.hauls:
        print(f"  The {wording.team(haul.team)} got")
        for each in haul.gets:
            print(wrapped(f"    {wording.received(each, haul.team)}", " " * 6))
    print(wrapped(f"  On the day: {wording.on_the_day(graded)}", " " * 4))
    if since := wording.since(graded):
        print(wrapped(f"  Since: {since}", " " * 4))
    print()


def _print_records(history: "History") -> None:
    from pickworth.draft.desk.history import wording

    if history.records:
        print_table(wording.RECORD_HEADER, wording.record_rows(history.records))
        print(f"\n{wrapped(wording.ABOUT_RECORDS)}")
