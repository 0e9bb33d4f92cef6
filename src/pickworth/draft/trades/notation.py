"""The one parser of picks as people type them, for files and the command line alike."""

import re
import unicodedata
from functools import cache

from pickworth.core.errors import UserError
from pickworth.core.teams import team_code
from pickworth.draft.trades import rounds
from pickworth.draft.trades.model import LAST_PICK, Pick, Player, Trade

MAX_CHARACTERS = 500
MAX_YEARS_AHEAD = 7
LAST_SEASON = 2100

_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_YEAR = r"(?:19|20|21)\d\d|'\d\d"
_ROUND = (
    r"(?:round|rnd|rd|r)[ .-]?\d{1,2}"
    rf"|(?:\d{{1,2}}(?:st|nd|rd|th)|{'|'.join(_WORDS)})(?:[ -]?(?:rounder|round|rd)\b(?! ?\d\b))?"
)
_CONDITIONAL = r"cond(?:itional|\.)?"
_NUMBER_SIGN = r"(?:# ?|nos?\.? ?)"
_FORM = "|".join(
    [
        r"(?P<ordinal>\d{1,3})(?:st|nd|rd|th) overall",  # 37th overall
        # 2nd round (No. 37), or Round 2, Pick 37. After a year, a comma parts two picks.
        rf"(?:(?P<slot_year>{_YEAR})[ -]?)?(?P<slot_round>{_ROUND})"
        rf"(?:(?: pick)? ?(?P<bracket>\()(?:pick ?)?|(?(slot_year)|,?) pick ?){_NUMBER_SIGN}?"
        r"(?P<slot>\d{1,3})(?:st|nd|rd|th)?(?: overall)?(?(bracket)\))",
        rf"(?P<year>{_YEAR})[ -]?(?P<within>{_CONDITIONAL} )?(?P<round>{_ROUND})",  # 2028 2nd
        rf"(?P<dash_year>{_YEAR})-(?P<dash_round>\d)",  # 2028-2
        # 2nd in 2028
        rf"(?P<lone_round>{_ROUND})(?: pick)?(?: (?:in )?\(?(?P<late_year>{_YEAR})\)?)?",
        r"(?P<r>\d)-(?P<overall>\d{1,3})",  # 2-37
        r"(?P<dot_round>\d)(?:\.|,(?=0))(?P<place>\d\d?)",  # 2.05
        rf"(?:picks? ?)?{_NUMBER_SIGN}?(?P<number>\d{{1,9}})(?:\.00?)?",  # No. 37
    ]
)
_ORIGINAL = (  # :CLE, via CLE or (Browns)
    r"(?:: ?| via | from )(?P<team>[a-z0-9]+)"
    r"| ?\((?!cond)(?:via |from )?(?P<named>(?:[a-z. ]|49ers)+)\)"
)
_PICK = re.compile(
    rf"(?P<before>{_CONDITIONAL} )?(?:{_FORM})(?: overall)?(?: pick\b(?! ?[#\d]))?"
    rf"(?:{_ORIGINAL})?(?P<after>\?| ?\({_CONDITIONAL}\))?(?=$|[ ,;+&/])",
    re.ASCII,
)
_GAP = re.compile(r"(?:[ ,;+&/]|and |an? )*")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}(?:[- /]\d+)?|{_MONTH}[- /]\d+(?:,? \d+)?"
    r"|(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\1(?:\d{4}|(?<![/])\d\d))(?:[ t][\d:]+)?"
    r"|\d\d?/\d\d?/\d\d|[1-7]/\d\d?"
)
_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"’": "'", "\u200b": " ", "\ufeff": " "})
_FORMS = "Write picks as 37, 2-37, 2.05 or 2028-R2."


