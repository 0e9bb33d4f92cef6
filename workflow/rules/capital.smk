# Each team's draft capital for the next draft.
# Reads: results/trades/trades.csv, data/traded_picks_*.csv and the market study's chart and team
# odds. Writes: results/capital/.

from pickworth.draft.desk.assets import next_draft
from pickworth.draft.trades.holdings_files import traded_pick_files

TRADED_PICKS = [str(path) for path in traded_pick_files()]


rule capital_count:
    input:
        # The desk opens these itself, so the step takes none of them.
        code=[
            code("draft.desk.capital_study"),
            "results/trades/trades.csv",
            "results/charts/market.csv",
            "results/charts/market.json",
            *TRADED_PICKS,
        ],
    output:
        **tables("capital", "teams", "picks", "notes"),
        **figures("capital", "ranking"),
    log:
        "logs/capital/count.log",
    params:
        call="draft.desk.capital_study.steps:count",
        season=next_draft(),
    run:
        step(input, output, params, log)


rule capital_report:
    input:
        **report_inputs(
            "capital",
            results=rules.capital_count.output,
            data=[*TRADED_PICKS, *map(str, TRADE_FILES.values())],
            library="draft.desk.capital_study",
        ),
    output:
        **report_outputs("capital"),
    log:
        "logs/capital/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades"),
    run:
        step(input, output, params, log)
