# The win-probability study.
# Reads: results/games/plays.parquet; results/ratings/forecasts.csv, for games with no spread.
# Writes: results/winprob/, and results/charts/winprob.json, the fit that `pickworth winprob` uses.

import os
from pathlib import Path

WINPROB_INPUTS = {
    "plays": "results/games/plays.parquet",
    "ratings": "results/ratings/forecasts.csv",
    "code": code("winprob.fitting"),
}
# The fit is not rerun for a change to a setting that it does not use.
WINPROB_FIT = settings.winprob.model_dump(
    mode="json", exclude={"playoffs", "example_game", "trees", "bootstrap"}
)
# A mirror's play-by-play may lack nflfastR's forecasts, with a sample beside it that keeps them.
WINPROB_MIRROR = Path(os.environ.get("PICKWORTH_MIRROR") or "data/raw").resolve()
WINPROB_SAMPLE = WINPROB_MIRROR.parent / "samples/nflverse/play_by_play_all_columns.parquet"


rule winprob_fit:
    input:
        **WINPROB_INPUTS,
    output:
        model="results/charts/winprob.json",
    log:
        "logs/winprob/fit.log",
    conda:
        ENVIRONMENT
    params:
        call="winprob.fitting:fit",
        settings=WINPROB_FIT,
        seed=settings.seed,
    script:
        STEP


rule winprob_forecast:
    input:
        **WINPROB_INPUTS,
        model=rules.winprob_fit.output.model,
    output:
        predictions="results/winprob/predictions.parquet",
        rivals="results/winprob/rivals.parquet",
    log:
        "logs/winprob/forecast.log",
    conda:
        ENVIRONMENT
    params:
        call="winprob.fitting:forecast",
        settings=WINPROB_FIT | settings.winprob.model_dump(include={"playoffs", "trees"}),
        seed=settings.seed,
    script:
        STEP


# Not part of the target, since it fits each of eight candidates three times.
rule winprob_tuning:
    input:
        **WINPROB_INPUTS,
    output:
        tuning="results/winprob/tuning.csv",
    log:
        "logs/winprob/tuning.log",
    conda:
        ENVIRONMENT
    params:
        call="winprob.fitting:tune",
        settings=WINPROB_FIT | {"bootstrap": settings.winprob.bootstrap},
        seed=settings.seed,
    script:
        STEP


rule winprob_scores:
    input:
        predictions=rules.winprob_forecast.output.predictions,
        rivals=rules.winprob_forecast.output.rivals,
        model=rules.winprob_fit.output.model,
        full_width=[WINPROB_SAMPLE] if WINPROB_SAMPLE.is_file() else [],
        code=code("winprob"),
    output:
        **tables("winprob", "overall", "quarter", "down", "week", "trend", "calibration"),
        **tables("winprob", "seasons", "later", "nflfastr", "published", "claims"),
        **figures(
            "winprob",
            *(f"{name}_chart" for name in ("game", "calibration", "quarter", "week", "season")),
        ),
    log:
        "logs/winprob/scores.log",
    conda:
        ENVIRONMENT
    params:
        call="winprob.steps:evaluate",
        settings=section("winprob"),
        seed=settings.seed,
    script:
        STEP


rule winprob_report:
    input:
        **report_inputs(
            "winprob",
            results=[
                *rules.winprob_scores.output,
                rules.winprob_fit.output.model,
                rules.games_plays.output.left_out,
                rules.games_plays.output.check,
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
    conda:
        ENVIRONMENT
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "winprob"),
    script:
        STEP
