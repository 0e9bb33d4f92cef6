"""The players of a trade: what they would cost, and whether that decides who wins."""

import re
from collections.abc import Mapping
from datetime import date
from math import inf
from typing import NamedTuple

from pickworth.core.errors import UserError
from pickworth.draft.desk.assets import Side, players_in
from pickworth.draft.desk.judgement import Direction, Outcome
from pickworth.draft.prices.market import Estimate
from pickworth.draft.trades.model import Player

EVE_OF_THE_DRAFT = (4, 20)  # month and day
# After title case: the second capital of McCaffrey, initials such as DK and AJ, and III.
_MORE_CAPITALS = re.compile(
    r"(?<=\bMc)[a-z]|^(?:[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]|Aj)\b|\bI(?:ii?|v)$"
)


class Quote(NamedTuple):
    """A player's likely price in market points, if he has one, and what to say of it."""

    price: Estimate | None
    no_ceiling: bool = False  # he may be worth more than even the top of his range
    remark: str | None = None
    name: str = ""  # as the league spells it


Quotes = Mapping[Player, Quote]


def quote_players(side: Side, season: int) -> Quotes:
    """Price each named player: today, or for a past draft on its eve."""
    day = min(date.today(), date(season, *EVE_OF_THE_DRAFT))
    return {player: _quote(player.name, day) for player in players_in(side) if player.name}


def _quote(name: str, day: date) -> Quote:
    # Imported here, so that a trade of picks alone does not wait for the players' model.
    from pickworth.draft.desk.player import price_player

    try:
        price = price_player(name, day, comparables=0)
    except UserError as error:
        return Quote(None, remark=f"No price is given for {capitalised(name)}. {error}")
    remark = (
        f"As of {day}, {price.player} ({price.position}, {price.age}) is priced at pick "
        f"{price.pick} ({price.high} to {price.low}), whatever his contract or health. "
        f"{price.caution or ''}"
    )
    points = Estimate(price.points, price.points_low, price.points_high)
    return Quote(points, bool(price.caution) or price.low == 1, remark.strip(), price.player)


def capitalised(name: str) -> str:
    """A name that was typed in lower case, with the usual capitals. Any other stays as typed."""
    if not (name.islower() and re.fullmatch(r"[\w .,'-]+", name)):
        return name
    return _MORE_CAPITALS.sub(lambda found: found[0].upper(), name.title())


def respelled(side: Side, quotes: Quotes) -> Side:
    """Give each name its capitals: the league's, where the player is known."""
    names = {quote.name.casefold(): quote.name for quote in quotes.values()}
    return tuple(
        asset._replace(name=names.get(asset.name.casefold()) or capitalised(asset.name))
        if isinstance(asset, Player)
        else asset
        for asset in side
    )


def net_price(own: Side, other: Side, quotes: Quotes) -> Estimate | None:
    """The likely price of one side's players less the other's, if every one of them has a price."""
    terms = []
    for sign, side in ((1, own), (-1, other)):
        for player in players_in(side):
            if not (player in quotes and (price := quotes[player].price)):
                return None
            terms.append((sign * price.value, *sorted((sign * price.low, sign * price.high))))
    return Estimate(*map(sum, zip(*terms, strict=True)))


def outcome_with_players(
    own: Side, other: Side, side: Direction, must_be_worth: Estimate, quotes: Quotes
) -> Outcome:
    """There is a winner only where no likely price of the players would make the trade fair."""
    if not (price := net_price(own, other, quotes)):
        return "depends"
    high = inf if any(quotes[player].no_ceiling for player in players_in(own)) else price.high
    low = -inf if any(quotes[player].no_ceiling for player in players_in(other)) else price.low
    if low <= must_be_worth.high and must_be_worth.low <= high:
        return "depends"
    return "ahead" if (low > must_be_worth.high) == (side == "get") else "behind"
