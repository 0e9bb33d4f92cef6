"""`pickworth winprob`: price a game state, chart a game, or score a file of forecasts."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from pickworth.cli.options import (
    AsJson,
    Column,
    chosen_columns,
)
from pickworth.cli.output import note, print_json, print_table
from pickworth.core.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

    from pickworth.winprob.model import Model

app = typer.Typer(
    help="In-game win probability: price, chart and score.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def price(
    score: Annotated[str, Argument(help="The team with the ball first: 17-21.")],
    quarter: Annotated[str, Argument(help="1 to 4, or OT.")],
    clock: Annotated[str, Argument(help="Time left in the quarter: 2:00.")],
    down: Annotated[str, Option(help="1 to 4, kickoff (as the receiver) or try.")] = "1",
    distance: Annotated[int | None, Option(help="Yards to go. [default: 10, or goal]")] = None,
    ball: Annotated[str, Option(help="The spot: 'own 25', 'opp 40' or 50.")] = "own 25",
    spread: Annotated[float, Option(help="Its betting line: -3 if favoured by 3.")] = 0,
    timeouts: Annotated[str | None, Option(help="Timeouts left, its own first: 2-3.")] = None,
    home: Annotated[bool | None, Option("--home/--away", help="Where it plays.")] = None,
    receives: Annotated[
        bool | None, Option("--receives/--kicks", help="What it does to open the second half.")
    ] = None,
    opening_drive: Annotated[
        bool | None,
        Option(
            "--opening-drive/--later-drive",
            help="Which drive of overtime this is. [default: judged from the clock]",
        ),
    ] = None,
    playoff: Annotated[bool, Option("--playoff", help="Overtime cannot end in a tie.")] = False,
    as_json: AsJson = False,
) -> None:
    """The chance that the team with the ball wins.

    Example: pickworth winprob price 17-21 4 2:00 --ball "own 25" --spread -3
    """
    from pickworth.winprob.typed import describe, parse_state

    state = parse_state(
        *(score, quarter, clock),
        down=down,
        distance=distance,
        ball=ball,
        spread=spread,
        timeouts=timeouts,
        home=home,
        receives=receives,
        opening_drive=opening_drive,
        playoff=playoff,
    )
    chance = float(_model().predict({name: [value] for name, value in state.items()})[0])
    if as_json:
        print_json({"wp": round(chance, 5), "state": describe(state)})
    else:
        shown = "over 99.9%" if chance > 0.999 else "under 0.1%" if chance < 0.001 else None
        print(f"{describe(state)}\nWin probability: {shown or format(chance, '.1%')}")


@app.command()
def chart(
    game: Annotated[list[str], Argument(help="2017_11_WAS_NO, or season and teams: 2017 WAS NO.")],
    week: Annotated[int | None, Option(help="Chooses among several games.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .png, .svg, .pdf or .csv. [default: ID.png]")
    ] = None,
) -> None:
    """Chart any game since 2009, and list its biggest swings."""
    from pickworth.files import write_table
    from pickworth.games.load import find_game, load_plays, load_schedule
    from pickworth.winprob.states import game_states
    from pickworth.winprob.story import biggest_swings, tell_game

    if output and output.suffix.lower() not in (".png", ".svg", ".pdf", ".csv"):
        raise UserError(f"--output must end in .png, .svg, .pdf or .csv, unlike {output.name}.")
    schedule = load_schedule()
    game_id = find_game(game, schedule, week)
    plays, left_out = load_plays([game_id], schedule)
    if plays.empty:
        raise UserError(f"{game_id} cannot be charted: {left_out['reason'].iloc[0]}.")
    plays = game_states(plays)
    plays["wp"] = _model().predict(plays)
    story = tell_game(plays)
    output = output or Path(f"{game_id}.png")
    if output.suffix.lower() == ".csv":
        write_table(story, output)
    else:
        from pickworth.core.reporting.figures import save
        from pickworth.winprob.figures import game_chart

        save(game_chart(plays, plays[["wp"]]), output, (output.suffix,))
    swings = biggest_swings(story)
    print_table(list(swings), swings.itertuples(index=False), left=3)
    note(f"Wrote {output}.")


@app.command()
def score(
    file: Annotated[Path, Argument(help="A CSV, xlsx or Parquet file with a row for each play.")],
    column: Column = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A folder for the tables and plots.")
    ] = None,
    seed: Annotated[int, Option(min=0, help="Seeds the resampling of games.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Score your own forecasts with the study's tables and plots.

    FILE needs columns for the roles forecast and outcome (1, 0, or 0.5 for a tie); game adds
    intervals, and quarter, down and week add tables. With nflverse's game_id and play_id in place
    of outcomes, the results are looked up and our model is scored beside yours. A heading given to
    --column with no role is the forecast's.
    """
    from pickworth.winprob.forecast_file import read_forecasts
    from pickworth.winprob.scoring import scorecard

    if output and output.is_file():
        raise UserError(
            f"--output names a folder for the tables and plots, but {output} is a file."
        )
    read = read_forecasts(file, columns=chosen_columns(column, bare="forecast"))
    read.left_out.tell()
    if read.remark:
        note(read.remark)
    tables = scorecard(read.plays, read.forecasts, seed=seed)
    if as_json:
        records = {
            name: json.loads(table.to_json(orient="records")) for name, table in tables.items()
        }
        print_json(records | {"left_out": read.left_out.by_reason()})
    else:
        _print_scores(tables)
    if tables["overall"]["brier_low"].isna().any():
        note("There are no intervals: they need a column that names the game, and several games.")
    if output:
        from pickworth.winprob.figures import save_scorecard

        save_scorecard(tables, read.left_out, output)
        note(f"Wrote the tables and plots to {output}.")


