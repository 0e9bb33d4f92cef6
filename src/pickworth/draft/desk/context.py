"""All that the desk knows in a working folder, and what an asset is worth by it."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pickworth.core.errors import UserError
from pickworth.core.fits import CONFIG, FITTED
from pickworth.core.labels.charts import ABOUT
from pickworth.draft.curves import store
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.assets import AnyPick, Asset, Side, is_future, next_draft, picks_in
from pickworth.draft.prices.fairness import FAIR_SHARE, PREMIUM_ENDS, top_points
from pickworth.draft.prices.market import (
    Estimate,
    Market,
    PastMarkets,
    expected_value,
    load_market,
    load_past_markets,
)
from pickworth.draft.trades.model import LAST_PICK, Pick, Player
from pickworth.draft.trades.notation import check_season
from pickworth.draft.trades.rounds import REGULAR_PICKS

FIRST_CHARTS = ("market", "johnson", "hill", "yield", "surplus", "l1", "l2")
# These measure what players turn out to be worth, not what teams pay.
OUTCOME_CHARTS = ("yield", "surplus", "stuart", "fitzgerald-spielberger", "pff")
BY_POSITION = ("yield-qb", "yield-other", "surplus-qb", "surplus-other")


@dataclass
class PricingContext:
    charts: dict[str, Chart]
    market: Market

    def chart(self, name: str | Chart) -> Chart:
        """The chart of that name or in that file. A chart itself is returned as it is."""
        known = self.charts.get(name.strip().lower()) if isinstance(name, str) else None
        return known or store.find_chart(name)

    @property
    def usual_charts(self) -> list[Chart]:
        """All but those for one position, which would count every pick as spent on it."""
        return [chart for name, chart in self.charts.items() if name not in BY_POSITION]

    @cached_property
    def past_markets(self) -> PastMarkets:
        return load_past_markets()

    @cached_property
    def past_prices(self) -> dict[int, "Prices"]:
        return {
            season: Prices(replace(self, charts={"market": chart}, market=market), season)
            for season, (chart, market) in self.past_markets.items()
        }


def open_context() -> PricingContext:
    """The working folder's context, read again only when one of its files has changed."""
    # The config and the ledgers decide whether the folder's own fits are used.
    files = [store.NFLVERSE_FILE, CONFIG, *Path("data/trades").glob("*")]
    files += [*FITTED.glob("*"), *store.user_chart_files()]
    stamps = ((file, file.stat()) for file in files if file.is_file())
    return _read_context(Path.cwd(), *((file, at.st_mtime_ns, at.st_size) for file, at in stamps))


@lru_cache(maxsize=1)
def _read_context(*stamps: object) -> PricingContext:
    charts = store.all_charts()
    names = sorted((*FIRST_CHARTS, *charts), key=lambda name: name in BY_POSITION)
    ordered = {name: charts[name] for name in names if name in charts}
    return PricingContext(ordered, load_market())


def prices_of_the_day(season: int, context: PricingContext | None = None) -> "Prices | None":
    """A draft's prices from earlier seasons only, on the market chart alone; None if too early."""
    context = context or open_context()
    if season > context.market.seasons[1]:
        return Prices(replace(context, charts={"market": context.charts["market"]}), season)
    return context.past_prices.get(season)


def is_users(chart: Chart) -> bool:
    return chart.name not in ABOUT


def measures_outcomes(chart: Chart) -> bool:
    return chart.name in OUTCOME_CHARTS + BY_POSITION


