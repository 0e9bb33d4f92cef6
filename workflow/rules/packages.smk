# The market study's choice model: which package gets paid, and by which team.
# Reads: the market study's trades, team odds and charts of each season, and nflverse's draft picks
# and charts. Writes: results/market/package* and results/charts/packages.json.


rule market_packages:
    input:
        **MARKET_TRADES,
        picks=MARKET_PICKS,
        draft_values=MARKET_VALUES,
        stored="results/charts/leaderboard.json",
        code=code("draft.market"),
    output:
        **tables("market", "packages", "package_scores", "package_calibration"),
        **tables("market", "package_chart", "package_left_out"),
        model="results/charts/packages.json",
    log:
        "logs/market/packages.log",
    threads: 1
    resources:
        mem_mb=700,
    params:
        call="draft.market.packages.steps:fit_and_score",
        settings=section("market"),
        bootstrap=section("bootstrap"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule market_package_figure:
    input:
        **tables("market", "package_scores", "package_calibration"),
        code=code("draft.market"),
    output:
        **figures("market", "package_record"),
    log:
        "logs/market/package_figure.log",
    params:
        call="draft.market.packages.steps:draw",
    run:
        step(input, output, params, log)


PACKAGE_RESULTS = [*rules.market_packages.output, *rules.market_package_figure.output]
