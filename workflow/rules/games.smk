# The games layer, which the winprob and boxscore targets stand on.
# Reads: the GameCenter feed (the `games` extra); nflverse's schedule, plays, team and player weeks.
# Writes: results/games/: plays, boxscores and passers, the games and rows left out, and how far the
# two sources agree in the season that both cover.

from pickworth.games import LAST_FEED_SEASON

GAMES_PLAY_SEASONS = range(LAST_FEED_SEASON + 1, settings.winprob.last_season + 1)
GAMES_BOX_SEASONS = range(LAST_FEED_SEASON + 1, settings.boxscore.last_season + 1)


rule games_feed:
    input:
        schedule=raw("nflverse/games.parquet"),
        code=code("games"),
    output:
        snaps="results/games/feed/snaps.parquet",
        finals="results/games/feed/finals.parquet",
        boxes="results/games/feed/boxes.parquet",
        passers="results/games/feed/passers.parquet",
    log:
        "logs/games/feed.log",
    priority: 1  # it starts the longest chain of jobs
    threads: 11
    params:
        call="games.steps:parse_feed",
        workers=lambda wildcards, threads: threads,
    run:
        step(input, output, params, log)


rule games_plays:
    input:
        schedule=raw("nflverse/games.parquet"),
        snaps=rules.games_feed.output.snaps,
        finals=rules.games_feed.output.finals,
        overlap=raw(f"nflverse/play_by_play_{LAST_FEED_SEASON}.parquet"),
        later=expand(raw("nflverse/play_by_play_{season}.parquet"), season=GAMES_PLAY_SEASONS),
        code=code("games"),
    output:
        **tables("games", "plays_left_out", "plays_skipped", "plays_check"),
        plays="results/games/plays.parquet",
    log:
        "logs/games/plays.log",
    priority: 1
    params:
        call="games.steps:tabulate_plays",
    run:
        step(input, output, params, log)


rule games_boxscores:
    input:
        schedule=raw("nflverse/games.parquet"),
        boxes=rules.games_feed.output.boxes,
        feed_passers=rules.games_feed.output.passers,
        overlap=raw(f"nflverse/stats_team_week_{LAST_FEED_SEASON}.csv"),
        team_weeks=expand(raw("nflverse/stats_team_week_{season}.csv"), season=GAMES_BOX_SEASONS),
        player_weeks=expand(
            raw("nflverse/stats_player_week_{season}.parquet"), season=GAMES_BOX_SEASONS
        ),
        code=code("games"),
    output:
        **tables("games", "boxscores_left_out", "boxscores_skipped", "boxscores_check"),
        boxscores="results/games/boxscores.parquet",
        passers="results/games/passers.parquet",
    log:
        "logs/games/boxscores.log",
    params:
        call="games.steps:tabulate_boxscores",
    run:
        step(input, output, params, log)