@dataclass
class Prices:
    """The context as of one draft. `keep_rate` is the user's own, which applies to every chart."""

    context: PricingContext
    season: int
    keep_rate: float | None = None
    market_chart: Chart = field(init=False)
    _market_values: dict[Asset, float] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        check_season(self.season)
        if self.keep_rate is not None and not 0 <= self.keep_rate <= 1:
            hint = f" Did you mean {self.keep_rate / 100:g}?" if 1 < self.keep_rate <= 100 else ""
            raise UserError(f"A keep rate lies between 0 and 1, unlike {self.keep_rate:g}.{hint}")
        self.keep_rate = self.keep_rate and round(self.keep_rate, 6)  # or its powers could vanish
        self.market_chart = self.context.chart("market")

    @classmethod
    def here(cls, season: int | None, keep_rate: float | None) -> "Prices":
        return cls(open_context(), next_draft() if season is None else season, keep_rate)

    def keep_rate_on(self, chart: Chart) -> float:
        """The fitted rate is a price: a player is no worse for being drafted a year later."""
        if self.keep_rate is not None:
            return self.keep_rate
        return 1.0 if measures_outcomes(chart) else self.context.market.keep_rate.value

    def kept(self, pick: AnyPick, chart: Chart) -> float:
        """The share of its value that a pick keeps, for being of a later draft."""
        return self.keep_rate_on(chart) ** max(pick.season - self.season, 0)

    @cached_property
    def _odds(self) -> Market:
        """The market whose rounds and team odds are those known at this draft."""
        market = self.context.market
        if self.season > market.seasons[1]:
            return market
        past = self.context.past_markets.get(self.season)
        return past[1] if past else market._replace(team_slots={}, odds_date=None)

    @property
    def odds_date(self) -> str | None:
        """Of the last game behind the teams' odds, as YYYY-MM-DD."""
        return self._odds.odds_date

    def has_odds(self, asset: Asset) -> bool:
        """Whether the asset's value rests on a forecast of its team's slot."""
        if not isinstance(asset, Pick) or asset.number or not asset.original:
            return False
        return self._odds.knows_team(asset)

    def slots(self, pick: AnyPick) -> list[tuple[int, float]]:
        """The overall numbers that a pick may have, with their chances."""
        if isinstance(pick, Pick):
            return (self.context.market if pick.number else self._odds).slots(pick)
        first, last = self._odds.rounds[pick.round - 1]
        numbers = range(min(first + REGULAR_PICKS, last), last + 1)
        return [(number, 1 / len(numbers)) for number in numbers]

    def mean_slot(self, pick: AnyPick) -> float:
        return sum(number * chance for number, chance in self.slots(pick))

    def value(self, asset: Asset, chart: Chart | None = None) -> float:
        """On the market chart by default. A player is an unknown, and counts as nothing."""
        if isinstance(asset, Player):
            return 0.0
        if chart is None or chart is self.market_chart:
            if asset not in self._market_values:
                self._market_values[asset] = self._value(asset, self.market_chart)
            return self._market_values[asset]
        return self._value(asset, chart)

    def _value(self, pick: AnyPick, chart: Chart) -> float:
        return self.kept(pick, chart) * expected_value(chart, self.slots(pick))

    def values(self, side: Side, chart: Chart | None = None) -> list[float]:
        """Largest first, so that a total does not depend on the order of typing."""
        return sorted((self.value(asset, chart) for asset in side), reverse=True)

    def can_price(self, side: Side, chart: Chart) -> bool:
        """Whether the chart reaches every slot that these picks may have."""
        picks = picks_in(side)
        return chart.covers(LAST_PICK) or all(chart.covers(self.slots(p)[-1][0]) for p in picks)

    def with_premium(self, points: Any) -> Any:
        """A pick's market value, or an array of them, when a team moves up for a quarterback."""
        premium = self.context.market.quarterback_premium.value
        return points + premium * top_points(points, self.market_chart)

    def price_chart(self, quarterback: bool) -> Chart:
        """The market chart, which is steeper at the top for a quarterback."""
        chart = self.market_chart
        if not quarterback:
            return chart
        values = tuple(map(self.with_premium, chart.values))
        return chart._replace(values=values, low=None, high=None)

    def odds_remark(self) -> str:
        if not self.odds_date:
            return "There are no odds on the teams' draft slots."
        day = date.fromisoformat(self.odds_date)
        return f"Teams' draft slots are forecast from games up to {day.day} {day:%B %Y}."

    def remarks(self, assets: Side, quarterback: bool) -> list[str]:
        """What was assumed in valuing these assets."""
        market, remarks = self.context.market, []
        picks = [asset for asset in assets if isinstance(asset, Pick)]
        if any(is_future(asset, self.season) for asset in assets):
            remarks.append(
                f"A future pick keeps {market.keep_rate.value:.0%} of its price for each year ahead"
                f"{_interval(market.keep_rate)}, and all of its yield."
                if self.keep_rate is None
                else f"A future pick keeps {self.keep_rate:.0%} of its value for each year ahead, "
                f"on every chart (the fitted rate is {market.keep_rate.value:.0%})."
            )
        remarks += [self._slot_remark(pick) for pick in picks if pick.original and not pick.number]
        if any(map(self.has_odds, picks)):
            remarks.append(self.odds_remark())
        if any(pick.conditional for pick in picks):
            remarks.append("A conditional pick counts as if its condition is met.")
        if quarterback:
            first = self.market_chart.value(1)
            share = top_points(first, self.market_chart) / first
            on_first = Estimate(*(share * each for each in market.quarterback_premium))
            remarks.append(
                f"For a quarterback, pick 1 costs {on_first.value:.0%} more"
                f"{_interval(on_first)}, and the premium fades away by pick {PREMIUM_ENDS}. "
                f"Trades behind it: {len(market.quarterback_trades)}. Only the market chart "
                "includes it."
            )
        remarks.append(
            f"Fair is as close to even as {FAIR_SHARE:.0%} of real trades ({market.basis()}, "
            f"{market.trades:,} trades)."
        )
        return list(dict.fromkeys(remarks))

    def _slot_remark(self, pick: Pick) -> str:
        if not self.has_odds(pick):
            return (
                f"There is no forecast of {pick.original}'s slot in {pick.season}, so every slot "
                "of the round counts alike."
            )
        return (
            f"{pick.original}'s {pick.season} round-{pick.round} pick is expected near pick "
            f"{self.mean_slot(pick):.0f}."
        )


def _interval(estimate: Estimate) -> str:
    known = estimate.low < estimate.high
    return f" (fitted; {estimate.low:.0%} to {estimate.high:.0%})" * known
