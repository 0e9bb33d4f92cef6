# The win-probability study.
# Reads: results/games/plays.parquet; results/ratings/forecasts.csv, for games with no spread.
# Writes: results/winprob/, and two fits in results/charts/: winprob.json, of every season, which
# `pickworth winprob` prices with, and winprob-study.json, of the training seasons alone.

WINPROB_INPUTS = {
    "plays": "results/games/plays.parquet",
    "ratings": "results/ratings/forecasts.csv",
    "code": code("winprob.fitting"),
}


rule winprob_fit:
    input:
        **WINPROB_INPUTS,
    output:
        **fits("winprob.json"),
    log:
        "logs/winprob/fit.log",
    params:
        call="winprob.fitting:fit_every_season",
        settings=section("winprob"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule winprob_study_fit:
    input:
        **WINPROB_INPUTS,
    output:
        **fits("winprob-study.json"),
    log:
        "logs/winprob/study_fit.log",
    priority: 1
    params:
        call="winprob.fitting:fit_study",
        settings=section("winprob"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule winprob_forecast:
    input:
        **WINPROB_INPUTS,
        model=rules.winprob_study_fit.output.winprob_study,
    output:
        predictions="results/winprob/predictions.parquet",
        rivals="results/winprob/rivals.parquet",
    log:
        "logs/winprob/forecast.log",
    priority: 1
    params:
        call="winprob.fitting:forecast",
        settings=section("winprob"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


# Not part of the target, since it fits each of eight candidates three times.
rule winprob_tuning:
    input:
        **WINPROB_INPUTS,
    output:
        **tables("winprob", "tuning"),
    log:
        "logs/winprob/tuning.log",
    params:
        call="winprob.fitting:tune",
        settings=section("winprob"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule winprob_scores:
    input:
        predictions=rules.winprob_forecast.output.predictions,
        rivals=rules.winprob_forecast.output.rivals,
        model=rules.winprob_fit.output.winprob,
        code=code("winprob"),
    output:
        **tables("winprob", "overall", "quarter", "down", "week", "trend", "calibration"),
        **tables("winprob", "seasons", "later", "situations", "nflfastr", "published", "claims"),
        **figures(
            "winprob",
            *(f"{name}_chart" for name in ("game", "calibration", "quarter", "week", "season")),
        ),
    log:
        "logs/winprob/scores.log",
    params:
        call="winprob.steps:evaluate",
        settings=section("winprob"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule winprob_report:
    input:
        **report_inputs(
            "winprob",
            results=[
                *rules.winprob_scores.output,
                *rules.winprob_study_fit.output,
                rules.games_plays.output.plays_left_out,
                rules.games_plays.output.plays_skipped,
                rules.games_plays.output.plays_check,
            ],
            data=[
                raw("nflverse/games.parquet"),
                rules.games_plays.input.overlap,
                *rules.games_plays.input.later,
            ],
        ),
    output:
        **report_outputs("winprob"),
    log:
        "logs/winprob/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "winprob"),
    run:
        step(input, output, params, log)
