"""The one parser of picks and players as people type them, for files and commands alike."""

import re
from functools import cache

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code
from pickworth.draft.trades import grammar, rounds
from pickworth.draft.trades.grammar import looks_like_date
from pickworth.draft.trades.model import (
    LAST_PICK,
    LAST_PICK_ELSEWHERE,
    NFL,
    Compensatory,
    Pick,
    Player,
    Trade,
)
from pickworth.draft.trades.names import split_players

MAX_CHARACTERS = 500
MAX_YEARS_AHEAD = 7
FIRST_SEASON_ELSEWHERE, LAST_SEASON = 1900, 2100
FIRST_COMPENSATORY_ROUND = 3

_FORMS = "Write picks as 37, 2-37, 2.05 or 2028-R2."


def parse_assets(
    text: str, season: int, *, exact: bool = False, decimal_comma: bool = False, league: str = NFL
) -> tuple[Pick | Compensatory | Player, ...]:
    """Parse one side of a trade, such as "12, a 2028 2nd via CLE and WR A.J. Brown".

    Bare numbers belong to `season`. `exact` is for records of real trades: it refuses to estimate
    4.05 in a draft whose round boundaries are not on record, and allows "a 2028 pick". With
    `decimal_comma`, 1,17 is refused, since it could be 1.17 or two picks.
    """
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"A side may have at most {MAX_CHARACTERS} characters.")
    with_numbers = tuple(map(_bare_numbers(season, league).get, text.split()))
    if None not in with_numbers:  # The usual case, kept quick
        return with_numbers  # type: ignore[return-value]
    _refuse_altered(grammar.tidy(text).lower(), decimal_comma)
    if league != NFL:  # No price depends on whose pick it was.
        text = re.sub(r"(?i)\(?\b(?:via|from) [^,;+&()\d]*\)?", " ", text)
    assets: list[Pick | Compensatory | Player] = []
    for part in split_players(text):
        assets += [part] if isinstance(part, Player) else _picks(part, season, exact, league)
    return tuple(assets)


def parse_picks(
    text: str, season: int, *, exact: bool = False, decimal_comma: bool = False
) -> tuple[Pick, ...]:
    """Parse picks alone, as `parse_assets` does. A compensatory pick is one of its round."""
    picks = []
    for asset in parse_assets(text, season, exact=exact, decimal_comma=decimal_comma):
        if isinstance(asset, Player):
            raise UserError(f"'{asset.name[:40] or 'player'}' is not a pick. {_FORMS}")
        picks.append(Pick(*asset))
    return tuple(picks)


def _refuse_altered(text: str, decimal_comma: bool) -> None:
    """Refuse what a spreadsheet program may have made of a pick."""
    if looks_like_date(text):
        raise UserError(
            f"'{text[:40].title()}' is a date: a spreadsheet program turns a pick such as 1-11 "
            "into one. Format the column as text and type the pick again, or write its overall "
            "number."
        )
    if decimal_comma and (pair := re.fullmatch(r"([1-7]),([1-4]\d|[1-9])", text)):
        raise UserError(
            f"'{text}' could be pick {pair[1]}.{pair[2]} with a decimal comma, or two picks. "
            f"Write the overall number, or {pair[1]} + {pair[2]}."
        )
    if decimal_comma and (pair := re.fullmatch(r"(\d\d\d?),([1-9]\d?)", text)):
        first, second = map(int, pair.groups())
        if second < first < 10 * second <= LAST_PICK:
            raise UserError(
                f"'{text}' could be {first},{second}0, whose last zero a spreadsheet drops. "
                "Put a space or + between picks."
            )


