"""What the market knows beyond its chart: future picks, premiums and the range of a price.

No NumPy here, so that commands start at once.
"""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

from pickworth.core.errors import reading_back
from pickworth.core.fits import PACKAGED, fitted_file
from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.trades.model import Pick
from pickworth.files import write_json

TEAMS = 32
EVEN_CHANCES = (1 / TEAMS,) * TEAMS

Rounds = Sequence[Sequence[int]]  # each round's first and last pick
TeamSlots = Mapping[int, Mapping[str, Sequence[float]]]  # by draft and team: chances, first to last


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Noise(NamedTuple):
    """How ln(paid / received) scatters, for the team moving up, on trades that no fit had seen."""

    spread: Mapping[str, Sequence[Sequence[float]]]  # "same_year", "future": (best pick, spread)
    levels: Sequence[float]
    quantiles: Sequence[float]  # of ln(paid / received) / spread

    def spread_at(self, best_pick: float, future: bool) -> float:
        picks, spreads = zip(*self.spread["future" if future else "same_year"], strict=True)
        return _interpolate(best_pick, picks, spreads)

    def quantile(self, level: float, best_pick: float, future: bool) -> float:
        return self.spread_at(best_pick, future) * _interpolate(level, self.levels, self.quantiles)

    def level(self, log_ratio: float, best_pick: float, future: bool) -> float:
        scaled = log_ratio / self.spread_at(best_pick, future)
        return _interpolate(scaled, self.quantiles, self.levels)


def likely_slots(pick: Pick, rounds: Rounds, team_slots: TeamSlots) -> list[tuple[int, float]]:
    """The overall numbers that a pick may have, with their chances. Never the one it became."""
    if pick.number:
        return [(min(pick.number, LAST_PICK), 1.0)]
    if not pick.round:
        raise ValueError("A pick needs a number or a round.")
    chances = team_slots.get(pick.season, {}).get(pick.original or "", EVEN_CHANCES)
    first, total = rounds[min(pick.round, len(rounds)) - 1][0], sum(chances)
    # Compensatory picks follow a round's regular ones, so a team's slot counts from the start.
    return [(min(first + place, LAST_PICK), chance / total) for place, chance in enumerate(chances)]


class Market(NamedTuple):
    seasons: tuple[int, int]
    trades: int
    keep_rate: Estimate  # the share of its value that a pick keeps for each year ahead
    quarterback_premium: Estimate  # 0.1 is a tenth more
    move_up_premium: Estimate  # already part of `noise`
    noise: Noise
    rounds: Rounds
    team_slots: TeamSlots
    origin: str = ""

    def basis(self) -> str:
        return f"{self.origin}, fitted on {self.seasons[0]}-{self.seasons[1]}"

    def slots(self, pick: Pick) -> list[tuple[int, float]]:
        return likely_slots(pick, self.rounds, self.team_slots)

    def knows_team(self, pick: Pick) -> bool:
        """Whether there is a forecast of where the pick's team will choose in that draft."""
        return pick.original in self.team_slots.get(pick.season, {})

    def pick_value(
        self, chart: Chart, pick: Pick, season: int, keep_rate: float | None = None
    ) -> float:
        """What a pick is worth on any chart, at the time of the draft of `season`."""
        keep = self.keep_rate.value if keep_rate is None else keep_rate
        expected = sum(chance * chart.value(number) for number, chance in self.slots(pick))
        return keep ** max(pick.season - season, 0) * expected

    def price_range(
        self,
        received: float,
        best_pick: float,
        future: bool = False,
        quarterback: bool = False,
        level: float = 0.8,
    ) -> Estimate:
        """The usual price of a package that holds `best_pick`, and the range of `level` of them."""
        usual = received * self._premium(quarterback)
        shares = (0.5, (1 - level) / 2, (1 + level) / 2)
        return Estimate(*(usual * exp(self.noise.quantile(q, best_pick, future)) for q in shares))

    def price_percentile(
        self,
        paid: float,
        received: float,
        best_pick: float,
        future: bool = False,
        quarterback: bool = False,
    ) -> float:
        """The share of real trades in which the team moving up paid less than this."""
        if paid <= 0 or received <= 0:
            return self.noise.levels[-1 if paid > 0 else 0]
        log_ratio = log(paid / (received * self._premium(quarterback)))
        return self.noise.level(log_ratio, best_pick, future)

    def _premium(self, quarterback: bool) -> float:
        return 1 + self.quarterback_premium.value if quarterback else 1.0


ESTIMATES = ("keep_rate", "quarterback_premium", "move_up_premium")


def save_market(market: Market, path: Path) -> None:
    fields = market._asdict()
    del fields["origin"]
    fields |= {name: fields[name]._asdict() for name in (*ESTIMATES, "noise")}
    write_rounded(fields, path)


def write_rounded(value: Any, path: Path) -> None:
    """Write JSON without the last digits, in which machines differ."""
    write_json(json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 6)), path)


def load_market(path: Path | None = None) -> Market:
    """Read the working folder's fit, or else the packaged one."""
    path = path or fitted_file("market.json")
    with reading_back(path, "`pickworth run market`"):
        fields: dict[str, Any] = json.loads(path.read_bytes())
        fields |= {name: Estimate(**fields[name]) for name in ESTIMATES}
        fields["noise"] = Noise(**fields["noise"])
        fields["seasons"] = tuple(fields["seasons"])
        fields["team_slots"] = {int(draft): odds for draft, odds in fields["team_slots"].items()}
        return Market(**fields, origin="packaged" if path.parent == PACKAGED else path.as_posix())


def _interpolate(at: float, places: Sequence[float], values: Sequence[float]) -> float:
    """Linear between the places, which rise, and level beyond them."""
    after = bisect_left(places, at)
    if after in (0, len(places)):
        return values[min(after, len(places) - 1)]
    share = (at - places[after - 1]) / (places[after] - places[after - 1])
    return values[after - 1] + share * (values[after] - values[after - 1])
