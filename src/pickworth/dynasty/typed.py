"""Teams, players, picks and trades as a manager types them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pickworth.core.errors import UserError, suggest
from pickworth.core.teams import team_code
from pickworth.dynasty.league import HORIZON, UNIDENTIFIED, Asset, League, Pick, Trade
from pickworth.dynasty.players import Directory, name_key

MAX_TYPED = 2000
_ROUND_WORDS = ("first", "second", "third", "fourth", "fifth")
_PICK = re.compile(
    rf"""(?P<season>20\d\d)[\s\-–]*
    (?:(?:r|rd|round)\.?\s*)?(?P<round>\d{{1,2}}|{"|".join(_ROUND_WORDS)})(?:st|nd|rd|th)?
    (?:[\s-]+round(?:er)?)?(?:\s+pick)?
    (?:\s+(?:from|via)\s+(?P<origin>.+)|\s*\((?:(?:from|via)\s+)?(?P<bracketed>.+)\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_SLOT = re.compile(
    r"(?P<season>20\d\d)?[\s\-–]*(?:pick\s*|r)?(?P<round>\d{1,2})\.(?P<slot>\d\d?)(?:\s+pick)?"
    r"(?:\s+(?:from|via)\s+(?P<origin>.+)|\s*\((?:(?:from|via)\s+)?(?P<bracketed>.+)\))?",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(r"(.+?)\s*(?:\(|\s)(QB|RB|WR|TE)(?:\s+(\d{4}))?\)?", re.IGNORECASE)
_CODE = re.compile(r"(?<=[\s(,])[A-Z]{2,3}\b")
_SEPARATOR = r"[;+\n]|\s+(?:and|&)\s+|,(?!\s*(?:jr|sr|ii|iii|iv)\b)"


class TypedPick(NamedTuple):
    season: int
    round: int
    origin: str | None
    slot: int | None = None  # its place within the round


def parse_pick(text: str, next_draft: int) -> TypedPick | None:
    """Read "2027 R1", "2027 1st from Ann", "2027 1.01" or "1.01". A player's name gives None."""
    if found := _SLOT.fullmatch(text):
        season, origin = int(found["season"] or next_draft), found["origin"] or found["bracketed"]
        return TypedPick(season, int(found["round"]), origin, int(found["slot"]))
    if not (found := _PICK.fullmatch(text)):
        if text[:1].isdigit():
            raise UserError(
                f"'{text}' is not a pick. Write it as {next_draft} R1, {next_draft} R1 from TEAM "
                f"or {next_draft} 1.01."
            )
        return None
    word = found["round"].lower()
    round_ = _ROUND_WORDS.index(word) + 1 if word in _ROUND_WORDS else int(word)
    return TypedPick(int(found["season"]), round_, found["origin"] or found["bracketed"])


def check_pick(pick: TypedPick, first_draft: int, last_draft: int, rounds: int) -> None:
    if not first_draft <= pick.season <= last_draft:
        raise UserError(
            f"Picks of {first_draft} to {last_draft} can be valued, but not of {pick.season}."
        )
    if not 1 <= pick.round <= rounds:
        raise UserError(f"The rookie draft has {rounds} rounds, so there is no round {pick.round}.")


def team_key(name: str) -> str:
    """A team's name without case, accents, spaces or punctuation, unless that is all it has."""
    marks = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in marks if unicodedata.category(each)[0] not in "MZP") or marks


def find_team(text: str, names: Sequence[str]) -> int:
    """By its name, however it is typed; "Team 3" also answers to "3"."""
    for fold in (str, team_key):
        folded = [fold(name) for name in names]
        for candidate in (text, f"Team {text}"):
            if fold(candidate) in folded:
                return folded.index(fold(candidate))
    raise UserError(f"There is no team '{text}'.{suggest(text, names)} Teams: {', '.join(names)}.")


def is_nfl_team(text: str) -> bool:
    try:
        return bool(team_code(text))
    except UserError:
        return False


def namesakes(text: str, directory: Directory, position: str | None = None) -> list[int]:
    """Those whom a full name can mean. "Mike Williams (WR 2017)" adds position and first year.

    An NFL team's code, as in "Josh Allen (BUF - QB)", is passed over.
    """
    plain = _CODE.sub(lambda code: "" if is_nfl_team(code[0]) else code[0], text)
    plain = " ".join(re.sub(r"[(),]|\s[-–]\s", " ", plain).split())
    return _named(text, directory, position) or _named(plain, directory, position)


def _named(text: str, directory: Directory, position: str | None) -> list[int]:
    qualified = _QUALIFIED.fullmatch(text)
    name, position, entry = qualified.groups() if qualified else (text, position, None)
    surname, _, given = name.partition(",")
    position = position and position.upper()
    found = directory.named(name, position) or directory.named(f"{given} {surname}", position)
    return [each for each in found if not entry or directory.players[each].entry == int(entry)]


def describe(asset: Asset, league: League, directory: Directory) -> str:
    if isinstance(asset, Pick):
        slot = league.slot(asset)
        which = f"{asset.round}.{slot:02}" if slot else f"R{asset.round}"
        return f"{asset.season} {which} from {league.names[asset.origin]}"
    return directory.players[asset].name


def parse_trade(
    give: str,
    get: str,
    league: League,
    directory: Directory,
    team: str | None = None,
    partner: str | None = None,
) -> Trade:
    """Each side lists players and picks between commas. Its players tell whose side it is."""
    first, gives = _side(give, team, "--team", league, directory)
    second, gets = _side(get, partner, "--partner", league, directory)
    if first == second:
        raise UserError(f"Both sides of the trade belong to {league.names[first]}.")
    return Trade(first, second, gives, gets)


def _split(text: str, teams: Sequence[str]) -> list[str]:
    """Cut at the separators, but not at those inside a team's name, as in "from Salt & Pepper"."""
    longest_first = sorted(teams, key=len, reverse=True)
    names = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    origin = rf"(?:\b(?:from|via)\s+|\()(?:{names})(?!\w)"
    pieces, start = [], 0
    for found in re.finditer(rf"{origin}|(?P<cut>{_SEPARATOR})", text + ";", re.IGNORECASE):
        if found["cut"]:
            pieces.append(" ".join(text[start : found.start()].split()))
            start = found.end()
    return [piece for piece in pieces if piece]


def _side(
    text: str, named: str | None, option: str, league: League, directory: Directory
) -> tuple[int, tuple[Asset, ...]]:
    if len(text) > MAX_TYPED:
        raise UserError(f"A side of a trade can be at most {MAX_TYPED:,} characters long.")
    pieces = [(piece, parse_pick(piece, league.next_draft)) for piece in _split(text, league.names)]
    picks = [pick for _, pick in pieces if pick]
    for pick in picks:
        check_pick(pick, league.next_draft, league.season + HORIZON - 1, league.rules.draft_rounds)
    team = None if named is None else find_team(named, league.names)
    assets: list[Asset] = [
        _rostered(piece, team, league, directory) for piece, pick in pieces if not pick
    ]
    unnamed = [pick for pick in picks if not pick.origin and pick.slot is None]
    assets += [_named_pick(pick, league) for pick in picks if pick not in unnamed]
    owners = [league.owner(asset) or 0 for asset in assets]
    if team is None and not owners:
        raise UserError(f"Say with {option} which team sends '{text}'.")
    team = owners[0] if team is None else team
    for asset, owner in zip(assets, owners, strict=True):
        if owner != team:
            raise UserError(
                f"{describe(asset, league, directory)} belongs to {league.names[owner]}, "
                f"but this side of the trade is {league.names[team]}'s."
            )
        if assets.count(asset) > 1:
            raise UserError(f"{describe(asset, league, directory)} is listed twice.")
    for pick in dict.fromkeys(unnamed):
        everyones = (Pick(pick.season, pick.round, each) for each in range(league.rules.teams))
        held = [each for each in everyones if league.owner(each) == team and each not in assets]
        if len(held) < unnamed.count(pick):
            raise UserError(
                f"{league.names[team]} holds {len(held) or 'no'} {pick.season} R{pick.round} "
                "to send."
            )
        if len(held) > unnamed.count(pick):
            raise _ambiguous(
                f"{pick.season} R{pick.round}", (describe(each, league, directory) for each in held)
            )
        assets += held
    return team, tuple(assets)


def _named_pick(pick: TypedPick, league: League) -> Pick:
    """The pick that a team of origin, or a place in the order, singles out."""
    origin = find_team(pick.origin, league.names) if pick.origin else None
    if pick.slot is None and origin is not None:
        return Pick(pick.season, pick.round, origin)
    if not league.draft_order or pick.season != league.season:
        raise UserError(
            f"The order of the {pick.season} draft is not known, so write the pick as "
            f"{pick.season} R{pick.round} from TEAM."
        )
    typed, order = (
        f"{pick.round}.{pick.slot:02}",
        league.rules.round_order(league.draft_order, pick.round),
    )
    if not (pick.slot and pick.slot <= len(order)):
        raise UserError(f"A round has {len(order)} picks, so there is no {typed}.")
    if origin not in (None, order[pick.slot - 1]):
        raise UserError(f"{typed} comes from {league.names[order[pick.slot - 1]]}.")
    return Pick(pick.season, pick.round, order[pick.slot - 1])


def _rostered(text: str, team: int | None, league: League, directory: Directory) -> int:
    """A full name, or else a first name or surname that only one rostered player has."""
    names = {each: directory.players[each].name for roster in league.rosters for each in roster}
    everyone = namesakes(text, directory)
    found = [each for each in everyone if each in names]
    doubt = ""
    strangers = [who for who, why in league.left_out if why == UNIDENTIFIED]
    if strangers and not (everyone and directory.with_sleeper_id.issuperset(everyone)):
        doubt = (
            f" He may be one of the unidentified ids: {', '.join(strangers)}. Sleeper's list of "
            "players names them: go online, or save it in the league's folder as players.json."
        )
    if everyone and not found:
        raise UserError(
            f"No identified player is {text}.{doubt}"
            if doubt
            else f"{text} is on no roster in this league."
        )
    if not found and (key := name_key(text)):
        found = [each for each, name in names.items() if key in map(name_key, _parts(name))]
    found = [each for each in found if league.owner(each) == team] or found
    if not found:
        raise UserError(
            f"No rostered player is called '{text}'.{suggest(text, names.values())}{doubt}"
        )
    if len(found) > 1:
        raise _ambiguous(
            text,
            (f"{directory.describe(p)} of {league.names[league.owner(p) or 0]}" for p in found),
        )
    return found[0]


def _parts(name: str) -> list[str]:
    return [*name.split(), name.partition(" ")[2]]


def _ambiguous(text: str, choices: Iterable[str]) -> UserError:
    return UserError("\n  ".join([f"'{text}' could be any of:", *choices]))
