"""The workflow's steps for the market study: read, call the library, write."""

import json
from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.draft.curves import published
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.store import load_chart, save_chart, user_charts
from pickworth.draft.market import estimates, future, leaderboard, noise, quarterbacks, refits
from pickworth.draft.market.inputs import read_forecasts, read_quarterbacks, read_sample
from pickworth.draft.market.model import MARKET, recipes
from pickworth.draft.market.sample import Sample, rounds_of
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.market.stored import load_leaderboard, save_leaderboard
from pickworth.draft.market.teams import team_effects
from pickworth.draft.prices.market import Estimate, Market, load_market, save_market
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.rounds import LAST_KNOWN_SEASON
from pickworth.draft.trades.select import LeftOut, select
from pickworth.files import write_json, write_table

RECONCILED, UNCLEANED = "reconciled", "uncleaned"


def _samples(trades: Path, paper: Path, slots: Path) -> dict[str, Sample]:
    forecasts = read_forecasts(slots)
    return {RECONCILED: read_sample(trades, forecasts), UNCLEANED: read_sample(paper, forecasts)}


def refit_part(
    trades: Path,
    paper: Path,
    slots: Path,
    fits: Path,
    settings: MarketSettings,
    part: int,
    parts: int,
) -> None:
    fitted = {}
    for name, sample in _samples(trades, paper, slots).items():
        seasons = refits.refit_seasons(sample, f"The table of {name} trades")
        fitted[name] = refits.refit(sample, seasons[part::parts], recipes(settings))
    write_json(fitted, fits)


def _read_refits(parts: list[Path], name: str) -> refits.Refits:
    shares = (json.loads(part.read_bytes())[name] for part in parts)
    return {int(season): fits for share in shares for season, fits in share.items()}


def _published(draft_values: Path) -> list[Chart]:
    fits = map(published.published_fit, published.PUBLISHED_FITS)
    return [published.johnson(), *fits, *published.nflverse_charts(draft_values)]


def rank(
    trades: Path,
    paper: Path,
    slots: Path,
    fits: list[Path],
    draft_values: Path,
    own_charts: list[Path],
    settings: MarketSettings,
    seed: int,
    level: float,
    heldout: Path,
    standings: Path,
    uncleaned: Path,
    by_round: Path,
    by_season: Path,
    candidates: Path,
    choices: Path,
    future_rules: Path,
    hindsight: Path,
    left_out: Path,
    stored: Path,
) -> None:
    samples = _samples(trades, paper, slots)
    charts = _published(draft_values)
    charts += user_charts(own_charts, [MARKET, *refits.WEIBULLS, *(chart.name for chart in charts)])
    scored = range(settings.first_scored, 2200)
    sample = samples[RECONCILED]
    if not (sample.season[~sample.future] >= settings.first_scored).any():
        raise UserError(
            f"No same-year trade is from {settings.first_scored} or later. "
            "Set market.first_scored to an earlier season."
        )

    contest = refits.Contest.of(sample, _read_refits(fits, RECONCILED))
    tested, _ = leaderboard.scorable(sample.trades, contest.vintages, scored, trades.as_posix())
    predictions = leaderboard.predict(tested, charts, contest.vintages)
    summary = leaderboard.summary(predictions, seed, level)
    save_leaderboard(summary, contest.vintages, stored)
    write_table(predictions, heldout)
    write_table(pd.DataFrame(summary["charts"]), standings)
    write_table(pd.DataFrame(summary["by_round"]), by_round)
    write_table(leaderboard.by_season(predictions), by_season)
    write_table(contest.candidates(settings.first_scored), candidates)
    write_table(pd.DataFrame(contest.chosen.items(), columns=["season", "recipe"]), choices)
    write_table(future.rank_rules(sample, contest.vintages, scored, seed, level), future_rules)
    write_table(_account(select(read_trades(trades), future_picks=True)[1]), left_out)

    sample = samples[UNCLEANED]
    vintages = refits.Contest.of(sample, _read_refits(fits, UNCLEANED)).vintages
    # The paper's file ends early, and its last season is scored at the least.
    scored = range(min(settings.first_scored, sample.season.max()), 2200)
    tested, _ = leaderboard.scorable(sample.trades, vintages, scored, paper.as_posix())
    predictions = leaderboard.predict(tested, charts, vintages)
    write_table(leaderboard.standings(predictions, seed, level), uncleaned)
    write_table(future.hindsight_fits(sample.trades), hindsight)


