# Error discovery on our own models.
# Reads: results/outcomes/held_out.parquet and results/winprob/predictions.parquet.
# Writes: results/audit/.

AUDITED = {
    "held_out": "results/outcomes/held_out.parquet",
    "predictions": "results/winprob/predictions.parquet",
}
AUDIT_TABLES = expand(
    "{model}_{table}",
    model=["picks", "winprob"],
    table=["overview", "tally", "findings", "examples"],
)


rule audit_models:
    input:
        **AUDITED,
        code=code("audit.study"),
    output:
        **tables("audit", *AUDIT_TABLES),
        **figures("audit", "shrinkage"),
        trades="results/audit/trades.parquet",
    log:
        "logs/audit/models.log",
    params:
        call="audit.study.steps:check_models",
        settings=section("audit"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule audit_report:
    input:
        **report_inputs(
            "audit",
            results=rules.audit_models.output,
            data=[raw("nflverse/draft_picks.csv"), AUDITED["predictions"]],
            library="audit.study",
        ),
    output:
        **report_outputs("audit"),
    log:
        "logs/audit/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "audit"),
    run:
        step(input, output, params, log)
