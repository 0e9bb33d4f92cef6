"""What a veteran would cost in draft picks."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.errors import UserError
from pickworth.core.labels.players import POSITION_NAMES
from pickworth.core.teams import nickname
from pickworth.draft.desk.assets import parse_day
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.display import Rows, notebook_html
from pickworth.draft.prices.veterans import downloads
from pickworth.draft.prices.veterans.deals import one_player_deals
from pickworth.draft.prices.veterans.model import COVERAGE, VeteranModel, load_models, pick_at
from pickworth.draft.prices.veterans.names import AmbiguousPlayer, UnknownPlayer, find_player
from pickworth.draft.prices.veterans.profile import SEASON, STAR, Profile
from pickworth.draft.prices.veterans.records import Records, peers
from pickworth.draft.trades.rounds import round_of
from pickworth.draft.trades.stored import known_trades

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "AmbiguousPlayer",
    "NoPrice",
    "PlayerPrice",
    "UnknownPlayer",
    "price_player",
]

_STARTER = 0.55  # of the snaps
_STANDOUT = 0.6  # production
_UNMEASURED = {
    "OL": "blocking",
    "DL": "run defence",
    "LB": "run defence or coverage",
    "DB": "coverage",
}


class NoPrice(UserError):
    """The player is known, but has left the league."""


class Driver(NamedTuple):
    fact: str
    effect: int  # how many picks earlier it makes his price
    pick: int  # his price with this fact and those before it


class Comparable(NamedTuple):
    player: str
    date: str
    position: str
    age: int
    production: float
    pick: int  # what he cost
    paid: str


@dataclass(frozen=True, repr=False)
class PlayerPrice:
    """A player's likely price. Four real prices in five lie between picks `low` and `high`."""

    player: str
    position: str
    team: str | None
    age: int
    as_of: date
    pick: int
    low: int
    high: int
    points: float  # on the market chart
    points_low: float
    points_high: float
    caution: str | None  # why he may be worth more than even the dear end of his range
    drivers: list[Driver]
    comparables: list[Comparable]
    notes: list[str]

    def headline(self) -> str:
        team = f", last with the {nickname(self.team)}" if self.team else ""
        return (
            f"{self.player} ({POSITION_NAMES[self.position]}, {self.age}{team}) would cost about "
            f"pick {self.pick}, in round {round_of(self.as_of.year, self.pick)}. The "
            f"{COVERAGE:.0%} range runs from pick {self.low} to pick {self.high}. "
            f"{self.caution or ''}"
        ).strip()

    def driver_rows(self) -> Rows:
        rows = [[driver.fact, f"pick {driver.pick}"] for driver in self.drivers]
        return ["What drives it", "Price so far"], rows

    def comparable_rows(self) -> Rows:
        rows = [
            [c.player, c.date, c.paid, str(c.age), f"{c.production:.2f}", f"pick {c.pick}"]
            for c in self.comparables
        ]
        return ["Similar trades", "Date", "Paid", "Age", "Production", "Price"], rows

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "as_of": self.as_of.isoformat(),
            "drivers": [driver._asdict() for driver in self.drivers],
            "comparables": [comparable._asdict() for comparable in self.comparables],
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row, so that several players' prices can be stacked."""
        import pandas as pd

        return pd.DataFrame([self.as_dict()]).drop(columns=["drivers", "comparables", "notes"])

    def __repr__(self) -> str:
        return f"<PlayerPrice {self.player}: pick {self.pick} ({self.low} to {self.high})>"

    def _repr_html_(self) -> str:
        return notebook_html(
            self.headline(), [self.driver_rows(), self.comparable_rows()], self.notes
        )


def price_player(name: str, as_of: date | str | None = None, comparables: int = 5) -> PlayerPrice:
    """Price an NFL player in draft picks, from his games and the trades before `as_of` (today).

    It needs the snap counts and statistics that `pickworth data fetch` downloads.
    """
    day, models = date.today() if as_of is None else parse_day(as_of), load_models()
    if day.year < min(models):
        raise UserError(
            f"Too few earlier trades are on record to price a player before {min(models)}."
        )
    if day.year > date.today().year + 1:
        raise UserError(f"{day} is too far ahead to price a player.")
    model = models[min(day.year, max(models))]
    records = downloads.open_records(downloads.downloaded())
    player = find_player(name, day, records)
    _check_in_league(player, records)
    price = model.price(player)
    pick, low, high = map(round, price)
    chart = open_context().chart("market")
    return PlayerPrice(
        player=player.name,
        position=player.position,
        team=player.team,
        age=int(player.age),
        as_of=day,
        pick=pick,
        low=low,
        high=high,
        points=chart.value(pick),
        points_low=chart.value(high),
        points_high=chart.value(low),
        caution=_caution(player, model),
        drivers=_drivers(player, model),
        comparables=_comparables(player, model, records)[:comparables] if comparables > 0 else [],
        notes=_basis(player, model, records),
    )


