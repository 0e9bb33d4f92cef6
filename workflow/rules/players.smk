# What veterans cost in picks.
# Reads: results/trades/trades.csv, and nflverse's players, snap counts and weekly statistics.
# Writes: results/players/, and players.json in results/charts/.

from pickworth.draft.prices.veterans import downloads as veteran_downloads

VETERAN_SOURCES = [raw(name) for name in veteran_downloads.downloads()]


rule players_fit:
    input:
        trades="results/trades/trades.csv",
        sources=VETERAN_SOURCES,
        code=code("draft.players"),
    output:
        **figures("players", "predicted_against_real"),
        **tables("players", "heldout", "scores", "weights", "left_out"),
        **fits("players.json"),
    log:
        "logs/players/fit.log",
    params:
        call="draft.players.steps:fit",
        settings=section("players"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule players_report:
    input:
        **report_inputs(
            "players",
            results=rules.players_fit.output,
            data=[*VETERAN_SOURCES, raw("nflverse/trades.csv")],
            library="draft.players",
        ),
    output:
        **report_outputs("players"),
    log:
        "logs/players/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "players"),
    run:
        step(input, output, params, log)
