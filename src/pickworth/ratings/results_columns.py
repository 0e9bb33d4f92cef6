"""The columns of a user's file of game results, and what their cells may say."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pickworth.core import cells
from pickworth.core.errors import UserError
from pickworth.core.tables import Columns, Role, Table, match_roles

REGULAR, PLAYOFF, PRESEASON = "REG", "POST", "PRE"
_PLAYOFF_ROUND = re.compile(r"wild|^wc$|^div|^con|champ|super|^sb$|final|semi|quarter|play.?off")
_PRESEASON = re.compile(r"^pre|exhibition|friendly|hall of fame|all.?star|pro.?bowl")


def _season(cell: str) -> int:
    if (year := cells.year(cell)) is None:
        raise UserError("The season is missing.")
    return year


def _day(cell: str) -> str:
    if cell and not re.search(r"\d{4}|\d\d?[-/. ]\w+[-/. ]\d\d", cell):
        raise UserError(f"'{cell[:40]}' is not a date with a year.")
    return cell


def _week(cell: str) -> float:
    """Return a week's number: infinite after or before the regular season, NaN for a blank."""
    word = cell.casefold()
    with suppress(UserError):
        number = cells.whole(re.sub(r"^(week|wk|w|round|matchday)\.?\s*(?=\d)", "", word))
        return np.nan if number is None else number
    if _PRESEASON.search(word):
        return -np.inf
    if _PLAYOFF_ROUND.search(word):
        return np.inf
    raise UserError(f"'{cell[:40]}' is not a number or a playoff round.")


def _stage(cell: str) -> str:
    word = cell.casefold()
    if cell in cells.BLANK or word.startswith("reg") or word in ("r", "league"):
        return REGULAR
    if _PRESEASON.search(word):
        return PRESEASON
    if re.fullmatch(r"div(isional)?|con|post.?(season)?|play.?in|ctourn|ncaa", word) or (
        _PLAYOFF_ROUND.search(word) and not re.fullmatch(r"conf(erence)?|division", word)
    ):
        return PLAYOFF
    raise UserError(f"'{cell[:40]}' is not regular, playoff or preseason.")


def _game_type(cell: str) -> str | int:
    """Feeds number the parts of a season, and agree only that 3 is the playoffs."""
    with suppress(UserError):
        if (code := cells.whole(cell)) in (1, 2, 3):
            return PLAYOFF if code == 3 else int(code or 0)
    return _stage(cell)


def _playoff(cell: str) -> bool:
    with suppress(UserError):
        return cells.flag(cell)
    # FiveThirtyEight gives the round's initial.
    return cell.casefold() in tuple("wdcsqf") or _stage(cell) == PLAYOFF


def _neutral(cell: str) -> bool:
    return cell.casefold() == "neutral" or cells.flag(cell)


def _finished(cell: str) -> bool:
    word = cell.casefold().removeprefix("status_")
    if re.search(r"sched|postp|cancel|progress|live|abandon|suspend|not |upcoming|timed", word):
        return False
    if not cell or re.search(r"fin|^f/|^ft$|full|complete|^played|closed|^aet$|^pen$", word):
        return True
    return word == "f" or cells.flag(cell)


def _score_line(cell: str) -> float:
    """Return the margin of a score such as 24-17 or "2:1 (OT)", or NaN for a blank."""
    if cell in cells.BLANK:
        return np.nan
    if not (line := re.fullmatch(r"(\d{1,6}) ?[-–—:] ?(\d{1,6})( *\(?\d?[A-Za-z./]+\)?)?", cell)):
        raise UserError(f"'{cell[:40]}' is not a score such as 24-17.")
    return int(line[1]) - int(line[2])


_POINTS = "score|points|pts|goals|runs"
_TEAM = "team|club|side|school|neutral"
_AWAY = "away|visitor|visiting|road|guest"


def _team(name: str, phrases: str) -> Role:
    return Role(name, phrases, required=True, unless=_POINTS.replace("|", " ") + " wins rank")


def _score(name: str, side: str, *others: str) -> Role:
    phrases = ", ".join([f"{side} {_POINTS}", f"{side} team|final {_POINTS}", *others])
    return Role(name, phrases, cells.number, required=True, decisive=True)


