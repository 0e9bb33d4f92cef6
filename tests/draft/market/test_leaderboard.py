import json

import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.fits import PACKAGED
from pickworth.draft.curves import published
from pickworth.draft.curves.store import load_chart
from pickworth.draft.market import leaderboard
from pickworth.draft.market.model import chart_of, recipes
from pickworth.draft.market.refits import RecipeChoice, refit, refit_seasons
from pickworth.draft.market.sample import Sample, known_at_the_time
from pickworth.draft.market.settings import MarketSettings
from pickworth.draft.market.stored import load_leaderboard
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.files import PIPELINE

HEADER = "season,team_up,team_down,up_gets,down_gets\n"
TWO = recipes(MarketSettings(johnson_room=(0,), spline_room=(0, 0.25), half_lives=(None,)))


def contest(trades, candidates):
    sample = Sample.of(trades, known_at_the_time({}))
    return RecipeChoice.of(sample, refit(sample, refit_seasons(sample, "test"), candidates))


@pytest.fixture(scope="module")
def on_the_papers_file(paper_trades, recorded):
    vintages = contest(
        select(paper_trades, future_picks=True)[0], recipes(MarketSettings())
    ).vintages
    charts = [published.johnson(), *map(published.published_fit, published.PUBLISHED_FITS)]
    charts += published.nflverse_charts(recorded(published.NFLVERSE_SOURCE))
    trades, _ = leaderboard.scorable(paper_trades, vintages, range(2014, 2024), "paper")
    return leaderboard.standings(leaderboard.predict(trades, charts, vintages), 0).set_index(
        "chart"
    )


@pytest.mark.parametrize(
    ("chart", "miss", "digits", "balanced"),
    [
        ("paper-l1", 24.6, 1, 0.10),
        ("paper-l2", 22.3, 1, 0.27),
        ("fitzgerald-spielberger", 25.4, 1, 0.07),
        ("pff", 21.9, 1, 0.09),
        ("stuart", 13.1, 1, 0.21),
        ("johnson", 4.03, 2, 0.69),
        ("massey-thaler", 3.42, 2, 0.64),
        ("hill", 3.17, 2, 0.78),
        ("weibull-l2", 3.53, 2, 0.75),
        ("weibull-l1", 3.13, 2, 0.78),
    ],
)
def test_scores_match_an_independent_implementation(
    on_the_papers_file, chart, miss, digits, balanced
):
    row = on_the_papers_file.loc[chart]
    assert row["trades"] == 242
    # Hill's 3.1752 and L2's 3.5353 lie on the edge of rounding.
    assert row["mean_miss"] == pytest.approx(miss, abs=0.55 * 10**-digits)
    assert row["within_10_percent"] == pytest.approx(balanced, abs=0.01)


def test_the_market_chart_leads_on_the_papers_file(on_the_papers_file):
    misses = on_the_papers_file["mean_miss"]
    assert misses["market"] < min(misses["hill"], 0.8 * misses["johnson"])


def test_the_packaged_chart_meets_its_targets():
    chart = load_chart(PACKAGED / "market.csv")
    values = np.array(chart.values)
    assert values[0] == 3000
    assert values[-1] > 0
    falls = -np.diff(np.log(values))
    assert (falls > 0).all()
    assert np.abs(np.diff(np.log(falls[9:]))).max() < 0.05  # smooth: no step jumps by a twentieth
    assert (np.less(chart.low, values) & np.less(values, chart.high))[1:].all()

    summary, vintages, _ = load_leaderboard(PACKAGED / "leaderboard.json")
    latest = chart_of("market", vintages[chart.seasons[1] + 1]["market"])
    assert latest.values == pytest.approx(chart.values, rel=1e-3)
    misses = {row["chart"]: row["mean_miss"] for row in summary["charts"]}
    assert misses["market"] < min(misses["hill"], 0.8 * misses["johnson"])


def test_the_frozen_chart_on_the_2026_draft(recorded):
    rivals = [published.johnson(), *published.nflverse_charts(recorded(published.NFLVERSE_SOURCE))]
    trades = [trade for path in ledger_files() for trade in select(read_trades(path))[0]]
    sample = Sample.of([trade for trade in trades if trade.season <= 2026])
    frozen = load_chart(PIPELINE / "data/frozen_market_chart.csv")
    table = leaderboard.clean_test(sample, frozen, rivals, 0, 0.95).set_index("chart")
    assert set(table["trades"]) == {33}
    misses = table["mean_miss"][["market", "hill", "johnson"]]
    assert list(misses) == pytest.approx([2.46, 2.70, 4.28], abs=0.005)


def test_neither_fit_nor_choice_sees_its_own_season(simulate, true_chart):
    earlier = simulate(true_chart, [2018, 2019], 120)
    one, other = (
        contest(earlier + simulate(chart, [2020], 400, seed=1), TWO)
        for chart in (true_chart, published.published_fit("massey-thaler"))
    )
    assert one.vintages[2020] == other.vintages[2020]
    assert one.vintages[2021] != other.vintages[2021]
    stiff, supple = TWO
    assert one.chosen == {2019: stiff, 2020: supple, 2021: supple}


