import json

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    rows = 6000
    frame = pd.DataFrame(
        {
            "Year": 2021 + np.arange(rows) % 3,
            "Position": rng.choice(["QB", "RB"], rows),
            "Age": np.where(rng.random(rows) < 0.4, np.nan, rng.uniform(21, 35, rows).round(1)),
            "Size": rng.normal(size=rows).round(4),
            "Sport": "football",
        }
    )
    planted = (frame["Position"] == "QB") & frame["Age"].isna()
    return frame.assign(Loss=(rng.exponential(size=rows) + 2 * planted).round(4))


@pytest.fixture
def run(run_cli, tmp_path):
    def run(frame, *options, **saving):
        frame.to_csv(tmp_path / "t.csv", index=False, **saving)
        return run_cli("audit", "t.csv", *options)

    return run


def test_without_folds_the_whole_table_is_ranked(run, table):
    done = run(table, "--error", "loss", "--json")
    result = json.loads(done.stdout)
    planted = table["Loss"][(table["Position"] == "QB") & table["Age"].isna()]
    score = 0.95 * (planted.mean() / table["Loss"].mean() - 1) - 0.05 * (6000 / len(planted) - 1)
    best = result["sliceline"][0]
    assert (best["features"], best["size"]) == (["Position", "Age"], len(planted))
    assert best["score"] == pytest.approx(score)
    assert len(result["sliceline"]) == 10
    assert all(result[method] for method in ("slicefinder", "tree", "kmeans"))
    assert result["findings"][0]["examples"] == (planted.nlargest(3).index + 2).tolist()
    assert "no common value: Sport" in done.stderr


def test_a_file_as_people_type_it_prints_the_same(run, table):
    plain = run(table, "--error", "Loss", "--fold", "year")
    assert "1. Position is QB and Age is missing [confirmed]" in plain.stdout
    assert max(map(len, plain.stdout.splitlines())) <= 80
    table["Year"] *= 1.0
    table.loc[::7, "Position"] = table["Position"].str.lower()
    assert run(table, "--error", "Loss", "--fold", "year", sep=";", decimal=",") == plain


@pytest.mark.parametrize("layout", ["a;b", "a, b", "saved lists", "columns", "lists"])
def test_several_players_a_row(run_cli, tmp_path, table, layout):
    planted = (table["Position"] == "QB") & table["Age"].isna()
    star, other = np.where(planted, table.index % 5, table.index + 5), table.index + 10_000
    pairs = [[str(a), str(b)] for a, b in zip(star, other, strict=True)]
    columns = {
        "a;b": {"who": [";".join(pair) for pair in pairs]},
        "a, b": {"who": [", ".join(pair) for pair in pairs]},
        "saved lists": {"who": [str(pair[:: (-1) ** i]) for i, pair in enumerate(pairs)]},
        "columns": {"other": other, "who": star},
        "lists": {"who": pairs},
    }[layout]
    table.assign(**columns).to_parquet(tmp_path / "t.parquet")
    options = [word for name in columns for word in ("--cluster", name)]
    done = run_cli("audit", "t.parquet", "--error", "loss", "--fold", "year", "--json", *options)
    assert json.loads(done.stdout)["findings"][0]["verdict"] == "few-player"


def test_decisions_are_scored_and_the_outcome_is_no_fact(run, table):
    actual = table["Size"] * np.where((table["Position"] == "QB") & (table["Loss"] > 1), -1, 1)
    frame = table.drop(columns="Loss").assign(Actual=actual)
    result = json.loads(run(frame, "--predicted", "size", "--actual", "actual", "--json").stdout)
    assert {"wrong_side", "cost", "surprise"} <= {
        t for f in result["findings"] for t in f["targets"]
    }
    assert not any("Actual" in pattern["features"] for pattern in result["sliceline"])


def test_rows_with_no_error_are_listed(run, table):
    table.loc[[0, 7], "Loss"] = np.nan
    done = run(table, "--error", "loss", "--json")
    assert "no error to score (rows 2, 9)" in done.stderr
    assert json.loads(done.stdout)["rows"] == 5998


@pytest.fixture
def games():
    rng = np.random.default_rng(1)
    strength = rng.normal(0, 6, 1500)
    home, away = (
        rng.poisson(24 + strength.clip(-20) / 2),
        rng.poisson(24 - strength.clip(-40, 40) / 2),
    )
    home += home == away
    chance = (1 / (1 + np.exp(-strength / 4))).round(2)
    frame = pd.DataFrame({"season": np.arange(1500) % 2, "p": chance, "won": 1 * (home > away)})
    return frame.assign(spread=strength.round(1)), home, away


@pytest.mark.parametrize("leak", ["lost", "letter", "margin", "scores", "right", "brier"])
def test_a_column_that_gives_the_result_away_is_named_and_not_searched(run, games, leak):
    frame, home, away = games
    extra = {
        "lost": {"lost": 1 - frame["won"]},
        "letter": {"result": np.where(frame["won"], "W", "L")},
        "margin": {"margin": home - away},
        "scores": {"home": home, "away": away},
        "right": {"right": (frame["p"] > 0.5) == frame["won"]},
        "brier": {"brier": (frame["p"] - frame["won"]) ** 2},
    }[leak]
    options = ["--predicted", "p", "--column", "actual=won", "--fold", "season", "--json"]
    done = run(frame.assign(**extra), *options)
    assert json.loads(done.stdout)["giveaways"] == list(extra)
    assert "threshold is 0.5" in done.stderr
    assert {name for x in json.loads(done.stdout)["sliceline"] for name in x["features"]} <= {
        "p",
        "spread",
    }


def test_the_user_can_keep_a_suspect_column(run, table):
    frame = table.assign(Twin=table["Loss"] * 2)
    assert "give away the result: Twin" in run(frame, "--error", "loss").stderr
    assert "1. Twin is above" in run(frame, "--error", "loss", "--keep", "twin").stdout


def test_plain_headings_need_no_option(run, table):
    done = run(table.rename(columns={"Loss": "Residual"}), "--fold", "year")
    assert "error=Residual" in done.stderr
    assert "1. Position is QB and Age is missing [confirmed]" in done.stdout


def with_cell(column, cell):
    return lambda t: t.assign(**{column: t[column].astype(object).mask(t.index == 3, cell)})


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (None, "--error los", "no column 'los'. Did you mean Loss?"),
        (None, "--error position", "'position' must be numeric"),
        (None, "", "give --error"),
        (None, "--error loss --predicted size", "give --error"),
        (None, "--error loss --fold size", "2 to 50 folds"),
        (None, "--error loss --alpha 2", "alpha"),
        (None, "--error loss --fold year --min-size 1500", "the largest fold has 2,000"),
        (lambda t: t.head(40), "--error loss", "Too few rows"),
        (lambda t: t.head(0), "--error loss", "Too few rows"),
        (lambda t: t[["Loss"]], "--error loss", "no column left"),
        (with_cell("Loss", "oops"), "--error loss", "row 5: Loss 'oops' is not a number"),
        (with_cell("Loss", "inf"), "--error loss", "row 5: Loss is infinite"),
        (with_cell("Size", "1.2.3"), "--error loss", "row 5: Size '1.2.3' is not a number"),
        (with_cell("Year", ""), "--error loss --fold year", "row 5: Year is blank"),
    ],
)
def test_a_mistake_gets_one_plain_message(run, table, change, options, message):
    done = run(change(table) if change else table, *options.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
