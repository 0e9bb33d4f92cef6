import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = ("trade", "5 78", "12 33 101")
DEAL = ("trade", "CHI to CAR: 1", "CAR to HOU: 9 39", "HOU to CHI: 2 65")
SEARCH = ("find", "12 44 76 108 2028-R2", "5 37 101 140", "--up-to", "5", "--season", "2027")


def test_trade_works_offline_and_says_what_it_rests_on(run_cli):
    done = run_cli(*EXAMPLE)
    assert re.search(r"Jimmy Johnson +1,900 +1,876 +-24 ", done.stdout)
    assert len(re.findall(" (gain|lose) pick ", done.stdout)) == 4
    assert "Grandhisiri" not in done.stdout
    assert run_cli(*EXAMPLE, "--chart", "all").stdout.count("Grandhisiri") == 2
    assert "packaged" in done.stderr
    assert not list(Path().iterdir())


def test_json_and_csv_hold_the_same_figures(run_cli):
    charts = json.loads(run_cli(*EXAMPLE, "--json", "--norm", "2").stdout)["charts"]
    rows = list(csv.DictReader(run_cli(*EXAMPLE, "--csv", "--norm", "2").stdout.splitlines()))
    assert (charts["johnson"]["give"], charts["johnson"]["get"]) == (1900, 1876)
    assert [row["chart"] for row in rows] == list(charts)
    for row in rows:
        for key in ("give", "get", "gap", "delta"):
            assert float(row[key]) == pytest.approx(charts[row["chart"]][key])


def test_deals_and_searches_serve_scripts(run_cli):
    teams = json.loads(run_cli(*DEAL, "--json").stdout)["teams"]
    gaps = {team: verdict["charts"]["johnson"]["gap"] for team, verdict in teams.items()}
    assert gaps == {"CHI": -135, "CAR": 1140, "HOU": -1005}
    assert run_cli(*DEAL, "--csv").stdout.startswith("team,chart,give,get")
    packages = json.loads(run_cli(*SEARCH, "--json").stdout)["packages"]
    rows = list(csv.DictReader(run_cli(*SEARCH, "--csv").stdout.splitlines()))
    assert packages
    assert [row["give"].split() for row in rows] == [package["give"] for package in packages]


@pytest.mark.parametrize(
    "arguments",
    [
        ("trade", "1 2 3", "12 33 2028-R2:CLE 2029-R3:comp", "--norm", "1.5", "--season", "2027"),
        (*DEAL, "--norm", "2"),
        SEARCH,
    ],
)
def test_output_fits_eighty_columns(run_cli, arguments):
    done = run_cli(*arguments)
    assert done.returncode == 0
    assert max(map(len, (done.stdout + done.stderr).splitlines())) <= 80


def test_the_users_chart_is_priced_too(run_cli):
    Path("data/charts").mkdir(parents=True)
    rows = (f"{pick},{300 - pick}" for pick in range(1, 263))
    Path("data/charts/ours.csv").write_text("\n".join(["pick,value", *rows]))
    ours = json.loads(run_cli(*EXAMPLE, "--json").stdout)["charts"]["ours"]
    assert (ours["give"], ours["get"]) == (517, 754)


def test_a_chart_of_one_round_prices_no_later_pick(run_cli, saved):
    rows = "".join(f"{pick},{1000 - 20 * pick}\n" for pick in range(1, 33))
    saved("pick,value\n" + rows, "data/charts/first.csv")
    refused = run_cli("trade", "10", "200 201 202", "--chart", "first")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "cannot price pick 200" in refused.stderr
    assert "first ends at pick 32" in run_cli("trade", "10", "20 2028-R2").stderr
    assert re.search(r"\nfirst +800.0 +1,000.0", run_cli("trade", "10", "20 30").stdout)
    deal = run_cli("trade", "CHI to CAR: 1", "CAR to HOU: 9", "HOU to CHI: 2", "CAR to HOU: 99")
    assert (deal.returncode, "first" in deal.stdout) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("trade", "5", "1O"), "'1o' is not a pick. Did you mean 10?"),
        (("trade", "5", "2028-R2:CLW"), "Did you mean CLE?"),
        (("trade", "5", "400"), "There is no pick 400"),
        (("trade", "5", "5 6"), "Pick 5 is on both sides"),
        (("trade", "5", "2028-R1:CLE 2028-R1:CLE"), "2028-R1:CLE is listed twice"),
        (("trade", "5", ""), "You get nothing"),
        (("trade", "5", "12", "33"), "each in quotes"),
        (("trade", "player", "player"), "nothing to price"),
        (("trade", "5", "2028-R1:comp"), "Did you mean 2028-R3:comp?"),
        ((*EXAMPLE, "--chart", "jonson"), "'jonson'. Did you mean johnson?"),
        ((*EXAMPLE, "--keep-rate", "45"), "Did you mean 0.45?"),
        ((*EXAMPLE, "--keep-rate", "nan"), "between 0 and 1"),
        ((*EXAMPLE, "--norm", "0"), "at least 0.1"),
        ((*EXAMPLE, "--json", "--csv"), "not both"),
        (("trade", "CHI to CAR: 1", "9"), "'9' is not a leg"),
        (("trade", "CHI to CAR: 1", "CAR to Texens: 9"), "Did you mean Texans?"),
        (("trade", "CHI to CAR: 1", "CAR to HOU: 9"), "CHI gets nothing"),
        ((*DEAL, "--qb"), "two sides"),
        (("find", "12", "5 37", "--up-to", "6"), "not among their picks. Did you mean 5?"),
        (("find", "12", "5 37"), "Name one pick"),
        (("find", "3", "5", "--up-to", "5"), "no pick after pick 5"),
        (("find", "12 player", "5", "--up-to", "5"), "picks only"),
        (("find", " ".join(map(str, range(10, 31))), "5", "--up-to", "5"), "at most 20"),
        (("find", "12", "5", "--up-to", "5", "--rank-by", "surplos"), "Did you mean surplus?"),
        (("find", "CHI", "--up-to", "5", "--order", "none.csv"), "Cannot read none.csv"),
    ],
)
def test_a_mistake_gets_one_line(run_cli, arguments, message):
    done = run_cli(*arguments, "--season", "2027")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_after_a_fetch_trade_knows_more_and_still_loads_nothing_heavy(
    run_cli, run_workflow, source
):
    for name in ("trades", "draft_values", "draft_picks"):
        source(f"nflverse/{name}.csv")
    source("brill-wyner/data_draft_trades_m24_Chris.csv")
    Path("config.yaml").write_text(run_cli("config").stdout)
    built = run_workflow("results/trades/trades.csv", "data/raw/nflverse/draft_values.csv")
    assert built.returncode == 0, built.stderr
    line = [sys.executable, "-X", "importtime", "-m", "pickworth", "trade", "6 37 49", "3"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert "pickworth.draft.desk.verdict" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "pydantic"}
    assert "\nRich Hill " in done.stdout
    assert not {"pickworth.draft.desk.player"} & imported
    assert re.search(r"2018 NYJ with IND +3 \(Sam Darnold\)", done.stdout)
