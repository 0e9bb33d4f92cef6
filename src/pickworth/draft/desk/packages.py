"""Find the packages that the market would accept for a move up or down."""

from pathlib import Path

import numpy as np

from pickworth.core.errors import UserError
from pickworth.core.teams import is_team
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk import assets
from pickworth.draft.desk.assets import Asset, Side, Typed
from pickworth.draft.desk.book import Prices
from pickworth.draft.desk.results import Amount, Found, Package
from pickworth.draft.desk.search import Floats, Subsets, best_pairs
from pickworth.draft.trades.model import Player
from pickworth.draft.trades.notation import parse_pick

MAX_OWNED = 20
MAX_LISTED = 500


def find_packages(
    mine: Typed,
    theirs: Typed | None = None,
    *,
    up_to: int | str | None = None,
    down_from: int | str | None = None,
    order: str | Path | None = None,
    rank_by: str = "surplus",
    top: int = 10,
    max_picks: int = 4,
    season: int | None = None,
    keep_rate: float | None = None,
    quarterback: bool = False,
) -> Found:
    """List the `top` fair packages that move up to, or down from, a pick.

    `mine` and `theirs` are the picks that each team owns or, with a draft-order file as `order`,
    the teams. Packages hold at most `max_picks` picks a side, and are ranked by my gain on the
    chart `rank_by`. The other options are those of `judge_trade`.
    """
    prices = Prices.here(season, keep_rate)
    ranking = prices.book.chart(rank_by)
    if (up_to is None) == (down_from is None):
        raise UserError("Name one pick: either to move up to, or to move down from.")
    if not 1 <= top <= MAX_LISTED or max_picks < 1:
        raise UserError(f"List from 1 to {MAX_LISTED} packages, of at least 1 pick a side.")
    moving_up = up_to is not None
    typed = str(up_to if moving_up else down_from)
    if not (target := parse_pick(typed, prices.season).number):
        raise UserError(f"'{typed[:40]}' has no number. Move up to, or down from, a numbered pick.")
    my_picks, their_picks, remarks = _owned(mine, theirs, order, target, moving_up, prices.season)
    payer, holder = (my_picks, their_picks) if moving_up else (their_picks, my_picks)
    _check(payer, holder, target, moving_up, prices.season)

    pairs, acceptable = _search(
        prices, payer, holder, target, ranking, 1 if moving_up else -1, top, max_picks, quarterback
    )
    packages = []
    for paid, received in pairs:
        give, get = (paid, received) if moving_up else (received, paid)
        gain, market_gain = (
            Amount.on(chart, sum(prices.values(get, chart)) - sum(prices.values(give, chart)))
            for chart in (ranking, prices.market_chart)
        )
        price, worth = sum(prices.values(paid)), sum(prices.values(received))
        future = any(prices.widens_range(asset, target) for asset in paid + received)
        percentile = prices.book.market.price_percentile(price, worth, target, future, quarterback)
        packages.append(Package(give, get, gain, market_gain, price / worth, percentile))
    remarks += [f"The {ranking.name} chart: {ranking.basis()}."]
    remarks += prices.remarks(my_picks + their_picks, quarterback)
    return Found(
        prices.season, target, moving_up, ranking, max_picks, acceptable, packages, remarks
    )


def _owned(
    mine: Typed, theirs: Typed | None, order: str | Path | None, target: int, up: bool, season: int
) -> tuple[Side, Side, list[str]]:
    if order is None:
        if theirs is None:
            raise UserError("List the other team's picks too, or give a draft-order file.")
        if isinstance(mine, str) and is_team(mine):
            raise UserError(f"List your picks, or give a draft-order file to find those of {mine}.")
        return assets.parse_side(mine, season), assets.parse_side(theirs, season), []
    from pickworth.draft.desk.order import read_draft_order

    draft = read_draft_order(order, season)
    if theirs is None and not up:
        raise UserError("Name the other team too: the one that would move up.")
    my_picks = draft.picks_of(str(mine))
    their_picks = draft.picks_of(draft.owner(target) if theirs is None else str(theirs))
    if my_picks is their_picks:
        raise UserError("A team cannot trade with itself. Name another team, or another pick.")
    remarks = [
        f"You own {assets.format_side(my_picks, season)}.",
        f"They own {assets.format_side(their_picks, season)}.",
    ]
    if draft.other_drafts:
        remarks.append(f"Rows of other drafts passed over in {draft.name}: {draft.other_drafts:,}.")
    return my_picks, their_picks, remarks


def _check(payer: Side, holder: Side, target: int, moving_up: bool, season: int) -> None:
    assets.check_distinct(payer, holder)
    if any(isinstance(asset, Player) for asset in payer + holder):
        raise UserError("A player has no market price, so a search takes picks only.")
    if max(len(payer), len(holder)) > MAX_OWNED:
        raise UserError(f"A search takes at most {MAX_OWNED} picks a team.")
    numbers = [number for number in map(assets.number_of, holder) if number]
    if target not in numbers:
        near = min(numbers, key=lambda number: abs(number - target), default=None)
        raise UserError(
            f"Pick {target} is not among {'their' if moving_up else 'your'} picks."
            + (f" Did you mean {near}?" if near else "")
        )
    if not _after(payer, target):
        who = "You have" if moving_up else "They have"
        raise UserError(f"{who} no pick after pick {target} to pay with.")


def _after(side: Side, target: int) -> list[Asset]:
    """An earlier pick than the target would turn the trade into another move."""
    later = [asset for asset in side if (assets.number_of(asset) or target + 1) > target]
    return sorted(later, key=lambda a: (not assets.number_of(a), assets.number_of(a) or 0, a[:2]))


def _search(
    prices: Prices,
    payer: Side,
    holder: Side,
    target: int,
    ranking: Chart,
    sign: int,
    top: int,
    max_picks: int,
    quarterback: bool,
) -> tuple[list[tuple[Side, Side]], int]:
    """The best (paid, received) by `sign` times the gain of the team moving up, and the count."""
    prize = next(asset for asset in holder if assets.number_of(asset) == target)
    paying = Subsets(_after(payer, target), max_picks)
    extras = Subsets(_after(holder, target), max_picks - 1)

    def totals(subsets: Subsets[Asset]) -> tuple[Floats, Floats, np.ndarray]:
        return (
            subsets.sums([prices.value(asset) for asset in subsets.items]),
            subsets.sums([prices.value(asset, ranking) for asset in subsets.items]),
            subsets.sums([prices.widens_range(asset, target) for asset in subsets.items]) > 0,
        )

    price, cost, pays_later = totals(paying)
    worth, benefit, gets_later = totals(extras)
    worth += prices.value(prize)
    same_year, future = (prices.fair_ratios(target, later, quarterback) for later in (False, True))
    found, acceptable = [], 0
    # A future pick on either side widens the fair range, so payments are searched in two groups.
    for later in (False, True):
        group = np.flatnonzero(pays_later == later)
        least = worth * np.where(gets_later | later, future.low, same_year.low)
        most = worth * np.where(gets_later | later, future.high, same_year.high)
        pairs, count = best_pairs(
            price[group], -sign * cost[group], least, most, sign * benefit, top
        )
        found += [(-gain, group[i], j) for gain, i, j in pairs]
        acceptable += count
    best = [(paying.members(i), (prize, *extras.members(j))) for _, i, j in sorted(found)[:top]]
    return best, acceptable
