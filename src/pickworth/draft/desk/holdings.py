"""Every team's picks on a day, from the trades to hand or from a user's draft order."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from pickworth.core.errors import UserError
from pickworth.core.problems import printable
from pickworth.core.teams import team_code, team_name
from pickworth.draft.desk.assets import AnyPick, Picks, next_draft, number_of, parse_day
from pickworth.draft.trades.holdings import DRAFTS_AHEAD, ORDER_SET, League, Moment, days_after
from pickworth.draft.trades.holdings_files import traded_picks
from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.notation import check_season, format_asset
from pickworth.draft.trades.selections import SELECTIONS_FILE, downloaded_selections
from pickworth.draft.trades.stored import known_trades

if TYPE_CHECKING:
    import pandas as pd

    from pickworth.core.tables import Source


AFTER_EVERY_TRADE: Moment = ("9999-12-31", 0)
LONGEST_SILENCE = 120  # days with no trade of a player
FIRST_SEASON = 2002  # of the trades on record, and of the league's 32 teams


@dataclass(frozen=True, repr=False)
class Holdings:
    """Who holds which pick, in the draft of `season` and those after it."""

    season: int
    as_of: str | None  # the date of the records; None for a user's draft order
    picks: dict[str, Picks]  # by today's team code
    remarks: list[str]
    odds_season: int  # the draft whose team odds were the latest at the time
    name: str = ""  # of the user's draft order

    def __repr__(self) -> str:
        count = sum(map(len, self.picks.values()))
        return f"Holdings({count} picks from {self.season} on, by {self.name or self.as_of})"

    def picks_of(self, team: str) -> Picks:
        if (code := team_code(team)) not in self.picks:
            raise UserError(f"The {team_name(code)} have no picks in {self.name}.")
        return self.picks[code]

    def owner(self, number: int) -> str | None:
        return next((t for t, side in self.picks.items() if number in map(number_of, side)), None)

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"team": team} | pick_record(pick, self.season)
            for team, side in self.picks.items()
            for pick in side
        ]

    def as_dict(self) -> dict[str, Any]:
        dated = {"season": self.season, "as_of": self.as_of}
        return dated | {"picks": self._records(), "remarks": self.remarks}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._records()).astype({"number": "Int64"})

    def _repr_html_(self) -> str:
        return str(self.to_frame()._repr_html_())


def without_original(pick: AnyPick) -> AnyPick:
    """Once a pick has a number, whose it was first is of no account."""
    return pick._replace(original=None) if isinstance(pick, Pick) and pick.number else pick


def pick_record(pick: AnyPick, season: int) -> dict[str, Any]:
    """A pick for JSON and tables. `pick` is how to type it in a trade."""
    return {
        "pick": format_asset(without_original(pick), season),
        "season": pick.season,
        "round": pick.round,
        "number": number_of(pick),
        "original": getattr(pick, "original", None),
    }


def who_holds(
    season: int | None = None,
    as_of: date | str | None = None,
    *,
    order: "Source | None" = None,
    columns: Mapping[str, str] | None = None,
) -> Holdings:
    """Every team's picks in the draft of `season` and the two after it, at the end of `as_of`.

    By default that is today for a draft to come, and the eve of a past one. `order` is a draft
    order that takes the place of our records: a path, a file's contents as bytes, or a DataFrame.
    `columns` names the heading of any of its roles.
    """
    day = None if as_of is None else parse_day(as_of)
    if day and day > date.today():
        raise UserError(f"{day} is still to come. Leave the date out for the latest holdings.")
    season = next_draft(day) if season is None else season
    check_season(season)
    if order is not None:
        from pickworth.draft.desk.order import read_draft_order

        if day:
            raise UserError("A draft order says who holds each pick, so it takes no date.")
        return read_draft_order(order, season, columns)
    if columns:
        raise UserError("--column names a column of a draft order. Give one with --order.")

    if season >= next_draft(day) + DRAFTS_AHEAD:
        last = next_draft(day) + DRAFTS_AHEAD - 1
        raise UserError(f"Picks can be traded only as far ahead as {last}, not {season}.")

    is_past = season < next_draft()
    # A draft is on record only once it has been held.
    selections = downloaded_selections([season]) if season <= date.today().year else {}
    league = League(known_trades(), selections, traded_picks())
    if day:
        before: Moment = (days_after(day.isoformat(), 1), 0)
    else:
        before = (league.first_day(season), 0) if is_past or selections else AFTER_EVERY_TRADE
    _check_records(league, season, before, is_past or bool(day))
    held = league.holdings(range(season, season + DRAFTS_AHEAD), before)
    picks: dict[str, Picks] = {team: tuple(side) for team, side in held.items()}
    dated, remarks = _basis(league, season, before)
    odds_season = (
        next_draft(day) - 1 if day and not league.is_numbered(season, before[0]) else season
    )
    return Holdings(season, dated, picks, remarks, odds_season)


def _check_records(league: League, season: int, before: Moment, in_the_past: bool) -> None:
    if season < FIRST_SEASON:
        raise UserError(f"Who held which pick is known from the draft of {FIRST_SEASON} on.")
    if not in_the_past or league.listed(season, before):
        return
    year = min(int(before[0][:4]), next_draft() - 1)
    if not SELECTIONS_FILE.is_file() or all(trade.season != year for trade in league.trades):
        raise UserError(
            f"There are no records of {year} here. Run `pickworth data fetch`, or give an order."
        )
    if league.is_numbered(season, before[0]):
        return
    if season < next_draft() and before[0] >= f"{season}-{ORDER_SET}":
        raise UserError(
            f"The {season} draft is not in {SELECTIONS_FILE.as_posix()} yet. Run "
            "`pickworth data refresh`, or give a draft order."
        )
    with_players = (trade.date or "" for trade in league.trades if not trade.picks_only)
    # Players are traded all year round, so a long silence is a gap in the record.
    if (complete := max(with_players, default="")) < days_after(before[0], -LONGEST_SILENCE):
        raise UserError(
            f"The trades on record lack those with a player since {complete or FIRST_SEASON}, so "
            "they cannot say who held what that day. Run `pickworth data refresh`, or give no date."
        )


def _basis(league: League, season: int, before: Moment) -> tuple[str | None, list[str]]:
    """The date of the holdings, and what they rest on in words."""
    today = date.today().isoformat()
    latest = min(league.latest_trade(before) or "", today)
    trades = f"the trades on record, the latest of {latest}" if latest else "no trade on record"
    if league.is_numbered(season, before[0]):
        as_of: str | None = days_after(before[0], -1)
        return as_of, [f"Holdings are those at the end of {as_of}, rebuilt from {trades}."]

    if listed := league.listed(season, before):
        as_of = max(listed.as_of, latest)
        credit = f" ({printable(listed.source[:40])})" if listed.source else ""
        later = f" and later trades, the latest of {latest}" * (latest > listed.as_of)
        basis = (
            f"Holdings for {season} are from a list of traded picks of {listed.as_of}{credit}"
            f"{later}. Those for later drafts are from {trades}."
        )
    else:
        as_of, basis = latest or None, f"Holdings are from {trades}."
    gaps = "Compensatory picks are not known yet, and a trade that is not on record is missed."
    return as_of, [basis, gaps]
