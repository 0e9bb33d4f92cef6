# The corrected chain, which the targets paper, latest and example run on their own trades.
# Reads: one file of trades. Writes: fits, intervals and figures in results/<study>/.

from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.store import user_chart_files

CHAIN_SOURCES = {
    "paper": raw(PAPER_SOURCE),
    "latest": "results/trades/trades.csv",
    "example": str(PIPELINE / "data" / "ledger_2024_2025.csv"),
}


wildcard_constraints:
    chain="|".join(CHAIN_SOURCES),


rule preprocess:
    input:
        source=lambda wildcards: CHAIN_SOURCES[wildcards.chain],
        code=code("draft.paper"),
    output:
        trades="results/{chain}/trades.csv",
        left_out="results/{chain}/left_out.csv",
        selection="results/{chain}/selection.csv",
    log:
        "logs/{chain}/preprocess.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.chain:preprocess",
        seasons=lambda wildcards: settings.paper.seasons if wildcards.chain == "paper" else None,
    script:
        STEP


rule fit:
    input:
        trades=rules.preprocess.output.trades,
    output:
        optima="results/{chain}/optima.csv",
        implied="results/{chain}/implied.csv",
    log:
        "logs/{chain}/fit.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.chain:fit",
        settings=section("fit"),
    script:
        STEP


rule bootstrap:
    input:
        trades=rules.preprocess.output.trades,
        optima=rules.fit.output.optima,
    output:
        part="results/{chain}/bootstrap/{job}-of-{jobs}.parquet",
    log:
        "logs/{chain}/bootstrap-{job}-of-{jobs}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
    params:
        call="draft.paper.chain:bootstrap",
        settings=section("fit"),
        replicates=settings.bootstrap.replicates,
        seed=settings.seed,
        job=lambda wildcards: wildcards.job,
        jobs=lambda wildcards: wildcards.jobs,
    script:
        STEP


rule intervals:
    input:
        trades=rules.preprocess.output.trades,
        optima=rules.fit.output.optima,
        parts=expand(
            "results/{{chain}}/bootstrap/{job}-of-{jobs}.parquet",
            job=range(1, settings.bootstrap.jobs + 1),
            jobs=settings.bootstrap.jobs,
        ),
    output:
        replicates="results/{chain}/replicates.parquet",
        fits="results/{chain}/fits.csv",
        curves="results/{chain}/curves.csv",
        compare_jj="results/{chain}/compare_jj.csv",
    log:
        "logs/{chain}/intervals.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.chain:intervals",
        level=settings.bootstrap.level,
    script:
        STEP


rule curve_figures:
    input:
        curves=rules.intervals.output.curves,
        picks=rules.fit.output.implied,
        own_charts=lambda wildcards: (
            list(map(str, user_chart_files())) if wildcards.chain == "latest" else []
        ),
    output:
        **figures("{chain}", "value_curves", "bands", "johnson", "implied"),
    log:
        "logs/{chain}/figures.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.paper.steps:draw_corrected",
        title=lambda wildcards: "As corrected" if wildcards.chain == "paper" else "Fitted curves",
        level=settings.bootstrap.level,
    script:
        STEP


CHAIN_RESULTS = [*rules.preprocess.output, *rules.intervals.output, *rules.curve_figures.output]
