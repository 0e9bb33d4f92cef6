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
MARKET_RECIPES = settings.market.model_dump(
    mode="json", include={"johnson_room", "spline_room", "half_lives"}
)
MARKET_PARTS = range(settings.bootstrap.jobs)

try:
    MARKET_OWN_CHARTS = [str(path) for path in user_files(USERS_CHARTS, settings.trades.charts)]
except UserError as error:
    sys.exit(f"pickworth: {error}")


rule market_refits:
    input:
        **MARKET_TRADES,
        paper=MARKET_PAPER,
        code=code("draft.market"),
    output:
        fits="results/market/parts/refits-{part}.json",
    log:
        "logs/market/refits-{part}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        call="draft.market.steps:refit_part",
        settings=MARKET_RECIPES,
        part=lambda wildcards: wildcards.part,
        parts=len(MARKET_PARTS),
    script:
        STEP


rule market_leaderboard:
    input:
        **MARKET_TRADES,
        paper=MARKET_PAPER,
        fits=expand(rules.market_refits.output.fits, part=MARKET_PARTS),
        draft_values=MARKET_VALUES,
        own_charts=MARKET_OWN_CHARTS,
        code=code("draft.market"),
    output:
        **tables("market", "heldout", "uncleaned", "by_round", "by_season", "left_out"),
        **tables("market", "candidates", "choices", "future_rules", "hindsight"),
        standings="results/market/leaderboard.csv",
        stored="results/charts/leaderboard.json",
    log:
        "logs/market/leaderboard.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.market.steps:rank",
        settings=MARKET_RECIPES | {"first_scored": settings.market.first_scored},
        seed=settings.seed,
        level=settings.bootstrap.level,
    script:
        STEP


rule market_bootstrap:
    input:
        **MARKET_TRADES,
        choices=rules.market_leaderboard.output.choices,
        code=code("draft.market"),
    output:
        replicates="results/market/parts/bootstrap-{part}.json",
    log:
        "logs/market/bootstrap-{part}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        call="draft.market.steps:resample_part",
        settings=settings.market.model_dump(mode="json", exclude={"first_scored"}),
        seed=settings.seed,
        part=lambda wildcards: wildcards.part,
        parts=len(MARKET_PARTS),
    script:
        STEP


rule market_chart:
    input:
        **MARKET_TRADES,
        picks=MARKET_PICKS,
        choices=rules.market_leaderboard.output.choices,
        stored=rules.market_leaderboard.output.stored,
        replicates=expand(rules.market_bootstrap.output.replicates, part=MARKET_PARTS),
        code=code("draft.market"),
    output:
        **tables("market", "relative", "rates", "windows", "prices", "coverage", "teams"),
        chart="results/charts/market.csv",
        market="results/charts/market.json",
    log:
        "logs/market/chart.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.market.steps:estimate",
        settings=section("market"),
        seed=settings.seed,
        level=settings.bootstrap.level,
    script:
        STEP


rule market_figures:
    input:
        **tables("market", "relative", "windows", "prices", "teams"),
        standings=rules.market_leaderboard.output.standings,
        chart=rules.market_chart.output.chart,
        market=rules.market_chart.output.market,
        draft_values=MARKET_VALUES,
        code=code("draft.market"),
    output:
        **figures("market", "ranking", "curves", "price_range", "drift", "overpayers"),
    log:
        "logs/market/figures.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.market.steps:draw",
    script:
        STEP


rule market_report:
    input:
        **report_inputs(
            "market",
            results=[
                *rules.market_leaderboard.output,
                *rules.market_chart.output,
                *rules.market_figures.output,
            ],
            data=[*rules.trades.input.corrections, *map(str, TRADE_FILES.values())]
            + [MARKET_PAPER, MARKET_VALUES, MARKET_PICKS, *MARKET_OWN_CHARTS],
            library="draft.market",
        ),
    output:
        **report_outputs("market"),
    log:
        "logs/market/report.log",
    conda:
        ENVIRONMENT
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades", "bootstrap", "market"),
    script:
        STEP
