"""A veteran's price as a pick. No NumPy here, so that commands start at once.

score = base + Σ weight × term        pick = 1 + 261 / (1 + exp(score))
"""

import json
from collections.abc import Callable, Mapping, Sequence
from math import exp, log, sqrt
from pathlib import Path
from typing import NamedTuple

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file
from pickworth.draft.prices.market import Estimate
from pickworth.draft.prices.veterans.deals import log_value
from pickworth.draft.prices.veterans.profile import SEASON, Profile
from pickworth.draft.trades.model import LAST_PICK

COVERAGE = 0.8  # the share of real prices that a range should hold
STARTER = 0.4  # production beyond this is what teams pay dearly for


class Term(NamedTuple):
    driver: str  # the heading under which users see it
    expected: float  # its weight before any trade is seen
    of: Callable[[Profile], float]


def _draft_slot(player: Profile) -> float:
    """1 for the first pick, falling to 0 for the last and for the undrafted."""
    return 1 - log_value(min(player.draft_pick or LAST_PICK, LAST_PICK)) / log_value(LAST_PICK)


def _excess(player: Profile) -> float:
    return max(player.production - STARTER, 0)


def _decline(player: Profile) -> float:
    prime = 30 if player.position == "QB" else 25
    return max(player.age - prime, 0) / 8


# Every weight is at least 0, so that more production or a better draft slot never lowers a price.
# The expected weights put one of the best at his position, or a good starting quarterback, in the
# middle of the first round, as Jared Allen (2008), Jay Cutler (2009) and Darrelle Revis (2013) did.
TERMS = {
    "per_game": Term("production", 1, lambda p: p.per_game),
    "beyond_a_starter": Term("production", 6, _excess),
    "quarterback_production": Term("position", 1.5, lambda p: (p.position == "QB") * p.per_game),
    "starting_quarterback": Term("position", 8, lambda p: (p.position == "QB") * _excess(p)),
    "receiver_production": Term("position", 0, lambda p: (p.position == "WR") * p.production**2),
    "running_back_production": Term("position", 0, lambda p: -(p.position == "RB") * p.per_game),
    "recent_draft_slot": Term("draft", 0, lambda p: _draft_slot(p) * 0.5 ** (p.years / 2)),
    "starter_draft_slot": Term("draft", 0, lambda p: _draft_slot(p) * p.snap_share**2),
    "past_his_prime": Term("age", 2, lambda p: -_decline(p) * p.production),
    "roster_cuts": Term("timing", 0, lambda p: -(p.day.month in (8, 9))),
}


def pick_at(score: float) -> float:
    return 1 + (LAST_PICK - 1) / (1 + exp(score))


def _score_at(pick: float) -> float:
    inside = min(max(pick, 1.25), LAST_PICK - 0.25)
    return log((LAST_PICK - inside) / (inside - 1))


class VeteranModel(NamedTuple):
    seasons: Sequence[int]  # the first and last of the trades behind it
    trades: int
    base: float
    weights: Mapping[str, float]
    # At picks from first to last: (pick, what each end of the range adds to its square root).
    # Misses are of about one size on that scale, but for the last rounds.
    spread: Sequence[Sequence[float]]
    most_production: Mapping[str, float]  # by position, among the traded players
    highest_score: float  # among them

    def parts(self, player: Profile) -> dict[str, float]:
        """What each driver adds to the score."""
        parts = dict.fromkeys((term.driver for term in TERMS.values()), 0.0)
        for name, term in TERMS.items():
            parts[term.driver] += self.weights[name] * term.of(player)
        # Age takes at most what production gave, or an old starter would cost less than a backup.
        parts["age"] = max(parts["age"], -max(parts["production"] + parts["position"], 0))
        # A rookie is worth the pick spent on him, and that floor halves with each season.
        slot = _score_at(player.draft_pick) - self.base if player.draft_pick else 0
        floor = slot * 0.5 ** (player.weeks / SEASON)
        shortfall = floor - sum(parts.values())
        if player.draft_pick and (shortfall > 0 or not player.weeks):
            parts["draft"] += shortfall
        return parts

    def score(self, player: Profile) -> float:
        return self.base + sum(self.parts(player).values())

    def price(self, player: Profile) -> Estimate:
        """His likely price as a pick, and the earliest and latest picks of its range."""
        pick = pick_at(self.score(player))
        after = next(at for at, (knot, *_) in enumerate(self.spread) if at and knot >= pick)
        (start, *earlier), (end, *later) = self.spread[after - 1 : after + 1]
        share = (pick - start) / (end - start)
        roots = (sqrt(pick) + a + share * (b - a) for a, b in zip(earlier, later, strict=True))
        return Estimate(pick, *(min(max(root, 1) ** 2, LAST_PICK) for root in roots))


def load_models(path: Path | None = None) -> dict[int, VeteranModel]:
    """For each season, the model fitted on the trades before it. The last has seen them all."""
    path = path or fitted_file("players.json")
    with reading_back(path, "`pickworth run players`"):
        stored = json.loads(path.read_bytes())
        return {int(season): VeteranModel(**fields) for season, fields in stored.items()}