def parse_picks(
    text: str, season: int, *, exact: bool = False, decimal_comma: bool = False
) -> tuple[Pick, ...]:
    """Parse one side of a trade, such as "12 33 2028-R2:CLE". Bare numbers belong to `season`.

    4.05 in a draft whose round boundaries are not on record is estimated, or refused if `exact`.
    With `decimal_comma`, 1,17 is refused, since it could be 1.17 or two picks.
    """
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"A list of picks may have at most {MAX_CHARACTERS} characters.")
    with_numbers = tuple(map(_bare_numbers(season).get, text.split()))
    if None not in with_numbers:  # The usual case, kept quick
        return with_numbers  # type: ignore[return-value]
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).lower().split())
    if looks_like_date(plain):
        raise UserError(
            f"'{text.strip()[:40]}' is a date: a spreadsheet program turns a pick such as 1-11 "
            "into one. Format the column as text and type the pick again, or write its overall "
            "number."
        )
    if decimal_comma and (pair := re.fullmatch(r"([1-7]),([1-4]\d|[1-9])", plain)):
        raise UserError(
            f"'{plain}' could be pick {pair[1]}.{pair[2]} with a decimal comma, or two picks. "
            f"Write the overall number, or {pair[1]} + {pair[2]}."
        )
    if decimal_comma and (pair := re.fullmatch(r"(\d\d\d?),([1-9]\d?)", plain)):
        first, second = map(int, pair.groups())
        if second < first < 10 * second <= LAST_PICK:
            raise UserError(
                f"'{plain}' could be {first},{second}0, whose last zero a spreadsheet drops. "
                "Put a space or + between picks."
            )
    picks, problems, at = [], [], 0
    while (at := _GAP.match(plain, at).end()) < len(plain):  # type: ignore[union-attr]
        if match := _PICK.match(plain, at):
            at = match.end()
            try:
                picks.append(_build(match, season, exact))
            except UserError as error:
                problems.append(str(error))
        else:
            word = re.split(r"[ ,;+&/]", plain[at:])[0]
            at += len(word)
            problems.append(f"'{word[:40]}' is not a pick. {_nearest(word, season)}".strip())
    if problems:
        message = " ".join(list(dict.fromkeys(problems))[:4])
        raise UserError(f"{message} {_FORMS}" if message.endswith("is not a pick.") else message)
    return tuple(picks)


def player_named(text: str, error: UserError) -> str | None:
    """Return the person's name that kept a list of picks from being read, if that was the cause."""
    name = re.search(r"[^\W\d][^\d\s,;+&()]+ [^\W\d][^\d\s,;+&()]+", text)
    return name[0][:40] if name and name[0].istitle() and "is not a pick" in str(error) else None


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


def format_asset(asset: Pick | Player, season: int) -> str:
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


def check_season(season: int) -> int:
    if not rounds.FIRST_SEASON <= season <= LAST_SEASON:
        raise UserError(
            f"There is no seven-round draft of {season}. "
            f"Write a season in full, from {rounds.FIRST_SEASON} on."
        )
    return season


def check_number(number: int) -> int:
    if not 1 <= number <= LAST_PICK:
        raise UserError(f"There is no pick {number}: picks run from 1 to {LAST_PICK}.")
    return number


def check_round(round: int) -> int:
    if not 1 <= round <= rounds.ROUNDS:
        raise UserError(f"There is no round {round}: rounds run from 1 to {rounds.ROUNDS}.")
    return round


@cache
def _bare_numbers(season: int) -> dict[str, Pick]:
    check_season(season)
    return {str(number): numbered_pick(season, number) for number in range(1, LAST_PICK + 1)}


def numbered_pick(season: int, number: int) -> Pick:
    """Return an overall pick of a draft, with its round."""
    return Pick(season, rounds.round_of(season, check_number(number)), number)


def looks_like_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip().lower()))


def _build(match: re.Match[str], season: int, exact: bool) -> Pick:
    if number := match["number"] or match["ordinal"]:
        pick = _overall(number, season)
    elif match["slot"]:
        pick = _round_and_slot(match, season)
    elif match["overall"]:
        pick = _round_and_overall(int(match["r"]), int(match["overall"]), season)
    elif match["place"]:
        pick = _round_and_place(int(match["dot_round"]), match["place"], season, exact)
    else:
        year = match["year"] or match["dash_year"] or match["late_year"]
        named = match["round"] or match["dash_round"] or match["lone_round"]
        round = _round(named)
        if not year:
            raise UserError(
                f"'{named}' needs a year or a number. Did you mean {season + 1}-R{round}?"
                if 1 <= round <= rounds.ROUNDS
                else f"'{named}' is not a pick. Did you mean {round}?"
            )
        pick = _by_round(_year(year), round, season)
    if (team := match["team"] or match["named"]) and team not in ("comp", "compensatory"):
        pick = pick._replace(original=team_code(team))
    if match["before"] or match["within"] or match["after"]:
        pick = pick._replace(conditional=True)
    return pick


def _round(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    return int(digits) if digits else next(i for i, word in enumerate(_WORDS, 1) if word in text)


def _year(text: str) -> int:
    return int(text.replace("'", "20"))


def _round_and_slot(match: re.Match[str], season: int) -> Pick:
    year, round = _year(match["slot_year"] or str(season)), _round(match["slot_round"])
    if year == season:
        return _round_and_overall(round, int(match["slot"]), season)
    pick = _by_round(year, round, season)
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
    return Pick(year, check_round(round))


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
    if not all(map(_PICK.fullmatch, guess.lower().split())):
        return ""
    try:
        parse_picks(guess, season)
    except UserError:
        return ""
    return f"Did you mean {guess}?"