def _model() -> "Model":
    from pickworth.core.fits import PACKAGED, fitted_file
    from pickworth.winprob.model import FIT_NAME, load_model

    path = fitted_file(FIT_NAME)
    model = load_model(path)
    origin = "the packaged fit" if path.parent == PACKAGED else path.as_posix()
    note(f"Using {origin}, of {model.seasons[0]}-{model.seasons[1]}.")
    return model


def _print_scores(tables: "dict[str, pd.DataFrame]") -> None:
    def spanned(row: dict[str, float], name: str, spec: str = ".4f") -> str:
        span = f" ({row[f'{name}_low']:{spec}} to {row[f'{name}_high']:{spec}})"
        return f"{row[name]:{spec}}" + ("" if "nan" in span else span)

    print_table(
        ["Forecast", "Plays", "Brier score", "Log loss"],
        [
            (row["model"], f"{row['plays']:,}", spanned(row, "brier"), spanned(row, "log_loss"))
            for row in tables["overall"].to_dict("records")
        ],
    )
    for group in ("quarter", "down"):
        if group in tables:
            print()
            print_table(
                [group.capitalize(), "Forecast", "Plays", "Brier score", "Log loss"],
                [
                    (label, row.model, f"{row.plays:,}", f"{row.brier:.4f}", f"{row.log_loss:.4f}")
                    for label, rows in tables[group].groupby(group, observed=True)
                    for row in rows.itertuples()
                ],
                left=2,
            )
    print()
    bins = tables["calibration"]
    print_table(
        ["Bin", "Plays", "Mean forecast", "Won"],
        [
            (f"{5 * at}-{5 * at + 5}%", f"{count:,}", f"{forecast:.1%}", f"{observed:.1%}")
            for model, at, forecast, observed, count in bins.itertuples(index=False)
            if model == bins["model"].iloc[0]
        ],
    )
    if "trend" in tables:
        slope = spanned(tables["trend"].to_dict("records")[0], "slope", "+.4f")
        print(f"\nChange in the Brier score per week: {slope}")
