# The box-score study: a team's score from statistics that are not scoring.
# Reads: results/games/boxscores.parquet and passers.parquet. Writes: results/boxscore/.


rule boxscore_reproduce:
    input:
        boxscores="results/games/boxscores.parquet",
        code=code("boxscore"),
    output:
        **tables("boxscore", "coefficients", "averaged", "scores", "curves", "selection"),
        **tables("boxscore", "passing", "published", "season", "claims"),
        **figures(
            "boxscore",
            "fit_chart",
            "selection_chart",
            "local_chart",
            "forest_chart",
            "boosting_chart",
        ),
    log:
        "logs/boxscore/reproduce.log",
    params:
        call="boxscore.steps:reproduce",
        settings=section("boxscore"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule boxscore_extend:
    input:
        boxscores="results/games/boxscores.parquet",
        passers="results/games/passers.parquet",
        code=code("boxscore"),
    output:
        **tables("boxscore", "weights", "drift", "passer_seasons", "next_season"),
        **figures("boxscore", "weights_chart", "passers_chart"),
    log:
        "logs/boxscore/extend.log",
    params:
        call="boxscore.steps:extend",
        settings=section("boxscore"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule boxscore_report:
    input:
        **report_inputs(
            "boxscore",
            results=[
                *rules.boxscore_reproduce.output,
                *rules.boxscore_extend.output,
                "results/games/boxscores_left_out.csv",
                "results/games/boxscores_skipped.csv",
                "results/games/boxscores_check.csv",
            ],
            data=[
                raw("nflverse/games.parquet"),
                *rules.games_boxscores.input.team_weeks,
                *rules.games_boxscores.input.player_weeks,
            ],
        ),
    output:
        **report_outputs("boxscore"),
    log:
        "logs/boxscore/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "boxscore"),
    run:
        step(input, output, params, log)
