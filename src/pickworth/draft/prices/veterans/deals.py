"""Real trades of one player for picks, and what each paid as a single pick.

Picks are added up on Massey and Thaler's curve and discount. Those are older than every trade
here, so no price is measured with a yardstick that was fitted later.
"""

from collections.abc import Iterable
from datetime import date
from math import exp, log
from statistics import fmean
from typing import Any, NamedTuple

from pickworth.core.left_out import LeftOutRows
from pickworth.draft.curves.published import MASSEY_THALER_KEEP_RATE, PUBLISHED_FITS
from pickworth.draft.prices.veterans.profile import Profile, profile_on
from pickworth.draft.prices.veterans.records import Records, name_key
from pickworth.draft.trades.model import LAST_PICK, Pick, Player, Trade
from pickworth.draft.trades.notation import format_pick
from pickworth.draft.trades.rounds import REGULAR_PICKS, round_picks

RATE, SHAPE = PUBLISHED_FITS["massey-thaler"]


def log_value(pick: Any) -> Any:
    """The logarithm of a pick's value, or of each in an array. The first pick's is 0."""
    return -RATE * (pick - 1) ** SHAPE


def _pick_worth(logged: float) -> float:
    """The pick of that logged value, kept within the draft."""
    return min(1 + (max(-logged, 0) / RATE) ** (1 / SHAPE), LAST_PICK)


class Deal(NamedTuple):
    season: int
    player: Profile
    pick: float  # the price
    paid: str  # in the notation of trades


def one_player_deals(
    trades: Iterable[Trade], records: Records, first_season: int
) -> tuple[list[Deal], LeftOutRows]:
    """The trades that can be priced, and the other trades of one player for picks."""
    deals, left_out = [], LeftOutRows()
    for trade in trades:
        alone = trade.two_teams and len(trade.players) == 1
        if not (alone and trade.picks and trade.season >= first_season):
            continue
        (player,) = trade.players
        profile = trade.date and _identify(player, date.fromisoformat(trade.date), records)
        named = [f"{player.name} {trade.season}"]
        if not trade.date:
            left_out.add("the trade has no date", named)
        elif not all(pick.round for pick in trade.picks):
            left_out.add("a pick's round is unknown", named)
        elif not profile:
            left_out.add("no record of him", named)
        elif profile.has_left:
            left_out.add("no game in two seasons", named)
        else:
            deals.append(_deal(trade, profile))
    return deals, left_out


def _identify(player: Player, day: date, records: Records) -> Profile | None:
    """By his id, or else by his name where only one active player bears it."""
    if career := records.career(player.pfr_id or ""):
        return profile_on(day, career, records)
    wanted = name_key(player.name)
    careers = (records.career(each) for each, key in records.keys.items() if key == wanted)
    profiles = (profile_on(day, c, records) for c in careers if c and c.first_season <= day.year)
    active = [profile for profile in profiles if not profile.has_left]
    return active[0] if len(active) == 1 else None


def _deal(trade: Trade, player: Profile) -> Deal:
    seller = next(move.giver for move in trade.moves if isinstance(move.asset, Player))
    paid, returned = (
        [m.asset for m in trade.moves if isinstance(m.asset, Pick) and (m.giver == seller) == back]
        for back in (False, True)
    )
    # Once a year's draft is over, the next one is the trade's own.
    drafted = player.day.month > 4 and all(pick.season > trade.season for pick in trade.picks)

    def value(pick: Pick) -> float:
        assert pick.round
        # Where a later draft's rounds would begin was not yet known.
        regular = round_picks(trade.season, pick.round)[:REGULAR_PICKS]
        slots = [pick.number] if pick.number else regular
        years_ahead = pick.season - trade.season - drafted
        return MASSEY_THALER_KEEP_RATE**years_ahead * fmean(exp(log_value(slot)) for slot in slots)

    def listed(picks: list[Pick]) -> str:
        return " + ".join(
            format_pick(Pick(p.season, p.round, p.number), trade.season) for p in picks
        )

    net = sum(map(value, paid)) - sum(map(value, returned))
    words = (listed(paid) or "nothing") + (f", less {listed(returned)}" if returned else "")
    return Deal(trade.season, player, _pick_worth(log(net)) if net > 0 else LAST_PICK, words)
