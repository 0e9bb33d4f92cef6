"""Where each draft's rounds end. Compensatory and forfeited picks move them every year."""

from bisect import bisect_left
from functools import cache

from pickworth.draft.trades.model import LAST_PICK

ROUNDS = 7

# The last pick of each round, since the draft has had seven.
_ROUND_ENDS = {
    1994: (29, 65, 103, 131, 161, 194, 222),
    1995: (32, 64, 98, 134, 171, 208, 249),
    1996: (30, 61, 95, 132, 167, 209, 254),
    1997: (30, 60, 96, 130, 163, 201, 240),
    1998: (30, 61, 92, 123, 153, 189, 241),
    1999: (31, 61, 95, 133, 169, 206, 253),
    2000: (31, 62, 94, 129, 166, 206, 254),
    2001: (31, 62, 95, 131, 163, 200, 246),
    2002: (32, 65, 98, 135, 172, 211, 261),
    2003: (32, 64, 97, 135, 173, 214, 262),
    2004: (32, 63, 96, 132, 165, 201, 255),
    2005: (32, 64, 101, 136, 174, 214, 255),
    2006: (32, 64, 97, 133, 169, 208, 255),
    2007: (32, 64, 99, 137, 174, 210, 255),
    2008: (31, 63, 99, 135, 166, 207, 252),
    2009: (32, 64, 100, 136, 173, 209, 256),
    2010: (32, 64, 98, 131, 169, 207, 255),
    2011: (32, 64, 97, 131, 165, 203, 254),
    2012: (32, 63, 95, 135, 170, 207, 253),
    2013: (32, 62, 97, 133, 168, 206, 254),
    2014: (32, 64, 100, 140, 176, 215, 256),
    2015: (32, 64, 99, 136, 176, 217, 256),
    2016: (31, 63, 98, 139, 175, 221, 253),
    2017: (32, 64, 107, 144, 184, 218, 253),
    2018: (32, 64, 100, 137, 174, 218, 256),
    2019: (32, 64, 102, 138, 173, 214, 254),
    2020: (32, 64, 106, 146, 179, 214, 255),
    2021: (32, 64, 105, 144, 184, 228, 259),
    2022: (32, 64, 105, 143, 179, 221, 262),
    2023: (31, 63, 102, 135, 177, 217, 259),
    2024: (32, 64, 100, 135, 176, 220, 257),
    2025: (32, 64, 102, 138, 176, 216, 257),
    2026: (32, 64, 100, 140, 181, 216, 257),
}
FIRST_SEASON = min(_ROUND_ENDS)
LAST_KNOWN_SEASON = max(_ROUND_ENDS)
_MARGIN = 12  # How far compensatory picks may move the end of a late round


def is_known(season: int) -> bool:
    """Say whether a draft's round boundaries are on record, as opposed to estimated."""
    return season in _ROUND_ENDS


@cache
def round_ends(season: int) -> tuple[int, ...]:
    """Return the last pick of each round; for a later draft, the median of the last five."""
    if is_known(season):
        return _ROUND_ENDS[season]
    recent = [_ROUND_ENDS[LAST_KNOWN_SEASON - back] for back in range(5)]
    return tuple(sorted(ends)[2] for ends in zip(*recent, strict=True))


def round_picks(season: int, round: int) -> range:
    """Return the overall numbers of a round's picks."""
    ends = (0, *round_ends(season))
    return range(ends[round - 1] + 1, ends[round] + 1)


def round_of(season: int, number: int) -> int:
    """Return the round that an overall pick lies in."""
    return min(bisect_left(round_ends(season), number) + 1, ROUNDS)


def lies_in_round(season: int, round: int, number: int) -> bool:
    """Say whether a pick can lie in a round, allowing a margin where boundaries are estimated."""
    if not 1 <= round <= ROUNDS:
        return False
    picks = round_picks(season, round)
    if is_known(season):
        return number in picks
    early, late = (_MARGIN if round > 3 else 2), (_MARGIN if round > 2 else 0)
    return picks.start - early <= number <= min(picks[-1] + late, LAST_PICK)
