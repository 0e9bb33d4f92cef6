# Team ratings, game forecasts and each team's likely draft slot.
# Reads: nflverse's schedule, player weeks, draft picks and trades, and the bundled ledgers.
# Writes: results/ratings/. Other studies read forecasts.csv, slots.csv and slots_now.csv.

from pickworth.draft.trades.ledgers import ledger_files

RATINGS_SCHEDULE = raw("nflverse/games.parquet")
RATINGS_PASSING = [
    raw(f"nflverse/stats_player_week_{season}.parquet")
    for season in range(
        settings.ratings.passing_seasons[0], settings.ratings.passing_seasons[1] + 1
    )
]


rule ratings_forecasts:
    input:
        schedule=RATINGS_SCHEDULE,
        passing=RATINGS_PASSING,
        code=code("ratings"),
    output:
        **tables("ratings", "forecasts", "chosen"),
    log:
        "logs/ratings/forecasts.log",
    params:
        call="ratings.steps:forecast",
    run:
        step(input, output, params, log)


rule ratings_slots:
    input:
        schedule=RATINGS_SCHEDULE,
        code=code("ratings"),
    output:
        **tables("ratings", "slots", "slots_now"),
    log:
        "logs/ratings/slots.log",
    params:
        call="ratings.steps:simulate",
        settings=section("ratings"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule ratings_judge:
    input:
        schedule=RATINGS_SCHEDULE,
        forecasts=rules.ratings_forecasts.output.forecasts,
        slots=rules.ratings_slots.output.slots,
        picks=raw("nflverse/draft_picks.csv"),
        trades=[raw("nflverse/trades.csv"), *map(str, ledger_files())],
        code=code("ratings"),
    output:
        **tables("ratings", "table", "k", "upsets", "playoff_picks", "claims"),
        **tables("ratings", "scores", "scores_by_season", "left_out", "calibration"),
        **tables("ratings", "first_rounds", "slot_scores", "worth", "outlook"),
        **figures(
            "ratings",
            "upset_rates",
            "k_over_time",
            "calibration_curves",
            "slot_ranges",
            "pick_worth",
        ),
    log:
        "logs/ratings/judge.log",
    params:
        call="ratings.steps:judge",
        settings=section("ratings"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule ratings_report:
    input:
        **report_inputs(
            "ratings",
            results=[
                *rules.ratings_forecasts.output,
                *rules.ratings_judge.output,
            ],
            data=[
                RATINGS_SCHEDULE,
                *RATINGS_PASSING,
                rules.ratings_judge.input.picks,
                *rules.ratings_judge.input.trades,
            ],
        ),
    output:
        **report_outputs("ratings"),
    log:
        "logs/ratings/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "ratings"),
    run:
        step(input, output, params, log)
