"""Reading the GameCenter feed and nflverse's play-by-play."""

import gzip
import json

from harness import Case

from pickworth.core.sources import fetch
from pickworth.games.gamecenter import feed_folder, read_feed
from pickworth.games.load import load_schedule
from pickworth.games.nflverse import read_play_by_play


def only_decode(games):
    for old_id in games["old_game_id"]:
        if (path := feed_folder() / f"{old_id}.json.gz").exists():
            json.loads(gzip.decompress(path.read_bytes()))


def cases():
    schedule = load_schedule()
    for first, size in ((2019, "1 season"), (2009, "11 seasons")):
        games = schedule[schedule["season"].between(first, 2019)]
        yield Case(
            "`read_feed`, one core",
            size,
            lambda games=games: read_feed(games),
            "json.loads alone, building no table",
            lambda games=games: only_decode(games),
            warm_up=False,
        )
    yield Case("`read_feed`, all cores", size, lambda: read_feed(games, -1), warm_up=False)
    path = fetch("nflverse/play_by_play_2024.parquet")
    yield Case("`read_play_by_play`", "1 season", lambda: read_play_by_play(path))
