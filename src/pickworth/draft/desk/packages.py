"""Find the packages that would likely be paid for a move up or down."""

from collections.abc import Mapping
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount
from pickworth.draft.desk.assets import Typed
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.found import LIKELY, Found, Package
from pickworth.draft.desk.search import Limits, Offer, Search, check_priced
from pickworth.draft.desk.search_parties import parties_of
from pickworth.draft.desk.weighing import weigh
from pickworth.draft.prices.candidates import MOST_PAID
from pickworth.draft.prices.choice import ChoiceModel, load_choice_model
from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.notation import parse_pick

if TYPE_CHECKING:
    from pickworth.core.tables import Source

MAX_LISTED = 500
USUAL_GAIN = "surplus"  # the chart of each package's gain, where no chart ranks them


def find_packages(
    mine: Typed,
    theirs: Typed | None = None,
    *,
    up_to: int | str | None = None,
    down_from: int | str | None = None,
    order: "Source | None" = None,
    columns: Mapping[str, str] | None = None,
    rank_by: str | Chart = LIKELY,
    top: int = 10,
    max_picks: int = 4,
    season: int | None = None,
    keep_rate: float | None = None,
    quarterback: bool = False,
) -> Found:
    """List the `top` packages that move up to, or down from, a pick, each with its chance.

    `mine` and `theirs` are teams, or the picks that each holds. Without `theirs`, a move up is
    with the pick's holder, and a move down with any team. The likeliest packages come first; with
    a chart as `rank_by`, the fair ones come in order of my gain on it. A side holds at most
    `max_picks` picks. `order` and `columns` are those of `who_holds`, and the other options those
    of `judge_trade`.
    """
    prices = Prices.here(season, keep_rate)
    by_chance = isinstance(rank_by, str) and rank_by.strip().lower() == LIKELY
    chart = prices.context.chart(USUAL_GAIN if by_chance else rank_by)
    if (up_to is None) == (down_from is None):
        raise UserError("Name one pick: either to move up to, or to move down from.")
    if not 1 <= top <= MAX_LISTED or max_picks < 1:
        raise UserError(f"List from 1 to {MAX_LISTED} packages, of at least 1 pick a side.")
    moving_up = up_to is not None
    typed = str(up_to if moving_up else down_from)
    if not (target := parse_pick(typed, prices.season).number):
        raise UserError(f"'{typed[:40]}' has no number. Move up to, or down from, a numbered pick.")

    parties = parties_of(mine, theirs, target, moving_up, prices, order, columns)
    payers = list(parties.payers.values())
    longest = max(map(len, payers))
    # Chances are shares of all usual packages, even where the user wants only the smaller ones.
    most = max(max_picks, MOST_PAID)
    asked = Limits(min(most, longest), min(most - 1, len(parties.extras), parties.most_returned))
    limits, model = asked.within_reach(payers, parties.extras), load_choice_model()
    check_priced(prices, (parties.prize, *parties.extras, *chain(*payers)), chart)
    search = Search(prices, model, parties.prize, parties.extras, limits, quarterback)
    offers, acceptable, listed_chance = [], 0, 0.0
    for (payer, picks), share in zip(
        parties.payers.items(), search.partner_chances(payers), strict=True
    ):
        candidates = search.candidates(picks)
        chances = model.package_chances(candidates)
        if max_picks < most:
            small = candidates.of_at_most(max_picks)
            candidates, chances = candidates.only(small), chances[small]
        fair = search.fair(candidates)
        if by_chance:
            listed, merits = search.worth_listing(candidates, chances, fair), share * chances
        else:
            listed, merits = fair, search.gains(candidates, chart) * (1 if moving_up else -1)
        chances, merits = share * chances, np.where(listed, merits, -np.inf)
        partner = parties.holder if moving_up else payer
        offers += [(offer, partner) for offer in search.best(candidates, merits, chances, top)]
        acceptable, listed_chance = acceptable + int(fair.sum()), listed_chance + chances.sum()

    offers.sort(key=lambda pair: (-pair[0].merit, -pair[0].chance))
    packages = [_package(*pair, moving_up, chart, search) for pair in offers[:top]]
    remarks = [*parties.remarks, *[_lowered(limits)] * (limits != asked), _basis(model)]
    remarks += _valuing(packages, prices, quarterback)
    return Found(
        season=prices.season,
        target=target,
        moving_up=moving_up,
        ranked_by=chart,
        by_chance=by_chance,
        max_picks=max_picks,
        acceptable=acceptable,
        other_chance=1 - float(listed_chance),
        packages=packages,
        team=parties.me,
        partners=[*filter(None, [parties.holder] if moving_up else parties.payers)],
        as_of=parties.as_of,
        assumption=parties.assumption,
        remarks=list(dict.fromkeys(remarks)),
    )


def _package(
    offer: Offer, partner: str | None, moving_up: bool, chart: Chart, search: Search
) -> Package:
    prices = search.prices
    give, get = (offer.paid, offer.received) if moving_up else (offer.received, offer.paid)

    def gain(on: Chart) -> Amount:
        return Amount.on(on, sum(prices.values(get, on)) - sum(prices.values(give, on)))

    weighed = weigh(prices, give, get, search.quarterback)
    package = Package(
        give, get, gain(chart), gain(prices.market_chart), weighed.price_ratio, weighed.percentile
    )
    package.chance, package.team, package.outcome = offer.chance, partner, weighed.outcome
    return package


def _lowered(limits: Limits) -> str:
    return (
        f"With so many picks to choose from, the team moving up pays at most {limits.paid} and "
        f"gets at most {limits.returned + 1}."
    )


def _valuing(packages: list[Package], prices: Prices, quarterback: bool) -> list[str]:
    """How the listed picks were valued, without a line for each."""
    picks = [pick for package in packages for pick in package.give + package.get]
    unnamed = (pick._replace(original=None) if isinstance(pick, Pick) else pick for pick in picks)
    odds = [prices.odds_remark()] * any(map(prices.has_odds, picks))
    return odds + prices.remarks(tuple(unnamed), quarterback)


def _basis(model: ChoiceModel) -> str:
    return (
        "A chance is that of this package being the one paid, if the move is made (fitted on "
        f"{model.trades:,} trades of {model.seasons[0]}-{model.seasons[1]})."
    )
