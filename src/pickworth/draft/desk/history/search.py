"""Find real trades by season, team, pick or player."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pickworth.core.errors import UserError, suggest
from pickworth.core.teams import team_code
from pickworth.core.text import counted
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.display import as_frame, notebook_html
from pickworth.draft.desk.history import wording
from pickworth.draft.desk.history.grades import Drafts, GradedTrade, grade
from pickworth.draft.desk.history.records import TeamRecord, team_records
from pickworth.draft.prices.veterans.records import name_words
from pickworth.draft.trades.model import LAST_PICK, Trade
from pickworth.draft.trades.notation import check_number
from pickworth.draft.trades.selections import downloaded_selections
from pickworth.draft.trades.stored import Seasons, coverage, is_reconciled, known_trades, trades_of

if TYPE_CHECKING:
    import pandas as pd

SHOWN_IN_NOTEBOOKS = 20


@dataclass(frozen=True, repr=False)
class History:
    """Real trades, the latest first, and the records that the teams made in them."""

    trades: list[GradedTrade]
    records: list[TeamRecord]  # Empty in a search by pick or player, where they would mean little
    remarks: list[str]  # What the trades cover, and what the figures mean

    def __len__(self) -> int:
        return len(self.trades)

    def __iter__(self) -> Iterator[GradedTrade]:
        return iter(self.trades)

    def as_dict(self) -> dict[str, Any]:
        return {
            "trades": [trade.as_dict() for trade in self.trades],
            "records": [record.as_dict() for record in self.records],
            "remarks": self.remarks,
        }

    def rows(self) -> tuple[list[str], list[list[Any]]]:
        """The header and rows of `to_frame`."""
        header = ["season", "date", "team", "other_team", "got", "gave", "drafted", "other_drafted"]
        figures = ["outcome", "gain", "price_ratio", "quarterback", "career_gain"]
        rows = []
        for each in self.trades:
            sides = [each.hauls[0].gets, [x for haul in each.hauls[1:] for x in haul.gets]]
            row = [each.season, each.trade.date, each.teams[0], " ".join(each.teams[1:])]
            row += [" + ".join(x.asset for x in side) for side in sides]
            row += ["; ".join(x.drafted for x in side if x.drafted) for side in sides]
            rows.append([*row, *map(each.as_dict().get, figures)])
        return header + figures, rows

    def to_frame(self) -> "pd.DataFrame":
        """A row for each trade, as `team` saw it."""
        return as_frame(*self.rows())

    def records_frame(self) -> "pd.DataFrame":
        """A row for each team's record."""
        import pandas as pd

        return pd.json_normalize([record.as_dict() for record in self.records], sep="_")

    def summary(self) -> str:
        seasons = sorted({trade.season for trade in self.trades})
        span = "-".join(map(str, dict.fromkeys(seasons[:1] + seasons[-1:])))
        return counted(len(self), "trade") + (f" of {span}" if span else "")

    def __repr__(self) -> str:
        return f"<History: {self.summary()}>"

    def _repr_html_(self) -> str:
        rows = wording.trade_rows(self.trades[:SHOWN_IN_NOTEBOOKS])
        more = f"; the latest {len(rows)} are shown" * (len(rows) < len(self))
        return notebook_html(self.summary() + more, [(wording.TRADE_HEADER, rows)])


def find_history(
    season: Seasons | None = None,
    team: str | None = None,
    pick: int | None = None,
    player: str | None = None,
) -> History:
    """Return the real trades that meet every condition given, each graded.

    `season` is a year or a span such as "2011-2015". With `team`, outcomes are that team's, and
    otherwise those of the team that got the best pick. `pick` is an overall number that changed
    hands, even as a future pick. `player` was traded, or was drafted with a traded pick.
    """
    trades, drafts = trades_of(season), Drafts(downloaded_selections())
    code = None if team is None else team_code(team)
    if code:
        trades = [trade for trade in trades if code in trade.teams]
    if pick is not None:
        check_number(pick)
        trades = [trade for trade in trades if any(each.slot == pick for each in trade.picks)]
    remarks = _remarks(drafts)
    if player is not None:
        trades = _with_player(trades, player, drafts, remarks)
    graded = graded_in_order(trades, drafts, code)
    records = team_records(graded) if pick is None and player is None else []
    return History(graded, [each for each in records if code in (None, each.team)], remarks)


def graded_in_order(
    trades: Iterable[Trade], drafts: Drafts, team: str | None = None
) -> list[GradedTrade]:
    context, latest_first = open_context(), sorted(trades, key=_recency, reverse=True)
    return [grade(trade, drafts, context, team) for trade in latest_first]


def _recency(trade: Trade) -> tuple[str, int]:
    """Trades with no date are of the draft. On one day, the best pick comes first."""
    return trade.date or f"{trade.season}-04-30", -(trade.best_pick or LAST_PICK + 1)


def _remarks(drafts: Drafts) -> list[str]:
    remarks = [f"The trades cover {coverage()}."]
    with_players = [trade.date for trade in known_trades() if trade.date and not trade.picks_only]
    if with_players and is_reconciled():
        remarks.append(f"The latest with a player in it is of {max(with_players)}.")
    remarks.append("Each is judged on prices fitted to earlier seasons only.")
    if not drafts.selections:
        fetch = "`pickworth data fetch nflverse/draft_picks.csv`" if is_reconciled() else "It also"
        return [remarks[0], f"{fetch} names the players drafted.", *remarks[1:]]
    return [
        *remarks,
        f"Career value is Pro Football Reference's weighted Approximate Value through "
        f"{drafts.last_played}, for the classes up to {drafts.last_judged_class}. A pick counts "
        "for the team that got it, even if it was traded on.",
    ]


def _with_player(trades: list[Trade], name: str, drafts: Drafts, remarks: list[str]) -> list[Trade]:
    """A full name matches those who bear it; failing any, each word may begin a word of a name."""
    if not (wanted := _words(name)):
        raise UserError("Give a player's name, such as 'Julio Jones'.")
    everyone = {each for trade in known_trades() for each in _names(trade, drafts)}
    if not everyone:
        raise UserError("No players' names are here yet. Run `pickworth data fetch`.")
    words = {each: _words(each) for each in everyone}
    found = {each for each in everyone if set(wanted) <= set(words[each])} or {
        each
        for each in everyone
        if all(any(word.startswith(part) for word in words[each]) for part in wanted)
    }
    if not found:
        surnames = {parts[-1].title() for parts in words.values() if parts}
        near = suggest(name, sorted(everyone if len(wanted) > 1 else surnames))
        remarks.insert(0, f"No trade names '{name[:40]}'.{near}")
    return [trade for trade in trades if not found.isdisjoint(_names(trade, drafts))]


def _names(trade: Trade, drafts: Drafts) -> Iterable[str]:
    drafted = (made.player for made in map(drafts.made_with, trade.picks) if made)
    return [*drafted, *(player.name for player in trade.players)]


def _words(name: str) -> list[str]:
    """A.J. Brown Jr. is aj and brown."""
    return [word for word in name_words(name) if word not in ("jr", "sr", "ii", "iii", "iv")]
