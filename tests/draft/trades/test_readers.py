import io
from datetime import datetime

import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.model import UNKNOWN_TEAM, Pick, Player, Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import require_covered, require_enough, select
from pickworth.files import PIPELINE, write_table

LEDGER = PIPELINE / "data/ledger_2024_2025.csv"
HEADER = "season,team_up,team_down,up_gets,down_gets\n"
PAPER = (
    "year,teamup,upick1,teamdown,dpick1,dpick2,up_pick1_next_year,down_pick1_next_year,"
    "down_pick2_next_year,up_pick1_number,down_pick1_number,down_pick2_number\n"
    "2010,Jets,{},Bills,{},3-70,0,0,1,11,37,70\n"
)
NFLVERSE = "trade_id,season,gave,received,pick_season,pick_round,pick_number,pfr_name\n"


def deals(trades):
    return [(trade.season, trade.moves) for trade in trades]


def test_a_typed_ledger_reads_as_the_clean_one(saved):
    rows = [
        ["Our notes"],
        [],
        ["Down gets", " Up Gets ", "YEAR", "TeamUp", "team-down", "Comment"],
        ["1-11; 4.29; No. 157", "#10 & #203", 2024, "Minnesota", "NY Jets", "café"],
        [],
        ["23, 167, '25 3rd and 2025 fourth", 1.17, 2024.0, "vikings", "JAC"],
    ]
    text = "\n".join("\t".join(map(str, row)) for row in rows)
    for path in (saved(rows), saved(text, encoding="utf-16"), saved(text, "a.tsv", "cp1252")):
        trades = read_trades(path)
        assert deals(trades) == deals(read_trades(LEDGER)[:2])
        assert [trade.row for trade in trades] == [4, 6]


def test_the_typed_sample(samples):
    assert deals(read_trades(samples / "typed_ledger.csv")) == deals(read_trades(LEDGER)[:6])


def test_the_team_with_the_best_pick_is_the_one_moving_up(saved):
    (trade,) = read_trades(saved(HEADER + "2024,NYJ,MIN,2025-R1 11,203 10\n"))
    assert (trade.team_up, trade.best_pick, trade.same_year) == ("MIN", 10, False)
    assert [pick.number for pick in trade.up_gets] == [203, 10]


def test_players_in_a_ledger(saved):
    text = HEADER.strip() + ',down_players\n2024,MIN,NYJ,10,,"Al Bo, Jr., Cy Do"\n'
    (trade,) = read_trades(saved(text))
    assert trade.gets("NYJ") == (Player("Al Bo, Jr."), Player("Cy Do"))


def test_all_problems_come_at_once(saved):
    rows = {
        "2024,MIN,NYJ,0,11": "up_gets: There is no pick 0",
        "2024,MIN,NYJ,10,400": "down_gets: There is no pick 400",
        "2024,MIN,NYJ,10,10 11": "Pick 10 is on both sides",
        "2024,MIN,NYJ,10,": "down_gets is empty",
        "2024,Vikngs,NYJ,10,11": "team_up: Unknown team 'Vikngs'",
        "2024,MIN,Vikings,10,11": "MIN is on both sides",
        "1924,MIN,NYJ,10,11": "season: There is no seven-round draft of 1924",
        "2024,MIN,NYJ,11-Jan,12 90": "up_gets: '11-Jan' is a date",
    }
    path = saved(HEADER + "\n".join(rows))
    with pytest.raises(UserError) as error:
        read_trades(path)
    lines = str(error.value).splitlines()
    for row, (line, cause) in enumerate(zip(lines, rows.values(), strict=True), 2):
        assert line.startswith(f"{path}, row {row}: {cause}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER, "no trades"),
        ("season,team_up,team_down,up_gets\n2024,MIN,NYJ,10\n", "no column for down_gets"),
        ([HEADER.strip().split(","), [2024, "MIN", "NYJ", 2.1, "50 60"]], r"2\.10 or 2\.01"),
        (HEADER.replace(",", ";") + "2024;MIN;NYJ;1,17;23 60\n", "decimal comma"),
        (PAPER.format("1-12", "2-37"), "'1-12' disagrees with its number column"),
        ("year,teamup,upick1,teamdown,dpick1\n2010,Jets,1-11,Bills,1-12\n", "marks future picks"),
        (NFLVERSE + "1,2024,MIN,NYJ,2024,1,400,\n", "row 2: There is no pick 400"),
    ],
)
def test_refusals(saved, content, message):
    with pytest.raises(UserError, match=message):
        read_trades(saved(content))