def _picks(text: str, season: int, exact: bool, league: str) -> list[Pick | Compensatory]:
    plain = grammar.plain(text, season)
    picks: list[Pick | Compensatory] = []
    problems, at = [], 0
    while (at := grammar.GAP.match(plain, at).end()) < len(plain):  # type: ignore[union-attr]
        if match := grammar.PICK.match(plain, at):
            at = match.end()
            try:
                if league == NFL:
                    picks += _repeated(_nfl_pick(match, season, exact), match)
                else:
                    picks += _repeated(_pick_elsewhere(match, season), match)
            except UserError as error:
                problems.append(str(error))
        else:
            word = re.split(r"[ ,;+&/]", plain[at:])[0]
            at += len(word)
            problems.append(f"'{word[:40]}' is not a pick. {_nearest(word, season)}".strip())
    if problems:
        message = " ".join(list(dict.fromkeys(problems))[:4])
        hint = f" {_FORMS} Give a player's full name." * message.endswith("is not a pick.")
        raise UserError(message + hint)
    return picks


def parse_pick(text: str, season: int, *, exact: bool = False) -> Pick:
    """Parse exactly one pick."""
    picks = parse_picks(text, season, exact=exact)
    if len(picks) != 1:
        raise UserError(f"'{text[:40]}' is not one pick. {_FORMS}")
    return picks[0]


def format_pick(pick: Pick, season: int) -> str:
    """Write a pick so that `parse_pick` reads it back, less any hindsight."""
    if pick.season == season and pick.number:
        text = str(pick.number)
    else:
        text = f"{pick.season}-R{pick.round}" if pick.round else f"a {pick.season} pick"
    return text + (f":{pick.original}" if pick.original else "") + "?" * pick.conditional


def format_asset(asset: Pick | Compensatory | Player, season: int) -> str:
    if isinstance(asset, Compensatory):
        return f"{asset.season}-R{asset.round}:comp"
    return format_pick(asset, season) if isinstance(asset, Pick) else asset.name or "a player"


def format_trade(trade: Trade) -> str:
    """Write a trade as "MIN gets 10 + 203; NYJ gets 11 + 129 + 157"."""
    gets: dict[str, list[str]] = {trade.team_up: []} if trade.up_gets else {}
    for _, receiver, asset in trade.moves:
        gets.setdefault(receiver, []).append(format_asset(asset, trade.season))
    return "; ".join(f"{team} gets {' + '.join(assets)}" for team, assets in gets.items())


def check_sides(one: tuple[Pick, ...], other: tuple[Pick, ...]) -> None:
    """Refuse a numbered pick that is on both sides, or twice on one."""
    numbers = [pick.number for pick in one + other if pick.number]
    if len(set(numbers)) < len(numbers):
        number = next(number for number in numbers if numbers.count(number) > 1)
        both = all(any(pick.number == number for pick in side) for side in (one, other))
        raise UserError(f"Pick {number} is {'on both sides' if both else 'listed twice'}.")


def check_season(season: int, league: str = NFL) -> int:
    first = rounds.FIRST_SEASON if league == NFL else FIRST_SEASON_ELSEWHERE
    if not first <= season <= LAST_SEASON:
        raise UserError(
            f"There is no {'seven-round ' * (league == NFL)}draft of {season}. "
            f"Write a season in full, from {first} on."
        )
    return season


def last_pick_of(league: str) -> int:
    """Return the highest number that a pick may have."""
    return LAST_PICK if league == NFL else LAST_PICK_ELSEWHERE


def check_number(number: int, league: str = NFL) -> int:
    if not 1 <= number <= last_pick_of(league):
        raise UserError(f"There is no pick {number}: picks run from 1 to {last_pick_of(league)}.")
    return number


def check_round(round: int) -> int:
    if not 1 <= round <= rounds.ROUNDS:
        raise UserError(f"There is no round {round}: rounds run from 1 to {rounds.ROUNDS}.")
    return round


@cache
def _bare_numbers(season: int, league: str) -> dict[str, Pick]:
    check_season(season, league)
    numbers = range(1, last_pick_of(league) + 1)
    if league == NFL:
        return {str(number): numbered_pick(season, number) for number in numbers}
    return {str(number): Pick(season, None, number) for number in numbers}


def numbered_pick(season: int, number: int) -> Pick:
    """Return an overall pick of a draft, with its round."""
    return Pick(season, rounds.round_of(season, check_number(number)), number)


