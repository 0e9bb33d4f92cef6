"""Pricing veterans, beside merely reading their snap counts and statistics with pandas."""

from harness import Case, command, python

from pickworth.core.sources import fetch
from pickworth.draft.prices.veterans.downloads import downloads

NAMES = [
    "A.J. Brown",
    "Patrick Mahomes",
    "Myles Garrett",
    "Micah Parsons",
    "Bijan Robinson",
    "Penei Sewell",
    "Brock Bowers",
    "Fred Warner",
    "DK Metcalf",
    "Brandon Aubrey",
]
READ = """
import glob, pandas as pd
stats = ["player_id", "season", "week", "receiving_yards", "receiving_tds"]
snaps = ["pfr_player_id", "season", "week", "offense_pct"]
for name, columns in {"stats_player_week": stats, "snap_counts": snaps}.items():
    pd.read_parquet(sorted(glob.glob(f"data/raw/nflverse/{name}_*"))[-4:], columns=columns)
"""


def cases():
    for name in downloads():
        fetch(name)
    command("run", "trades")()
    reading = "pandas, only reading four seasons", python("-c", READ)
    yield Case("pickworth player", "one player", command("player", NAMES[0]), *reading)
    each = f"from pickworth import price_player\nfor name in {NAMES}: price_player(name)"
    yield Case("price_player", f"{len(NAMES)} players", python("-c", each), *reading)
