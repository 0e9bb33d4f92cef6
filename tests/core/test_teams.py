import pytest

from pickworth.core.errors import UserError
from pickworth.core.teams import CODES, team_code, team_name

SPELLINGS = {
    "LA": "STL, LAR, RAM, St. Louis Rams, st louis, LA Rams",
    "LAC": "SD, SDG, San Diego, L.A. Chargers, Los Angeles Chargers",
    "LV": "OAK, Vegas, LVR, RAI, Oakland Raiders, Los Angeles Raiders",
    "JAX": "JAC, Jags",
    "GB": "GNB, green bay",
    "KC": "KAN, the Chiefs",
    "NO": "NOR, no",
    "NE": "NWE, Pats",
    "SF": "SFO, 49ers, Niners",
    "TB": "TAM, Bucs",
    "WAS": "WSH, Wash, Skins, Redskins, Washington Football Team",
    "TEN": "Houston Oilers",
    "HOU": "Houston",
    "IND": "Baltimore Colts",
    "BAL": "Baltimore",
    "ARI": "PHO, St. Louis Cardinals",
    "DET": "Lions`",
    "NYG": "NY Giants",
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_any_era(code):
    assert {team_code(text) for text in SPELLINGS[code].split(", ")} == {code}


def test_every_name_reads_back():
    assert len(CODES) == 32
    assert [team_code(team_name(code)) for code in CODES] == list(CODES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Los Angeles", "Rams .* or .*Chargers"),
        ("NY", "Giants .* or .*Jets"),
        ("Vikngs", "Did you mean Vikings"),
        (" ", "missing"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(UserError, match=message):
        team_code(text)