def _nfl_pick(match: re.Match[str], season: int, exact: bool) -> Pick | Compensatory:
    if number := match["number"] or match["ordinal"]:
        pick = _overall(number, season)
    elif match["slot"]:
        pick = _round_and_slot(match, season)
    elif match["overall"]:
        pick = _round_and_overall(int(match["r"]), int(match["overall"]), season)
    elif match["place"]:
        pick = _round_and_place(int(match["dot_round"]), match["place"], season, exact)
    elif match["roundless"]:
        if not exact:
            _overall(str(_year(match["roundless"])), season)  # Says that it needs a round
        pick = _by_round(_year(match["roundless"]), 1, season)._replace(round=None)
    else:
        pick = _by_round(*_year_and_round(match, season), season)
        check_round(pick.round or 0)
    if team := match["team"] or match["named"]:
        pick = pick._replace(original=team_code(team))
    if not any(match.group("comp", "comp_before", "comp_within", "comp_between")):
        return pick
    if (round := pick.round or 0) < FIRST_COMPENSATORY_ROUND:
        raise UserError(
            f"Compensatory picks are in rounds {FIRST_COMPENSATORY_ROUND} to {rounds.ROUNDS}. "
            f"Did you mean {pick.season}-R{FIRST_COMPENSATORY_ROUND}:comp?"
        )
    return pick if pick.number or _is_conditional(match) else Compensatory(pick.season, round)


def _pick_elsewhere(match: re.Match[str], season: int) -> Pick:
    """Another league's round boundaries are unknown, so a number stands as it is typed."""
    if match["place"] and int(match["place"]):
        raise UserError(f"Only the NFL's rounds are on record. Write '{match[0]}' as one number.")
    year = _year(match["slot_year"] or match["roundless"] or str(season))
    digits = match.group("number", "ordinal", "slot", "overall", "dot_round")
    if year != season or match["roundless"]:
        return _by_round(year, _round(match["slot_round"] or "0"), season)
    if number := next(filter(None, digits), None):
        return Pick(season, None, check_number(int(number), league=""))
    return _by_round(*_year_and_round(match, season), season)


def _is_conditional(match: re.Match[str]) -> bool:
    return any(match.group("before", "within", "after"))


def _repeated(pick: Pick | Compensatory, match: re.Match[str]) -> list[Pick | Compensatory]:
    if isinstance(pick, Pick):
        if match["count"] and (pick.number or pick.original):
            raise UserError(f"'{match[0]}' names one pick more than once. List each pick.")
        pick = pick._replace(conditional=_is_conditional(match))
    return [pick] * grammar.COUNTS.get(match["count"], 1)


def _year_and_round(match: re.Match[str], season: int) -> tuple[int, int]:
    named = match["round"] or match["dash_round"] or match["lone_round"]
    round = _round(named)
    if year := match["year"] or match["dash_year"] or match["late_year"]:
        return _year(year), round
    if not 1 <= round <= rounds.ROUNDS:
        raise UserError(f"'{named}' is not a pick. Did you mean {round}?")
    # "A second-round pick" is this draft's, unless a year or a number beside it may be its own.
    before, after = match.string[: match.start()], match.string[match.end() :]
    number = re.match(r"[ ,]*(?:no\.? ?|# ?|pick )?(\d{1,3})(?:th|st|nd|rd)?\b(?![.-])", after)
    if (
        not re.search(r"rounder|(?:round|\brd).*pick", match[0])
        or (re.search(r"\d{4}|'\d\d", before) and not re.search(r"\ban? $", before))
        or (number and rounds.lies_in_round(season, round, int(number[1])))
    ):
        raise UserError(f"'{named}' needs a year or a number. Did you mean {season + 1}-R{round}?")
    return season, round


def _round(text: str) -> int:
    digits, words = re.sub(r"\D", "", text), grammar.ROUND_WORDS
    return int(digits) if digits else next(i for i, word in enumerate(words, 1) if word in text)


def _year(text: str) -> int:
    return int(text.replace("'", "20"))


