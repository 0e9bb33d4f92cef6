"""A small made-up league, in the layouts of nflverse's files."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pickworth.draft.prices.veterans.prepare import STATISTICS

SEASONS = range(2012, 2026)
# id, name, position, team, first season, last season, receiving yards a game, draft pick
NAMED = [
    ("star", "A.J. Starr Jr.", "WR", "PHI", 2019, 2025, 130, 20),
    ("twin1", "Sam Twin", "WR", "DAL", 2020, 2025, 40, None),
    ("twin2", "Sam Twin", "TE", "GB", 2021, 2025, 30, 150),
    ("father", "Patrick Núñez", "WR", "MIA", 2012, 2016, 60, 40),
    ("son", "Pat Núñez II", "WR", "DEN", 2022, 2025, 50, 60),
    ("retired", "Old Hand", "WR", "NE", 2012, 2021, 90, 5),
    ("tackle", "<b>Big</b> Blocker", "T", "DET", 2021, 2025, 0, 7),
    ("kicker", "Long Leg", "K", "BAL", 2018, 2025, 0, None),
]
CROWD = [
    (
        f"w{n}",
        f"Some {'abcdefgh'[n // 8]}{'abcdefgh'[n % 8]}body",
        "WR",
        "CHI",
        2012,
        2025,
        2 * n,
        None,
    )
    for n in range(40)
]


def league_tables():
    columns = ["id", "name", "position", "team", "first", "last", "yards", "pick"]
    men = pd.DataFrame(NAMED + CROWD, columns=columns)
    weeks = pd.DataFrame(
        [
            (season, week, "REG", str(date(season, 9, 3) + timedelta(weeks=week)))
            for season in SEASONS
            for week in range(1, 18)
        ],
        columns=["season", "week", "game_type", "gameday"],
    )
    games = men.merge(weeks, how="cross").query("first <= season <= last")
    snaps = games.assign(pfr_player_id=games["id"], defense_pct=0.0)
    snaps["offense_pct"] = np.where(games["position"] == "K", 0, 0.95)
    stats = games.assign(player_id="g" + games["id"], **dict.fromkeys(STATISTICS, 0.0))
    stats["receiving_yards"] = games["yards"].astype(float)
    players = pd.DataFrame(
        {
            "gsis_id": "g" + men["id"],
            "pfr_id": men["id"],
            "display_name": men["name"],
            "position": men["position"],
            "birth_date": (men["first"] - 22).astype(str) + "-01-01",
            "rookie_season": men["first"],
            "last_season": men["last"],
            "draft_pick": men["pick"],
            "draft_year": men["first"].where(men["pick"].notna()),
        }
    )
    drafted = [*men.dropna().values.tolist(), ["new", "Top Rookie", "QB", "LV", 2026, 0, 0, 9]]
    picks = pd.DataFrame(drafted, columns=columns).rename(
        columns={"id": "pfr_player_id", "name": "pfr_player_name", "first": "season"}
    )
    rng = np.random.default_rng(0)
    trades = []
    for season in range(2014, 2021):
        for n in rng.choice(len(CROWD), 15, replace=False):
            pick = int(np.clip(240 - 4 * n + rng.normal(0, 20), 1, 250))
            deal = (len(trades), season, f"{season}-03-15")
            trades.append((*deal, "CHI", "GB", None, None, None, None, *CROWD[n][:2]))
            trades.append((*deal, "GB", "CHI", season, None, pick, 0, None, None))
    names = (
        "trade_id season trade_date gave received pick_season pick_round pick_number conditional"
    )
    trades = pd.DataFrame(trades, columns=[*names.split(), "pfr_id", "pfr_name"]).convert_dtypes()
    return {
        "players": players,
        "draft_picks": picks.assign(round=1, w_av=0).astype({"pick": int}),
        "games": weeks,
        "snap_counts": snaps,
        "stats_player_week": stats[stats["season"] > 2012],
        "trades": trades,
    }


def save_league(tables, folder):
    raw = Path(folder) / "data/raw/nflverse"
    raw.mkdir(parents=True, exist_ok=True)
    for name in ("players", "games"):
        tables[name].to_parquet(raw / f"{name}.parquet")
    for name in ("draft_picks", "trades"):
        tables[name].to_csv(raw / f"{name}.csv", index=False)
    for name in ("snap_counts", "stats_player_week"):
        for season, rows in tables[name].groupby("season"):
            rows.to_parquet(raw / f"{name}_{season}.parquet")


@pytest.fixture
def tables():
    return league_tables()


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Make the working folder one that holds these tables as its downloads."""
    monkeypatch.chdir(tmp_path)
    return lambda tables: save_league(tables, tmp_path)


@pytest.fixture(scope="session")
def league_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    save_league(league_tables(), folder)
    return folder


@pytest.fixture
def league(league_folder, run_cli, monkeypatch):
    """Work in a folder with the league downloaded. The fixture is the `pickworth` command."""
    monkeypatch.chdir(league_folder)
    return run_cli
