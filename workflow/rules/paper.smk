# The draft paper as published, beside the corrected chain on the same file.
# Reads: the paper's trades, and the chain's results/paper/. Writes: the rest of results/paper/.

BOTH_VERSIONS = {
    "source": raw(PAPER_SOURCE),
    "trades": "results/paper/trades.csv",
    "fits": "results/paper/fits.csv",
    "curves": "results/paper/curves.csv",
    "stops": "results/paper/published/stops.csv",
    "published": "results/paper/published/curves.csv",
    "code": code("draft.paper"),
}


rule as_published:
    input:
        source=raw(PAPER_SOURCE),
        code=code("draft.paper"),
    output:
        stops=BOTH_VERSIONS["stops"],
        curves=BOTH_VERSIONS["published"],
        checks="results/paper/published/checks.csv",
        compare_jj="results/paper/published/compare_jj.csv",
    log:
        "logs/paper/as_published.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.steps:run_as_published",
        settings=section("paper"),
        seed=settings.seed,
    script:
        STEP


rule published_figures:
    input:
        curves=rules.as_published.output.curves,
    output:
        **figures("paper", "value_curves", "bands", "johnson", folder="published/figures"),
    log:
        "logs/paper/published_figures.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.steps:draw_published",
    script:
        STEP


rule comparison_figures:
    input:
        **BOTH_VERSIONS,
    output:
        **figures("paper", "norms", "overview", "loss_surfaces"),
    log:
        "logs/paper/comparison_figures.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.steps:draw_comparisons",
        seasons=settings.paper.seasons,
        settings=section("fit"),
    script:
        STEP


rule paper_claims:
    input:
        **BOTH_VERSIONS,
    output:
        claims="results/paper/claims.csv",
    log:
        "logs/paper/claims.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.steps:judge_claims",
        seasons=settings.paper.seasons,
    script:
        STEP


rule paper_report:
    input:
        **report_inputs(
            "paper",
            results=[
                *expand(CHAIN_RESULTS, chain="paper"),
                *rules.as_published.output,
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
    conda:
        ENVIRONMENT
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "paper", "fit", "bootstrap"),
    script:
        STEP