def _round_and_slot(match: re.Match[str], season: int) -> Pick:
    year, round = _year(match["slot_year"] or str(season)), _round(match["slot_round"])
    if year == season:
        return _round_and_overall(round, int(match["slot"]), season)
    pick = _by_round(year, check_round(round), season)
    if not match["bracket"]:
        raise UserError(
            f"'{match[0]}' could be one pick or two. Write {year}-R{round}, or "
            f"{year}-R{round} + {match['slot']}."
        )
    return pick._replace(became=_round_and_overall(round, int(match["slot"]), year).number)


def _overall(digits: str, season: int) -> Pick:
    number = int(digits)
    if season <= number <= season + MAX_YEARS_AHEAD:
        raise UserError(
            f"'{digits}' needs a round. Did you mean {digits}-R1, or another round?"
            + " A numbered pick of this draft takes no year." * (number == season)
        )
    if len(digits) > 3:
        raise UserError(
            f"There is no pick {number}. A spreadsheet program may have turned a pick such as "
            "1-11 into a date, or 10,203 into one number. Format the column as text."
        )
    return numbered_pick(season, number)


def _round_and_overall(round: int, number: int, season: int) -> Pick:
    pick = numbered_pick(season, number)
    if rounds.lies_in_round(season, check_round(round), number):
        return pick._replace(round=round)
    picks = rounds.round_picks(season, round)
    meant = f"{round}.{number:02}" if number <= len(picks) else f"{pick.round}-{number}"
    raise UserError(
        f"Pick {number} is not in round {round} of {season} (picks {picks[0]} to {picks[-1]}). "
        f"Did you mean {meant}?"
    )


def _round_and_place(round: int, digits: str, season: int, exact: bool) -> Pick:
    place = int(digits)
    if place == 0:  # 5.0 is how some programs write 5
        return numbered_pick(season, round)
    picks = rounds.round_picks(season, check_round(round))
    if len(digits) == 1 and place * 10 <= len(picks):
        raise UserError(
            f"'{round}.{place}' could be {round}.{place}0 or {round}.0{place}, since a spreadsheet "
            "drops a number's last zero. Write two digits as text, or the overall number."
        )
    if exact and round > 3 and not rounds.is_known(season):
        raise UserError(
            f"'{round}.{digits}' depends on the compensatory picks of {season}, which are not on "
            "record. Write the overall number."
        )
    number = picks.start + place - 1
    if not rounds.lies_in_round(season, round, number):
        hint = f" Did you mean {round}-{place}?" if place in picks else ""
        raise UserError(f"Round {round} of {season} has {len(picks)} picks, not {place}.{hint}")
    return Pick(season, round, number)


def _by_round(year: int, round: int, season: int) -> Pick:
    if not season <= year <= season + MAX_YEARS_AHEAD:
        raise UserError(
            f"A {year} pick cannot be traded in the {season} draft. "
            f"Did you mean {season + 1}-R{round}?"
        )
    return Pick(year, round or None)


def _nearest(word: str, season: int) -> str:
    """Suggest the right form that has the same digits as a mistyped pick."""
    word = re.sub(r"(?<=\d)o|o(?=\d)", "0", word) if re.fullmatch(r"[\do.-]+", word) else word
    match [int(digits) for digits in re.findall(r"[0-9]+", word)]:
        case [first, second] if max(first, second) >= season:
            guess = f"{max(first, second)}-R{min(first, second)}"
        case [year, round] if 2000 + year >= season and year < 100 and round <= rounds.ROUNDS:
            guess = f"{2000 + year}-R{round}"
        case [round, number] if rounds.lies_in_round(season, round, number):
            guess = f"{round}-{number}"
        case [round, place] if round <= rounds.ROUNDS:
            guess = f"{round}.{place:02}"
        case [first, second]:
            guess = f"{first} {second}"
        case [number]:
            guess = f"{number}-R1" if number >= season else str(number)
        case _:
            return ""
    if not all(map(grammar.PICK.fullmatch, guess.lower().split())):
        return ""
    try:
        parse_picks(guess, season)
    except UserError:
        return ""
    return f"Did you mean {guess}?"
