# What picks yield.
# Reads: nflverse's draft picks and charts, Brill and Wyner's contracts, and the market, l1 and l2
# charts in results/charts/.
# Writes: results/outcomes/, and the yield and surplus charts in results/charts/.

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
        **figures("outcomes", "outcomes", "surplus"),
        charts=expand(
            "results/charts/{kind}{position}.csv",
            kind=["yield", "surplus"],
            position=["", "-qb", "-other"],
        ),
        by_pick="results/outcomes/by_pick.csv",
        classes="results/outcomes/classes.csv",
        curse="results/outcomes/curse.csv",
    log:
        "logs/outcomes/fit.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.outcomes.steps:fit",
        settings=section("outcomes"),
        seed=settings.seed,
    script:
        STEP


rule outcomes_held_out:
    input:
        draft_picks=OUTCOME_SOURCES["draft_picks"],
        code=code("draft.outcomes"),
    output:
        held_out="results/outcomes/held_out.parquet",
    log:
        "logs/outcomes/held_out.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.outcomes.steps:leave_classes_out",
        settings=settings.outcomes.model_dump(include={"first_class", "career_seasons"}),
    script:
        STEP


rule outcomes_compare:
    input:
        second_contracts=OUTCOME_SOURCES["second_contracts"],
        draft_values=raw("nflverse/draft_values.csv"),
        charts=expand("results/charts/{name}.csv", name=["yield", "surplus", "market", "l1", "l2"]),
        held_out=rules.outcomes_held_out.output.held_out,
        curse=rules.outcomes_fit.output.curse,
        code=code("draft.outcomes"),
    output:
        **figures("outcomes", "price_yield", "depth_stars"),
        accuracy="results/outcomes/accuracy.csv",
        reading="results/outcomes/reading.csv",
        claims="results/outcomes/claims.csv",
    log:
        "logs/outcomes/compare.log",
    conda:
        ENVIRONMENT
    params:
        call="draft.outcomes.steps:compare",
        settings=section("outcomes"),
        seed=settings.seed,
    script:
        STEP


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
    conda:
        ENVIRONMENT
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "outcomes"),
    script:
        STEP
