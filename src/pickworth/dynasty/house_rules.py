"""The rules of a league that comes as a roster file, as a manager types them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from pickworth.core.errors import UserError, suggest
from pickworth.dynasty.league import Rules
from pickworth.dynasty.scoring import PPR, RULES

OTHER_POSITIONS = {"K", "PK", "P", "DEF", "DST", "D/ST", "DL", "DE", "DT", "LB", "DB", "CB", "S"}
_RECEPTION = {"ppr": 1.0, "half": 0.5, "half-ppr": 0.5, "standard": 0.0}
_SLOT_NAMES = {"SF": "SUPER_FLEX", "SUPERFLEX": "SUPER_FLEX"}


@dataclass(frozen=True)
class HouseRules:
    """What a roster file cannot say. The limit defaults to the largest roster.

    `season` defaults to the first that is not over in the scores at hand.
    """

    slots: str = "QB,2RB,3WR,TE,2FLEX"
    scoring: str = "ppr"
    playoff_places: int | None = None
    roster_limit: int | None = None
    weeks: int = 14
    draft_rounds: int = 4
    median_games: bool = False
    season: int | None = None

    def lineup(self) -> list[str]:
        """Each slot in turn, with "2RB" or "2 RB" written out."""
        counted = re.findall(r"(?:(\d{1,2})\s*)?([^,\s]+)", self.slots.upper())
        return [_SLOT_NAMES.get(word, word) for n, word in counted for _ in range(int(n or 1))]

    def rules(self, teams: int, largest_roster: int) -> Rules:
        slots = tuple(slot for slot in self.lineup() if slot not in OTHER_POSITIONS)
        return Rules(
            teams,
            slots,
            max(largest_roster, len(slots)) if self.roster_limit is None else self.roster_limit,
            teams // 2 if self.playoff_places is None else self.playoff_places,
            parse_scoring(self.scoring),
            self.weeks,
            self.draft_rounds,
            self.median_games,
        )


def parse_scoring(text: str) -> Mapping[str, float]:
    """PPR with changes, such as "half, pass_td=6"."""
    scoring = dict(PPR)
    for word in filter(None, text.lower().replace(" ", "").split(",")):
        rule, _, number = word.partition("=")
        if word in _RECEPTION:
            scoring["rec"] = _RECEPTION[word]
            continue
        try:
            scoring[rule] = float(number)
        except ValueError:
            scoring[rule] = math.nan
        if rule not in RULES or not math.isfinite(scoring[rule]):
            raise UserError(
                f"'{word}' is not a scoring rule. Use ppr, half or standard, or a rule such as "
                f"pass_td=6.{'' if rule in RULES else suggest(rule, RULES)}"
            )
    return scoring
