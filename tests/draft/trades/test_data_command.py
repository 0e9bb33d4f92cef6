import json
import re

import pytest

from pickworth.core.errors import UserError
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.settings import TradesSettings
from pickworth.draft.trades.steps import reconcile_sources

NAME = "nflverse/trades.csv"
HEADER = (
    "trade_id,season,trade_date,gave,received,pick_season,pick_round,pick_number,conditional,"
    "pfr_id,pfr_name\n"
)
LEDGER = "season,team_up,team_down,up_gets,down_gets\n2026,KC,NE,20,25 90\n"


def copy(last, rows=5):
    return HEADER + "".join(
        f"{season}{n},{season},{season}-04-25,KC,NE,{season},1,{n + 1},0,Id,A B\n"
        for season in range(2002, last + 1)
        for n in range(rows)
    )


@pytest.fixture
def publish(saved, tmp_path, monkeypatch):
    """Stand in for the publisher. A refused copy is not looked for anywhere else."""
    monkeypatch.setenv("PICKWORTH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setattr(
        "pickworth.core.sources.download._download", lambda *_: "there is no network"
    )
    return lambda text: saved(text, f"mirror/{NAME}")


def test_only_refresh_replaces_a_copy_and_it_says_what_changed(run_cli, publish, tmp_path):
    kept = tmp_path / "data/raw" / NAME
    publish(copy(2024))
    run_cli("data", "fetch", NAME)
    saved_at = kept.stat().st_mtime_ns
    assert run_cli("data", "refresh").stdout == f"{NAME}: unchanged\n"
    publish(copy(2025).replace("2002,1,1,", "2002,1,9,"))
    run_cli("data", "fetch", NAME)
    assert kept.stat().st_mtime_ns == saved_at
    said = run_cli("data", "refresh").stdout
    assert said == f"{NAME}: 6 rows new or changed; 1 gone or replaced; new seasons: 2025\n"
    assert "2025-04-25" in kept.read_text()
    (status,) = json.loads(run_cli("data", "status", "--json").stdout)
    assert (status["name"], status["state"]) == (NAME, "other")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (copy(2023), "lost the seasons 2024"),
        (copy(2010), "lost the seasons 2011"),
        (copy(2024, rows=2), "shrunk"),
        (copy(2025).replace("pick_number", "slot"), "lacks the columns pick_number"),
        ("<html>Not found</html>", "lacks the columns"),
    ],
    ids=["last season", "truncated", "thinned", "schema", "page"],
)
def test_a_bad_download_is_refused_and_the_old_copy_kept(run_cli, publish, tmp_path, text, cause):
    publish(copy(2024))
    run_cli("data", "fetch", NAME)
    publish(text)
    refused = run_cli("data", "refresh")
    assert refused.returncode == 2
    assert cause in refused.stderr
    assert "old copy is kept" in refused.stderr
    assert [file.read_text() for file in (tmp_path / "data/raw/nflverse").glob("*.csv*")] == [
        copy(2024)
    ]


def test_a_dropped_in_ledger_reruns_only_what_depends_on_it(run_workflow, saved, tmp_path):
    saved("trades:\n  sources: [ledger]\n", "config.yaml")
    targets = ("results/example/trades.csv", "results/latest/trades.csv", "--cores", 1)
    assert run_workflow(*targets).returncode == 0
    saved(LEDGER, "data/trades/2026.csv")
    assert run_workflow("trades", "--cores", 1).returncode == 0
    planned = run_workflow(*targets, "--dry-run").stdout
    assert re.findall(r"output: (\w+/\w+)", planned) == ["results/latest"]

    saved(LEDGER.replace("90", "400"), "data/trades/2026.csv")
    refused = run_workflow("trades", "--cores", 1)
    assert refused.returncode == 2
    assert "data/trades/2026.csv, row 2: down_gets: There is no pick 400" in refused.stderr
    *ours, mine = read_trades(tmp_path / "results/trades/trades.csv")
    assert (mine.source, mine.row) == ("data/trades/2026.csv", 2)
    assert len(ours) == sum(len(read_trades(path)) for path in ledger_files())


def test_a_ledger_with_no_teams_cannot_be_reconciled(saved):
    ledger = saved("season,up_gets,down_gets\n2026,20,25 90\n")
    with pytest.raises(UserError, match="needs the columns team_up"):
        reconcile_sources([ledger], ["mine"], [], [], TradesSettings())


def test_a_season_that_no_source_covers(saved):
    with pytest.raises(UserError, match=r"No trades of 2030 .* the last is 2026"):
        reconcile_sources([saved(LEDGER)], ["mine"], [], [], TradesSettings(seasons=(2026, 2030)))
