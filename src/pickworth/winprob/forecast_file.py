"""A user's file of forecasts, ready to be scored."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, read_table
from pickworth.winprob.names import OURS

FORECAST = ("wp", "win_probability", "win_prob", "probability", "prob", "forecast", "prediction")
OUTCOME = ("won", "win", "outcome")
_OUTCOMES = dict.fromkeys(("1", "true", "yes", "y", "w", "win", "won"), 1.0)
_OUTCOMES |= dict.fromkeys(("0", "false", "no", "n", "l", "loss", "lost"), 0.0)
_OUTCOMES |= dict.fromkeys(("0.5", ".5", "tie", "tied", "draw"), 0.5)
_QUARTERS = {"ot": 5, "overtime": 5, "2ot": 6, "ot2": 6}
_DOWNS = {"0": 0, "kickoff": -1, "ko": -1, "try": -2, "pat": -2, "xp": -2}
_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null", "<na>", "-")


@dataclass(frozen=True)
class Forecasts:
    """What `scoring.scorecard` takes, and the file's row numbers left out for each reason."""

    plays: pd.DataFrame
    forecasts: pd.DataFrame
    left_out: dict[str, list[int]]


def read_forecasts(path: str | Path, column: str | None = None) -> Forecasts:
    """Read forecasts and outcomes, with any of game_id, quarter, down and week.

    With nflverse's game_id and play_id in place of outcomes, the plays are looked up and our own
    forecast is set beside the file's.
    """
    wanted = (column,) if column else FORECAST
    table = read_table(path, expect=(*wanted, *OUTCOME, "game_id", "play_id", "quarter", "down"))
    if not len(table):
        raise UserError(f"{table.name} has no rows of forecasts.")
    problems = Problems(table.name)
    if not (column or table.find(*wanted)):
        raise UserError(
            f"{table.name} has no column 'wp'. Name the forecasts with --column, from: "
            f"{', '.join(table.headers.values())[:300]}"
        )
    key = table.require(*wanted)
    rows = pd.DataFrame({"wp": _chances(table, key, problems)}, index=table.rows)
    if game := table.find("game_id", "game"):
        rows["game_id"] = table.text(game)
    if table.find(*OUTCOME) or not (game and table.find("play_id")):
        rows = _with_own_outcomes(rows, table, problems)
        problems.check()
    else:
        rows["play_id"] = table.numbers("play_id", problems)
        problems.check()
        rows = _with_our_plays(rows, key)

    lacking = "no outcome" if "play_id" not in rows else "not a snap that we have"
    gaps = {"no forecast": rows["wp"].isna(), lacking: rows["wp"].notna() & rows["won"].isna()}
    left_out = {reason: rows.index[gap].tolist() for reason, gap in gaps.items() if gap.any()}
    rows = rows.dropna(subset=["wp", "won"])
    if rows.empty:
        raise UserError(f"{table.name} has no row with both a forecast and an outcome.")
    name = table.headers[key]
    forecasts = pd.DataFrame({name if name != OURS else "yours": rows["wp"]})
    if "play_id" in rows:
        from pickworth.winprob.model import load_model

        forecasts[OURS] = load_model().predict(rows)
    return Forecasts(rows.drop(columns="wp"), forecasts, left_out)


def _chances(table: Table, key: str, problems: Problems) -> np.ndarray:
    values = table.numbers(key, problems)
    # Percentages typed without the sign: most lie above 1, where a slip of the finger is rare.
    percent = (values > 1).sum() > (values <= 1).sum()
    top = 100 if percent else 1
    for at in np.flatnonzero((values < 0) | (values > top)):
        problems.add(table.rows[at], f"{table.headers[key]} {values[at]:g} is not from 0 to {top}.")
    return values / top


def _with_own_outcomes(rows: pd.DataFrame, table: Table, problems: Problems) -> pd.DataFrame:
    outcome = table.require(*OUTCOME)
    rows["won"] = _coded(table, outcome, _outcome_codes(table, outcome), "1, 0 or 0.5", problems)
    if quarter := table.find("quarter", "qtr", "period"):
        rows["quarter"] = _coded(table, quarter, _QUARTERS | _counted(9), "1 to 4 or OT", problems)
    if week := table.find("week"):
        rows["week"] = _coded(table, week, _counted(30), "a number from 1 to 30", problems)
    if down := table.find("down"):
        codes = _coded(table, down, _DOWNS | _counted(4), "1 to 4, kickoff, try or blank", problems)
        rows["down"] = np.nan_to_num(codes).clip(0)
        rows["kind"] = np.select([codes == -1, codes == -2], ["kickoff", "try"], "")
        if kind := table.find("kind"):
            rows["kind"] = np.where(codes < 0, rows["kind"], table.text(kind))
    scored = rows[["wp", "won"]].notna().all(axis=1)
    for column in rows.columns.intersection(["game_id", "quarter", "week"]):
        blank = rows[column].isna() | (rows[column] == "")
        if blank.all():
            del rows[column]
            continue
        for row in rows.index[scored & blank]:
            problems.add(row, f"The {column} is blank.")
    return rows


def _outcome_codes(table: Table, key: str) -> dict[str, float]:
    """T is true beside F, and a tie beside W and L."""
    letters = {text.lower() for text in set(table.text(key))}
    return _OUTCOMES | {"f": 0.0, "t": 0.5 if letters & {"w", "l"} else 1.0}


def _counted(most: int) -> dict[str, int]:
    forms = ("{}", "{}st", "{}nd", "{}rd", "{}th", "q{}", "week {}")
    return {form.format(n): n for n in range(1, most + 1) for form in forms}


def _coded(
    table: Table,
    key: str,
    codes: dict[str, float] | dict[str, int],
    allowed: str,
    problems: Problems,
) -> np.ndarray:
    """Look each cell up in `codes`; blanks become NaN, and anything else is a problem."""
    positions, texts = pd.factorize(np.array(table.text(key), dtype=object))
    values = np.full(len(texts), np.nan)
    unknown = np.zeros(len(texts), bool)
    for at, text in enumerate(texts):
        word = text.lower().replace(",", ".")
        word = word.rstrip("0").removesuffix(".") if "." in word else word
        values[at] = codes.get(word, np.nan)
        unknown[at] = word not in codes and word not in _BLANKS
    for wrong in np.flatnonzero(unknown[positions]):
        cell = texts[positions[wrong]][:40]
        problems.add(table.rows[wrong], f"{table.headers[key]} '{cell}' is not {allowed}.")
    return values[positions]


def _with_our_plays(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Join our plays. A column named for the home, away or defending team is turned round."""
    from pickworth.games.load import load_plays, load_schedule
    from pickworth.winprob.states import game_states

    plays = game_states(load_plays(rows["game_id"].unique(), load_schedule())[0])
    plays = plays.astype({"play_id": float}).set_index(["game_id", "play_id"])
    rows = rows.join(plays, on=["game_id", "play_id"])
    words = set(column.split("_"))
    turned = (rows["home"].eq(False) & ("home" in words)) | (
        rows["home"].eq(True) & ("away" in words)
    )
    return rows.assign(wp=rows["wp"].mask(turned | ("def" in words), 1 - rows["wp"]))
