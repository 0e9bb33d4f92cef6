"""What a pick tends to become."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.labels.players import POSITION_NAMES
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.display import Rows, notebook_html
from pickworth.draft.prices.market import Estimate
from pickworth.draft.prices.outcomes import EVERYONE, load_outcomes
from pickworth.draft.trades.notation import check_number

if TYPE_CHECKING:
    import pandas as pd


_REACH = 10  # picks before the earliest at a position, for which its chances are still shown


class Chances(NamedTuple):
    bust: Estimate
    star: Estimate


@dataclass(frozen=True, repr=False)
class PickOutlook:
    """A pick's chances, each with its 95% interval."""

    pick: int
    bust: Estimate
    star: Estimate
    by_position: dict[str, Chances]  # of the positions that are ever drafted about this early
    points: float  # on the market chart
    rookie_pay: float  # a year, as a share of the cap
    notes: list[str]

    def headline(self) -> str:
        return (
            f"Pick {self.pick} becomes a star {_percent(self.star.value)} of the time, and a bust "
            f"{_percent(self.bust.value)}. It trades for {self.points:,.0f} points on the market "
            f"chart, and its rookie deal costs {self.rookie_pay:.1%} of the cap a year."
        )

    def position_rows(self) -> Rows:
        named = {"any position": Chances(self.bust, self.star)}
        named |= {POSITION_NAMES.get(code, code): each for code, each in self.by_position.items()}
        rows = [
            [name.capitalize(), _with_interval(each.star), _with_interval(each.bust)]
            for name, each in named.items()
        ]
        return ["Position", "Star (95% interval)", "Bust (95% interval)"], rows

    def as_dict(self) -> dict[str, Any]:
        by_position = {
            position: {outcome: chance._asdict() for outcome, chance in each._asdict().items()}
            for position, each in self.by_position.items()
        }
        overall = {"bust": self.bust._asdict(), "star": self.star._asdict()}
        return vars(self) | overall | {"by_position": by_position}

    def to_frame(self) -> "pd.DataFrame":
        """A row for all positions together, and one for each."""
        import pandas as pd

        chances = {EVERYONE: Chances(self.bust, self.star)} | self.by_position
        columns = [outcome + end for outcome in Chances._fields for end in ("", "_low", "_high")]
        rows = [(self.pick, position, *bust, *star) for position, (bust, star) in chances.items()]
        return pd.DataFrame(rows, columns=["pick", "position", *columns])

    def __repr__(self) -> str:
        return f"<PickOutlook {self.pick}: star {self.star.value:.0%}, bust {self.bust.value:.0%}>"

    def _repr_html_(self) -> str:
        return notebook_html(self.headline(), [self.position_rows()], self.notes)


def describe_pick(pick: int) -> PickOutlook:
    """An overall pick's chance of a bust and of a star, for any position and for each."""
    check_number(pick)
    outcomes = load_outcomes()

    def chances(position: str) -> Chances:
        return Chances(*(outcomes.chance(outcome, pick, position) for outcome in Chances._fields))

    # No record can say what a punter taken in the first round would become.
    drafted = [each for each, first in outcomes.earliest.items() if first <= pick + _REACH]
    first, last = outcomes.classes
    receiver, quarterback = outcomes.star_pay["WR"], outcomes.star_pay["QB"]
    notes = [
        f"A bust got no second contract above {outcomes.bust_pay:.1%} of the cap a year, so a "
        "player who disappoints but stays in work is not one. A star's was among the best at his "
        f"position: {receiver:.1%} of the cap or more for a wide receiver, "
        f"and {quarterback:.1%} for a quarterback.",
        f"From {outcomes.players:,} picks of {first}-{last}. Positions share one curve, so that a "
        "small group differs only as far as its record shows.",
    ]
    return PickOutlook(
        pick,
        *chances(EVERYONE),
        by_position={each: chances(each) for each in POSITION_NAMES if each in drafted},
        points=open_context().chart("market").value(pick),
        rookie_pay=outcomes.rookie_pay(pick),
        notes=notes,
    )


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else f"{chance:.1%}"


def _with_interval(chance: Estimate) -> str:
    return f"{_percent(chance.value)} ({_percent(chance.low)} to {_percent(chance.high)})"
