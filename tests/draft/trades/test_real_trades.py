"""Each known fault of the two published files, and its right value."""

from collections import Counter

import pandas as pd
import pytest

from pickworth.draft.curves.fitting import fit_trades
from pickworth.draft.trades import rounds
from pickworth.draft.trades.corrections import read_corrections
from pickworth.draft.trades.evidence import slot_moves
from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.notation import format_asset
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.reconcile import reconcile
from pickworth.draft.trades.select import select
from pickworth.draft.trades.selections import read_selections
from pickworth.files import PIPELINE

CORRECTIONS = read_corrections(PIPELINE / "data/corrections.csv")


@pytest.fixture(scope="module")
def paper(source):
    return read_trades(source("brill-wyner/data_draft_trades_m24_Chris.csv"), name="paper")


@pytest.fixture(scope="module")
def nflverse(recorded):
    """Trades by their trade_id."""
    path = recorded("nflverse/trades.csv")
    ids = pd.read_csv(path)["trade_id"]
    return {ids[trade.row - 2]: trade for trade in read_trades(path, name="nflverse")}


@pytest.fixture(scope="module")
def records(paper, nflverse, recorded):
    ledger = read_trades(PIPELINE / "data/ledger_2024_2025.csv", name="ledger")
    sources = {"nflverse": list(nflverse.values()), "ledger": ledger, "paper": paper}
    selections = read_selections(recorded("nflverse/draft_picks.csv"))
    return reconcile(sources, selections, CORRECTIONS, doubtful_teams={"paper"})


def records_of(records, trade):
    return [r for r in records if (r.read.source, r.read.row) == (trade.source, trade.row)]


def reconciled(records, trade):
    (record,) = records_of(records, trade)
    return (record.twin or record).trade


def gets(trade, team):
    return " ".join(sorted(format_asset(asset, trade.season) for asset in trade.gets(team)))


def test_the_papers_file_reads_unchanged(paper):
    assert (len(paper), len(select(paper)[0]), len(select(paper, None, True)[0])) == (487, 396, 487)
    picks = [pick for trade in paper for pick in trade.picks]
    assert sum(not rounds.lies_in_round(p.season, p.round, p.slot) for p in picks) == 18
    assert paper[5].down_gets == (Pick(2006, 2, 53), Pick(2006, 6, 189), Pick(2007, 2, became=37))
    assert sum(trade.team_up == "DET" for trade in paper) == 21  # One is typed Lions`
    assert sum(trade.down_gets[3:4] == (Pick(2018, 3, became=70),) for trade in paper) == 1
    assert [pick.number for pick in paper[217 - 2].down_gets] == [156, 143]  # The 2014 Bears


def test_the_papers_file_after_a_spreadsheet_made_dates_of_it(paper, source, tmp_path):
    table = pd.read_csv(source("brill-wyner/data_draft_trades_m24_Chris.csv"), dtype=str)
    for month, name in enumerate(["Jan", "Feb", "Mar", "Apr"], 1):
        table = table.replace(rf"^{month}-([12]?\d)$", rf"\1-{name}", regex=True)
        table = table.replace(rf"^{month}-(\d\d)$", rf"{name}-\1", regex=True)
    assert table["upick1"][0] == "11-Jan"
    table.to_csv(tmp_path / "dated.csv", index=False)
    assert read_trades(tmp_path / "dated.csv", name="paper") == paper


@pytest.mark.parametrize(
    ("row", "team", "right"),
    [
        (179, "MIN", "29"),
        (129, "KC", "26 70"),
        (272, "SF", "111 2018-R3:CHI 3 67"),
        (324, "BAL", "152 212 75"),
        (217, "DEN", "156 2015-R5:CHI"),
        (2, "DEN", "11"),  # The file gives the Rams as the team moving up
        (70, "DET", "146 218"),  # The file gives the Saints twice
    ],
)
def test_the_papers_errors(records, paper, row, team, right):
    assert gets(reconciled(records, paper[row - 2]), team) == right


def test_the_two_trades_that_the_paper_ran_together(records, paper, nflverse):
    assert records_of(records, paper[385 - 2])[0].status == "left out"
    assert gets(reconciled(records, nflverse[1487]), "NYJ") == "101 59"
    assert gets(reconciled(records, nflverse[1489]), "SEA") == "148 69"


def test_43_of_the_papers_trades_have_no_exact_twin(paper, nflverse):
    def sides(trade):
        picks = (trade.up_gets, trade.down_gets)
        return trade.season, *(tuple(sorted(p.number for p in side)) for side in picks)

    twins = set(map(sides, select(nflverse.values())[0]))
    assert sum(sides(trade) not in twins for trade in select(paper)[0]) == 43


