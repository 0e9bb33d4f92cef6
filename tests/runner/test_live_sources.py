"""Every study's reading of the rolling sources, on copies as their publishers may serve them."""

import csv
import io
import sqlite3
from contextlib import closing, redirect_stderr
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pytest

from pickworth.core.left_out import LeftOutRows
from pickworth.core.published import lines
from pickworth.core.sources import RAW, catalogue, download
from pickworth.draft.curves.published import nflverse_charts
from pickworth.draft.outcomes.players import read_careers, used
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.draft.prices.veterans.prepare import prepare
from pickworth.draft.prices.veterans.records import Sources
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.selections import read_selections
from pickworth.dynasty.history import read_weeks, score_history
from pickworth.dynasty.market import read_board
from pickworth.dynasty.players import read_directory
from pickworth.dynasty.scoring import PPR
from pickworth.games import nflverse
from pickworth.games.schedule import read_schedule
from pickworth.ratings.forecast import forecast_games
from pickworth.ratings.quarterbacks import read_passing

TRADES, CHARTS = "nflverse/trades.csv", "nflverse/draft_values.csv"
PICKS, PLAYERS = "nflverse/draft_picks.csv", "nflverse/players.parquet"
GAMES, PLAYS = "nflverse/games.parquet", "nflverse/play_by_play_2024.parquet"
WEEKS, SNAPS = "nflverse/stats_player_week_2024.parquet", "nflverse/snap_counts_2024.parquet"
TEAMS = "nflverse/stats_team_week_2024.csv"
IDS, BOARD = "dynastyprocess/db_playerids.csv", "dynastyprocess/values-players.csv"

# Each source gains a copy of one of its rows with this fault. A CSV file gains ragged lines too.
FAULTS = {
    TRADES: {"trade_id": "99999", "pick_season": "4", "pick_round": "1"},
    CHARTS: {"pick": "7th", "hill": "high"},
    PICKS: {"season": "4"},
    PLAYERS: {"rookie_season": 4, "draft_year": 20255},
    GAMES: {"game_id": "2024_99", "week": 99},
    PLAYS: {"play_id": 99_999, "down": 7},
    WEEKS: {"week": 40, "attempts": 30},
    SNAPS: {"team": "AFC"},
    TEAMS: {"attempts": "ten"},
    IDS: {"sleeper_id": "none yet"},
    BOARD: {"value_1qb": "?", "value_2qb": "-5"},
}


def read_for_trades(at):
    # The rows' numbers move, as the bad rows come first.
    return [replace(trade, row=0) for trade in read_trades(at(TRADES))], read_selections(at(PICKS))


def read_for_outcomes(at):
    return used(read_careers(at(PICKS), OutcomesSettings())), nflverse_charts(at(CHARTS))


def read_for_players(at):
    with TemporaryDirectory() as folder:
        path = Path(folder, "records.sqlite")
        prepare(Sources(at(PLAYERS), at(PICKS), at(GAMES), [at(SNAPS)], [at(WEEKS)]), path)
        with closing(sqlite3.connect(path)) as records:
            return [pd.read_sql(f"SELECT * FROM {name}", records) for name in ("players", "weeks")]


def read_for_ratings(at):
    games = read_schedule(at(GAMES)).query("2018 <= season <= 2024").reset_index(drop=True)
    return forecast_games(games, read_passing([at(WEEKS)]))


def read_for_games(at):
    skipped = LeftOutRows()
    schedule = read_schedule(at(GAMES), skipped)
    tables = [
        *nflverse.read_play_by_play(at(PLAYS), skipped),
        nflverse.read_team_weeks(at(TEAMS), schedule, skipped),
        nflverse.read_passer_weeks(at(WEEKS), schedule, skipped),
    ]
    for row in skipped:
        LeftOutRows([row]).tell()
    # A file may lack these three, which are then blank.
    tables[0] = tables[0].drop(columns=["timeouts", "opponent_timeouts", "nflfastr_wp"])
    return tables


def read_for_dynasty(at):
    directory = read_directory(at(PLAYERS), at(PICKS), [at(IDS)])
    history = score_history(directory.table, read_weeks([at(WEEKS)]), PPR)
    picks = at("dynastyprocess/values-2021.csv")
    boards = [read_board(at(BOARD), picks, directory, history, two, 2026) for two in (False, True)]
    prices = [(board.date, board.players) for board in boards]
    return directory.table, directory.by_sleeper_id, pd.DataFrame(history.points[:, 0]), *prices


READINGS = [
    *(read_for_trades, read_for_outcomes, read_for_players),
    *(read_for_ratings, read_for_games, read_for_dynasty),
]


