# The draft paper as published, beside the corrected chain on the same file.
# Reads: the paper's trades, and the chain's results/paper/. Writes: the rest of results/paper/.

BOTH_VERSIONS = {
    **tables("paper", "trades", "fits", "curves"),
    **tables("paper/published", "stops"),
    "published": "results/paper/published/curves.csv",
}


rule as_published:
    input:
        source=raw(PAPER_SOURCE),
        code=code("draft.paper"),
    output:
        stops="results/paper/published/stops/{loss}.csv",
    log:
        "logs/paper/as_published-{loss}.log",
    priority: 1  # the longest jobs start first
    params:
        call="draft.paper.steps:run_as_published",
        loss=lambda wildcards: wildcards.loss,
        paper=section("paper"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule published_tables:
    input:
        source=raw(PAPER_SOURCE),
        parts=expand(rules.as_published.output.stops, loss=["l1", "l2"]),
    output:
        **tables("paper/published", "stops", "checks", "counts", "curves", "compare_jj"),
    log:
        "logs/paper/published_tables.log",
    params:
        call="draft.paper.steps:gather_published",
        paper=section("paper"),
    run:
        step(input, output, params, log)


rule published_figures:
    input:
        curves=rules.published_tables.output.curves,
    output:
        **figures("paper", "value_curves", "bands", "johnson", folder="published/figures"),
    log:
        "logs/paper/published_figures.log",
    params:
        call="draft.paper.drawing:draw_published",
    run:
        step(input, output, params, log)


rule comparison_figures:
    input:
        **BOTH_VERSIONS,
        source=raw(PAPER_SOURCE),
    output:
        **figures("paper", "norms", "overview", "loss_surfaces"),
    log:
        "logs/paper/comparison_figures.log",
    params:
        call="draft.paper.drawing:draw_comparisons",
        paper=section("paper"),
        fit=section("fit"),
    run:
        step(input, output, params, log)


rule paper_claims:
    input:
        **BOTH_VERSIONS,
        counts=rules.published_tables.output.counts,
    output:
        **tables("paper", "claims", "table_1"),
    log:
        "logs/paper/claims.log",
    params:
        call="draft.paper.steps:judge_claims",
        paper=section("paper"),
        fit=section("fit"),
        bootstrap=section("bootstrap"),
    run:
        step(input, output, params, log)


rule paper_report:
    input:
        **report_inputs(
            "paper",
            results=[
                *expand(CHAIN_RESULTS, chain="paper"),
                *rules.published_tables.output,
                *rules.published_figures.output,
                *rules.comparison_figures.output,
                *rules.paper_claims.output,
            ],
            data=[raw(PAPER_SOURCE)],
            library="draft.paper",
        ),
    output:
        **report_outputs("paper"),
    log:
        "logs/paper/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "paper", "fit", "bootstrap"),
    run:
        step(input, output, params, log)
