"""What the market knows beyond its chart: future picks, quarterbacks and the range of a price.

No NumPy here, so that commands start at once.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file, origin_of
from pickworth.draft.curves.chart import Chart
from pickworth.draft.prices.fairness import Fairness, Stakes
from pickworth.draft.trades.model import LAST_PICK, Pick
from pickworth.draft.trades.rounds import REGULAR_PICKS
from pickworth.files import write_text

EVEN_CHANCES = (1 / REGULAR_PICKS,) * REGULAR_PICKS
MARKET_FILE, PAST_MARKETS_FILE = "market.json", "market-history.json"

Rounds = Sequence[Sequence[int]]  # each round's first and last pick
TeamSlots = Mapping[int, Mapping[str, Sequence[float]]]  # by draft and team: chances, first to last


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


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


def expected_value(chart: Chart, slots: Sequence[tuple[int, float]]) -> float:
    return sum(chance * chart.value(number) for number, chance in slots if chance)


class Market(NamedTuple):
    """The market as of one draft. An estimate with no interval has its value at both ends."""

    seasons: tuple[int, int]
    trades: int
    keep_rate: Estimate  # the share of its value that a pick keeps for each year ahead
    quarterback_premium: Estimate  # on a pick's `top_points`; 0.1 is a tenth more
    fairness: Fairness
    early_trades: Sequence[int]  # the best pick of each trade near the top
    quarterback_trades: Sequence[int]  # those of them that were spent on a quarterback
    rounds: Rounds
    team_slots: TeamSlots
    odds_date: str | None = None  # of the last game behind `team_slots`
    origin: str = ""

    def basis(self) -> str:
        return f"{self.origin}, fitted on {self.seasons[0]}-{self.seasons[1]}"

    def slots(self, pick: Pick) -> list[tuple[int, float]]:
        return likely_slots(pick, self.rounds, self.team_slots)

    def knows_team(self, pick: Pick) -> bool:
        """Whether there is a forecast of where the pick's team will choose in that draft."""
        return pick.original in self.team_slots.get(pick.season, {})

    def save(self, path: Path) -> None:
        write_rounded(_fields(self), path)


class PastMarkets(dict[int, tuple[Chart, Market]]):
    """The market chart and the market before each draft, from earlier seasons only."""

    def save(self, path: Path) -> None:
        seasons = {
            season: _fields(market) | {"chart": chart.values}
            for season, (chart, market) in self.items()
        }
        write_rounded(seasons, path)


def write_rounded(fields: Mapping[Any, Any], path: Path) -> None:
    """Write JSON, a line for each field, without the last digits, in which machines differ."""
    rounded = json.loads(json.dumps(fields), parse_float=lambda text: round(float(text), 6))
    lines = (
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}"
        for key, value in rounded.items()
    )
    write_text("{\n" + ",\n".join(lines) + "\n}\n", path)


def load_market(path: Path | None = None) -> Market:
    """Read the working folder's fit, or else the packaged one."""
    path = path or fitted_file(MARKET_FILE)
    with reading_back(path, "`pickworth run market`"):
        return _market(json.loads(path.read_bytes()), path)


def load_past_markets(path: Path | None = None) -> PastMarkets:
    """Read the working folder's fits, or else the packaged ones."""
    path, past = path or fitted_file(PAST_MARKETS_FILE), PastMarkets()
    with reading_back(path, "`pickworth run market`"):
        for season, fields in json.loads(path.read_bytes()).items():
            values = fields.pop("chart")
            market = _market(fields, path)
            chart = Chart.of("market", values, seasons=market.seasons, origin=market.origin)
            past[int(season)] = chart, market
    return past


def _fields(market: Market) -> dict[str, Any]:
    fields = market._asdict()
    del fields["origin"]
    fields["fairness"] = market.fairness._asdict() | {"shares": market.fairness.shares._asdict()}
    return fields | {name: fields[name]._asdict() for name in ("keep_rate", "quarterback_premium")}


def _market(fields: dict[str, Any], path: Path) -> Market:
    fairness = fields["fairness"]
    fields |= {name: Estimate(**fields[name]) for name in ("keep_rate", "quarterback_premium")}
    fields["fairness"] = Fairness(Stakes(**fairness["shares"]), fairness["overpayments"])
    fields["seasons"] = tuple(fields["seasons"])
    fields["team_slots"] = {int(draft): odds for draft, odds in fields["team_slots"].items()}
    return Market(**fields, origin=origin_of(path))
