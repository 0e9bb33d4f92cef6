"""A league from Sleeper's API, or from its answers saved as JSON files."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from pickworth.core.errors import UserError
from pickworth.dynasty.league import SLOTS, League, Pick, Rules
from pickworth.dynasty.players import Directory
from pickworth.dynasty.scoring import unscored

API = "https://api.sleeper.app/v1"
MAX_BYTES = 5_000_000
_TIMEOUT = (5, 20)
_ID = re.compile(
    r"(?:(?:https?://)?(?:www\.)?sleeper\.(?:com|app)/leagues/)?([0-9]{1,25})(?:/\w*)?"
)
_RESERVES = ("BN", "IR", "TAXI")
_DYNASTY = 2


class _Settings(BaseModel):
    playoff_teams: int
    playoff_week_start: int = 15
    start_week: int = 1
    draft_rounds: int = 4
    league_average_match: bool = False
    best_ball: bool = False
    taxi_slots: int = 0
    reserve_slots: int = 0
    divisions: int = 0
    type: int = _DYNASTY


class _League(BaseModel, allow_inf_nan=False):
    season: int
    sport: str = "nfl"
    status: str = "in_season"
    settings: _Settings
    scoring_settings: dict[str, float]
    roster_positions: list[str]


class _Record(BaseModel):
    wins: int = 0
    losses: int = 0


class _Roster(BaseModel, coerce_numbers_to_str=True):
    roster_id: int
    owner_id: str | None = None
    players: list[str] | None
    settings: _Record | None = None


class _TradedPick(BaseModel):
    season: int
    round: int = Field(ge=1)
    roster_id: int
    owner_id: int


class _User(BaseModel, coerce_numbers_to_str=True):
    user_id: str
    display_name: str | None = None


def league_id(text: str) -> str | None:
    """The id in `text`, which may be the league's web address."""
    found = _ID.fullmatch(text.strip())
    return found[1] if found else None


def download_league(league: str, directory: Directory) -> tuple[League, list[str]]:
    """The league with this id, and notes on whatever the model leaves out of it."""
    import requests

    if league_id(league) != league:
        raise UserError(f"'{league}' is not a Sleeper league id, which is all digits.")
    address = f"{os.environ.get('PICKWORTH_SLEEPER_API', API).rstrip('/')}/league/{league}"

    def get(part: str) -> tuple[str, bytes]:
        url = address if part == "league" else f"{address}/{part}"
        try:
            answer = session.get(url, timeout=_TIMEOUT)
        except requests.RequestException:
            raise UserError(
                f"Cannot reach {url}. To work offline, save the league's JSON in a folder: "
                "see `pickworth dynasty --help`."
            ) from None
        if part == "league" and (answer.status_code == 404 or answer.content.strip() == b"null"):
            raise UserError(f"Sleeper has no league {league}. The id is in the league's address.")
        if not answer.ok:
            raise UserError(f"Sleeper answered {answer.status_code} for {url}. Try again later.")
        return url, answer.content

    with requests.Session() as session:
        return _assemble(get, directory)


def read_league(folder: Path, directory: Directory) -> tuple[League, list[str]]:
    """From league.json, rosters.json, traded_picks.json and, for names, users.json."""

    def get(part: str) -> tuple[str, bytes]:
        path = folder / f"{part}.json"
        if not path.is_file():
            if part == "users":
                return str(path), b"[]"
            ending = "" if part == "league" else f"/{part}"
            raise UserError(f"{path} is missing. Save {API}/league/ID{ending} under that name.")
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
        return str(path), path.read_bytes()

    return _assemble(get, directory)


