import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from pickworth.core.sources import RAW


@pytest.fixture
def downloaded(source, tmp_path):
    for name in ("nflverse/games.parquet", "nflverse/play_by_play_2021.parquet"):
        (tmp_path / RAW / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source(name), tmp_path / RAW / name)


def test_a_typed_state_is_priced_in_an_empty_folder(run_cli):
    done = run_cli("winprob", "price", "17-21", "Q4", "2:00", "--ball", "opp 8", "--spread", "-3")
    state, chance = done.stdout.splitlines()
    assert state == "Down 4, 2:00 left in Q4, 1st and goal at opponent's 8, 3-point favourite"
    assert 55 < float(chance.removeprefix("Win probability: ").removesuffix("%")) < 75
    assert done.stderr == "Using the packaged fit, of 2009-2025.\n"


def test_pricing_loads_no_heavy_package(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "pickworth", "winprob", "price"]
    done = subprocess.run(
        [*command, "0-0", "1", "9:00"], cwd=tmp_path, capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "numpy" in loaded
    assert not loaded & {"pandas", "scipy", "sklearn", "matplotlib", "pydantic"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("17 4 2:00", "Cannot read the score '17'"),
        ("17-21 6 2:00", "1 to 4, or OT"),
        ("17-21 4 120", "such as 2:00"),
        ("17-21 4 16:00", "15:00 at most"),
        ("17-21 4 2:00 --ball 25", "'own 25', 'opp 40' or 50"),
        ("17-21 4 2:00 --ball opp5 --distance 10", "from 1 to the 5 yards"),
        ("17-21 4 2:00 --timeouts 4-1", "cannot be above 3"),
        ("17-21 4 2:00 --spread nan", "between -40 and 40"),
        ("3-21 4 2:00 --down try", "touchdown counted"),
        ("24-21 OT 2:00", "already over"),
        ("21-21 4 2:00 --opening-drive", "Only in overtime"),
        ("21-24 OT 2:00 --opening-drive", "cannot stand at 21-24"),
    ],
)
def test_an_impossible_state_is_refused(run_cli, arguments, message):
    done = run_cli("winprob", "price", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_game_is_charted(run_cli, downloaded, tmp_path):
    assert run_cli("winprob", "chart", "2021", "Bills", "Chiefs", "--week", 20).returncode == 0
    assert (tmp_path / "2021_20_BUF_KC.png").read_bytes().startswith(b"\x89PNG")
    run_cli("winprob", "chart", "2021_20_BUF_KC", "-o", "game.csv")
    story = pd.read_csv(tmp_path / "game.csv")
    # Kansas City took the ball three points down with 13 seconds left, and won.
    assert story.query("quarter == 4 and clock == 13 and team == 'KC'")["home_wp"].max() < 0.15
    assert story["home_wp_after"].iloc[-1] == 1


def test_a_game_without_plays_is_refused(run_cli, downloaded):
    done = run_cli("winprob", "chart", "2005", "SEA", "PIT")
    assert done.returncode == 2
    assert "finished games of 2009 on" in done.stderr


def test_a_file_is_scored_with_tables_and_plots(run_cli, tmp_path):
    rows = "\n".join(f"g{n},{n % 4 + 1},{n % 5},{n // 2 + 1},0.8,{n % 2}" for n in range(10))
    (tmp_path / "mine.csv").write_text(f"game_id,quarter,down,week,$p$,won\n{rows}\n")
    done = run_cli("winprob", "score", "mine.csv", "--column", "$p$", "-o", "out")
    assert "0.3400 (" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    plots = {path.stem for path in (tmp_path / "out").glob("*.png")}
    assert plots == {"calibration", "quarter", "down", "week"}


def test_an_outcome_column_named_after_the_forecast_is_found(run_cli, saved):
    file = saved("year,prob1,prob1_outcome\n2031,0.9,1\n2031,0.5,0\n2031,0.2,1\n")
    for option in ("prob1", "forecast=prob1"):
        assert "0.3000" in run_cli("winprob", "score", file, "--column", option).stdout


def test_a_mistake_in_scoring_names_the_option_that_mends_it(run_cli, tmp_path):
    (tmp_path / "mine.csv").write_text("elo,won\n0.4,1\n")
    assert "--column forecast=HEADING" in run_cli("winprob", "score", "mine.csv").stderr
    done = run_cli("winprob", "score", "mine.csv", "--column", "elo", "-o", "mine.csv")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--output names a folder" in done.stderr


def test_results_are_looked_up_from_either_side(run_cli, downloaded, tmp_path):
    plays = pd.read_parquet(tmp_path / RAW / "nflverse/play_by_play_2021.parquet")
    game = plays[plays["game_id"] == "2021_20_BUF_KC"]
    mine = game[["game_id", "play_id"]].assign(home_wp=0.9, away_wp=0.1, play=1, result=6)
    mine.assign(wp=(game["posteam"] == "KC").map({True: 0.9, False: 0.1})).to_csv("mine.csv")
    for column in ("wp", "home_wp", "away_wp"):
        done = run_cli("winprob", "score", "mine.csv", "--column", column, "--json")
        found = json.loads(done.stdout)
        assert "2010-2016, which has seen none of these games" in done.stderr
        theirs, ours = found["overall"]
        assert (theirs["brier"], ours["model"]) == (pytest.approx(0.01), "ours")
        assert theirs["plays"] + len(found["left_out"]["not a snap that we have"]) == len(game)
