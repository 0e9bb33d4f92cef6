import pytest

from pickworth import UserError
from pickworth.draft.trades.holdings import League, TradedPicks
from pickworth.draft.trades.holdings_files import read_traded_picks, traded_picks
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import format_pick, parse_picks
from pickworth.draft.trades.selections import Selection


def trade(season, one, other, gets, gives, date=None):
    sides = (parse_picks(side, season) if side else [Player("X")] for side in (gets, gives))
    return Trade.between(season, one, other, *sides, date=date)


def held(league, team, draft, before, rounds=(1,)):
    picks = league.holdings([draft], before)[team]
    return [format_pick(pick, draft) for pick in picks if pick.round in rounds]


def test_a_past_draft_is_rebuilt_by_undoing_its_trades_in_the_order_of_the_clock():
    made = {1: "CAR", 2: "HOU", 9: "PHI", 10: "CHI"}
    # Listed out of order, and with no date: the swap at 9 needs the pick got in March.
    trades = [
        trade(2023, "PHI", "CHI", "9", "10 2024-R4"),
        trade(2023, "CAR", "CHI", "1", "9 2024-R1", "2023-03-10"),
    ]
    league = League(trades, {(2023, n): Selection(1, team, "") for n, team in made.items()})
    moments = ("2023-03-01", 0), league.moment(trades[0]), ("2023-06-01", 0)
    bears = [league.holdings([2023], moment)["CHI"] for moment in moments]
    assert [[(p.number, p.original) for p in side] for side in bears] == [
        [(1, "CHI")],
        [(9, "CAR")],
        [(10, "PHI")],
    ]
    assert held(league, "CHI", 2024, moments[0]) == ["2024-R1:CHI"]
    assert held(league, "CHI", 2024, moments[1], (1, 4)) == [
        "2024-R1:CAR",
        "2024-R1:CHI",
        "2024-R4:CHI",
    ]
    assert "2024-R4:PHI" in held(league, "CHI", 2024, moments[2], (4,))


def test_a_pick_has_no_number_before_the_order_is_set():
    league = League([], {(2023, 1): Selection(1, "CHI", "")})
    assert held(league, "CHI", 2023, ("2022-11-01", 0)) == ["2023-R1:CHI"]


def test_a_list_of_traded_picks_takes_only_later_trades():
    listed = TradedPicks("2026-11-15", {(1, "IND"): "NYJ"})
    trades = [
        trade(2026, "NYJ", "IND", "2027-R1", "", "2026-11-04"),  # in the list already
        trade(2026, "DEN", "NYJ", "2027-R1:IND", "", "2026-12-01"),
        trade(2026, "SEA", "NYJ", "2027-R1", "", "2026-12-02"),
    ]
    league = League(trades, traded={2027: listed})
    assert held(league, "NYJ", 2027, ("2026-11-20", 0)) == ["2027-R1:IND", "2027-R1:NYJ"]
    after = ("2027-01-01", 0)
    assert [held(league, team, 2027, after) for team in ("NYJ", "DEN", "SEA")] == [
        [],
        ["2027-R1:DEN", "2027-R1:IND"],
        ["2027-R1:NYJ", "2027-R1:SEA"],
    ]
    assert sum(map(len, league.holdings([2027], after).values())) == 7 * 32


def test_a_pick_that_the_giver_lacks_takes_nothing_else_away():
    trades = [trade(2026, team, "SF", "2027-R3", "", "2026-09-01") for team in ("DEN", "SEA")]
    picks = League(trades).holdings([2027], ("2027-01-01", 0))
    assert len(picks["SF"]) == 6
    assert Pick(2027, 3) in picks["SEA"]


def test_a_newer_list_in_the_working_folder_replaces_ours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(traded_picks()[2027].owners) == 65
    (tmp_path / "data").mkdir()
    (tmp_path / "data/traded_picks_mine.csv").write_text(
        "\ufeffOwner;Draft;Round;Original;As_Of\r\nJets;2027;1;Colts;2027-01-02\r\n\r\n"
        "KC;2028;2;LAR;2027-01-02\r\n"
    )
    lists = traded_picks()
    assert lists[2027].owners == {(1, "IND"): "NYJ"}
    assert lists[2028].owners == {(2, "LA"): "KC"}


def test_a_bad_list_names_every_row(tmp_path):
    path = tmp_path / "traded_picks_2028.csv"
    rows = ["2028,9,KC,NE,2027-01-02", "2028,1,KC,NE,soon", "2028,2,KC,NE,2027-01-02"]
    path.write_text(
        "\n".join(["draft,round,original,owner,as_of", *rows, "2028,2,KC,GB,2027-01-02"])
    )
    with pytest.raises(UserError, match=r"(?s)row 2: .*round.*row 3: as_of.*row 5: .*two owners"):
        read_traded_picks(path)
