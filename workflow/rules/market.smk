# The market chart, and every chart ranked on trades that it had not seen.
# Reads: results/trades/trades.csv, results/ratings/slots.csv, the paper's file, nflverse's charts
# and draft picks, and data/charts/. Writes: results/market/ and its files in results/charts/.

from pickworth.draft.curves.published import NFLVERSE_SOURCE, PAPER_SOURCE
from pickworth.draft.curves.store import USERS_CHARTS
from pickworth.core.user_files import user_files

MARKET_TRADES = {"trades": "results/trades/trades.csv", "slots": "results/ratings/slots.csv"}
MARKET_PAPER = raw(PAPER_SOURCE)
MARKET_VALUES = raw(NFLVERSE_SOURCE)
MARKET_PICKS = raw("nflverse/draft_picks.csv")
MARKET_FROZEN = str(PIPELINE / "data" / "frozen_market_chart.csv")
MARKET_SETTINGS = {
    "settings": section("market"),
    "bootstrap": section("bootstrap"),
    "seed": section("seed"),
}

try:
    MARKET_OWN_CHARTS = [str(path) for path in user_files(USERS_CHARTS, settings.trades.charts)]
except UserError as error:
    sys.exit(f"pickworth: {error}")


rule market_leaderboard:
    input:
        **MARKET_TRADES,
        draft_values=MARKET_VALUES,
        frozen=MARKET_FROZEN,
        own_charts=MARKET_OWN_CHARTS,
        code=code("draft.market"),
    output:
        **tables("market", "leaderboard", "heldout", "by_round", "by_season", "clean_test"),
        **tables("market", "candidates", "choices", "future_rules", "left_out"),
        stored="results/charts/leaderboard.json",
    log:
        "logs/market/leaderboard.log",
    params:
        **MARKET_SETTINGS,
        call="draft.market.steps:rank",
    run:
        step(input, output, params, log)


rule market_uncleaned:
    input:
        paper=MARKET_PAPER,
        slots=MARKET_TRADES["slots"],
        draft_values=MARKET_VALUES,
        code=code("draft.market"),
    output:
        **tables("market", "uncleaned", "hindsight"),
    log:
        "logs/market/uncleaned.log",
    params:
        **MARKET_SETTINGS,
        call="draft.market.steps:rank_uncleaned",
    run:
        step(input, output, params, log)


rule market_chart:
    input:
        **MARKET_TRADES,
        slots_now="results/ratings/slots_now.csv",
        picks=MARKET_PICKS,
        choices=rules.market_leaderboard.output.choices,
        stored=rules.market_leaderboard.output.stored,
        code=code("draft.market"),
    output:
        **tables("market", "relative", "rates", "premiums", "first_round", "windows"),
        **tables("market", "prices", "coverage", "teams"),
        chart="results/charts/market.csv",
        market="results/charts/market.json",
        past_markets="results/charts/market-history.json",
    log:
        "logs/market/chart.log",
    params:
        **MARKET_SETTINGS,
        call="draft.market.steps:estimate",
    run:
        step(input, output, params, log)


rule market_figures:
    input:
        **tables("market", "relative", "windows", "prices", "teams"),
        standings=rules.market_leaderboard.output.leaderboard,
        chart=rules.market_chart.output.chart,
        market=rules.market_chart.output.market,
        draft_values=MARKET_VALUES,
        code=code("draft.market"),
    output:
        **figures("market", "ranking", "curves", "price_range", "drift", "overpayers"),
    log:
        "logs/market/figures.log",
    params:
        call="draft.market.steps:draw",
    run:
        step(input, output, params, log)


include: "packages.smk"


rule market_report:
    input:
        **report_inputs(
            "market",
            results=[
                *rules.market_leaderboard.output,
                *rules.market_uncleaned.output,
                *rules.market_chart.output,
                *rules.market_figures.output,
                *PACKAGE_RESULTS,
            ],
            data=[*rules.trades.input.corrections, *map(str, TRADE_FILES.values())]
            + [MARKET_PAPER, MARKET_VALUES, MARKET_PICKS, *MARKET_OWN_CHARTS],
            library="draft.market",
        ),
    output:
        **report_outputs("market"),
    log:
        "logs/market/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades", "bootstrap", "market"),
    run:
        step(input, output, params, log)
