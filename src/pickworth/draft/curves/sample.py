"""The trades that a fit rests on, as equations, with an account of the others."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pickworth.core.errors import UserError
from pickworth.core.problems import Problems
from pickworth.draft.curves.discount import over_its_round, with_hindsight
from pickworth.draft.curves.residual import Equations, equations
from pickworth.draft.trades.layouts import Sheet, read_paper_layout
from pickworth.draft.trades.model import NFL
from pickworth.draft.trades.select import (
    MIN_TRADES,
    LeftOut,
    require_covered,
    require_enough,
    select,
)
from pickworth.draft.trades.trade_list import Numbers, TradeList

FuturePicks = bool | Literal["hindsight"]


def read_papers_file(path: Path) -> TradeList:
    """The paper's own file is pinned, so it can skip the slow imports that users' files need."""
    with path.open(encoding="utf-8", newline="") as file:
        headings, *lines = csv.reader(file)
    roles = {"year": "season", "teamup": "team_up", "teamdown": "team_down"}
    keys = [roles.get(heading, heading) for heading in headings]
    rows = [dict(zip(keys, map(str.strip, line), strict=True)) for line in lines]
    problems = Problems(str(path))
    trades = read_paper_layout(Sheet(range(2, len(rows) + 2), rows, problems, path.name))
    problems.check()
    return TradeList(trades)


@dataclass(frozen=True, eq=False)
class FitSample:
    trades: TradeList
    left_out: list[LeftOut]
    numbers: Numbers
    equations: Equations
    last_pick: int

    @classmethod
    def chosen_from(
        cls,
        trades: TradeList,
        name: str,
        seasons: tuple[int, int] | None = None,
        future_picks: FuturePicks = False,
        keep_lopsided: bool = False,
    ) -> "FitSample":
        """The swaps of picks in those seasons, or a refusal that names the cause."""
        wanted = range(seasons[0], seasons[1] + 1) if seasons else None
        require_covered(trades, wanted or (), name)
        kept, left_out = select(trades, wanted, bool(future_picks), keep_lopsided)
        require_enough(kept, left_out, name)
        return cls.of(kept, left_out, future_picks == "hindsight")

    @classmethod
    def of(cls, kept: TradeList, left_out: list[LeftOut], hindsight: bool = False) -> "FitSample":
        numbers, last_pick = kept.numbers, kept.last_pick
        if numbers.plain.all():
            solved = Equations.of_numbers(numbers.up, numbers.down, last_pick)
        elif kept.league != NFL:
            raise UserError("Future picks can be fitted only in the NFL, whose rounds we know.")
        else:
            solved = equations(kept, with_hindsight if hindsight else over_its_round)
        if (different := len(solved.log_pick)) < MIN_TRADES:
            raise UserError(
                f"Only {different} of these {len(kept)} trades differ from one another; "
                f"a fit needs at least {MIN_TRADES}."
            )
        return cls(kept, left_out, numbers, solved, last_pick)

    def __len__(self) -> int:
        return len(self.numbers.row)

    @property
    def seasons(self) -> tuple[int, int]:
        return int(self.numbers.season.min()), int(self.numbers.season.max())

    @property
    def years_ahead(self) -> int:
        """How many drafts ahead the furthest future pick lies."""
        return int(self.equations.paid.shape[1]) // self.last_pick - 1

    def describe(self) -> str:
        first, last = self.seasons
        return f"{len(self):,} trades of {first}" + f"-{last}" * (first < last)
