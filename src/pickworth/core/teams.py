"""One table of NFL franchises, under every code and name they have gone by."""

from functools import cache, lru_cache
from unicodedata import normalize

from pickworth.core.errors import UserError, suggest

# Today's nflverse code: (places, nicknames, other codes). Today's place and nickname come first.
_FRANCHISES = {
    "ARI": ("Arizona, Phoenix, St. Louis, Chicago", "Cardinals, Cards", "ARZ AZ PHO PHX CRD"),
    "ATL": ("Atlanta", "Falcons", ""),
    "BAL": ("Baltimore", "Ravens", "BLT RAV"),
    "BUF": ("Buffalo", "Bills", ""),
    "CAR": ("Carolina", "Panthers", ""),
    "CHI": ("Chicago", "Bears", ""),
    "CIN": ("Cincinnati, Cincy", "Bengals", ""),
    "CLE": ("Cleveland", "Browns", "CLV"),
    "DAL": ("Dallas", "Cowboys", ""),
    "DEN": ("Denver", "Broncos", ""),
    "DET": ("Detroit", "Lions", ""),
    "GB": ("Green Bay", "Packers", "GNB GBP"),
    "HOU": ("Houston", "Texans", "HST HTX"),
    "IND": ("Indianapolis, Indy, Baltimore", "Colts", "CLT"),
    "JAX": ("Jacksonville", "Jaguars, Jags", "JAC"),
    "KC": ("Kansas City", "Chiefs", "KAN KCC"),
    "LA": ("Los Angeles, St. Louis, Cleveland", "Rams", "LAR STL SL RAM"),
    "LAC": ("Los Angeles, San Diego", "Chargers, Bolts", "SD SDG SDC"),
    "LV": ("Las Vegas, Vegas, Oakland, Los Angeles", "Raiders", "LVR OAK RAI"),
    "MIA": ("Miami", "Dolphins, Fins", ""),
    "MIN": ("Minnesota", "Vikings, Vikes", ""),
    "NE": ("New England, Boston", "Patriots, Pats", "NWE NEP"),
    "NO": ("New Orleans", "Saints", "NOR NOS"),
    "NYG": ("New York", "Giants", ""),
    "NYJ": ("New York", "Jets", ""),
    "PHI": ("Philadelphia, Philly", "Eagles", ""),
    "PIT": ("Pittsburgh", "Steelers", ""),
    "SEA": ("Seattle", "Seahawks", ""),
    "SF": ("San Francisco, San Fran", "49ers, Niners", "SFO"),
    "TB": ("Tampa Bay, Tampa", "Buccaneers, Bucs", "TAM TBB"),
    "TEN": ("Tennessee, Houston", "Titans, Oilers", "OTI"),
    "WAS": ("Washington", "Commanders, Redskins, Skins, Football Team", "WSH WFT WASH"),
}
_SHARED_PLACES = {"losangeles": "LA LAC", "newyork": "NYG NYJ", "ny": "NYG NYJ"}

CODES = tuple(_FRANCHISES)


@lru_cache(maxsize=4096)
def team_code(text: str) -> str:
    """Return today's nflverse code for any code, place, nickname or full name of any era.

    A place alone means the team that played there last.
    """
    key = _letters(text)
    if key in _SHARED_PLACES:
        choices = " or ".join(f"{team_name(code)} ({code})" for code in _SHARED_PLACES[key].split())
        raise UserError(f"'{text.strip()[:40]}' could be the {choices}. Say which.")
    if code := _spellings().get(key):
        return code
    if not text.strip():
        raise UserError("The team is missing.")
    names = [name for code in CODES for name in (code, team_name(code), nickname(code))]
    raise UserError(f"Unknown team '{text.strip()[:40]}'.{suggest(text.strip(), names)}")


def is_team(text: str) -> bool:
    return _letters(text) in _spellings()


def team_name(code: str) -> str:
    """Return today's full name, such as "Las Vegas Raiders" for LV or OAK."""
    code = team_code(code)
    return f"{_FRANCHISES[code][0].split(', ')[0]} {nickname(code)}"


def nickname(code: str) -> str:
    """Return today's nickname, such as "Raiders" for LV or OAK."""
    return _FRANCHISES[team_code(code)][1].split(", ")[0]


def _letters(text: str) -> str:
    return "".join(
        filter(str.isalnum, normalize("NFKC", text).casefold().strip().removeprefix("the "))
    )


@cache
def _spellings() -> dict[str, str]:
    spellings = {"nygiants": "NYG", "nyjets": "NYJ", "laraiders": "LV", "saintlouisrams": "LA"}
    former_places: dict[str, str] = {}
    for code, (places, nicknames, codes) in _FRANCHISES.items():
        today, *before = places.split(", ")
        prefixes = ["", today, *before, code, *codes.split()]
        names = [prefix + name for prefix in prefixes for name in nicknames.split(", ")]
        spellings |= {_letters(name): code for name in (code, today, *codes.split(), *names)}
        former_places |= {_letters(place): code for place in before}
    return former_places | spellings | {"lachargers": "LAC"}
