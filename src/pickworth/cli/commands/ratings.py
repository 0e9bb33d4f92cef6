from __future__ import annotations

from datetime import date, datetime
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pickworth.cli.options import (
    AsCsv,
    AsJson,
    Column,
    chosen_columns,
)
from pickworth.cli.output import (
    check_format,
    note,
    print_csv,
    print_json,
    print_table,
)
from pickworth.core.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

MOST_TABLES = 4  # With more groups than this, they share one table.


def command(
    file: Annotated[
        Path | None,
        typer.Argument(help="Your own results: columns home, away, home_score, away_score."),
    ] = None,
    season: Annotated[int | None, typer.Option(help="By default the latest with a result.")] = None,
    week: Annotated[
        int | None,
        typer.Option(min=0, max=9999, help="Stop after this week; by default, before playoffs."),
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Use earlier days only."),
    ] = None,
    slots: Annotated[
        bool, typer.Option("--slots", help="Show each team's likely slot in the next two drafts.")
    ] = False,
    column: Column = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Rate the teams of the NFL or any league, or forecast their draft slots."""
    check_format(as_json, as_csv)
    if as_of and (season is not None or week is not None):
        raise UserError("Choose --as-of, or --season and --week, not both.")
    if file and (slots or as_of):
        raise UserError("--slots and --as-of work on the NFL's schedule, not on a file.")

    if column and not file:
        raise UserError("--column names a column of your own file. Give the file too.")

    extras = {}
    if file:
        from pickworth.ratings.own_league import rate_results
        from pickworth.ratings.results_file import read_results

        results = read_results(file, chosen_columns(column))
        table, notes, left_out = rate_results(results, season, week)
        note("\n".join(notes))
        left_out.tell("game")
        extras = {"left_out": left_out.by_reason()}
    else:
        table = _nfl(season, week, as_of.date() if as_of else None, slots, as_json)

    rows = table.round(4).astype(object).where(table.notna(), None).to_dict("records")
    if as_json:
        print_json({"slots" if slots else "teams": rows} | extras)
    elif as_csv:
        print_csv(list(table), (list(row.values()) for row in rows))
    elif slots:
        _print_slots(rows)
    elif file and table.group.nunique() > 1:
        _print_groups(table)
    else:
        _print_ratings(table)


def _nfl(
    season: int | None, week: int | None, day: date | None, slots: bool, in_full: bool
) -> pd.DataFrame:
    from pickworth.core.sources import fetch
    from pickworth.games.schedule import read_schedule
    from pickworth.ratings import slots as future
    from pickworth.ratings.table import latest_season, nfl_table

    games = read_schedule(fetch("nflverse/games.parquet"))
    chosen = season is not None or week is not None
    if season is None:
        season = future.season_of(day) if day else latest_season(games)
    horizon = min(day or date.max, date.today()).isoformat()
    late = games.result.isna() & (games.gameday < horizon)
    if overdue := (late & (games.season <= season) if chosen else late).sum():
        note(f"{overdue} past games have no score here. To update: pickworth data refresh")
    if not slots:
        table = nfl_table(future.known_on(games, day) if day else games, season, week)
        span = "regular season" if week is None else f"through week {week}"
        note(f"{season}, {span}: {table.won.sum() + table.tied.sum() // 2} games played.")
        return table

    from pickworth.core.config.load import load_config

    settings = load_config()
    if day is None:
        day = (
            future.after_week(games, season, week) if chosen else future.after_latest_result(games)
        )
    chances = future.draft_slots(games, day, settings.ratings.simulations, settings.seed)
    last = future.last_result_before(games, day)
    note(f"From results up to {last}, with {settings.ratings.simulations:,} simulations a draft.")
    table = future.summarise(chances).assign(results_to=last)
    if in_full:
        table["chances"] = chances.groupby(["draft", "team"]).probability.agg(list).to_numpy()
    return table.sort_values(["draft", "mean"])


def _print_groups(table: pd.DataFrame) -> None:
    print(f"No game links these {table.group.max()} groups, so each is ranked on its own.")
    if table.group.max() > MOST_TABLES:
        _print_ratings(table, name_groups=True)
        return
    for number, teams in table.groupby(table.group.fillna(0), sort=False):
        print(f"\nGroup {number}" if number else "\nYet to play")
        _print_ratings(teams)


def _print_ratings(table: pd.DataFrame, name_groups: bool = False) -> None:
    def shown(value: float, spec: str) -> str:
        return "" if isnan(value) else format(value, spec)

    places = 2 if table.points.abs().max() < 3 else 1
    header = ["", "team", "record", "rating", "points"]
    rows = [
        [
            rank,
            row.team,
            f"{row.won}-{row.lost}" + f"-{row.tied}" * bool(row.tied),
            shown(row.rating, ".3f"),
            shown(row.points, f"+z.{places}f"),
        ]
        for rank, row in enumerate(table.itertuples(), 1)
    ]
    if name_groups:
        groups = table.group.fillna(0)
        ranks = groups.groupby(groups).cumcount() + 1
        header.insert(0, "group")
        for row, group, rank in zip(rows, groups, ranks, strict=True):
            row[:1] = [(group or "yet to play") if rank == 1 else "", rank]
    print_table(header, rows, left=2 + name_groups)


def _print_slots(rows: list[dict[str, Any]]) -> None:
    def cells(row: dict[str, Any]) -> list[str]:
        span = f"{row['low']}-{row['high']}"
        return [row["median"], span, f"{row['p_top_10']:.0%}", f"{row['johnson']:.0f}"]

    soon, later = rows[:32], {row["team"]: row for row in rows[32:]}
    header = [
        name
        for draft in (rows[0]["draft"], rows[-1]["draft"])
        for name in (f"{draft} slot", "80%", "top 10", "johnson")
    ]
    print_table(
        ["team", *header], ([row["team"], *cells(row), *cells(later[row["team"]])] for row in soon)
    )
