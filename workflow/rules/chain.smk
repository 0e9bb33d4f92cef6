# The corrected chain, which the targets paper, latest and example run on their own trades.
# Reads: files of trades. Writes: fits, intervals and figures in results/<study>/.

from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.store import user_chart_files
from pickworth.draft.trades.ledgers import ledger_files

CHAIN_SOURCES = {
    "paper": [raw(PAPER_SOURCE)],
    "latest": ["results/trades/trades.csv"],
    "example": [str(path) for path in ledger_files()],
}


wildcard_constraints:
    chain="|".join(CHAIN_SOURCES),


rule preprocess:
    input:
        sources=lambda wildcards: CHAIN_SOURCES[wildcards.chain],
        code=code("draft.paper"),
    output:
        **tables("{chain}", "trades", "left_out", "selection"),
    log:
        "logs/{chain}/preprocess.log",
    params:
        call="draft.paper.chain:preprocess",
        paper=lambda wildcards: section("paper") if wildcards.chain == "paper" else None,
    run:
        step(input, output, params, log)


rule bootstrap:
    input:
        trades=rules.preprocess.output.trades,
    output:
        part="results/{chain}/bootstrap/{job}-of-{jobs}.parquet",
    log:
        "logs/{chain}/bootstrap-{job}-of-{jobs}.log",
    threads: 1
    resources:
        mem_mb=600,
    params:
        call="draft.paper.chain:resample",
        fit=section("fit"),
        settings=section("bootstrap"),
        seed=settings.seed,
        job=lambda wildcards: wildcards.job,
    run:
        step(input, output, params, log)


rule intervals:
    input:
        trades=rules.preprocess.output.trades,
        parts=expand(
            "results/{{chain}}/bootstrap/{job}-of-{jobs}.parquet",
            job=range(1, settings.bootstrap.jobs + 1),
            jobs=settings.bootstrap.jobs,
        ),
    output:
        **tables("{chain}", "fits", "curves", "compare_jj", "implied"),
        replicates="results/{chain}/replicates.parquet",
    log:
        "logs/{chain}/intervals.log",
    params:
        call="draft.paper.chain:intervals",
        fit=section("fit"),
        settings=section("bootstrap"),
    run:
        step(input, output, params, log)


rule curve_figures:
    input:
        curves=rules.intervals.output.curves,
        implied=rules.intervals.output.implied,
        own_charts=lambda wildcards: (
            list(map(str, user_chart_files())) if wildcards.chain == "latest" else []
        ),
    output:
        **figures("{chain}", "value_curves", "bands", "johnson", "implied", "residuals"),
    log:
        "logs/{chain}/figures.log",
    params:
        call="draft.paper.drawing:draw_corrected",
        title=lambda wildcards: "As corrected" if wildcards.chain == "paper" else "Fitted curves",
        bootstrap=section("bootstrap"),
    run:
        step(input, output, params, log)


CHAIN_RESULTS = [*rules.preprocess.output, *rules.intervals.output, *rules.curve_figures.output]
