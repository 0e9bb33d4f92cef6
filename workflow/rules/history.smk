# Every real trade, graded.
# Reads: the reconciled trades, the market's fit before each draft, and nflverse's draft picks.
# Writes: results/history/.


rule history_grades:
    input:
        trades="results/trades/trades.csv",
        selections=raw("nflverse/draft_picks.csv"),
        # The desk finds the past markets by itself.
        code=[code("draft.desk.history"), "results/charts/market-history.json"],
    output:
        **tables("history", "graded", "records", "hindsight"),
        **figures("history", "team_records"),
    log:
        "logs/history/grades.log",
    params:
        call="draft.desk.history.steps:grade_all",
    run:
        step(input, output, params, log)


rule history_report:
    input:
        **report_inputs(
            "history",
            results=rules.history_grades.output,
            data=[*map(str, TRADE_FILES.values()), raw("nflverse/draft_picks.csv")],
            library="draft.desk.history",
        ),
    output:
        **report_outputs("history"),
    log:
        "logs/history/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "trades", "market"),
    run:
        step(input, output, params, log)
