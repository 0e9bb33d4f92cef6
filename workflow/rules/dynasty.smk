# Dynasty trades, predicted and then replayed against the real seasons.
# Reads: nflverse's players, draft picks and weekly statistics; DynastyProcess's ids and boards.
# Writes: results/dynasty/, with files in replays/ for each job, so that a run resumes.

from pickworth.dynasty.settings import BOARDS, source_names

DYNASTY_DATA = [raw(name) for name in source_names(settings.dynasty.last_season)]
DYNASTY_REPLAYS = [
    f"results/dynasty/replays/{year}-{first}-{stop}"
    for year in BOARDS
    for first, stop in settings.dynasty.shares()
]


rule dynasty_replay:
    input:
        data=DYNASTY_DATA,
        code=code("dynasty.testbed"),
    output:
        sides="results/dynasty/replays/{year}-{first}-{stop}.parquet",
        unmatched="results/dynasty/replays/{year}-{first}-{stop}-unmatched.csv",
    log:
        "logs/dynasty/replay-{year}-{first}-{stop}.log",
    threads: 1
    resources:
        mem_mb=800,
    params:
        call="dynasty.testbed:replay_job",
        year=lambda wildcards: wildcards.year,
        leagues=lambda wildcards: (wildcards.first, wildcards.stop),
        dynasty=section("dynasty"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule dynasty_sides:
    input:
        replays=[f"{job}.parquet" for job in DYNASTY_REPLAYS],
        unmatched_rows=[f"{job}-unmatched.csv" for job in DYNASTY_REPLAYS],
        code=code("dynasty"),
    output:
        sides="results/dynasty/sides.parquet",
        unmatched="results/dynasty/unmatched.csv",
    log:
        "logs/dynasty/sides.log",
    params:
        call="dynasty.steps:gather",
    run:
        step(input, output, params, log)


rule dynasty_grades:
    input:
        sides=rules.dynasty_sides.output.sides,
        code=code("dynasty"),
    output:
        **figures("dynasty", "costs", "calibration", "ranges"),
        **tables("dynasty", "by_year", "by_kind", "by_stakes", "blend_trials"),
        **fits("dynasty-blend.json"),
    log:
        "logs/dynasty/grades.log",
    params:
        call="dynasty.steps:grade",
        dynasty=section("dynasty"),
    run:
        step(input, output, params, log)


rule dynasty_audit:
    input:
        sides=rules.dynasty_sides.output.sides,
        code=code("dynasty"),
    output:
        **tables("dynasty", "patterns", "findings", "retested", "examples", "claims"),
    log:
        "logs/dynasty/audit.log",
    threads: 1
    resources:
        mem_mb=1000,
    params:
        call="dynasty.steps:discover",
        dynasty=section("dynasty"),
        seed=settings.seed,
    run:
        step(input, output, params, log)


rule dynasty_report:
    input:
        **report_inputs(
            "dynasty",
            results=[
                *rules.dynasty_sides.output,
                *rules.dynasty_grades.output,
                *rules.dynasty_audit.output,
            ],
            data=DYNASTY_DATA,
        ),
    output:
        **report_outputs("dynasty"),
    log:
        "logs/dynasty/report.log",
    params:
        call="core.reporting.steps:render",
        settings=section("seed", "dynasty"),
    run:
        step(input, output, params, log)
