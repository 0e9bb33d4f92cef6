"""Boil nflverse's weekly files down to one small database of who played, and how well."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pandas as pd

from pickworth.core.left_out import LeftOutRows
from pickworth.core.published.rows import SEASON_AND_WEEK, PublishedRows
from pickworth.draft.prices.veterans.records import GROUP_OF, Game, Sources, name_key, peers
from pickworth.draft.trades.selections import read_selections
from pickworth.files import atomic

# What a game's statistics are worth, in units that matter only within one kind of player.
# A quarterback gets his expected points added, over a backup who loses 7 in a whole game.
_PASSING = {"passing_epa": 1, "rushing_epa": 1, "snaps": 7}
_YARDS = {"rushing_yards": 1, "receiving_yards": 1, "rushing_tds": 20, "receiving_tds": 20}
_DEFENCE = {
    "def_sacks": 2,
    "def_qb_hits": 1,
    "def_tackles_for_loss": 1,
    "def_fumbles_forced": 2,
    "def_interceptions": 3,
    "def_pass_defended": 1,
    "def_tackles_solo": 0.15,
}
# Each group, its weights, and a quarter of the league's starters among its peers.
_MEASURES = (
    ("QB", _PASSING, 8),
    ("RB", _YARDS, 8),
    ("WR", _YARDS, 24),
    ("TE", _YARDS, 8),
    ("DL", _DEFENCE, 52),
    ("DB", _DEFENCE, 40),
)
STATISTICS = [name for name in (*_PASSING, *_YARDS, *_DEFENCE) if name != "snaps"]
_WEEK = ["season", "week"]


def prepare(sources: Sources, path: Path) -> None:
    """Write the tables that `records.Records` reads."""
    players = read_players(sources.players, sources.draft_picks)
    games = read_games(sources.snap_counts, sources.statistics, players)
    schedule = _read_weeks(sources.schedule, "schedule", [*_WEEK, "game_type", "gameday"])
    write_records(players, games, schedule[schedule["game_type"] == "REG"], path)


def write_records(
    players: pd.DataFrame, games: pd.DataFrame, schedule: pd.DataFrame, path: Path
) -> None:
    weeks = schedule.groupby(_WEEK, as_index=False).agg(ended=("gameday", "max"))
    # A week that the files hold only in part would count as a missed game for the other teams.
    teams = games.groupby(_WEEK)["team"].nunique()
    expected = 2 * schedule.groupby(_WEEK).size()
    whole = teams[teams >= expected.reindex(teams.index) - 2]
    weeks = weeks.merge(whole.index.to_frame(index=False)).reset_index(names="number")
    games = games.merge(weeks[[*_WEEK, "number"]]).dropna(subset="position").sort_values("number")
    # A player's games are one cell of JSON, since they are only ever read together.
    cells = games[list(Game._fields)].to_json(orient="values", double_precision=3)[2:-2]
    rows = pd.Series(cells.split("],["), dtype=object)
    played = "[[" + rows.groupby(games["player"].to_numpy()).agg("],[".join) + "]]"
    players = players.assign(key=players["name"].map(name_key), games=players["id"].map(played))
    with atomic(path) as scratch, closing(sqlite3.connect(scratch)) as database:
        weeks.to_sql("weeks", database, index=False)
        players.drop(columns="gsis_id").set_index("id").to_sql("players", database)


def read_players(players_file: Path, draft_picks: Path) -> pd.DataFrame:
    """Everyone who played or was drafted. The list of players lags a draft by some months."""
    years = ["rookie_season", "last_season", "draft_year"]
    columns = ["gsis_id", "pfr_id", "display_name", "position", "birth_date", "draft_pick", *years]
    file = PublishedRows.read(players_file, "nflverse's players", columns)
    file.read_numbers(dict.fromkeys(years, SEASON_AND_WEEK["season"]))
    file.tell()
    listed = file.rows.reset_index(drop=True)
    selections = read_selections(draft_picks)
    drafted = pd.DataFrame(
        [
            (made.pfr_id or f"{season}-{pick}", made.player, made.position, season, pick, made.team)
            for (season, pick), made in selections.items()
        ],
        columns=["id", "name", "position", "draft_year", "draft_pick", "draft_team"],
    ).drop_duplicates("id", keep="last")
    # Until the autumn the two lists may share no id for a rookie, but they agree on his pick.
    unclaimed = drafted[~drafted["id"].isin(listed["pfr_id"])]
    by_slot = listed[["draft_year", "draft_pick"]].merge(unclaimed, how="left")["id"]
    known = pd.DataFrame(
        {
            "id": listed["pfr_id"].fillna(by_slot).fillna(listed["gsis_id"]),
            "gsis_id": listed["gsis_id"],
            "name": listed["display_name"],
            "position": listed["position"],
            "born": pd.to_datetime(listed["birth_date"], errors="coerce").dt.strftime("%Y-%m-%d"),
            "first_season": listed["rookie_season"],
            "last_season": listed["last_season"],
        }
    )
    rookies = drafted.loc[drafted["draft_year"] >= listed["draft_year"].max(), "id":"position"]
    everyone = pd.concat([known, rookies]).merge(
        drafted.drop(columns=["name", "position"]), how="left"
    )
    everyone["position"] = everyone["position"].map(GROUP_OF)
    everyone["first_season"] = everyone.pop("draft_year").fillna(everyone["first_season"])
    unusable = everyone[["id", "name", "position", "first_season"]].isna().any(axis=1)
    names = everyone.loc[unusable, "name"].fillna("unnamed")
    LeftOutRows((name, "no id, position or first season") for name in names).tell("player")
    return everyone[~unusable].drop_duplicates("id")


def read_games(
    snap_counts: Sequence[Path], statistics: Sequence[Path], players: pd.DataFrame
) -> pd.DataFrame:
    """A row for each player in each regular-season game: his share of snaps, and production."""
    shares = ["offense_pct", "defense_pct"]
    columns = [*_WEEK, "game_type", "pfr_player_id", "position", "team", *shares]
    snaps = pd.concat(_read_weeks(path, "snap counts", columns) for path in snap_counts)
    snaps = snaps[snaps["game_type"] == "REG"].rename(columns={"pfr_player_id": "player"})
    listed = players.set_index("id")["position"]
    group = snaps["position"].str.split("/").str[0].map(GROUP_OF)
    games = snaps[[*_WEEK, "player"]].assign(
        team=snaps["team"],
        position=group.fillna(snaps["player"].map(listed)),
        snaps=snaps[shares].max(axis=1).fillna(0),
    )

    columns = [*_WEEK, "player_id", *STATISTICS]
    stats = pd.concat(_read_weeks(path, "player weeks", columns) for path in statistics)
    ids = players.dropna(subset="gsis_id").drop_duplicates("gsis_id").set_index("gsis_id")["id"]
    stats["player"] = stats.pop("player_id").map(ids)
    games = games.merge(stats, how="left").drop_duplicates([*_WEEK, "player"])
    # A player has no row of statistics for a game in which he recorded none.
    games[STATISTICS] = games[STATISTICS].fillna(0)
    counted = games["season"].isin(stats["season"])
    return games.drop(columns=STATISTICS).assign(production=production(games[counted]))


def production(games: pd.DataFrame) -> pd.Series:
    """Each game against the mean game of the best at the position, who score 1. Linemen have none.

    The best are those of the season before, so that no later game changes an earlier one.
    """
    parts = []
    for group, weights, best in _MEASURES:
        alike = games[games["position"].isin(peers(group))]
        worth = alike[list(weights)] @ pd.Series(weights)
        seasons = worth.groupby([alike["season"], alike["player"]]).agg(["sum", "size"])
        # Stable, so that a tie for the last place falls the same way on any processor.
        ranked = seasons.sort_values("sum", ascending=False, kind="stable")
        top = ranked.groupby("season").head(best)
        totals = top.groupby("season").sum()
        standard = totals["sum"] / totals["size"]
        parts.append(worth / alike["season"].map(standard.shift().fillna(standard)))
    return pd.concat(parts)


def _read_weeks(path: Path, what: str, columns: list[str]) -> pd.DataFrame:
    file = PublishedRows.read(path, f"nflverse's {what}", columns)
    file.read_numbers(SEASON_AND_WEEK)
    file.require(_WEEK)
    file.read_teams(*{"team"} & set(columns))
    file.tell()
    return file.rows.astype(dict.fromkeys(_WEEK, int))
