"""A user's file of forecasts, ready to be scored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.fits import fitted_file
from pickworth.core.left_out import LeftOutRows
from pickworth.core.tables import Columns, Problems, Role, Source, read_columns
from pickworth.core.tables.words import words_of
from pickworth.winprob.model import STUDY_FIT_NAME, load_model
from pickworth.winprob.names import OURS

KICKOFF, TRY = -1, -2
_OUTCOMES = dict.fromkeys(("1", "true", "t", "yes", "y", "w", "win", "won"), 1.0)
_OUTCOMES |= dict.fromkeys(("0", "false", "f", "no", "n", "l", "loss", "lost"), 0.0)
_OUTCOMES |= dict.fromkeys(("0.5", ".5", "tie", "tied", "draw"), 0.5)
_QUARTERS = {"ot": 5, "overtime": 5, "2ot": 6, "ot2": 6}
_DOWNS = {"0": 0, "kickoff": KICKOFF, "ko": KICKOFF, "try": TRY, "pat": TRY, "xp": TRY}
# Words of a heading that say whose chance or whose result a column holds, and their opposites.
_OTHER_SIDE = {"home": "away", "away": "home", "1": "2", "2": "1", "def": "pos", "pos": "def"}


def _one_of(codes: Mapping[str, float], allowed: str) -> Callable[[str], float | None]:
    def read(cell: str) -> float | None:
        word = cell.lower().replace(",", ".")
        word = word.rstrip("0").removesuffix(".") if "." in word else word
        if word not in codes and cell not in cells.BLANK:
            raise UserError(f"'{cell[:40]}' is not {allowed}.")
        return codes.get(word)

    return read


def _counted(most: int) -> dict[str, int]:
    forms = ("{}", "{}st", "{}nd", "{}rd", "{}th", "q{}", "week {}")
    return {form.format(n): n for n in range(1, most + 1) for form in forms}


_FORECAST = Role(
    "forecast",
    "wp, win probability|prob|chance|pct, winprob, probability|prob|chance, prediction|pred",
    cells.number,
    required=True,
    unless="outcome result actual won added post",
)
_OUTCOME = Role(
    "outcome",
    "won, outcome, win, result|actual",
    _one_of(_OUTCOMES, "1, 0 or 0.5"),
    required=True,
    unless="chance pct",
)
_GAME = Role("game", "game id, game", unless="date day time clock seconds type half stadium")
WITH_OUTCOMES = (
    *(_FORECAST, _OUTCOME, _GAME),
    Role("season", "season, year", cells.year, unless="type"),
    Role(
        "quarter",
        "quarter|qtr|period",
        _one_of(_QUARTERS | _counted(9), "1 to 4 or OT"),
        unless="end seconds",
    ),
    Role("week", "week|wk", _one_of(_counted(30), "a number from 1 to 30")),
    Role("down", "", _one_of(_DOWNS | _counted(4), "1 to 4, kickoff, try or blank"), exact=True),
    Role("kind", exact=True),
)
# The game is checked for later, so that a file that suits neither layout is asked for outcomes.
WITH_PLAY_IDS = (
    _FORECAST,
    Role("game", "game id, game", exact=True),
    Role("play_id", "", cells.whole, required=True, exact=True),
)


@dataclass(frozen=True)
class Forecasts:
    """What `scoring.scorecard` takes, the rows left out, and anything that the user should know."""

    plays: pd.DataFrame
    forecasts: pd.DataFrame
    left_out: LeftOutRows
    remark: str = ""


def read_forecasts(source: Source, columns: Mapping[str, str] | None = None) -> Forecasts:
    """Read forecasts and outcomes, with any of game, quarter, down and week.

    With nflverse's game_id and play_id in place of outcomes, the plays are looked up and our own
    forecast is set beside the file's. `columns` gives the heading of any role outright.
    """
    found = read_columns(source, WITH_OUTCOMES, WITH_PLAY_IDS, columns=columns)
    name, heading = found.table.name, found.heading("forecast")
    if not len(found.table):
        raise UserError(f"{name} has no rows of forecasts.")
    problems = Problems(name)
    rows = pd.DataFrame({"wp": _chances(found, problems)}, index=found.table.rows)
    if "game" in found:
        rows["game_id"] = pd.Series(found.text("game"), rows.index).replace("", np.nan)
    if looked_up := found.layout is WITH_PLAY_IDS:
        if "game" not in found:
            raise UserError(f"{name} needs a column for outcome, or game_id beside play_id.")
        rows["play_id"] = found.numbers("play_id", problems)
    else:
        rows = _with_own_outcomes(rows, found, problems)
    problems.check()
    if looked_up:
        rows = _with_our_plays(rows, heading)

    left_out = LeftOutRows()
    left_out.add("no forecast", rows.index[rows["wp"].isna()])
    lacking = "not a snap that we have" if looked_up else "no outcome"
    left_out.add(lacking, rows.index[rows["wp"].notna() & rows["won"].isna()])
    rows = rows.dropna(subset=["wp", "won"])
    if rows.empty:
        raise UserError(f"{name} has no row with both a forecast and an outcome.")
    forecasts = pd.DataFrame({heading if heading != OURS else "yours": rows.pop("wp")})
    if not looked_up:
        return Forecasts(rows, forecasts, left_out)
    # The fit to every season has seen these results, which would flatter it.
    model = load_model(fitted_file(STUDY_FIT_NAME))
    first, last = model.seasons
    seen = rows.loc[rows["season"].between(first, last), "game_id"].nunique()
    remark = f"Ours is the fit to {first}-{last}, which has seen {seen or 'none'} of these games."
    return Forecasts(rows, forecasts.assign(**{OURS: model.predict(rows)}), left_out, remark)


def _chances(found: Columns, problems: Problems) -> np.ndarray:
    values, heading = found.numbers("forecast", problems), found.heading("forecast")
    # Percentages typed without the sign: most lie above 1, where a slip of the finger is rare.
    percent = (values > 1).sum() > (values <= 1).sum()
    top = 100 if percent else 1
    for at in np.flatnonzero((values < 0) | (values > top)):
        problems.add(found.table.rows[at], f"{heading} {values[at]:g} is not from 0 to {top}.")
    return values / top


def _with_own_outcomes(rows: pd.DataFrame, found: Columns, problems: Problems) -> pd.DataFrame:
    rows["won"] = _outcomes(found, problems)
    for role in ("quarter", "week", "down"):
        if role in found:
            rows[role] = np.array(found.values(role, problems), float)
    if "down" in found:
        marks = [rows["down"] == KICKOFF, rows["down"] == TRY]
        rows["kind"] = np.select(marks, ["kickoff", "try"], np.array(found.text("kind")))
        rows["down"] = rows["down"].fillna(0).clip(lower=0)
    scored = rows[["wp", "won"]].notna().all(axis=1)
    for column in rows.columns.intersection(["game_id", "quarter", "week"]):
        if rows[column].isna().all():
            del rows[column]
            continue
        for row in rows.index[scored & rows[column].isna()]:
            problems.add(row, f"The {column.removesuffix('_id')} is blank.")
    if "season" in found and "game_id" in rows:
        # Games may be numbered afresh in each season.
        rows["game_id"] = rows["game_id"] + " " + found.text("season")
    return rows


def _outcomes(found: Columns, problems: Problems) -> np.ndarray:
    """The results, from the side that the forecasts are for."""
    won = np.array(found.values("outcome", problems), float)
    letters = np.array(found.text("outcome"), object)
    # T is true beside F, and a tie beside W and L.
    if set(letters) & set("WwLl"):
        won[np.isin(letters, ["T", "t"])] = 0.5
    forecast_for, outcome_for = (_sides(found.heading(role)) for role in ("forecast", "outcome"))
    opposed = (
        not forecast_for & outcome_for and {_OTHER_SIDE[x] for x in forecast_for} & outcome_for
    )
    return 1 - won if opposed else won


def _sides(heading: str) -> set[str]:
    return set(words_of(heading)) & _OTHER_SIDE.keys()


def _with_our_plays(rows: pd.DataFrame, heading: str) -> pd.DataFrame:
    """Join our plays. A column named for the home, away or defending team is turned round."""
    from pickworth.games.load import load_plays, load_schedule
    from pickworth.winprob.states import game_states

    plays = game_states(load_plays(rows["game_id"].unique(), load_schedule())[0])
    plays = plays.astype({"play_id": float}).set_index(["game_id", "play_id"])
    rows = rows.join(plays, on=["game_id", "play_id"])
    sides = _sides(heading)
    turned = (rows["home"].eq(False) & ("home" in sides)) | (
        rows["home"].eq(True) & ("away" in sides)
    )
    return rows.assign(wp=rows["wp"].mask(turned | ("def" in sides), 1 - rows["wp"]))
