"""A user's own file of results, for any league: one row a game."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, Table, read_table
from pickworth.ratings.table import latest_season, rating_table, season_points, through
from pickworth.ratings.team_names import team_names
from pickworth.ratings.weighted_wins import TEXT_CURVE, WinCurve

MAX_GAMES, MAX_SCORE = 500_000, 1_000_000
# The NFL's mean winning margin, to which the text's 3.5 and 5 points belong.
NFL_MARGIN = 11.5
# With no scores, a win is a whole win.
WHOLE_WINS = WinCurve(0.0, 1e-3)


def _headings(sides: str, nouns: str, *others: str) -> tuple[str, ...]:
    return (*(f"{side}_{noun}" for side in sides.split() for noun in nouns.split()), *others)


_POINTS, _AWAY = "score points pts goals runs", "away visitor visiting road"
# Each layout's first team, second team, first score and second score.
HOME_AWAY = (
    _headings("home", "team neutral", "home", "host"),
    _headings(_AWAY, "team neutral", *_AWAY.split()),
    _headings("home home_team", _POINTS, "fthg", "hg"),
    _headings(f"{_AWAY} away_team", _POINTS, "ftag", "ag"),
)
WINNER_LOSER = (
    ("winner", "winner_tie", "winning_team"),
    ("loser", "loser_tie", "losing_team"),
    _headings("winner winning", _POINTS, "pts_w"),
    _headings("loser losing", _POINTS, "pts_l"),
)
EITHER_ORDER = (
    ("team_1", "team_a"),
    ("team_2", "team_b"),
    _headings("team_1 team_a", _POINTS, "score_1", "score_a"),
    _headings("team_2 team_b", _POINTS, "score_2", "score_b"),
)
LAYOUTS = (HOME_AWAY, WINNER_LOSER, EITHER_ORDER)
PLAYOFF = re.compile(r"wild|^wc$|^div|^con|champ|super|^sb$|final|semi|quarter|play.?off")
YES, NO = {"1", "1.0", "true", "yes", "y", "x", "neutral"}, {"", "0", "0.0", "false", "no", "n"}


class Results(NamedTuple):
    """`games` has the schedule's columns, with season 0 and week NaN where the file has none."""

    name: str
    games: pd.DataFrame
    nfl: bool
    scored: bool


def read_results(path: str | Path) -> Results:
    """Read a file of games, or raise with every row that is wrong."""
    expected = [heading for layout in LAYOUTS for column in layout for heading in column]
    table = read_table(path, expected, max_rows=MAX_GAMES)
    problems = Problems(table.name)
    layout, first, second = _find_teams(table)
    teams, nfl = team_names(table.text(first) + table.text(second), table.rows * 2, problems)
    games = pd.DataFrame(
        {"home_team": teams[: len(table)], "away_team": teams[len(table) :]},
        pd.Index(table.rows, name="row"),
    )
    nameless = (games.home_team == "") | (games.away_team == "")
    _report(problems, games.index[nameless], "A team is missing.")
    itself = (games.home_team == games.away_team) & ~nameless
    _report(problems, games.index[itself], "A team plays itself.")

    table = _name_plain_scores(table, {first: layout[2][0], second: layout[3][0]})
    scored = bool(table.find(*layout[2], *layout[3])) or layout is not WINNER_LOSER
    games["result"] = 1.0
    if scored:
        columns = [table.require(*headings) for headings in layout[2:]]
        games["result"] = _margins(table, columns, problems)
    if layout is WINNER_LOSER:
        _report(problems, games.index[games.result < 0], "The winner has the lower score.")

    games["season"] = _parse(table, problems, _season, "season", "year") or 0
    games["week"] = _parse(table, problems, _week, "week", "wk", "matchday", "matchweek") or np.nan
    kinds = _parse(table, problems, _kind, "game_type", "season_type") or "REG"
    games["game_type"] = np.where(games.week == np.inf, "POST", kinds)
    games = _place(table, problems, games, layout, first)
    problems.check()
    if games.result.isna().all():
        raise UserError(f"{table.name} holds no played game.")
    games["repeat"] = table.cells.to_pandas().astype(str).duplicated().to_numpy()
    return Results(table.name, games, nfl, scored)