def test_a_refit_does_not_depend_on_the_others(simulate, true_chart):
    sample = Sample.of(simulate(true_chart, [2018, 2019], 30))
    assert refit(sample, [2019, 2020], TWO)[2020] == refit(sample, [2020], TWO)[2020]


def test_one_season_cannot_be_tested(simulate, true_chart):
    with pytest.raises(UserError, match="too few trades"):
        refit_seasons(Sample.of(simulate(true_chart, [2020], 50)), "test")


def test_intervals_are_paired():
    misses = np.random.default_rng(0).exponential(5, 50)
    predictions = pd.concat(
        pd.DataFrame({"trade": range(50), "implied_pick": 10 + misses + extra}).assign(
            chart=name, best_pick=10, log_ratio=0.0
        )
        for name, extra in (("market", 0), ("rival", 0.25))
    )
    rival = leaderboard.standings(predictions, 0).iloc[1]
    assert list(rival[["behind", "behind_low", "behind_high"]]) == pytest.approx([0.25] * 3)


@pytest.mark.parametrize("flags", [[], ["--by-round"]])
def test_the_packaged_leaderboard_prints_in_80_columns(run_cli, flags):
    run = run_cli("leaderboard", *flags)
    lines = run.stdout.splitlines()
    assert "packaged" in run.stderr
    assert lines[4 if flags else 5].startswith("Market price ")
    assert any(line.startswith("Fitzgerald-Spielberger ") for line in lines)
    assert max(map(len, lines)) <= 80


def test_a_users_trades_and_chart_are_scored(run_cli, tmp_path):
    (tmp_path / "mine.csv").write_text(
        HEADER + "2024,CLE,NE,5 78,12 33 101\n2024,CLE,NE,9,20 2025-R1\n1999,CLE,NE,5,9 40\n"
    )
    (tmp_path / "data/charts").mkdir(parents=True)
    rows = "".join(f"{pick},{300 - pick}\n" for pick in range(1, 263))
    (tmp_path / "data/charts/straight.csv").write_text("pick,value\n" + rows)
    result = json.loads(run_cli("leaderboard", "mine.csv", "--json").stdout)
    misses = {row["chart"]: row["mean_miss"] for row in result["charts"]}
    # Johnson: 1,200 + 580 + 96 - 200 buys pick 5.24. The straight line overshoots pick 1.
    assert misses["johnson"] == pytest.approx(0.24)
    assert misses["straight"] == 4
    assert not {"l1", "yield"} & misses.keys()  # fitted with hindsight
    assert [left["row"] for left in result["left_out"]] == [3, 4]
    assert "straight" in run_cli("leaderboard").stderr


def test_repeats_typing_errors_and_short_charts_are_named_and_not_scored(run_cli, saved):
    rows = ["2024,BUF,CAR,32 200,33 14", *["2024,MIN,NYJ,10 203,11 129 157"] * 2]
    saved(HEADER.replace("season", "when") + "\n".join(rows), "mine.csv")
    saved("pick,value\n" + "".join(f"{n},{99 - n}\n" for n in range(1, 33)), "data/charts/one.csv")
    run = run_cli("leaderboard", "mine.csv", "--json", "--column", "season=when")
    result = json.loads(run.stdout)
    assert (result["trades"], [left["row"] for left in result["left_out"]]) == (1, [2, 4])
    assert "Check row 2" in run.stderr
    assert "one ends at pick 32" in run.stderr
    assert "one" not in {row["chart"] for row in result["charts"]}
    kept = run_cli("leaderboard", "mine.csv", "--json", "--column", "season=1", "--keep-lopsided")
    assert json.loads(kept.stdout)["trades"] == 2


def test_a_users_season_is_priced_by_the_fit_before_it(run_cli, tmp_path):
    vintages = load_leaderboard().vintages
    for season, before in ((2010, 2010), (2040, max(vintages))):
        (tmp_path / "mine.csv").write_text(HEADER + f"{season},CLE,NE,100,120 140\n")
        table = run_cli("leaderboard", "mine.csv", "--csv").stdout.splitlines()
        miss = next(float(line.split(",")[2]) for line in table if line.startswith("market,"))
        chart = chart_of("market", vintages[before]["market"])
        assert miss == pytest.approx(
            abs(chart.implied_pick(chart.value(120) + chart.value(140)) - 100)
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.csv"], "includes a future pick (row 2)"),
        (["mine.csv", "--seasons", "2020"], "outside the seasons (row 2)"),
        (["mine.csv", "--seasons", "2024-2020"], "first season"),
        (["--seasons", "2020"], "needs a FILE"),
        (["absent.csv"], "absent.csv"),
    ],
)
def test_mistakes_get_one_message(run_cli, tmp_path, arguments, message):
    (tmp_path / "mine.csv").write_text(HEADER + "2024,CLE,NE,9,20 2025-R1\n")
    run = run_cli("leaderboard", *arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr
