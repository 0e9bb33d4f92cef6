"""The patterns of picks as people write them. Each expects text that `plain` has tidied."""

import re
import unicodedata

from pickworth.core.teams import is_team

ROUND_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
COUNTS = {"two": 2, "pair of": 2, "three": 3, "four": 4}

_YEAR = r"(?:19|20|21)\d\d|'\d\d"
_ORDINAL = rf"\d{{1,2}}(?:st|nd|rd|th)|{'|'.join(ROUND_WORDS)}"
_ROUND = (
    rf"(?:round|rnd|rd|r)[ .-]?\d{{1,2}}|(?:{_ORDINAL})(?:[ -]?(?:rounder|round|rd)\b(?! ?\d\b))?"
)
_CONDITIONAL = r"cond(?:itional|\.)?"
_COMP = r"comp(?:ensatory|\.)?"
_NUMBER_SIGN = r"(?:# ?|nos?\.? ?)"
_FORM = "|".join(
    [
        # 37th overall, or the 37th pick
        r"(?P<ordinal>\d{1,3})(?:st|nd|rd|th)(?: overall| pick\b(?! ?[#(\d]| in | nos?\b))",
        # 2nd round (No. 37), or Round 2, Pick 37. After a year, a comma parts two picks.
        rf"(?:(?P<slot_year>{_YEAR})[ -]?)?(?P<slot_round>{_ROUND})"
        rf"(?:(?: pick)? ?(?P<bracket>\()(?:pick ?)?|(?(slot_year)|,?) pick ?){_NUMBER_SIGN}?"
        r"(?P<slot>\d{1,3})(?:st|nd|rd|th)?(?: overall)?"
        r"(?(bracket)(?: ?[-,:] ?[^()\d]+)?\))",  # Whoever was drafted may follow the number.
        # 2028 2nd
        rf"(?P<year>{_YEAR})[ -]?(?P<within>{_CONDITIONAL} )?(?P<comp_within>{_COMP} )?"
        rf"(?P<round>{_ROUND})",
        rf"(?P<dash_year>{_YEAR})-(?P<dash_round>\d)",  # 2028-2
        rf"(?P<roundless>{_YEAR}) pick\b(?! ?[#\d])",  # a 2028 pick
        # 2nd in 2028
        rf"(?P<lone_round>{_ROUND})(?P<comp_between> {_COMP})?(?: pick)?"
        rf"(?: (?:in )?\(?(?P<late_year>{_YEAR})\)?)?",
        r"(?P<r>\d)-(?P<overall>\d{1,3})",  # 2-37
        r"(?P<dot_round>\d)(?:\.|,(?=0))(?P<place>\d\d?)",  # 2.05
        rf"(?:pick ?)?{_NUMBER_SIGN}?(?P<number>\d{{1,9}})(?:\.00?)?",  # No. 37
    ]
)
_ORIGINAL = (  # :CLE, via CLE or (Browns)
    rf"(?:: ?| via | from )(?!{_COMP}\b)(?P<team>[a-z0-9]+)"
    r"| ?\((?!cond)(?:via |from )?(?P<named>(?:[a-z. ]|49ers)+)\)"
)
PICK = re.compile(
    rf"(?:(?P<count>{'|'.join(COUNTS)}) )?(?P<before>{_CONDITIONAL} )?(?P<comp_before>{_COMP} )?"
    rf"(?:{_FORM})(?: overall)?(?: pick\b(?! ?[#\d]))?"
    # "Compensatory" in full belongs to the next pick, if one follows at once.
    rf"(?P<comp>: ?{_COMP}| ?\({_COMP}\)| {_COMP}(?: pick\b|(?<=comp)|(?! [\d'#])))?"
    rf"(?:{_ORIGINAL})?(?P<after>\?| ?\({_CONDITIONAL}\))?(?=$|[ ,;+&/])",
    re.ASCII,
)
GAP = re.compile(r"(?:[ ,;+&/]|and |an? |the |plus )*")

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = (
    rf"\d\d?[-. /]+{_MONTH}(?:[- /]\d+)?|{_MONTH}[- /]\d+(?:,? \d+)?"
    r"|(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?([-/.])\d\d?\1(?:\d{4}|(?<![/])\d\d))(?:[ t][\d:]+)?"
    r"|\d\d?/\d\d?/\d\d|[1-7]/\d\d?"
)
_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"’": "'", "\u200b": " ", "\ufeff": " "})
_YEARS = rf"(?:{_YEAR})(?:(?:,? and|,| &) (?:{_YEAR}))+"


def tidy(text: str) -> str:
    """Return the text with ordinary dashes, apostrophes and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).split())


def looks_like_date(text: str) -> bool:
    return bool(re.fullmatch(_DATE, text.strip().lower()))


def plain(text: str, season: int) -> str:
    """Return the text in lower case, with the wordings of news reports brought down to one."""
    text = re.sub(r"(?<=[a-z\d)])\.$", "", tidy(text).lower())
    if not re.search("[a-z]{3}", text):
        return text
    text = re.sub(r"\b(?:draft )?(?:pick|selection|choice)s?\b", "pick", text)
    text = re.sub(rf"\b({_ORDINAL}|rounder)s\b", r"\1", text)
    for place, word in enumerate(ROUND_WORDS, 1):
        text = text.replace(f"{word} overall", f"no. {place}")
    text = text.replace("this year's", str(season)).replace("next year's", str(season + 1))
    text = re.sub(r"\b(via|from) (?:the )?((?:[a-z.]+\b\.? ?|49ers ?){1,4})", _one_word_team, text)
    # 2028 first- and third-round picks
    text = re.sub(rf"({_YEAR}) ({_ORDINAL})- and (?=(?:{_ORDINAL})-round)", r"\1 \2, \1 ", text)
    for pattern in (
        rf"(?P<years>{_YEARS}) (?P<round>{_ROUND})",  # 2028 and 2029 firsts
        rf"(?P<round>{_ROUND})(?: pick)? in (?P<years>{_YEARS})(?![ -]?(?:{_ROUND}))",
    ):
        text = re.sub(pattern, _one_pick_a_year, text)
    return text


def _one_word_team(match: re.Match[str]) -> str:
    """Join the longest run of words that names a team: "via green bay" is "via greenbay"."""
    words = match[2].split(" ")
    for count in range(len(match[2].split()), 0, -1):
        name = "".join(words[:count]).replace(".", "")
        if is_team(name) or name in ("newyork", "losangeles"):
            return " ".join([match[1], name, *words[count:]])
    return match[0]


def _one_pick_a_year(match: re.Match[str]) -> str:
    return ", ".join(f"{year} {match['round']}" for year in re.findall(_YEAR, match["years"]))
