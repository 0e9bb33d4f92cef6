"""Tell a file of another league's trades from an NFL file with a typing error."""

from collections.abc import Mapping
from difflib import get_close_matches

from pickworth.core.cells import BLANK
from pickworth.core.teams import CODES, is_team, team_name
from pickworth.draft.trades.model import NFL, OTHER_LEAGUE

# Many cities and some nicknames are shared, but most of another league's names are not.
LEAST_SHARE, LEAST_NAMES = 0.2, 2
COMPARED_NAMES = 100


def league_of(team_counts: Mapping[str, int]) -> str:
    """Return the league, from how often each team is named. With no teams it is not the NFL."""
    counts = {name: count for name, count in team_counts.items() if name not in BLANK}
    unknown = sorted((name for name in counts if not is_team(name)), key=lambda x: -counts[x])
    strangers = [x for x in unknown[:COMPARED_NAMES] if not _misspelt(x)] + unknown[COMPARED_NAMES:]
    share = sum(counts[name] for name in strangers) / sum(counts.values()) if counts else 0
    elsewhere = len(strangers) >= LEAST_NAMES and share >= LEAST_SHARE
    return OTHER_LEAGUE if elsewhere or not counts else NFL


def _misspelt(name: str) -> bool:
    """Say whether a name is nearly an NFL team's, or is its code in another order."""
    full = [team_name(code).casefold() for code in CODES]
    spellings = [*full, *(part for each in full for part in each.rsplit(" ", 1))]
    reordered = any(sorted(name.upper()) == sorted(code) for code in CODES)
    return reordered or bool(get_close_matches(name.casefold()[:60], spellings, 1, 0.8))
