# The corrected chain on the bundled ledgers, which need no download.
# Reads: the chain's results/example/. Writes: its report.


rule example_report:
    input:
        **report_inputs(
            "chain",
            results=expand(CHAIN_RESULTS, chain="example"),
            data=CHAIN_SOURCES["example"],
            library="draft.paper",
        ),
    output:
        **report_outputs("example"),
    log:
        "logs/example/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "fit", "bootstrap"),
    run:
        step(input, output, params, log)
