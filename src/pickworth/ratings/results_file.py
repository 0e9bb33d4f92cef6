"""Read a user's own file of results, for any league: one row a game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.tables import Columns, Problems, Source, read_table
from pickworth.ratings.results_columns import (
    ANY_SCORE,
    PLAYOFF,
    PRESEASON,
    REGULAR,
    ROLES,
    find_columns,
)
from pickworth.ratings.seasons import seasons_from_dates
from pickworth.ratings.team_names import one_spelling, without_ranks

MAX_GAMES, MAX_SCORE = 500_000, 1_000_000


class Results(NamedTuple):
    """`games` has the schedule's columns, with season 0 and week NaN where the file has none."""

    name: str
    games: pd.DataFrame
    scored: bool


def read_results(source: Source, columns: Mapping[str, str] | None = None) -> Results:
    """Read a file of games, or raise with every row that is wrong."""
    table = read_table(
        source, [*ROLES, *(columns or {}).values()], as_text=True, max_rows=MAX_GAMES
    )
    found = find_columns(table, columns or {})
    found.tell()
    problems = Problems(table.name)
    games = _teams(found, problems)
    margins = _margins(found, problems)
    games["result"] = 1.0 if margins is None else margins
    if "winner" in found:
        _report(problems, games.index[games.result < 0], "The winner has the lower score.")
    games["result"] = games.result.where(np.array(found.values("status", problems), bool))
    games["week"] = np.array(found.values("week", problems), float)
    games["game_type"] = _game_types(found, games.week.to_numpy(), problems)
    games["season"] = found.values("season", problems) if "season" in found else 0
    games = _place(found, games, problems)
    problems.check()
    if games.result.isna().all():
        raise UserError(f"{table.name} holds no played game.")
    if "date" in found and "season" not in found:
        games["day"] = _days(found)
        games["season"] = seasons_from_dates(games.day)
    games["repeat"] = table.cells.to_pandas().astype(str).duplicated().to_numpy()
    return Results(table.name, games, margins is not None)


def _teams(found: Columns, problems: Problems) -> pd.DataFrame:
    first, second = without_ranks(*(found.text(role.name) for role in found.layout[:2]))
    teams = one_spelling(first + second, found.table.name)
    games = pd.DataFrame(
        {"home_team": teams[: len(first)], "away_team": teams[len(first) :]},
        pd.Index(found.table.rows, name="row"),
    )
    nameless = (games.home_team == "") | (games.away_team == "")
    _report(problems, games.index[nameless], "A team is missing.")
    itself = (games.home_team == games.away_team) & ~nameless
    _report(problems, games.index[itself], "A team plays itself.")
    return games


def _margins(found: Columns, problems: Problems) -> np.ndarray | None:
    """Return the first team's margins, or None if the file says only who won."""
    if "score" in found:
        return np.array(found.values("score", problems), float)
    rows = np.array(found.table.rows)
    if "margin" in found:
        margins = found.numbers("margin", problems)
        _report(problems, rows[margins > MAX_SCORE], f"A margin is at most {MAX_SCORE:,}.")
        return margins
    roles = [role.name for role in found.layout[2:4]]
    if missing := [role for role in roles if role not in found]:
        _refuse_unused_scores(found, missing)
        return None
    earlier = len(problems.found)
    scores = np.array([found.numbers(role, problems) for role in roles])
    unreadable = np.isin(rows, [row for row, _ in problems.found[earlier:]])
    half = (np.isnan(scores).sum(axis=0) == 1) & ~unreadable
    _report(problems, rows[half], "One score is missing. Leave both blank for an unplayed game.")
    wild = (scores < 0) | (scores > MAX_SCORE)
    _report(problems, rows[wild.any(axis=0)], f"A score must be from 0 to {MAX_SCORE:,}.")
    return np.subtract(*np.where(wild, np.nan, scores))


def _refuse_unused_scores(found: Columns, missing: list[str]) -> None:
    """Rate on wins alone only if the file has no scores, or the user has passed them over."""
    headings = [x for x in found.table.headers.values() if ANY_SCORE.match(x)]
    if (headings or len(missing) == 1) and not found.passed_over.issuperset(missing):
        raise UserError(
            f"{found.table.name} seems to hold scores, but it is not clear which is the "
            f"{missing[0]}. Name it with --column {missing[0]}=HEADING, or rate on wins alone "
            "with --column winner_score= --column loser_score="
        )


def _game_types(found: Columns, weeks: np.ndarray, problems: Problems) -> np.ndarray:
    """A game is a regular one unless some column says otherwise."""
    types = np.array(found.values("game_type", problems), object)
    ones, twos = types == 1, types == 2
    if twos.any() and ones.sum() >= twos.sum():
        problems.add(
            None,
            f"It is not clear whether 1 or 2 in {found.heading('game_type')} is the regular "
            "season. Write REG for that and PRE for the other.",
        )
    stages = np.array(found.values("stage", problems), object)
    playoff = np.array(found.values("playoff", problems), bool)
    if "regular_season" in found:
        playoff |= ~np.array(found.values("regular_season", problems), bool)
    preseason = (ones & twos.any()) | (types == PRESEASON) | (stages == PRESEASON)
    playoff |= (types == PLAYOFF) | (stages == PLAYOFF) | (weeks == np.inf)
    return np.select([preseason | (weeks == -np.inf), playoff], [PRESEASON, PLAYOFF], REGULAR)


def _place(found: Columns, games: pd.DataFrame, problems: Problems) -> pd.DataFrame:
    """Add `location`, and put the home team first where the file marks a road game with @."""
    sites = np.array([cell.casefold() for cell in _sites(found)], object)
    neutral = np.array(found.values("neutral", problems), bool)
    neutral |= np.array([site == "n" or site.startswith("neutral") for site in sites], bool)
    if "home" not in found:
        away = np.isin(sites, ["@", "at", "a", "away"])
        games.loc[away, ["home_team", "away_team"]] = games[["away_team", "home_team"]][away].values
        games.loc[away, "result"] *= -1
        first_is_host = away.any() or ("team1" in found and "neutral" in found)
        neutral |= not first_is_host
    return games.assign(location=np.where(neutral, "Neutral", "Home"))


def _sites(found: Columns) -> list[str]:
    """Sports Reference's column of @ marks has no heading."""
    table = found.table
    for key in table.columns if "home" not in found else ():
        marks = set(table.sample(key))
        if "@" in marks and marks <= {"@", "N", "vs", "vs."}:
            return table.text(key)
    return found.text("site")


def _days(found: Columns) -> np.ndarray:
    try:
        days = found.table.days(found["date"])
    except UserError as error:
        raise UserError(
            f"{error} They tell the seasons apart; to rate the file as one, add --column date="
        ) from None
    problems = Problems(found.table.name)
    _report(problems, np.array(found.table.rows)[np.isnat(days)], "The date is missing.")
    if len(set(seasons_from_dates(pd.Series(days).dropna()))) > 1:
        problems.check()
    return days


def _report(problems: Problems, rows: Iterable[int], cause: str) -> None:
    for row in rows:
        problems.add(int(row), cause)