def _assemble(
    get: Callable[[str], tuple[str, bytes]], directory: Directory
) -> tuple[League, list[str]]:
    def parse(part: str, shape: Any) -> Any:
        where, content = get(part)
        try:
            return TypeAdapter(shape).validate_python(json.loads(content))
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"])) or "the whole"
            raise UserError(
                f"{where} is not Sleeper's {part.replace('_', ' ')}: {field}: {problem['msg']}."
            ) from None
        except (ValueError, RecursionError) as error:
            raise UserError(f"{where} is not valid JSON: {error}.") from None

    league: _League = parse("league", _League)
    if league.sport != "nfl":
        raise UserError(f"This league plays '{league.sport}', and the model knows only the NFL.")
    rosters = sorted(parse("rosters", list[_Roster]), key=lambda roster: roster.roster_id)
    traded = parse("traded_picks", list[_TradedPick] | None) or []
    users = {user.user_id: user.display_name for user in parse("users", list[_User] | None) or []}

    team_of = {roster.roster_id: team for team, roster in enumerate(rosters)}
    if len(team_of) < len(rosters):
        raise UserError("Two rosters have the same roster_id.")
    if strangers := {each for p in traded for each in (p.roster_id, p.owner_id)} - team_of.keys():
        raise UserError(f"A traded pick names roster {min(strangers)}, which the league lacks.")
    owners = [users.get(roster.owner_id) for roster in rosters]
    names = tuple(
        owner if owner and owners.count(owner) == 1 else f"Team {roster.roster_id}"
        for owner, roster in zip(owners, rosters, strict=True)
    )
    rules, notes = _rules(league, len(rosters))
    if any(roster.settings and roster.settings.wins + roster.settings.losses for roster in rosters):
        notes.append(f"Games already played in {league.season} are not counted.")
    players = _identify(rosters, names, directory, notes)
    picks = {Pick(p.season, p.round, team_of[p.roster_id]): team_of[p.owner_id] for p in traded}
    pending = league.status in ("pre_draft", "drafting")
    return League(league.season, rules, names, players, picks, pending), notes


def _rules(league: _League, teams: int) -> tuple[Rules, list[str]]:
    settings, places = league.settings, league.roster_positions
    if not settings.playoff_week_start:
        raise UserError("This league has no playoffs set, so there are no playoff odds to value.")
    slots = tuple(place for place in places if place in SLOTS)
    rules = Rules(
        teams,
        slots,
        len(slots) + places.count("BN") + settings.taxi_slots + settings.reserve_slots,
        settings.playoff_teams,
        league.scoring_settings,
        weeks=settings.playoff_week_start - max(settings.start_week, 1),
        draft_rounds=settings.draft_rounds,
        median_games=settings.league_average_match,
        best_ball=settings.best_ball,
    )
    notes = []
    if others := sorted(set(places) - {*SLOTS, *_RESERVES}):
        notes.append(f"These lineup slots score nothing here: {', '.join(others)}.")
    if rare := unscored(rules.scoring):
        notes.append(f"Weekly totals cannot score these rules: {', '.join(rare)}.")
    if settings.divisions > 1:
        notes.append("Divisions are ignored: the best records take every playoff place.")
    if settings.type != _DYNASTY:
        notes.append("This is not a dynasty league, but teams are taken to keep their rosters.")
    return rules, notes


def _identify(
    rosters: list[_Roster], names: tuple[str, ...], directory: Directory, notes: list[str]
) -> tuple[tuple[int, ...], ...]:
    found: list[list[int]] = [[] for _ in rosters]
    unknown, unmodelled = [], []
    for name, roster, players in zip(names, rosters, found, strict=True):
        for each in dict.fromkeys(roster.players or ()):
            if each in directory.by_sleeper_id:
                players.append(directory.by_sleeper_id[each])
            elif each in directory.others_by_sleeper_id:
                unmodelled.append(directory.others_by_sleeper_id[each])
            elif each.isalpha():
                unmodelled.append(f"{each} (DEF)")
            else:
                unknown.append(f"Sleeper id {each} ({name})")
    if unmodelled:
        notes.append(f"Not a QB, RB, WR or TE, so left out: {', '.join(unmodelled)}.")
    if unknown:
        notes.append(f"Not identified, so left out: {', '.join(unknown)}.")
    return tuple(map(tuple, found))
