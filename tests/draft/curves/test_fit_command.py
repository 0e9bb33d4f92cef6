import json
from itertools import product

import numpy as np
import pytest

from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.files import PIPELINE

LEDGER = PIPELINE / "data/ledger_2024_2025.csv"
MISTYPED = LEDGER.read_text().replace("32 200,33 141", "32 200,33 14")


def test_fit_prints_json_and_lists_the_rows_left_out(run_cli):
    done = run_cli("fit", LEDGER, "--seasons", "2024", "--loss", "L2", "--bootstrap", 50, "--json")
    result = json.loads(done.stdout)
    rows = list(enumerate(LEDGER.read_text().splitlines(), 1))
    future = [number for number, line in rows if line.startswith("2024") and "-R" in line]
    assert result["left_out"]["includes a future pick"] == future
    assert result["trades"] == 28 - len(future)
    (fit,) = result["fits"].values()
    assert fit["beta_ci"][0] < fit["beta"] < fit["beta_ci"][1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chart", "jonson"], "Did you mean johnson?"),
        (["fit", "absent.csv"], "absent.csv"),
        (["fit", LEDGER, "--loss", "hubr"], "did you mean huber?"),
        (["fit", LEDGER, "--loss", "quantile:2"], "between 0 and 1"),
        (["fit", LEDGER, "--curve", "line"], "exponential, power, spline, weibull"),
        (["fit", LEDGER, "--seasons", "2024-2030"], "the last is 2025"),
        (["fit", LEDGER, "--seasons", "recent"], "as in 2015-2023"),
        (["fit", LEDGER, "--bootstrap", "99999999"], "200000"),
    ],
)
def test_a_mistake_gets_one_line(run_cli, arguments, message):
    done = run_cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert message in line


def test_a_mistyped_row_is_named_and_does_not_decide_the_curve(run_cli, saved):
    done = run_cli("fit", saved(MISTYPED), "--bootstrap", 0, "--json")
    assert "Check row 6" in done.stderr
    without = saved(MISTYPED.replace("2024,CAR,BUF,32 200,33 14\n", ""), "without.csv")
    clean = run_cli("fit", without, "--bootstrap", 0, "--json")
    assert json.loads(done.stdout)["fits"] == json.loads(clean.stdout)["fits"]


def test_the_papers_file_fits_alike_by_default_and_by_path(run_cli, source):
    options = "--bootstrap", 0, "--future-picks", "--json"
    by_path = run_cli("fit", source(PAPER_SOURCE), *options)
    assert json.loads(by_path.stdout)["trades"] == 487
    assert run_cli("fit", *options) == by_path


def test_a_collapsed_curve_is_never_an_answer(run_cli, saved):
    done = run_cli("fit", saved(MISTYPED), "--keep-lopsided")
    assert (done.returncode, done.stdout) == (2, "")
    assert "under L2 collapses" in done.stderr
    assert "rows 6, " in done.stderr


@pytest.mark.parametrize("last", [60, 293])
def test_another_leagues_fit_stops_at_its_last_pick(run_cli, saved, last):
    rate, lines = 4 / last, ["season,team_up,team_down,up_gets,down_gets"]
    for first, second in product(range(last // 5, last // 2, 3), (3 * last // 5, last)):
        best = round(1 - np.log(np.exp(-rate * np.array([first - 1, second - 1])).sum()) / rate)
        lines.append(f"1999,Red Wings,Bruins,{best},{first} {second}")
    options = (
        saved("\n".join(lines)),
        "--curve",
        "exponential,spline",
        "--loss",
        "l2",
        "--bootstrap",
        20,
    )
    done = run_cli("fit", *options, "--json")
    assert done.returncode == 0, done.stderr
    fits = json.loads(done.stdout)["fits"]
    assert fits["exponential-l2"]["lambda"] == pytest.approx(rate, rel=0.03)
    assert [len(fit["values"]) for fit in fits.values()] == [last, last]
    heading = next(x for x in run_cli("fit", *options).stdout.splitlines() if x.startswith("Pick"))
    assert heading.split()[-1] == str(last)
