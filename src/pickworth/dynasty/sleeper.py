"""A Sleeper league at any time of the year: before its draft, in season, or complete."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from pickworth.core.errors import UserError
from pickworth.dynasty.league import (
    OTHER_POSITION,
    SLOTS,
    UNIDENTIFIED,
    League,
    Pick,
    Rules,
    Standings,
)
from pickworth.dynasty.players import Directory, real_gsis_id
from pickworth.dynasty.sleeper_api import Answers

_RESERVES = ("BN", "IR", "TAXI")
_DYNASTY = 2
_USUAL_PLAYOFF_START = 15
# An id goes into an address, so it must be all digits. Sleeper writes "0" or null for none.
_Id = Annotated[
    str | None,
    BeforeValidator(lambda given: str(given) if str(given).lstrip("0").isdecimal() else None),
]


class _Settings(BaseModel):
    playoff_teams: int | None
    playoff_week_start: int | None = _USUAL_PLAYOFF_START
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
    draft_id: _Id = None
    previous_league_id: _Id = None


class _Record(BaseModel, allow_inf_nan=False):
    wins: int = Field(0, ge=0, le=50)
    losses: int = Field(0, ge=0, le=50)
    ties: int = Field(0, ge=0, le=50)
    fpts: float = Field(0, gt=-1e6, lt=1e6)
    fpts_decimal: float | None = Field(0, gt=-100, lt=100)  # hundredths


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


class _Draft(BaseModel):
    season: int | None = None
    status: str = "pre_draft"
    type: str = "linear"
    draft_order: dict[str, int] | None = None  # each user's slot
    slot_to_roster_id: dict[int, int | None] | None = None


def read_league(source: str | Path, directory: Directory) -> tuple[League, list[str]]:
    """From a league's id or a folder of its JSON, with notes on what the model cannot follow."""
    answers = Answers(source)
    league: _League = answers.read("league", _League)
    if league.sport != "nfl":
        raise UserError(f"This league plays '{league.sport}', and the model knows only the NFL.")
    rosters = sorted(answers.read("rosters", list[_Roster]), key=lambda roster: roster.roster_id)
    traded = answers.read("traded_picks", list[_TradedPick] | None) or []
    users = {
        each.user_id: each.display_name for each in answers.read("users", list[_User] | None) or []
    }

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
    players, left_out = _identify(rosters, names, league.season, directory, answers)
    picks = {Pick(p.season, p.round, team_of[p.roster_id]): team_of[p.owner_id] for p in traded}
    found = League(league.season, rules, names, players, picks, left_out=left_out)

    standings = _standings(rosters, rules)
    if league.status in ("pre_draft", "drafting"):
        return _before_draft(found, league, rosters, answers, notes), notes
    if league.status == "complete" or (standings and standings.weeks >= rules.weeks):
        notes.append(
            f"The {league.season} regular season is over, so the odds start with "
            f"{league.season + 1}. If the league has been renewed, use its new id."
        )
        found = replace(found, season=league.season + 1)
        return _before_draft(found, league, rosters, answers, notes), notes
    if standings:
        notes.append(f"The standings after {standings.weeks} of {rules.weeks} weeks are counted.")
    return replace(found, standings=standings), notes


