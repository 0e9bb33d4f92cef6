# The corrected chain on every season.
# Reads: the chain's results/latest/. Writes: its report, and l1 and l2 in results/charts/.


rule weibull_charts:
    input:
        **tables("latest", "curves", "fits"),
    output:
        **fits("l1.csv", "l2.csv"),
    log:
        "logs/latest/charts.log",
    params:
        call="draft.paper.chain:publish_charts",
        fit=section("fit"),
    run:
        step(input, output, params, log)


rule latest_report:
    input:
        **report_inputs(
            "chain",
            results=[
                *expand(CHAIN_RESULTS, chain="latest"),
                *rules.weibull_charts.output,
                *rules.trades.output,
            ],
            data=[str(path) for path in TRADE_FILES.values()],
            library="draft.paper",
        ),
    output:
        **report_outputs("latest"),
    log:
        "logs/latest/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades", "fit", "bootstrap"),
    run:
        step(input, output, params, log)
