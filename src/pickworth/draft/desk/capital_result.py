"""The teams' draft capital, with its words and tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from pickworth.core.labels.charts import chart_label
from pickworth.core.teams import team_name
from pickworth.core.text import counted
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.assets import AnyPick, number_of
from pickworth.draft.desk.display import Cell, Table, as_frame, notebook_html, points, rounded
from pickworth.draft.desk.holdings import pick_record

if TYPE_CHECKING:
    import pandas as pd


class HeldPick(NamedTuple):
    pick: AnyPick
    points: float
    slots: tuple[int, int, int] | None  # where not known: early end of the range, median, late end

    def slot_in_words(self) -> str:
        if self.slots:
            return "near {1} ({0} to {2})".format(*self.slots)
        return str(number_of(self.pick))


class TeamCapital(NamedTuple):
    team: str
    rank: int
    points: float
    low: float
    high: float
    picks: list[HeldPick]


@dataclass(frozen=True, repr=False)
class Capital:
    """The teams, richest first. `str(capital)` is the answer in words."""

    season: int
    last_season: int
    chart: Chart
    as_of: str | None  # the date of the holdings; None for a user's draft order
    odds_date: str | None  # of the last game behind the odds of unknown slots
    teams: list[TeamCapital]
    ranked: int  # how many teams there are in all
    team: str | None  # the one that was asked for
    remarks: list[str]

    def __str__(self) -> str:
        first, chart = self.teams[0], self.chart
        drafts = f"{self.season} draft"
        if self.last_season > self.season:
            drafts = f"{self.season}-{self.last_season} drafts"
        place = f"rank {first.rank} of {self.ranked} in" if self.team else "have the most"
        spread = f", range {self._range(first)}" * (first.low != first.high)
        dates = [f"Holdings as of {self.as_of}"] if self.as_of else []
        dates += [f"team odds as of {self.odds_date}"] if self.odds_date else []
        dated = f" {'; '.join(dates).capitalize()}." if dates else ""
        return (
            f"The {team_name(first.team)} {place} capital for the {drafts}: "
            f"{points(first.points, chart)} points ({chart_label(chart.name)}{spread}) in "
            f"{counted(len(first.picks), 'pick')}.{dated}"
        )

    def __repr__(self) -> str:
        who = self.team or f"{len(self.teams)} teams"
        return f"Capital({who}, {self.season}, on {self.chart.name})"

    def _repr_html_(self) -> str:
        return notebook_html(str(self), [self.table()])

    def _range(self, team: TeamCapital) -> str:
        return f"{points(team.low, self.chart)} to {points(team.high, self.chart)}"

    def table(self) -> Table:
        """One team's picks if it was asked for, and otherwise the ranking."""
        return self.picks_table(self.teams[0]) if self.team else self.teams_table()

    def teams_table(self) -> Table:
        table = Table(["rank", "team", "points", "range", "picks", "firsts"], [], [], left=2)
        for team in self.teams:
            name, counts = team_name(team.team), _counts(team)
            spread = self._range(team) if team.low != team.high else ""
            shown = [str(team.rank), name, points(team.points, self.chart), spread]
            table.rows.append([*shown, *map(str, counts)])
            table.keys.append([team.rank, name, team.points, team.low, *counts])
        return table

    def picks_table(self, team: TeamCapital) -> Table:
        table = Table(["draft", "round", "from", "slot", "points"], [], [], left=4)
        for held in team.picks:
            pick = pick_record(held.pick, self.season)
            origin = "own" if pick["original"] == team.team else ""
            origin = origin or (team_name(pick["original"]) if pick["original"] else "")
            cells = [pick["season"], pick["round"], origin]
            table.rows.append(
                [*map(str, cells), held.slot_in_words(), points(held.points, self.chart)]
            )
            table.keys.append(
                [*cells, held.slots[1] if held.slots else pick["number"], held.points]
            )
        return table

    def records(self) -> tuple[list[str], list[list[Cell]]]:
        """A header and a row for each team, or for each pick of the one asked for, for CSV."""
        teams = self.as_dict()["teams"]
        if self.team:
            rows = [{"team": self.team} | pick for pick in teams[0]["picks"]]
        else:
            rows = [team | {"picks": len(team["picks"])} for team in teams]
        rows = [row | {"as_of": self.as_of, "odds_date": self.odds_date} for row in rows]
        return list(rows[0] if rows else ["team"]), [[*map(rounded, row.values())] for row in rows]

    def to_frame(self) -> "pd.DataFrame":
        return as_frame(*self.records())

    def as_dict(self) -> dict[str, Any]:
        return {
            "season": self.season,
            "last_season": self.last_season,
            "chart": self.chart.name,
            "as_of": self.as_of,
            "odds_date": self.odds_date,
            "text": str(self),
            "teams": [
                team._asdict() | {"picks": [self._pick(held) for held in team.picks]}
                for team in self.teams
            ],
            "remarks": self.remarks,
        }

    def _pick(self, held: HeldPick) -> dict[str, Any]:
        slots = zip(("slot_low", "likely_slot", "slot_high"), held.slots or [None] * 3, strict=True)
        return pick_record(held.pick, self.season) | dict(slots) | {"points": held.points}


def _counts(team: TeamCapital) -> tuple[int, int]:
    return len(team.picks), sum(held.pick.round == 1 for held in team.picks)
