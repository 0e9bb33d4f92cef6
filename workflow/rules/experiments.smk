# Variants of the fit, side by side. Each has its own jobs, so adding one reruns no other.
# Reads: results/trades/. Writes: results/experiments/, with a folder for each variant.

import re

VARIANTS = section("experiments")
VARIANT = "results/experiments/{variant}"
VARIANT_INPUTS = {
    **tables("trades", "trades", "quality"),
    "code": code("draft.experiments.variant"),
}


wildcard_constraints:
    variant="|".join(map(re.escape, VARIANTS)),


rule fit_variant:
    input:
        **VARIANT_INPUTS,
    output:
        fit=f"{VARIANT}/fit.json",
        chart=f"{VARIANT}/chart.csv",
        replicates=f"{VARIANT}/replicates.parquet",
    log:
        "logs/experiments/{variant}/fit.log",
    params:
        call="draft.experiments.variant:fit_variant",
        variant=lambda wildcards: VARIANTS[wildcards.variant],
        settings=section("bootstrap"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule score_variant:
    input:
        **VARIANT_INPUTS,
    output:
        heldout=f"{VARIANT}/heldout.csv",
    log:
        "logs/experiments/{variant}/heldout.log",
    params:
        call="draft.experiments.variant:score_variant",
        variant=lambda wildcards: VARIANTS[wildcards.variant],
    run:
        step(input, output, params, log)


rule compare_variants:
    input:
        fits=expand(rules.fit_variant.output.fit, variant=VARIANTS),
        charts=expand(rules.fit_variant.output.chart, variant=VARIANTS),
        replicates=expand(rules.fit_variant.output.replicates, variant=VARIANTS),
        heldout=expand(rules.score_variant.output.heldout, variant=VARIANTS),
        code=code("draft.experiments"),
    output:
        **tables("experiments", "scores", "parameters", "curves", "skipped"),
        **tables("experiments", "pairs", "differences", "choices"),
    log:
        "logs/experiments/compare.log",
    params:
        call="draft.experiments.compare:compare",
        names=list(VARIANTS),
        settings=section("bootstrap"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule experiments_figures:
    input:
        **tables("experiments", "scores", "curves", "pairs"),
    output:
        **figures("experiments", "curves", "misses"),
    log:
        "logs/experiments/figures.log",
    params:
        call="draft.experiments.figures:draw",
    run:
        step(input, output, params, log)


rule experiments_report:
    input:
        **report_inputs(
            "experiments",
            results=[*rules.compare_variants.output, *rules.experiments_figures.output],
            data=[str(path) for path in TRADE_FILES.values()],
            library="draft.experiments",
        ),
    output:
        **report_outputs("experiments"),
    log:
        "logs/experiments/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades", "experiments", "bootstrap"),
    run:
        step(input, output, params, log)
