"""What a search for packages found, with its words and tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.labels.charts import chart_label
from pickworth.core.teams import nickname, team_name
from pickworth.core.text import counted
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount
from pickworth.draft.desk.assets import Side, format_side
from pickworth.draft.desk.display import Cell, Table, as_frame, notebook_html, points, rounded
from pickworth.draft.trades.notation import format_asset

if TYPE_CHECKING:
    import pandas as pd

LIKELY = "likely"
COLUMNS = (
    *("give", "get", "gain", "gain_as_pick", "market_gain", "price_ratio", "percentile"),
    *("chance", "team", "outcome"),
)
POOR_FIT, OUT_OF_REACH = 0.2, 0.9  # chances that a move takes some package beyond those searched


class Terms(NamedTuple):
    give: Side
    get: Side
    gain: Amount  # on the chart of `Found.ranked_by`
    market_gain: Amount
    price_ratio: float | None
    percentile: float | None


class Package(Terms):
    """It unpacks as its terms. The rest depends on the search that found it."""

    chance: float  # that this is the package paid, if the move is made
    team: str | None  # the partner; None where picks were typed
    outcome: str  # what `trade` would say: fair, ahead or behind


@dataclass(frozen=True, repr=False)
class Found:
    """The packages, likeliest or best first. `str(found)` says what was searched."""

    season: int
    target: int
    moving_up: bool
    ranked_by: Chart  # the chart of each gain, which ranks the packages unless `by_chance`
    by_chance: bool
    max_picks: int
    acceptable: int  # how many packages are fair
    other_chance: float  # that the move would take a package beyond all that were searched
    packages: list[Package]
    team: str | None
    partners: list[str]
    as_of: str | None  # the date of the holdings, if they are from our records
    assumption: str | None  # what was supposed about a draft order that is not set
    remarks: list[str]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.assumption, self.headline]))

    def __repr__(self) -> str:
        move = "up to" if self.moving_up else "down from"
        return f"Found({len(self.packages)} packages to move {move} pick {self.target})"

    def _repr_html_(self) -> str:
        return notebook_html(str(self), [self.table()])

    @property
    def headline(self) -> str:
        move = f"move {'up to' if self.moving_up else 'down from'} pick {self.target}"
        if self.team:
            others = team_name(self.partners[0]), f"{len(self.partners)} teams"
            partner = f"the {others[0]}" if len(self.partners) == 1 else f"any of {others[1]}"
            move = f"for the {team_name(self.team)} to {move} with {partner}"
        else:
            move = f"to {move}"
        limit = f"at most {counted(self.max_picks, 'pick')} a side"
        if not self.packages:
            return f"The market would call no package fair {move} ({limit})."
        if not self.by_chance:
            count = f"{self.acceptable:,} package{'s are' if self.acceptable > 1 else ' is'}"
            chart = chart_label(self.ranked_by.name)
            return f"{count} fair {move}. These are your best bargains ({chart}):"
        if not self.acceptable:
            return f"The market would call no package fair {move} ({limit}). The closest:"
        if self.other_chance >= OUT_OF_REACH:
            return f"No package {move} comes near the usual price. The likeliest of a poor lot:"
        if self.other_chance >= POOR_FIT:
            return (
                f"The picks suit this move poorly: the chance is {self.other_chance:.0%} that it "
                f"would take something else. The likeliest packages {move}:"
            )
        return f"The likeliest packages {move}:"

    def table(self) -> Table:
        header = ["you give", "you get", "chance", "paid / got", "verdict"]
        header += [] if self.by_chance else ["gain"]
        several = len(self.partners) > 1
        table = Table(["team"] * several + header, [], [], left=2 + several)
        for package in self.packages:
            words = [nickname(package.team or "")] if several else []
            words += [format_side(side, self.season) for side in (package.give, package.get)]
            chance, ratio, gain = package.chance, package.price_ratio, package.gain.points
            shown = [_percent(chance), f"{ratio:.2f}" if ratio else "", package.outcome]
            keys: list[Cell] = [*words, chance, ratio, package.outcome]
            table.rows.append(
                words + shown + [points(gain, self.ranked_by, "+")] * (not self.by_chance)
            )
            table.keys.append(keys + [gain] * (not self.by_chance))
        return table

    def records(self) -> tuple[list[str], list[list[Cell]]]:
        """A header and a row for each package, for CSV."""
        joined = (
            package | {side: " ".join(package[side]) for side in ("give", "get")}
            for package in self.as_dict()["packages"]
        )
        return list(COLUMNS), [[rounded(package[key]) for key in COLUMNS] for package in joined]

    def to_frame(self) -> "pd.DataFrame":
        return as_frame(*self.records())

    def as_dict(self) -> dict[str, Any]:
        packages = [
            {
                "give": [format_asset(asset, self.season) for asset in package.give],
                "get": [format_asset(asset, self.season) for asset in package.get],
                "chance": package.chance,
                "team": package.team,
                "outcome": package.outcome,
                "gain": package.gain.points,
                "gain_as_pick": package.gain.pick,
                "market_gain": package.market_gain.points,
                "price_ratio": package.price_ratio,
                "percentile": package.percentile,
            }
            for package in self.packages
        ]
        return {
            "season": self.season,
            "up_to" if self.moving_up else "down_from": self.target,
            "as_of": self.as_of,
            "assumption": self.assumption,
            "text": str(self),
            "ranked_by": LIKELY if self.by_chance else self.ranked_by.name,
            "gain_on": self.ranked_by.name,
            "acceptable": self.acceptable,
            "other_chance": self.other_chance,
            "packages": packages,
            "remarks": self.remarks,
        }


def _percent(chance: float) -> str:
    return "<0.1%" if chance < 0.001 else f"{chance:.1%}"
