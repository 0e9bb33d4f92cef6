import io
import json

import pandas as pd

from pickworth.draft.curves.published import NFLVERSE_SOURCE, PAPER_SOURCE, published_fit
from pickworth.draft.prices.market import load_market
from pickworth.draft.trades.notation import format_pick

SOURCES = [PAPER_SOURCE, NFLVERSE_SOURCE]
SOURCES += [f"nflverse/{name}" for name in ("trades.csv", "draft_picks.csv", "games.parquet")]
QUICK = """
bootstrap: {jobs: 1}
ratings: {simulations: 100}
market: {replicates: 20, window: 50, johnson_room: [0.5], spline_room: [0.05], half_lives: [null]}
"""


def test_a_new_ledger_changes_the_chart(run_cli, run_workflow, tmp_path, simulate, source):
    for name in SOURCES:
        source(name)

    def middle_over_early():
        run = run_cli("chart", "--csv")
        values = pd.read_csv(io.StringIO(run.stdout), index_col="pick")["value"]
        return values[100] / values[32], run.stderr

    before, basis = middle_over_early()
    assert "packaged" in basis

    # A draft in which teams go by Massey and Thaler's curve, which thinks less of pick 100.
    season = load_market().seasons[1] + 2
    rows = [
        [season, trade.team_up, trade.team_down]
        + [
            " ".join(format_pick(pick, season) for pick in side)
            for side in (trade.up_gets, trade.down_gets)
        ]
        for trade in simulate(published_fit("massey-thaler"), [season], 200)
    ]
    rows += [rows[0], [season, "BUF", "CAR", "33 14", "32 200"]]  # a repeat, and 14 for 141
    (tmp_path / "data/trades").mkdir(parents=True)
    columns = ["season", "team_up", "team_down", "up_gets", "down_gets"]
    pd.DataFrame(rows, columns=columns).to_csv(tmp_path / "data/trades/new.csv", index=False)
    (tmp_path / "config.yaml").write_text(QUICK)
    run = run_workflow("results/charts/market.csv", "--cores", "1")
    assert run.returncode == 0, run.stderr
    assert "row 203" in run.stderr

    after, basis = middle_over_early()
    assert after < 0.95 * before
    assert "results/charts/market.csv" in basis
    assert str(season) in basis
    assert load_market().seasons[1] == season
    ranked = json.loads(run_cli("leaderboard", "--json").stdout)
    heldout = pd.read_csv(tmp_path / "results/market/heldout.csv").query("chart == 'market'")
    assert (
        14 not in heldout.query(f"season == {season} and log_ratio < -0.5")["best_pick"].to_numpy()
    )
    assert (heldout["season"] == season).sum() <= 200
    assert list(heldout.columns[:4]) == ["season", "chart", "best_pick", "implied_pick"]
    assert (ranked["seasons"][1], ranked["trades"]) == (season, len(heldout))
