"""A folder that the first release made (format 1, commit fee1856) works whole."""

import csv
import json
import shutil
from pathlib import Path

import pytest
import yaml

FORMAT_1 = Path(__file__).with_name("format_1")
TRADE = ("trade", "5 78", "12 33 101", "--season", "2027", "--json")


@pytest.fixture(autouse=True)
def old_folder(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)


def column(text, name):
    return [row[name] for row in csv.DictReader(text.splitlines())]


def test_every_setting_keeps_its_value(run_cli):
    def within(old, new):
        return all(within(old[k], new[k]) for k in old) if isinstance(old, dict) else old == new

    old = yaml.safe_load((FORMAT_1 / "config.yaml").read_bytes())
    assert within(old, yaml.safe_load(run_cli("config").stdout))


@pytest.mark.parametrize("name", ["kept", "results/charts/l2.csv"])
def test_a_saved_chart_opens_whole(run_cli, name):
    saved = (FORMAT_1 / "results/charts/kept.csv").read_text()
    shown = run_cli("chart", name, "--csv").stdout
    for part in ("value", "low", "high"):
        expected = pytest.approx([*map(float, column(saved, part))], abs=0.01)
        assert [*map(float, column(shown, part))] == expected


def test_the_desk_answers_with_the_users_chart_and_says_why_the_old_fit_rests(run_cli):
    done = run_cli(*TRADE)
    assert done.returncode == 0, done.stderr
    house = json.loads(done.stdout)["charts"]["house"]
    assert house["give"] == pytest.approx(1000 * (0.98**4 + 0.98**77), abs=0.02)
    assert "this release of pickworth did not write it" in done.stderr


def test_a_run_refits_with_the_users_ledger_and_loses_nothing(run_cli, run_workflow, tmp_path):
    done = run_workflow("results/charts/l1.csv")
    assert done.returncode == 0, done.stderr
    assert "data/trades/mine.csv" in (tmp_path / "results/trades/trades.csv").read_text()
    assert "results/charts/l1.csv, fitted on 2023-" in run_cli("chart", "l1").stderr
    for file in filter(Path.is_file, FORMAT_1.rglob("*")):
        name = file.relative_to(FORMAT_1)
        places = [tmp_path / name, tmp_path.joinpath("results/.replaced", *name.parts[1:])]
        kept = file.read_bytes() in [place.read_bytes() for place in places if place.is_file()]
        assert kept or ".code" in name.parts, name