def load(path):
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def save(table, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    (table.to_parquet if path.suffix == ".parquet" else table.to_csv)(path, index=False)


def save_live(name, table, path):
    """With its columns reversed, one more, NA for a blank, placeholder ids, and bad first rows."""
    rows = [table.query("season_type == 'REG'").iloc[-1] if name == WEEKS else table.iloc[-1]]
    faulty = pd.DataFrame(rows).assign(**FAULTS[name])
    if name == IDS:
        blank = table.index[table.gsis_id.isin(["", "NA"])][::2]
        table.loc[blank, "gsis_id"] = [f"LOV{number % 50:06}" for number in blank]
    table = (
        pd.concat([faulty.astype(table.dtypes), table]).iloc[:, ::-1].copy().assign(remark="a, b")
    )
    save(table.replace("", "NA") if path.suffix == ".csv" else table, path)
    if path.suffix == ".csv":
        header, bad, *good = path.read_text("utf-8").splitlines()
        cut_short = ",".join(next(csv.reader([bad]))[:2])
        faults = [bad, f"{bad},1,2", cut_short, f'"{bad}']
        path.write_text("\n".join([header, *faults, *good, ""]), "utf-8")


@pytest.fixture(scope="module")
def read(source, tmp_path_factory):
    """Return what a reading gives on one kind of copy, what it said, and the sources it opened."""
    root = tmp_path_factory.mktemp("copies")
    for name in FAULTS:
        table = load(source(name))
        save(table, root / "clean" / name)
        save(table[list(catalogue.source(name).columns)], root / "cut" / name)
        save_live(name, table, root / "live" / name)

    @cache
    def run(reading, kind):
        opened = set()

        def at(name):
            opened.add(name)
            return root / kind / name if name in FAULTS else source(name)

        lines._tell_once.cache_clear()  # Each study runs in a process of its own.
        with redirect_stderr(io.StringIO()) as said:
            found = reading(at)
        return found, " ".join(said.getvalue().split()), opened & set(FAULTS)

    run.root = root
    return run


def assert_same(found, clean):
    for ours, theirs in zip(found, clean, strict=True):
        assert len(theirs)
        if isinstance(theirs, pd.DataFrame):
            pd.testing.assert_frame_equal(ours, theirs, check_dtype=False)
        else:
            assert ours == theirs


def test_every_rolling_source_is_tried(read):
    def family(name):
        return catalogue.source(name).url.rstrip("0123456789.parquetcsv")

    rolling = {family(name) for name in catalogue.names() if catalogue.source(name).rolling}
    opened = {name for reading in READINGS for name in read(reading, "clean")[2]}
    assert set(map(family, opened)) == rolling


@pytest.mark.parametrize("reading", READINGS)
def test_bad_rows_are_listed_and_change_nothing(read, reading):
    found, said, opened = read(reading, "live")
    clean, said_of_clean, _ = read(reading, "clean")
    assert_same(found, clean)
    assert "will have no date" not in said
    for name in opened:
        assert said.count(Path(name).name) > said_of_clean.count(Path(name).name), name


@pytest.mark.parametrize("reading", READINGS)
def test_the_catalogued_columns_are_enough(read, reading):
    assert_same(read(reading, "cut")[0], read(reading, "clean")[0])


def test_a_season_in_progress_is_read_and_changes_no_earlier_one(source, tmp_path):
    """2024 stands for the new season, seen on the Friday of week 9."""
    games = load(source(GAMES)).query("2018 <= season <= 2025")
    ahead = games.gameday > "2024-10-31"
    autumn = games.copy()
    autumn.loc[ahead, ["result", "home_score", "away_score", "home_qb_id", "away_qb_id"]] = None
    save(autumn[~ahead | (games.game_type == "REG")], tmp_path / GAMES)
    for name in (WEEKS, SNAPS):
        weeks = load(source(name))
        so_far = (weeks.week < 9) | ((weeks.week == 9) & weeks.team.isin(["HOU", "NYJ"]))
        save(weeks[so_far], tmp_path / name)

    def at(name):
        return tmp_path / name if name in (GAMES, WEEKS, SNAPS) else source(name)

    assert read_for_players(at)[1].week.tolist() == list(range(1, 9))
    directory = read_directory(at(PLAYERS), at(PICKS))
    history = score_history(directory.table, read_weeks([at(WEEKS)]), PPR)
    assert (history.open_season, history.weeks_played[-1]) == (2024, 8)
    known = games.game_id[~ahead]
    now, later = (read_for_ratings(each)[0].set_index("game_id") for each in (at, source))
    shared = now.index.intersection(known)
    assert len(shared) > 1000
    pd.testing.assert_frame_equal(now.loc[shared], later.loc[shared], check_dtype=False)


def test_a_chart_keeps_its_place_after_a_bad_row(saved, capsys):
    rows = [f"{pick},{value},9,9,9" for pick, value in [(1, 90), (2, "?"), (3, 50), (4, 45)]]
    hill = nflverse_charts(saved("\n".join(["pick,hill,stuart,otc,pff", *rows])))[0]
    assert hill.values[:5] == (90, 70, 50, 45, 45)
    assert "row 3" in " ".join(capsys.readouterr().err.split())


@pytest.mark.parametrize("name", FAULTS)
def test_a_live_copy_is_accepted(read, name):
    catalogue.check(catalogue.source(name), read.root / "live" / name)


@pytest.mark.parametrize("blank", [False, True])
def test_refresh_refuses_a_file_that_has_lost_a_statistic(
    source, run_cli, tmp_path, monkeypatch, blank
):
    table = load(source(WEEKS))
    save(table, RAW / WEEKS)
    before = (RAW / WEEKS).read_bytes()
    lost = table.drop(columns="passing_interceptions")
    save(lost.assign(passing_interceptions=None) if blank else lost, tmp_path / "mirror" / WEEKS)
    monkeypatch.setenv("PICKWORTH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setattr(download, "_download", lambda *_: "the server cannot be reached")
    done = run_cli("data", "refresh", WEEKS)
    assert done.returncode == 2 and "passing_interceptions" in done.stderr
    assert (RAW / WEEKS).read_bytes() == before