HOME_AWAY = (_team("home", f"home {_TEAM}, home|host"), _team("away", f"{_AWAY} {_TEAM}, {_AWAY}"))
WINNER_LOSER = (
    _team("winner", "winner|winning|w team|tie, winner"),
    _team("loser", "loser|losing|l team|tie, loser"),
)
EITHER_ORDER = (_team("team1", "team 1|a"), _team("team2", "team 2|b"))
TEAM_PAIRS = (HOME_AWAY, WINNER_LOSER, EITHER_ORDER)
SCORES = {
    HOME_AWAY: (_score("home_score", "home", "fthg|hg"), _score("away_score", _AWAY, "ftag|ag")),
    WINNER_LOSER: (
        _score("winner_score", "winner|winning|win|w"),
        _score("loser_score", "loser|losing|lose|l"),
    ),
    EITHER_ORDER: (_score("score1", "1|a"), _score("score2", "2|b")),
}
_PLAIN_SCORE = Role("score", f"{_POINTS}|g|r", exact=True)
ANY_SCORE = Role("score", _POINTS)
SCORE_LINE = Role("score", "score, result|final|ft", _score_line, required=True)
MARGIN = Role("margin", "margin|mov", cells.number, required=True)
CONTEXT = (
    Role("season", "season, year|yr", _season, decisive=True),
    Role("date", "date|datetime, game date|day, kickoff", _day),
    Role("week", "week|wk|matchday|matchweek|gameweek, round", _week, unless="day"),
    Role("game_type", "game|season|match type|phase|stage", _game_type, decisive=True),
    Role("stage", "stage|phase|type", _stage, exact=True),
    Role("playoff", "playoff|postseason, post season", _playoff, decisive=True),
    Role("regular_season", "", cells.flag, exact=True),
    Role("neutral", "neutral site|venue, neutral", _neutral, decisive=True),
    Role("site", "location|loc, w|winner loc|location, site, venue", exact=True),
    Role("status", "status, completed|finished|played", _finished),
)
ROLES = (*sum(TEAM_PAIRS, ()), *sum(SCORES.values(), ()), SCORE_LINE, MARGIN, *CONTEXT)


def find_columns(table: Table, columns: Mapping[str, str]) -> Columns:
    """Match the file to a layout. Its first two roles are the teams."""
    if not columns and not any(_has_both(table, teams) for teams in TEAM_PAIRS):
        raise UserError(
            f"{table.name} needs one row a game, with columns for home, away, home_score and "
            "away_score, or for winner and loser. Name them with --column ROLE=HEADING. Its "
            f"columns are: {table.listed_headings()}"
        )
    has_line = "score" in columns or any(map(SCORE_LINE.match, table.headers.values()))
    layouts = [
        (*teams, *scores, *CONTEXT)
        for teams in TEAM_PAIRS
        for scores in _ways_to_score(teams, has_line)
    ]
    return match_roles(table, *layouts, columns=_plain_scores(table, columns) | {**columns})


def _has_both(table: Table, teams: tuple[Role, Role]) -> bool:
    return all(any(map(team.match, table.headers.values())) for team in teams)


def _ways_to_score(teams: tuple[Role, Role], has_line: bool) -> list[tuple[Role, ...]]:
    ways: list[tuple[Role, ...]] = [SCORES[teams], (SCORE_LINE,)] if has_line else [SCORES[teams]]
    # Only here is it plain whose margin it is, and enough to know who won.
    if teams is WINNER_LOSER:
        ways += [(MARGIN,), tuple(replace(role, required=False) for role in SCORES[teams])]
    return ways


def _plain_scores(table: Table, columns: Mapping[str, str]) -> dict[str, str]:
    """Place two scores headed only "Pts": each follows its team, or they stand side by side."""
    headings = list(table.headers.values())
    plain = [at for at, heading in enumerate(headings) if _PLAIN_SCORE.match(heading)]
    if len(plain) != 2 or headings[plain[0]] != headings[plain[1]] or "score" in columns:
        return {}
    for teams in TEAM_PAIRS:
        places = [_place_of(team, headings, columns) for team in teams]
        if -1 in places:
            continue
        if [at + 1 for at in sorted(places)] == plain or plain[1] == plain[0] + 1:
            scores = SCORES[teams] if places[0] < places[1] else SCORES[teams][::-1]
            return {score.name: str(at + 1) for score, at in zip(scores, plain, strict=True)}
    return {}


def _place_of(team: Role, headings: list[str], columns: Mapping[str, str]) -> int:
    if columns.get(team.name) in headings:
        return headings.index(columns[team.name])
    matches = [(match, at) for at, heading in enumerate(headings) if (match := team.match(heading))]
    return min(matches)[1] if matches else -1