def _account(left_out: list[LeftOut]) -> pd.DataFrame:
    rows = [(trade.season, trade.source, trade.row, reason) for trade, reason in left_out]
    return pd.DataFrame(rows, columns=["season", "source", "row", "reason"])


def _final_questions(
    sample: Sample, choices: Path, settings: MarketSettings
) -> dict[str, estimates.Question]:
    recipe = recipes(settings)[pd.read_csv(choices)["recipe"].iloc[-1]]
    return estimates.questions(sample, recipe, settings)


def resample_part(
    trades: Path,
    slots: Path,
    choices: Path,
    replicates: Path,
    settings: MarketSettings,
    seed: int,
    part: int,
    parts: int,
) -> None:
    asked = _final_questions(read_sample(trades, read_forecasts(slots)), choices, settings)
    write_json(estimates.resample(asked, seed, part, parts), replicates)


def estimate(
    trades: Path,
    slots: Path,
    picks: Path,
    choices: Path,
    stored: Path,
    replicates: list[Path],
    settings: MarketSettings,
    seed: int,
    level: float,
    chart: Path,
    market: Path,
    relative: Path,
    rates: Path,
    windows: Path,
    prices: Path,
    coverage: Path,
    teams: Path,
) -> None:
    forecasts = read_forecasts(slots)
    sample = read_sample(trades, forecasts)
    asked = _final_questions(sample, choices, settings)
    answers = estimates.gather(asked, [json.loads(part.read_bytes()) for part in replicates])
    priced = future.price_held_out(sample, load_leaderboard(stored).vintages)
    priced["percentile"] = noise.percentiles(priced)
    price_noise = noise.price_noise(priced)
    rate_table = pd.concat(
        [
            estimates.rates(answers, int(sample.future.sum()), level),
            quarterbacks.premiums(priced, read_quarterbacks(picks), seed, level),
        ]
    )

    by_name = rate_table.set_index("estimate")[list(Estimate._fields)].T
    fitted = Market(
        seasons=asked[MARKET].seasons,
        trades=len(sample),
        keep_rate=Estimate(*by_name[estimates.KEEP_RATE]),
        quarterback_premium=Estimate(*by_name[quarterbacks.QUARTERBACK]),
        move_up_premium=Estimate(*by_name[estimates.MOVING_UP]),
        noise=price_noise,
        rounds=rounds_of(LAST_KNOWN_SEASON + 1),
        team_slots=forecasts[max(forecasts)],
    )
    save_market(fitted, market)
    save_chart(estimates.market_chart(answers[MARKET], level), chart)
    write_table(estimates.relative_values(answers[MARKET], level), relative)
    write_table(rate_table, rates)
    write_table(estimates.windows(answers, level), windows)
    write_table(priced, prices)
    write_table(noise.coverage(priced[priced["season"] >= settings.first_scored]), coverage)
    write_table(team_effects(priced, price_noise, seed, level), teams)


def draw(
    standings: Path,
    chart: Path,
    market: Path,
    relative: Path,
    windows: Path,
    prices: Path,
    teams: Path,
    draft_values: Path,
    ranking: Path,
    curves: Path,
    price_range: Path,
    drift: Path,
    overpayers: Path,
) -> None:
    # Imported here, so that the jobs that only fit do not wait for Matplotlib.
    from pickworth.core.reporting.figures import save
    from pickworth.draft.market import figures

    rivals = [each for each in _published(draft_values) if each.name in figures.RIVALS]
    save(figures.ranking(pd.read_csv(standings, converters={"chart": str})), ranking)
    save(figures.curves(load_chart(chart), pd.read_csv(relative), rivals), curves)
    save(figures.prices(pd.read_csv(prices), load_market(market).noise), price_range)
    save(figures.drift(pd.read_csv(windows)), drift)
    save(figures.overpayers(pd.read_csv(teams)), overpayers)
