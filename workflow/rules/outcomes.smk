# What picks yield.
# Reads: nflverse's draft picks and charts, Brill and Wyner's contracts, and the market, l1 and l2
# charts in results/charts/.
# Writes: results/outcomes/, and the yield and surplus charts and outcomes.json in results/charts/.

OUTCOME_SOURCES = {
    "draft_picks": raw("nflverse/draft_picks.csv"),
    "second_contracts": raw("brill-wyner/data_2ndContract.csv"),
    "rookie_scale": raw("brill-wyner/data_1stContractCompensation.csv"),
}


rule outcomes_fit:
    input:
        **OUTCOME_SOURCES,
        code=code("draft.outcomes"),
    output:
        **figures("outcomes", "outcomes_by_pick", "surplus_by_pick"),
        **tables("outcomes", "by_pick", "by_position", "classes", "curse"),
        **fits("yield.csv", "yield-qb.csv", "yield-other.csv", "outcomes.json"),
        **fits("surplus.csv", "surplus-qb.csv", "surplus-other.csv"),
        held_out="results/outcomes/held_out.parquet",
    log:
        "logs/outcomes/fit.log",
    params:
        call="draft.outcomes.steps:fit",
        settings=section("outcomes"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule outcomes_compare:
    input:
        second_contracts=OUTCOME_SOURCES["second_contracts"],
        draft_values=raw("nflverse/draft_values.csv"),
        charts=expand("results/charts/{name}.csv", name=["yield", "surplus", "market", "l1", "l2"]),
        held_out=rules.outcomes_fit.output.held_out,
        curse=rules.outcomes_fit.output.curse,
        code=code("draft.outcomes"),
    output:
        **figures("outcomes", "price_yield", "depth_stars"),
        **tables("outcomes", "accuracy", "reading", "claims"),
    log:
        "logs/outcomes/compare.log",
    params:
        call="draft.outcomes.steps:compare",
        settings=section("outcomes"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule outcomes_report:
    input:
        **report_inputs(
            "outcomes",
            results=[
                *rules.outcomes_fit.output,
                *rules.outcomes_compare.output,
                "results/charts/market.csv",
            ],
            data=[*OUTCOME_SOURCES.values(), raw("nflverse/draft_values.csv")],
            library="draft.outcomes",
        ),
    output:
        **report_outputs("outcomes"),
    log:
        "logs/outcomes/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "outcomes"),
    run:
        step(input, output, params, log)