def test_nflverse_reads_unchanged(nflverse):
    trades = nflverse.values()
    swaps = [trade for trade in trades if trade.two_teams and trade.picks_only]
    assert len(swaps) == 560
    assert sum(all(pick.number for pick in trade.picks) for trade in swaps) == 425
    picks = [pick for trade in trades for pick in trade.picks]
    assert sum(pick.became is not None for pick in picks) == 736
    assert sum(pick.slot is None for pick in picks) == 269
    assert sum(pick.round is None for pick in picks) == 103
    assert [player.name for player in nflverse[702].players] == ["Ricky Williams"]
    assert nflverse[1829].picks.count(Pick(2025, 7)) == 2


@pytest.mark.parametrize(
    ("trade_id", "team", "right"),
    [
        (1645, "NO", "16 19 194"),
        (1649, "HOU", "124 15 162 166"),
        (1656, "MIN", "53 59"),
        (1660, "CLE", "108 124 68"),
        (1669, "WAS", "144 149"),
        (1671, "MIN", "165 169"),
        (1674, "PHI", "188 198"),
        (1681, "LA", "235 261"),
        (1683, "CHI", "254 255"),
        (1759, "ARI", "122 139 168"),
        (1773, "HOU", "230 248"),
        (1752, "DEN", "183 63"),  # The paper omits 183
        (1288, "BUF", "255 7"),  # nflverse omits 255
        (196, "PHI", "159 36 87"),  # The player drafted with 159 has a row of his own
        (1102, "NYJ", "152 229 82 DeVier Posey"),  # The paper omits the player
        (1835, "NYJ", "11 129 157"),  # nflverse has only the rounds
    ],
)
def test_nflverses_errors(records, nflverse, trade_id, team, right):
    assert gets(reconciled(records, nflverse[trade_id]), team) == right


def test_two_unnumbered_sevenths_both_stay(records, nflverse):
    assert reconciled(records, nflverse[1829]).picks.count(Pick(2025, 7)) == 2


def test_the_2022_draft_has_no_conditional_picks(nflverse):
    draft = [trade for trade in nflverse.values() if "2022-04-28" <= trade.date <= "2022-04-30"]
    assert len(draft) > 25
    assert not any(pick.conditional for trade in draft for pick in trade.picks)
    assert nflverse[703].picks[0].conditional


def test_trades_listed_twice_as_one_or_by_half(records, nflverse):
    assert records_of(records, nflverse[423])[0].twin is records_of(records, nflverse[422])[0]
    deals = [sorted(record.trade.teams) for record in records_of(records, nflverse[1629])]
    assert deals == [["DEN", "PHI"], ["KC", "NYJ"]]
    assert sum(record.counted and len(record.trade.teams) == 3 for record in records) == 4
    assert sum(record.reasons == ["only one side is listed"] for record in records) == 6


def test_no_trade_counts_twice_and_every_pick_lies_in_its_round(records):
    trades = [record.trade for record in records if record.counted]
    best = Counter((t.season, t.best_pick, t.team_up, t.team_down) for t in select(trades)[0])
    assert max(best.values()) == 1
    assert all(len(set(moves)) == len(moves) for moves in map(list, map(slot_moves, trades)))
    picks = [pick for trade in trades for pick in trade.picks if pick.slot]
    assert all(rounds.lies_in_round(pick.season, pick.round, pick.slot) for pick in picks)


def test_a_users_copies_of_the_sources_add_nothing(paper, nflverse, recorded):
    sources = {"nflverse": list(nflverse.values()), "paper": paper}
    selections = read_selections(recorded("nflverse/draft_picks.csv"))
    once, twice = (
        [r.trade for r in reconcile(files, selections, CORRECTIONS, None, {"paper"}) if r.counted]
        for files in (sources, sources | {f"my {name}": sources[name] for name in sources})
    )
    assert [trade.moves for trade in once] == [trade.moves for trade in twice]


def test_a_future_pick_is_traced_to_its_first_owner(records, nflverse):
    # The Rams sent Atlanta a 2015 seventh that had been New England's.
    assert reconciled(records, nflverse[570]).up_gets[1] == Pick(2015, 7, None, 249, "NE")


def test_every_correction_is_still_needed(records):
    for correction in CORRECTIONS:
        assert sum(correction.applies(record.read) for record in records) == 1, correction


def test_an_older_copy_of_nflverse_reads(samples):
    assert len(read_trades(samples / "nflverse/trades_as_of_2021.csv")) == 1246


def test_each_source_alone_gives_a_curve_within_the_others_interval(paper, nflverse):
    charts = [
        fit_trades(select(trades, range(2006, 2024))[0], "l1", replicates=1000)["l1"].chart
        for trades in (paper, nflverse.values())
    ]
    for one, other in (charts, charts[::-1]):
        assert all(a <= v <= b for a, v, b in zip(one.low, other.values, one.high, strict=True))
