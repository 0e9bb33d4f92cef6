"""Graded trades and teams' records in words, for the shell, the page and notebooks."""

from collections.abc import Iterable

from pickworth.core.teams import nickname
from pickworth.draft.desk.amounts import Amount
from pickworth.draft.desk.history.grades import GradedTrade, Haul, Received
from pickworth.draft.desk.history.records import Mean, TeamRecord
from pickworth.draft.trades.model import UNKNOWN_TEAM, Pick, Player

TRADE_HEADER = ["When", "First team got", "Other team got", "On the day", "Since"]
RECORD_HEADER = ["Team", "Up", "Down", "Won-fair-lost", "Points a trade", "Career value a trade"]
ABOUT_RECORDS = (
    "Records count the graded trades of picks alone. Up and Down count the moves. Points are the "
    "mean gain on the market chart, where pick 1 is 3,000. Brackets hold 95% intervals: one that "
    "spans 0 could be luck, and among 32 teams luck alone puts one or two clear of 0."
)


def team(code: str) -> str:
    """A nickname suits every era, as today's city does not."""
    return "other team" if code == UNKNOWN_TEAM else nickname(code)


def title(graded: GradedTrade) -> str:
    *others, last = map(team, graded.teams)
    return f"{graded.trade.date or graded.season}: {', '.join(others)} and {last}"


def received(each: Received, receiver: str) -> str:
    """Such as "2018-R1, later pick 22: Rashaan Evans, LB (career value 32)"."""
    if each.draft is None:
        return each.asset
    written = each.asset.split(":")[0].rstrip("?") + " (conditional)" * each.asset.endswith("?")
    if written.isdecimal():
        written = f"pick {written}"
    elif each.number:
        written += f", later pick {each.number}"
    if not each.drafted:
        return written
    facts = [f"taken by the {team(each.drafted_by or '')}"] * (each.drafted_by != receiver)
    facts += [f"career value {each.career_value:.0f}"] if each.career_value is not None else []
    player = ", ".join(filter(None, (each.drafted, each.position)))
    return f"{written}: {player}" + (f" ({'; '.join(facts)})" if facts else "")


def haul(side: Haul) -> str:
    return f"{team(side.team)}: " + " + ".join(received(each, side.team) for each in side.gets)


def on_the_day(graded: GradedTrade) -> str:
    if not (verdict := graded.verdict):
        return f"Not graded, as {graded.ungraded}."
    first, second = map(team, graded.teams[:2])
    if verdict.player:
        return _player_price(graded, verdict.player.value, verdict.player_side == "get")
    gap = verdict.gap.value
    if verdict.outcome == "fair":
        said = "A fair trade."
    elif graded.trade.two_teams:
        said = f"The {first if gap.points > 0 else second} won by {gap.as_worth()}."
    else:
        said = f"The {first} came out {verdict.outcome} by {gap.as_worth()}."
    if verdict.price_ratio and graded.trade.two_teams:
        mover = first if verdict.moving_up else second
        rate = "going rate for a quarterback" if verdict.quarterback_premium else "going rate"
        said += f" The {mover} paid {verdict.price_ratio:.0%} of the {rate}."
    return said


def since(graded: GradedTrade) -> str:
    """The career value that each side's picks have given, where every one of them can be judged."""
    if graded.career_gain is None:
        return ""
    first, second = (f"{each.career_value:.0f} for the {team(each.team)}" for each in graded.hauls)
    return f"The picks have given a career value of {first}, and {second}."


def trade_rows(trades: Iterable[GradedTrade]) -> list[list[str]]:
    """A row under `TRADE_HEADER` for each trade."""
    return [
        [
            str(each.trade.date or each.season),
            haul(each.hauls[0]),
            "; ".join(map(haul, each.hauls[1:])),
            on_the_day(each),
            since(each),
        ]
        for each in trades
    ]


def record_rows(records: Iterable[TeamRecord]) -> list[list[str]]:
    """A row under `RECORD_HEADER` for each team."""
    return [
        [
            team(each.team),
            str(each.moved_up),
            str(each.moved_down),
            f"{each.ahead}-{each.fair}-{each.behind}",
            _mean(each.gain),
            _mean(each.career_gain),
        ]
        for each in records
    ]


def _mean(mean: Mean) -> str:
    if mean.value is None:
        return ""
    ends = "too few" if mean.low is None else f"{mean.low:+z.0f} to {mean.high:+z.0f}"
    return f"{mean.value:+z.0f} ({ends})"


def _names(assets: Iterable[Pick | Player]) -> str:
    return " and ".join(each.name or "a player" for each in assets if isinstance(each, Player))


def _player_price(graded: GradedTrade, worth: Amount, first_gets: bool) -> str:
    """The price that the picks put on one side's players, over any players on the other."""
    first = graded.teams[0]
    got = _names(graded.trade.gets(first))
    gave = _names(asset for giver, _, asset in graded.trade.moves if giver == first)
    dearer, other = (got, gave) if first_gets else (gave, got)
    if worth.points <= 0 and not other:
        return f"The picks put no price on {dearer}: the team that sold also gave the better picks."
    over = f" more than {other}" if other else ""
    return f"The picks priced {dearer} at {worth.as_worth()}{over}."