def _check_in_league(player: Profile, records: Records) -> None:
    career, latest = records.career(player.id), records.weeks[-1]
    assert career
    # The list of players gives each man's last season, which was no secret once the records end.
    unsigned = (
        player.day.isoformat() > latest.ended and (career.last_season or 9999) < latest.season
    )
    if player.has_left or (unsigned and player.weeks_absent >= SEASON):
        played = [
            game for game in career.games if game.number < len(records.weeks_before(player.day))
        ]
        since = records.weeks[played[-1].number].season if played else None
        last = (
            f"last played in {since}"
            if since
            else f"has no game on record, from {records.weeks[0].season} on"
        )
        raise NoPrice(f"{player.name} {last}, so he has no trade price as of {player.day}.")


def _drivers(player: Profile, model: VeteranModel) -> list[Driver]:
    slot = player.draft_pick
    measure = "by playing time alone" if player.position == "OL" else "where the best average 1"
    facts = {
        "production": f"Production of {player.production:.2f}, {measure}",
        "position": f"Plays {POSITION_NAMES[player.position]}",
        "draft": f"Drafted with pick {slot} in {player.first_season}",
        "age": f"Aged {int(player.age)}",
        "timing": "Traded around the roster cuts",
    }
    score = model.base
    drivers = [Driver("A player with no record", 0, round(pick_at(score)))]
    for driver, part in model.parts(player).items():
        score += part
        pick = round(pick_at(score))
        if pick != drivers[-1].pick:
            drivers.append(Driver(facts[driver], drivers[-1].pick - pick, pick))
    return drivers


def _comparables(player: Profile, model: VeteranModel, records: Records) -> list[Comparable]:
    """Earlier trades at his position, nearest first in production, age and predicted price."""
    ids, day = records.ids_like(player.position), player.day.isoformat()
    earlier = (trade for trade in known_trades() if trade.date and trade.date < day)
    his_kind = (trade for trade in earlier if any(man.pfr_id in ids for man in trade.players))
    deals, _ = one_player_deals(his_kind, records, model.seasons[0])

    def distance(other: Profile) -> float:
        return (
            abs(model.score(other) - model.score(player))
            + 3 * abs(other.production - player.production)
            + abs(other.age - player.age) / 10
        )

    alike = sorted(deals, key=lambda deal: distance(deal.player))
    return [
        Comparable(
            p.name, str(p.day), p.position, int(p.age), round(p.production, 2), round(pick), paid
        )
        for _, p, pick, paid in alike
    ]


def _caution(player: Profile, model: VeteranModel) -> str | None:
    first, last = model.seasons
    beyond = (
        "That is probably too low: he lies beyond the real trades, since {} was traded for picks "
        f"alone in {first}-{last}."
    )
    most = max(_STANDOUT, *(model.most_production.get(each, 0) for each in peers(player.position)))
    if player.production > most and player.position != "OL":
        return beyond.format(f"no {POSITION_NAMES[player.position]} so productive")
    if player.production > _STANDOUT and model.score(player) > model.highest_score:
        return beyond.format("nobody rated so highly")
    starts = player.snap_share >= _STARTER
    if player.position in _UNMEASURED and starts and player.production < STAR:
        return (
            "That is the price of an ordinary starter with his record: the statistics do not "
            f"measure {_UNMEASURED[player.position]}, and an All-Pro would cost far more."
        )
    return None


def _basis(player: Profile, model: VeteranModel, records: Records) -> list[str]:
    notes = []
    if not player.weeks and player.draft_pick:
        notes.append("He has no season on record yet, so he is priced at the pick spent on him.")
    elif player.weeks_absent >= SEASON:
        notes.append("He played no game in the last season on record. The price assumes he will.")
    if player.position == "ST":
        notes.append("Kicking is not measured: specialists are priced alike, as few fetch much.")
    latest = records.weeks_before(player.day)[-1]
    if player.day > date(latest.season + 1, 9, 20):
        names = " ".join(downloads.season_downloads(latest.season + 1))
        notes.append(
            f"His record stops at {latest.ended}. To add the {latest.season + 1} season, run "
            f"`pickworth data fetch {names}`."
        )
    first, last = model.seasons
    notes.append(
        f"As of {player.day}, from games to {latest.ended} and {model.trades} trades of "
        f"{first}-{last}. The price knows nothing of his contract or his health."
    )
    return notes
