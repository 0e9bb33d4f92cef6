"""What a search for packages found, with its words and tables."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount
from pickworth.draft.desk.assets import Side, format_asset, format_side
from pickworth.draft.desk.display import Table, points, rounded


class Package(NamedTuple):
    give: Side
    get: Side
    gain: Amount  # on the chart that ranks the packages
    market_gain: Amount
    price_ratio: float
    percentile: float


@dataclass(frozen=True)
class Found:
    """The best packages, best first. `str(found)` says what was searched."""

    season: int
    target: int
    moving_up: bool
    ranked_by: Chart
    max_picks: int
    acceptable: int  # how many packages the market would accept
    packages: list[Package]
    remarks: list[str]

    def __str__(self) -> str:
        return search_summary(self)

    def as_dict(self) -> dict[str, Any]:
        packages = [
            {
                "give": [format_asset(asset, self.season) for asset in package.give],
                "get": [format_asset(asset, self.season) for asset in package.get],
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
            "ranked_by": self.ranked_by.name,
            "acceptable": self.acceptable,
            "packages": packages,
            "remarks": self.remarks,
        }


def search_summary(found: Found) -> str:
    move = (
        f"move up to pick {found.target}"
        if found.moving_up
        else f"move down from pick {found.target}"
    )
    limit = f"at most {found.max_picks} pick{'s' * (found.max_picks > 1)} a side"
    if not found.packages:
        return f"The market would call no package fair to {move} with {limit}."
    count = f"{found.acceptable:,} package{'s' * (found.acceptable > 1)}"
    return (
        f"The market would accept {count} to {move}, with {limit}. "
        f"The best for you by {found.ranked_by.name}:"
    )


def packages_table(found: Found) -> Table:
    header = ["give", "get", f"{found.ranked_by.name} gain", "paid / got", "percentile"]
    table = Table(header, [], [], left=2)
    for package in found.packages:
        sides = [format_side(side, found.season) for side in (package.give, package.get)]
        gain, ratio, share = package.gain.points, package.price_ratio, package.percentile
        shown = [points(gain, found.ranked_by, "+"), f"{ratio:.2f}", f"{100 * share:.0f}"]
        table.rows.append([*sides, *shown])
        table.keys.append([*sides, gain, ratio, share])
    return table


def package_records(found: Found) -> tuple[list[str], list[list[Any]]]:
    header = ["give", "get", "gain", "gain_as_pick", "market_gain", "price_ratio", "percentile"]
    return header, [
        [" ".join(package[key]) for key in header[:2]]
        + [rounded(package[key]) for key in header[2:]]
        for package in found.as_dict()["packages"]
    ]
