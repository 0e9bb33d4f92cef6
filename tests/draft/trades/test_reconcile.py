"""The general rules, on small made-up drafts."""

import pytest

from pickworth.core.errors import UserError
from pickworth.draft.trades.corrections import read_corrections
from pickworth.draft.trades.export import quality_table
from pickworth.draft.trades.model import Pick, Player, Trade
from pickworth.draft.trades.notation import format_trade, parse_picks
from pickworth.draft.trades.reconcile import reconcile
from pickworth.draft.trades.rounds import round_of
from pickworth.draft.trades.selections import Selection
from pickworth.draft.trades.settings import TradesSettings
from pickworth.draft.trades.steps import reconcile_sources

MADE_BY = {10: "NE", 12: "KC", 80: "KC", 81: "KC", 82: "GB", 90: "SF"}
DRAFT = {(2024, n): Selection(round_of(2024, n), t, f"Rookie {n}") for n, t in MADE_BY.items()}


def trade(paid, source="a", up="NE", down="KC", gets="10"):
    paid = parse_picks(paid, 2024) if isinstance(paid, str) else paid
    return Trade.between(2024, up, down, parse_picks(gets, 2024), paid, source, 2)


def counted(*trades, **options):
    sources = {}
    for one in trades:
        sources.setdefault(one.source, []).append(one)
    records = reconcile(sources, DRAFT, **options)
    assert len(quality_table(records)) == len(trades)
    return [format_trade(record.trade) for record in records if record.counted]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("12 80", "12 80"),
        ("12 82", "12 80"),  # Another team made that pick
        ("12 81 81", "12 80 81"),
        ("12", "12 80"),
        ("12 80 90", "12 80"),
        ("12 2024-R3", "12 80"),
    ],
)
def test_the_evidence_decides_whichever_source_comes_first(wrong, right):
    expected = [format_trade(trade(right))]
    assert counted(trade(wrong), trade(right, "b")) == expected
    assert counted(trade(right), trade(wrong, "b")) == expected


def test_a_pick_that_was_traded_on_is_borne_out():
    onward = trade("82", up="KC", down="GB", gets="81")
    assert counted(trade("12 82"), onward, trade("12 90", "b"))[0].endswith("12 + 82")


@pytest.mark.parametrize(
    "again", [trade("12 82"), trade("12"), trade("12 80", up="KC", down="NE")], ids=format_trade
)
def test_a_trade_typed_again_with_a_slip_counts_once(again):
    expected = [format_trade(trade("12 80"))]
    assert counted(trade("12 80"), again) == expected
    assert counted(trade("12 80", "b"), again, trade("12 80")) == expected


def test_two_sources_that_agree_outweigh_a_third_that_nothing_bears_out():
    accounts = trade("12 80"), trade("12 80", "b"), trade("12 81", "c")
    assert counted(*accounts) == [format_trade(trade("12 80"))]


def test_the_step_names_the_users_rows_that_it_leaves_out(tmp_path, capsys):
    ledger = tmp_path / "mine.csv"
    rows = ["2024,NE,KC,10,12 80", "2024,NE,KC,10,12 81", "2024,SF,GB,20,22 90"]
    ledger.write_text("\n".join(["season,team_up,team_down,up_gets,down_gets", *rows]))
    with ledger.open("a") as file:
        file.write("\n2024,CAR,BUF,32 200,33 14\n2024,SF,GB,20,90 22")
    made = reconcile_sources([ledger], ["mine.csv"], [], [], TradesSettings())
    said = " ".join(capsys.readouterr().err.split())
    assert said.startswith("Left out 4 rows of mine.csv:")
    assert "wildly lopsided (row 5); repeats an earlier row (row 6)" in said
    assert set(made["trades"]["source_row"]) == {4}


def test_what_nothing_settles_is_left_out_and_listed():
    records = reconcile({"a": [trade("12 80")], "b": [trade("12 81", "b")]}, DRAFT)
    quality = quality_table(records)
    assert quality["status"].tolist() == ["left out", "left out"]
    assert "nothing shows which is right" in quality["reason"][0]


def test_a_trade_typed_twice_counts_once():
    assert len(counted(trade("12 80"), trade("80 12"))) == 1


def test_a_pick_traded_back_is_another_trade():
    assert len(counted(trade("12 80"), trade("13 90", "b", "KC", "NE"))) == 2


def test_a_wrong_team_does_not_make_a_second_trade():
    assert counted(trade("12 80"), trade("12 80", "b", down="SF")) == [format_trade(trade("12 80"))]


def test_swapped_teams_do_not_make_a_second_trade():
    assert len(counted(trade("12 80"), trade("12 80", "b", up="KC", down="NE"))) == 1


def test_two_deals_for_different_players_are_two():
    deals = [Trade.between(2024, "NE", "KC", [Player(x)], [Pick(2025, 7)], x) for x in "ab"]
    assert len(counted(*deals)) == 2


def test_doubtful_teams_are_turned_round_by_the_draft():
    backwards = trade("12 80", up="KC", down="NE")
    assert counted(backwards, doubtful_teams={"a"}) == [format_trade(trade("12 80"))]


def test_a_round_is_mended_only_if_the_number_is_borne_out():
    (record,) = reconcile({"a": [trade([Pick(2024, 1, 12), Pick(2024, 2, 80)])]}, DRAFT)
    assert (record.status, record.trade.down_gets[1]) == ("changed", Pick(2024, 3, 80))
    assert counted(trade([Pick(2024, 1, 12), Pick(2024, 2, 82)])) == []


def test_a_lone_trade_that_the_draft_does_not_bear_out_is_kept_and_marked():
    (record,) = reconcile({"a": [trade("12 90")]}, DRAFT)
    assert (record.status, record.unconfirmed) == ("kept", ((2024, 90),))


def test_a_player_survives_a_source_that_lists_only_picks():
    with_player = trade([Pick(2024, 1, 12), Player("Al Bo"), Player("Rookie 12")])
    assert counted(trade("12", "b"), with_player) == ["NE gets 10; KC gets 12 + Al Bo"]


def test_a_correction_applies_to_one_trade_and_lapses_once_it_is_mended(saved):
    header = "source,season,was,now,reason\n"
    row = "a,2024,NE gets 10; KC gets 80 + 12,NE gets 10 + 200; KC gets 12 + 80,Because\n"
    corrections = read_corrections(saved(header + row))
    assert counted(trade("12 80"), trade("12 80", gets="9"), corrections=corrections) == [
        "NE gets 10 + 200; KC gets 12 + 80",
        "NE gets 9; KC gets 12 + 80",
    ]
    with pytest.raises(UserError, match="row 2: A correction needs"):
        read_corrections(saved(header + row.replace("Because", "")))
