"""The trades that ship, as a DataFrame, and a new season as nothing but files."""

import subprocess
import sys
from math import isnan

import pytest

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.bulk import price_trades
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.inputs import trade_files
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.load import load_trades
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.readers import as_trades, read_trades
from pickworth.draft.trades.selections import SELECTIONS_FILE, read_selections
from pickworth.draft.trades.settings import TradesSettings
from pickworth.draft.trades.stored import RECONCILED_TRADES, known_trades
from pickworth.files import write_table

PICKS_HEADER = "season,round,pick,team,pfr_player_name,position,w_av\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_with_no_download_the_frame_holds_our_ledgers(capsys):
    frame = load_trades()
    assert "pickworth data fetch" in capsys.readouterr().err
    shipped = [trade.moves for path in ledger_files() for trade in read_trades(path)]
    assert [set(trade.moves) for trade in as_trades(frame)] == list(map(set, shipped))
    assert len(load_trades(2026)) == 39
    for seasons in ("2024-2026", (2024, 2026), range(2024, 2027), [2024, 2025, 2026]):
        assert len(load_trades(seasons)) == 100
    with pytest.raises(UserError, match="pickworth data fetch"):
        load_trades("2011-2025")


def test_the_frame_keeps_players_dates_and_vague_picks(capsys):
    paid = [Pick(2011, None), Pick(2012, 3, original="KC", conditional=True), Player("Al Bo, Jr.")]
    trade = Trade.between(2010, "NE", "KC", [Pick(2010, 1, 5)], paid, "x", 7, "2010-04-22")
    write_table(trades_table([trade]), RECONCILED_TRADES)
    assert known_trades() == (trade,)
    (again,) = as_trades(load_trades())
    assert (again.moves, again.date) == (trade.moves, "2010-04-22")


def test_a_file_that_is_not_our_table_is_passed_over(saved, capsys):
    saved("my,notes\n1,2\n", str(RECONCILED_TRADES))
    assert known_trades()[0].season == 2024
    assert "Our ledgers stand in" in capsys.readouterr().err


def test_a_frame_a_file_and_a_list_are_priced_alike():
    chart = Chart.of("mine", range(262, 0, -1))
    frame, path = load_trades((2024, 2025)), ledger_files()[0]
    totals = price_trades(list(read_trades(path)), chart)
    assert totals[0] == (3 * 263 - 11 - 129 - 157, 2 * 263 - 10 - 203)
    assert price_trades(frame, chart) == price_trades(path, chart) == totals
    offers = frame[:1].rename(columns={"down_gets": "give", "up_gets": "get"})
    assert price_trades(offers, chart) == totals[:1]
    frame.loc[0, "up_players"] = "Al Bo"
    assert isnan(price_trades(frame, chart)[0][1])


def test_a_new_ledger_is_found_by_its_name(saved):
    saved(ledger_files()[-1].read_text(), "data/ledger_2031.csv")
    assert list(trade_files(TradesSettings(sources="ledger")))[-2:] == [
        ledger_files()[-1].stem,
        "data/ledger_2031.csv",
    ]


@pytest.mark.parametrize(("last", "known"), [(256, True), (150, False)])
def test_a_new_drafts_rounds_come_from_files(saved, last, known):
    ends = (30, 64, 97, 140, 180, 220, 256)
    rows = [f"2031,{1 + sum(n > end for end in ends)},{n},NWE,A B,QB," for n in range(1, last + 1)]
    saved(PICKS_HEADER + "\n".join(rows), str(SELECTIONS_FILE))
    saved("season,1,2,3,4,5,6,7\n2032,31,64,110,140,180,220,256\n", "data/round_ends_2032.csv")
    code = "from pickworth.draft.trades.rounds import *; print(is_known(2031), *round_ends(2032))"
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.split()[:4] == [str(known), "31", "64", "110"]


def test_a_bad_row_in_the_list_of_picks_is_named_and_skipped(saved, capsys):
    rows = "2020,1,1,CIN,Joe Burrow,QB,70\n2020,1,x,WAS,A B,DE,\n2020,1\n2020,1,4,NYG,C D,T,\n"
    made = read_selections(saved(PICKS_HEADER + rows))
    assert [(slot[1], x.career_value) for slot, x in made.items()] == [(1, 70), (4, 0)]
    assert "rows 3, 4" in " ".join(capsys.readouterr().err.split())


def test_the_quick_reader_loads_no_heavy_library():
    code = "import sys, pickworth.draft.trades.stored as s; s.known_trades(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pyarrow", "pydantic"} & set(loaded)