def _standings(rosters: list[_Roster], rules: Rules) -> Standings | None:
    records = [roster.settings or _Record() for roster in rosters]
    games = max((each.wins + each.losses + each.ties for each in records), default=0)
    if not games:
        return None
    return Standings(
        -(-games // (1 + rules.median_games)),  # A record counts the games against the median too.
        tuple(each.wins + each.ties / 2 for each in records),
        tuple(each.fpts + (each.fpts_decimal or 0) / 100 for each in records),
    )


def _before_draft(
    found: League, league: _League, rosters: list[_Roster], answers: Answers, notes: list[str]
) -> League:
    """The league with its draft's order: as it is set, or else from last season's standings."""
    saved, renewed = isinstance(answers.source, Path), found.season == league.season
    draft = None
    if saved or (renewed and league.draft_id):
        draft = answers.read("draft", _Draft | None, league.draft_id)
    order = None
    if draft and (draft.season or league.season) == found.season:
        if draft.status == "complete":
            return found
        found = replace(found, rules=replace(found.rules, snake_draft=draft.type == "snake"))
        order = _set_order(draft, rosters)
    if not order:
        last = _standings(rosters, found.rules)
        if not last and renewed and (saved or league.previous_league_id):
            before = answers.read(
                "previous_rosters", list[_Roster] | None, league.previous_league_id
            )
            by_id = {roster.roster_id: roster for roster in before or ()}
            if by_id.keys() == {roster.roster_id for roster in rosters}:
                last = _standings([by_id[roster.roster_id] for roster in rosters], found.rules)
        if last:
            order = last.worst_first()
            notes.append(f"The {found.season} draft is taken to run from the worst record up.")
    return replace(found, draft_pending=True, draft_order=order)


def _set_order(draft: _Draft, rosters: list[_Roster]) -> tuple[int, ...] | None:
    """Until an order is set, `draft_order` is null, and the slots just follow the rosters."""
    ids = [roster.roster_id for roster in rosters]
    by_user = {
        (draft.draft_order or {}).get(each.owner_id or "", 0): each.roster_id for each in rosters
    }
    unset = "draft_order" in draft.model_fields_set and not draft.draft_order
    for slots in (draft.slot_to_roster_id or {}, by_user):
        listed = [slots.get(slot + 1) or 0 for slot in range(len(ids))]
        if sorted(listed) == ids and not (unset and listed == ids):
            return tuple(map(ids.index, listed))
    return None


def _rules(league: _League, teams: int) -> tuple[Rules, list[str]]:
    settings, places = league.settings, league.roster_positions
    if not settings.playoff_teams:
        raise UserError("This league has no playoffs set, so there are no playoff odds to value.")
    slots = tuple(place for place in places if place in SLOTS)
    rules = Rules(
        teams,
        slots,
        len(slots) + places.count("BN") + settings.taxi_slots + settings.reserve_slots,
        settings.playoff_teams,
        league.scoring_settings,
        weeks=(settings.playoff_week_start or _USUAL_PLAYOFF_START) - max(settings.start_week, 1),
        draft_rounds=settings.draft_rounds,
        median_games=settings.league_average_match,
        best_ball=settings.best_ball,
    )
    notes = []
    if others := sorted(set(places) - {*SLOTS, *_RESERVES}):
        notes.append(f"These lineup slots score nothing here: {', '.join(others)}.")
    if not settings.playoff_week_start:
        notes.append(f"No week is set for the playoffs, so it is taken as {_USUAL_PLAYOFF_START}.")
    if settings.divisions > 1:
        notes.append("Divisions are ignored: the best records take every playoff place.")
    if settings.type != _DYNASTY:
        notes.append("This is not a dynasty league, but teams are taken to keep their rosters.")
    return rules, notes


def _identify(
    rosters: list[_Roster],
    names: tuple[str, ...],
    season: int,
    directory: Directory,
    answers: Answers,
) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[str, str], ...]]:
    """Each team's players, and those left out. Sleeper's own list names whom our tables cannot."""
    known, others = directory.by_sleeper_id, directory.others_by_sleeper_id
    held = [dict.fromkeys(roster.players or ()) for roster in rosters]
    unknown = [x for ids in held for x in ids if not (x in known or x in others or x.isalpha())]
    listed = answers.players() if unknown else {}
    for each in unknown:
        if each in listed:
            _identify_listed(each, listed[each], season, directory)
    left_out = [
        (others.get(each, f"{each} (DEF)"), OTHER_POSITION)
        if each in others or each.isalpha()
        else (f"Sleeper id {each} ({name})", UNIDENTIFIED)
        for name, ids in zip(names, held, strict=True)
        for each in ids
        if each not in known
    ]
    return tuple(tuple(known[x] for x in ids if x in known) for ids in held), tuple(left_out)


def _identify_listed(id_: str, facts: dict[str, Any], season: int, directory: Directory) -> None:
    name = facts.get("full_name") or f"{facts.get('first_name')} {facts.get('last_name')}"
    rookie_year = str((facts.get("metadata") or {}).get("rookie_year"))
    year = int(rookie_year) if rookie_year.isdecimal() else 0
    if not year and isinstance(experience := facts.get("years_exp"), int):
        # Sleeper adds a year to everyone's experience in the spring, near the NFL's draft.
        year = min(season, directory.newest_class) - experience
    position, gsis_id = str(facts.get("position")), real_gsis_id(facts.get("gsis_id"))
    directory.identify(id_, str(name), position, year or None, gsis_id)
