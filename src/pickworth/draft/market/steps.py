"""The workflow's steps for the market study."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves import published
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.settings import BootstrapSettings
from pickworth.draft.curves.store import load_chart, user_charts
from pickworth.draft.market import estimates, future, leaderboard, premium, ranges
from pickworth.draft.market.inputs import (
    forecast_dates,
    read_forecasts,
    read_positions,
    read_sample,
)
from pickworth.draft.market.model import MARKET, WEIBULLS, recipes
from pickworth.draft.market.refits import RecipeChoice, refit, refit_seasons
from pickworth.draft.market.sample import Sample
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.market.stored import StoredLeaderboard, load_leaderboard
from pickworth.draft.market.teams import team_effects
from pickworth.draft.prices.market import Estimate, load_market
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select


def rank(
    trades: Path,
    slots: Path,
    draft_values: Path,
    frozen: Path,
    own_charts: list[Path],
    settings: MarketSettings,
    bootstrap: BootstrapSettings,
    seed: int,
) -> Outputs:
    """Refit before each season, and rank every chart on the trades that came next."""
    sample, level = read_sample(trades, read_forecasts(slots)), bootstrap.level
    if not (sample.season[~sample.future] >= settings.first_scored).any():
        raise UserError(
            f"No same-year trade is from {settings.first_scored} or later. "
            "Set market.first_scored to an earlier season."
        )
    choice = _choose_recipes(sample, settings, "The table of reconciled trades")
    scored = range(settings.first_scored, sample.season.max() + 1)
    tested, _ = leaderboard.scorable(sample.trades, choice.vintages, scored, trades.as_posix())
    rivals = _published(draft_values)
    own = user_charts(own_charts, [MARKET, *WEIBULLS, *(chart.name for chart in rivals)])
    predictions = leaderboard.predict(tested, rivals + own, choice.vintages)
    summary = leaderboard.summary(predictions, seed, level)
    left_out = select(read_trades(trades), future_picks=True)[1]
    return {
        "stored": StoredLeaderboard(summary, choice.vintages),
        "heldout": predictions,
        "leaderboard": pd.DataFrame(summary["charts"]),
        "by_round": pd.DataFrame(summary["by_round"]),
        "by_season": leaderboard.by_season(predictions),
        "clean_test": leaderboard.clean_test(sample, load_chart(frozen), rivals, seed, level),
        "candidates": choice.candidates(settings.first_scored),
        "choices": pd.DataFrame(choice.chosen.items(), columns=["season", "recipe"]),
        "future_rules": future.rank_rules(sample, choice.vintages, scored, seed, level),
        "left_out": pd.DataFrame(
            [(trade.season, trade.source, trade.row, reason) for trade, reason in left_out],
            columns=["season", "source", "row", "reason"],
        ),
    }


def rank_uncleaned(
    paper: Path,
    slots: Path,
    draft_values: Path,
    settings: MarketSettings,
    bootstrap: BootstrapSettings,
    seed: int,
) -> Outputs:
    """The same ranking on the paper's own file, typing errors included."""
    sample = read_sample(paper, read_forecasts(slots))
    vintages = _choose_recipes(sample, settings, "The paper's file").vintages
    # The paper's file ends early, and its last season is scored at the least.
    last = sample.season.max()
    scored = range(min(settings.first_scored, last), last + 1)
    tested, _ = leaderboard.scorable(sample.trades, vintages, scored, paper.as_posix())
    predictions = leaderboard.predict(tested, _published(draft_values), vintages)
    return {
        "uncleaned": leaderboard.standings(predictions, seed, bootstrap.level),
        "hindsight": future.hindsight_fits(sample.trades),
    }


def estimate(
    trades: Path,
    slots: Path,
    slots_now: Path,
    picks: Path,
    choices: Frame,
    stored: Path,
    settings: MarketSettings,
    bootstrap: BootstrapSettings,
    seed: int,
) -> Outputs:
    """Fit the chart on all seasons, and the range of a price on held-out trades."""
    forecasts, level = read_forecasts(slots), bootstrap.level
    sample, vintages = read_sample(trades, forecasts), load_leaderboard(stored).vintages
    recipe = recipes(settings)[choices["recipe"].iloc[-1]]
    fits = estimates.fit_all(sample, recipe, settings, seed)
    chart = estimates.market_chart(fits.market, level)
    future_trades = int(sample.future.sum())
    keep_rate = estimates.keep_rate(fits.market, future_trades, level)
    moving_up = estimates.moving_up_premium(fits.moving_up, level)

    positions = read_positions(picks)
    held_out = ranges.HeldOut(sample, vintages, forecasts, positions)
    past = held_out.past_markets(forecast_dates(slots))
    priced, struck = (ranges.judged(each, past) for each in (held_out.priced, held_out.struck))
    scored = (each[each["season"] >= settings.first_scored] for each in (priced, struck))
    next_draft = fits.market.seasons[1] + 1
    for_quarterbacks = held_out.days[next_draft].exchanges(
        premium.for_quarterbacks(sample.trades, positions)
    )
    latest, odds_date = max(forecast_dates(slots_now).items())
    market = held_out.market_before(next_draft)._replace(
        keep_rate=keep_rate,
        quarterback_premium=premium.premium_estimate(for_quarterbacks, seed, level),
        team_slots=read_forecasts(slots_now)[latest],
        odds_date=odds_date,
    )
    return {
        "chart": chart,
        "market": market,
        "past_markets": past,
        "relative": estimates.relative_values(fits.market, level),
        "rates": pd.DataFrame(
            [
                (estimates.KEEP_RATE, future_trades, *keep_rate),
                (estimates.MOVING_UP, len(sample), *moving_up),
            ],
            columns=["estimate", "trades", *Estimate._fields],
        ),
        "premiums": premium.premiums_by_pick(
            market.quarterback_premium, market.quarterback_trades, chart
        ),
        "first_round": premium.first_round_prices(priced),
        "windows": estimates.windows(fits.windows or [fits.market], level),
        "prices": priced,
        "coverage": ranges.coverage(*scored),
        "teams": team_effects(priced, market.fairness, seed, level),
    }


def draw(
    standings: Frame,
    chart: Path,
    market: Path,
    relative: Frame,
    windows: Frame,
    prices: Frame,
    teams: Frame,
    draft_values: Path,
) -> Outputs:
    # Imported here, so that the jobs that only fit do not wait for Matplotlib.
    from pickworth.draft.market import figures

    rivals = [each for each in _published(draft_values) if each.name in figures.RIVALS]
    today = ranges.scores(prices, load_market(market).fairness)
    return {
        "ranking": figures.ranking(standings),
        "curves": figures.curves(load_chart(chart), relative, rivals),
        "price_range": figures.prices(prices.assign(score=today)),
        "drift": figures.drift(windows),
        "overpayers": figures.overpayers(teams),
    }


def _choose_recipes(sample: Sample, settings: MarketSettings, name: str) -> RecipeChoice:
    return RecipeChoice.of(sample, refit(sample, refit_seasons(sample, name), recipes(settings)))


def _published(draft_values: Path) -> list[Chart]:
    fits = map(published.published_fit, published.PUBLISHED_FITS)
    return [published.johnson(), *fits, *published.nflverse_charts(draft_values)]