def rate_results(
    results: Results, season: int | None = None, week: int | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Return the table of a season (by default the latest), and notes on how it was made."""
    games = results.games
    if season is not None and not games.season.any():
        raise UserError(f"{results.name} has no season column, so a season cannot be chosen.")
    if week is not None and games.week.isna().all():
        raise UserError(f"{results.name} has no week column, so a week cannot be chosen.")
    season = latest_season(games) if season is None else season
    rated = through(games, season, week).query("season == @season")

    played, given = rated.result.notna(), games.result[rated.index].notna()
    notes = [
        f"Rated {played.sum():,} of {len(games):,} games" + f", season {season}" * (season > 0)
    ]
    later = "Playoffs, not rated" if week is None else f"Not known to be by week {week}"
    for label, rows in (
        ("Other seasons", games.index[games.season != season]),
        (later, rated.index[given & ~played]),
        ("No score", rated.index[~given]),
        ("Same as an earlier row, and counted again", rated.index[played & rated["repeat"]]),
    ):
        if len(rows):
            notes.append(f"{label}: {len(rows):,} ({_ranges(rows)})")
    curve = TEXT_CURVE if results.scored else WHOLE_WINS
    if results.scored and not results.nfl and (typical := rated.result.abs().mean()) > 0:
        curve = WinCurve(*(points * typical / NFL_MARGIN for points in TEXT_CURVE))
        notes.append(f"Scaled to this league, a margin up to {curve.close:.2g} is half a win")
    table = rating_table(rated, season_points(rated), curve)
    return table if results.scored else table.assign(points=np.nan), [f"{n}." for n in notes]


def _find_teams(table: Table) -> tuple[tuple[tuple[str, ...], ...], str, str]:
    for layout in LAYOUTS:
        if table.find(*layout[0]) and table.find(*layout[1]):
            return layout, table.require(*layout[0]), table.require(*layout[1])
    raise UserError(
        f"{table.name} needs one row a game, under the headings home, away, home_score and "
        f"away_score, or winner and loser. It has: {', '.join(table.headers.values())[:300]}"
    )


def _after(table: Table, column: str) -> str | None:
    return dict(zip(table.columns, table.columns[1:], strict=False)).get(column)


def _name_plain_scores(table: Table, score_of: dict[str, str]) -> Table:
    """A plain "Pts" just after a team's column is that team's score."""
    headers = dict(table.headers)
    for team, heading in score_of.items():
        if (beside := _after(table, team)) and headers[beside].casefold() in _POINTS.split():
            headers[beside] = heading
    return replace(table, headers=headers)


def _margins(table: Table, columns: list[str], problems: Problems) -> np.ndarray:
    earlier = len(problems.found)
    scores = np.array([table.numbers(column, problems) for column in columns])
    rows = np.array(table.rows)
    unreadable = np.isin(rows, [row for row, _ in problems.found[earlier:]])
    half = (np.isnan(scores).sum(axis=0) == 1) & ~unreadable
    _report(problems, rows[half], "One score is missing. Leave both blank for an unplayed game.")
    wild = (scores < 0) | (scores > MAX_SCORE)
    _report(problems, rows[wild.any(axis=0)], f"A score must be from 0 to {MAX_SCORE:,}.")
    return np.subtract(*np.where(wild, np.nan, scores))


def _place(
    table: Table, problems: Problems, games: pd.DataFrame, layout: tuple, first: str
) -> pd.DataFrame:
    """Add `location`, and put the home team first where the winner came first."""
    neutral = _parse(table, problems, _flag, "neutral", "neutral_site")
    if layout is HOME_AWAY and not neutral and (site := table.find("location", "site", "venue")):
        neutral = [
            cell.casefold().startswith("neutral") or cell == "N" for cell in table.text(site)
        ]
    if layout is WINNER_LOSER:
        # Sports Reference marks a winner on the road with @, in the column after it.
        marks = np.array(table.text(_after(table, first) or first))
        away = marks == "@"
        games.loc[away, ["home_team", "away_team"]] = games[["away_team", "home_team"]][away].values
        games.loc[away, "result"] *= -1
        neutral = ((marks == "N") | ~away.any()).tolist()
    return games.assign(location=np.where(neutral or layout is EITHER_ORDER, "Neutral", "Home"))


def _parse(
    table: Table, problems: Problems, parse: Callable[[str], object], *headings: str
) -> list:
    """Parse an optional column. With no such column the list is empty."""
    if not (column := table.find(*headings)):
        return []
    cells, values, causes = table.text(column), {}, {}
    for cell in set(cells):
        try:
            values[cell] = parse(cell.casefold())
        except ValueError as wanted:
            causes[cell] = f"{table.headers[column]} '{cell[:40]}' is not {wanted}."
    for row, cell in zip(table.rows, cells, strict=True):
        if cell in causes:
            problems.add(row, causes[cell])
    return [values.get(cell) for cell in cells]


def _season(cell: str) -> int:
    first = re.sub(r"(?<=\d{4})\s?[-–/]\s?(\d\d){1,2}$|(?<=^\d)[\s,.](?=\d{3}$)", "", cell)
    with suppress(ValueError):
        if (year := float(first.replace(",", "."))).is_integer() and 1000 <= year < 3000:
            return int(year)
    raise ValueError("a year, such as 2024 or 2024-25")


def _week(cell: str) -> float:
    """Return a week's number: infinity for a playoff round with a name, NaN for a blank."""
    with suppress(ValueError):
        number = float(re.sub(r"^(week|wk|w|round|matchday)\.?", "", cell).replace(",", "."))
        if number.is_integer() and number >= 0:
            return number
    if cell and not PLAYOFF.search(cell):
        raise ValueError("a number or a playoff round")
    return np.inf if cell else np.nan


def _kind(cell: str) -> str:
    if not cell or cell.startswith("reg"):
        return "REG"
    if re.fullmatch(r"wc|div|con|sb|post.?(season)?|play.?offs?", cell):
        return "POST"
    raise ValueError("REG or POST")


def _flag(cell: str) -> bool:
    if cell not in YES | NO:
        raise ValueError("yes or no")
    return cell in YES


def _report(problems: Problems, rows: Iterable[int], cause: str) -> None:
    for row in rows:
        problems.add(int(row), cause)


def _ranges(rows: pd.Index) -> str:
    runs = np.split(rows.to_numpy(), np.flatnonzero(np.diff(rows) != 1) + 1)
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs[:30])
    return f"row{'s' * (len(rows) > 1)} {listed}{', ...' * (len(runs) > 30)}"
