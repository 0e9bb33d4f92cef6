"""All that the desk knows in a working folder, and what an asset is worth by it."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.fits import FITTED
from pickworth.draft.curves import store
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.assets import Asset, Compensatory, Side, is_future, next_draft
from pickworth.draft.desk.history import BUNDLED_TRADES, RECONCILED_TRADES, read_history
from pickworth.draft.prices.market import TEAMS, Estimate, Market, load_market
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import check_season

FAIR_SHARE = 0.8  # of real trades, whose range of prices is called fair
TOKEN_SHARE = 0.1  # of the best pick's value

FIRST_CHARTS = ("market", "yield", "surplus", "johnson", "hill", "l1", "l2")
# These measure what players turn out to be worth, not what teams pay.
OUTCOME_CHARTS = ("yield", "surplus", "stuart", "fitzgerald-spielberger", "pff")
BY_POSITION = ("yield-qb", "yield-other", "surplus-qb", "surplus-other")


@dataclass
class PricingContext:
    charts: dict[str, Chart]
    market: Market
    trades_file: Path

    def chart(self, name: str) -> Chart:
        return self.charts.get(name.strip().lower()) or store.find_chart(name)

    @property
    def usual_charts(self) -> list[Chart]:
        """All but those for one position, which would count every pick as spent on it."""
        return [chart for name, chart in self.charts.items() if name not in BY_POSITION]

    @cached_property
    def real_trades(self) -> list[Trade]:
        return read_history(self.trades_file)


def open_context() -> PricingContext:
    """The working folder's context, read again only when one of its files has changed."""
    files = [RECONCILED_TRADES, store.NFLVERSE_FILE]
    files += [*FITTED.glob("*"), *store.user_chart_files()]
    stamps = ((file, file.stat()) for file in files if file.is_file())
    return _read_context(Path.cwd(), *((file, at.st_mtime_ns, at.st_size) for file, at in stamps))


@lru_cache(maxsize=1)
def _read_context(*stamps: object) -> PricingContext:
    charts = store.all_charts()
    names = sorted((*FIRST_CHARTS, *charts), key=lambda name: name in BY_POSITION)
    ordered = {name: charts[name] for name in names if name in charts}
    trades = RECONCILED_TRADES if RECONCILED_TRADES.is_file() else BUNDLED_TRADES
    return PricingContext(ordered, load_market(), trades)


def measures_outcomes(chart: Chart) -> bool:
    return chart.name in OUTCOME_CHARTS + BY_POSITION


@dataclass
class Prices:
    """The context as of one draft. `keep_rate` is the user's own, which applies to every chart."""

    context: PricingContext
    season: int
    keep_rate: float | None = None
    market_chart: Chart = field(init=False)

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

    @property
    def book(self) -> PricingContext:
        return self.context

    def keep_rate_on(self, chart: Chart) -> float:
        """The fitted rate is a price: a player is no worse for being drafted a year later."""
        if self.keep_rate is not None:
            return self.keep_rate
        return 1.0 if measures_outcomes(chart) else self.context.market.keep_rate.value

    def value(self, asset: Asset, chart: Chart | None = None) -> float:
        """On the market chart by default. A player is an unknown, and counts as nothing."""
        chart = chart or self.market_chart
        if isinstance(asset, Player):
            return 0.0
        keep = self.keep_rate_on(chart)
        if isinstance(asset, Compensatory):
            first, last = self.context.market.rounds[asset.round - 1]
            values = [chart.value(pick) for pick in range(min(first + TEAMS, last), last + 1)]
            return keep ** (asset.season - self.season) * sum(values) / len(values)
        return self.context.market.pick_value(chart, asset, self.season, keep)

    def values(self, side: Side, chart: Chart | None = None) -> list[float]:
        """Largest first, so that a total does not depend on the order of typing."""
        return sorted((self.value(asset, chart) for asset in side), reverse=True)

    def widens_range(self, asset: Asset, best_pick: float) -> bool:
        """Prices scatter more with a future pick, but a token one must not excuse a poor offer."""
        least = TOKEN_SHARE * self.market_chart.value(round(best_pick))
        return is_future(asset, self.season) and self.value(asset) >= least

    def fair_ratios(self, best_pick: float, future: bool, quarterback: bool) -> Estimate:
        """What the team moving up pays for each point it gets: par, and the ends of the range."""
        market = self.context.market
        par = 1 + market.quarterback_premium.value if quarterback else 1.0
        _, low, high = market.price_range(1.0, best_pick, future, quarterback, FAIR_SHARE)
        return Estimate(par, min(low, par), max(high, par))

    def remarks(self, assets: Side, quarterback: bool) -> list[str]:
        """What was assumed in valuing these assets."""
        market, remarks = self.context.market, []
        picks = [asset for asset in assets if not isinstance(asset, Player)]
        if any(pick.season > self.season for pick in picks):
            fitted, low, high = market.keep_rate
            remarks.append(
                f"A future pick keeps {fitted:.0%} of its price for each year ahead (fitted; "
                f"{low:.0%} to {high:.0%}), and all of its yield."
                if self.keep_rate is None
                else f"A future pick keeps {self.keep_rate:.0%} of its value for each year ahead, "
                f"on every chart (the fitted rate is {fitted:.0%})."
            )
        for pick in picks:
            if isinstance(pick, Pick) and pick.original and not pick.number:
                likely = sum(number * chance for number, chance in market.slots(pick))
                remarks.append(
                    f"{pick.original}'s {pick.season} round-{pick.round} pick is expected near "
                    f"pick {likely:.0f}."
                    if market.knows_team(pick)
                    else f"There is no forecast of {pick.original}'s slot in {pick.season}, so "
                    "every slot of the round counts alike."
                )
        if any(isinstance(pick, Pick) and pick.conditional for pick in picks):
            remarks.append("A conditional pick counts as if its condition is met.")
        if quarterback:
            premium, low, high = market.quarterback_premium
            remarks.append(
                f"Moving up for a quarterback changes the fair price by {premium:+.1%} (fitted; "
                f"{low:+.1%} to {high:+.1%}{', so perhaps not at all' * (low < 0 < high)}). "
                "The charts' own figures leave that out."
            )
        remarks.append(
            f"Fair is the middle {FAIR_SHARE:.0%} of real prices ({market.basis()}, "
            f"{market.trades:,} trades)."
        )
        return list(dict.fromkeys(remarks))