@pytest.mark.parametrize(
    "cells",
    [
        ("11-Jan", "Feb-37"),
        ("01-Nov", "2/1/1937"),
        ("11.01.2026", "Feb 37"),
        ("46033", "13547"),
        (datetime(2026, 1, 11), datetime(1937, 2, 1)),
    ],
)
def test_picks_turned_into_dates(saved, cells):
    table = pd.read_csv(io.StringIO(PAPER))
    table["upick1"], table["dpick1"] = cells

    def read(table):
        if isinstance(cells[0], str):
            return read_trades(saved(table.to_csv(index=False)))
        return read_trades(saved([list(table), *table.to_numpy().tolist()]))

    (trade,) = read(table)
    assert trade.picks == (Pick(2010, 1, 11), Pick(2010, 2, 37), Pick(2011, 3, became=70))
    with pytest.raises(UserError, match=r"row 2: upick1: .*spreadsheet program.*1-11 into"):
        read(table.filter(regex="(?<!number)$"))


def test_a_ledger_may_have_dates_and_its_own_headings(saved, capsys):
    text = "Date,Draft year,Team A,Team B,A receives,B receives\n4/25/2024,2024,NYJ,MIN,11 129,10\n"
    (trade,) = read_trades(saved(text))
    assert (trade.date, trade.team_up, trade.best_pick) == ("2024-04-25", "MIN", 10)
    assert "up_gets=A receives" in capsys.readouterr().err
    (trade,) = read_trades(saved(text.replace("B receives", "cost")), columns={"down_gets": "cost"})
    assert trade.best_pick == 10


def test_a_publishers_bad_row_costs_only_its_trade(saved, capsys):
    rows = "1,2024,MIN,NYJ,2024,1,11,\n1,2024,NYJ,XX,2024,1,10,\n2,2024,KC,NE,,,,Al Bo\n"
    unreadable = []
    (trade,) = read_trades(saved(NFLVERSE + rows), unreadable=unreadable)
    assert (trade.row, [row for row, _ in unreadable]) == (4, [3])
    assert len(read_trades(saved(NFLVERSE + rows))) == 1
    assert "(row 3)" in " ".join(capsys.readouterr().err.split())
    with pytest.raises(UserError, match="row 3: received: Unknown team"):
        read_trades(saved(NFLVERSE + rows), strict=True)


def test_a_stray_comma_costs_a_publisher_one_trade_and_stops_a_ledger(saved):
    rows = "1,2024,KC,NE,,,,Al Bo, Jr.\n1,2024,NE,KC,2024,7,250,\n2,2024,KC,NE,,,,Cy Do\n"
    unreadable = []
    (trade,) = read_trades(saved(NFLVERSE + rows), unreadable=unreadable)
    assert (trade.row, [row for row, _ in unreadable]) == (4, [2])
    with pytest.raises(UserError, match="row 2: It has 6 cells"):
        read_trades(saved(HEADER + "2024,MIN,NYJ,10,11,129\n"))


def test_a_bad_date_costs_only_that_date(saved, capsys):
    rows = "2024-04-25,1,2024,KC,NE,,,,Al Bo\n2024-13-45,2,2024,KC,NE,,,,Cy Do\n"
    trades = read_trades(saved("trade_date," + NFLVERSE + rows))
    assert [trade.date for trade in trades] == ["2024-04-25", None]
    assert "Row 3 will have no date" in capsys.readouterr().err


def test_written_trades_read_back_and_names_stay_text(tmp_path):
    future = Pick(2011, 3, None, 70, "CLE", True)
    trades = [
        Trade.between(2010, "NE", "KC", [Pick(2010, 1, 5)], [future], "x", 7, "2010-04-22"),
        Trade.between(2010, "NE", UNKNOWN_TEAM, [Pick(2011, None)], [Player("=1+1")], "y", 9),
    ]
    write_table(trades_table(trades), tmp_path / "out.csv")
    first, second = read_trades(tmp_path / "out.csv")
    assert first == trades[0]
    assert (second.picks, second.players) == ((Pick(2011, None),), (Player("'=1+1"),))


def test_select_accounts_for_every_trade():
    trades = read_trades(LEDGER)
    kept, left_out = select(trades)
    assert (len(kept), {reason for _, reason in left_out}) == (44, {"includes a future pick"})
    kept, left_out = select(trades, range(2024, 2025), future_picks=True)
    assert (len(kept), len(left_out)) == (28, 33)
    with pytest.raises(UserError, match=r"too few usable trades \(2\)"):
        require_enough(kept[:2], [], "file")
    with pytest.raises(UserError, match=r"no usable trades.*outside the seasons \(33\)"):
        require_enough([], left_out, "file")
    with pytest.raises(UserError, match="the last is 2025"):
        require_covered(trades, range(2024, 2031), "file")


def test_a_player_may_stand_among_the_picks(saved):
    (trade,) = read_trades(saved(HEADER + "2022,TEN,PHI,18 101,WR A.J. Brown\n"))
    assert trade.gets("PHI") == (Player("A.J. Brown"),)
