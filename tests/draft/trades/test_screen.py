"""Repeated and mistyped rows, and other leagues."""

import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.draft.trades.model import NFL
from pickworth.draft.trades.readers import as_trades, read_trades
from pickworth.draft.trades.screen import LOPSIDED, REPEAT
from pickworth.draft.trades.select import describe_lopsided, select
from pickworth.draft.trades.trade_list import Numbers

LEDGER = ledger_files()[0].read_text()
HOCKEY = ["Red Wings", "Maple Leafs", "Panthers", "Jets", "Oilers", "Bruins", "Dallas", "Kraken"]


def screened(trades, **options):
    _, left_out = select(trades, **options)
    return [(trade.row, reason) for trade, reason in left_out if reason in (LOPSIDED, REPEAT)]


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        ("32 200,33 141", "32 200,33 14"),
        ("137,144 238", "13,144 238"),
        ("11 129 157", "11 129 57"),
        ("35 186,43 79", "35 186,23 79"),
        ("17,23 167 2025-R3", "170,23 167 2025-R3"),
    ],
)
def test_a_mistyped_pick_is_named_and_left_out(saved, right, typed):
    row = LEDGER[: LEDGER.index(right)].count("\n") + 1
    trades = read_trades(saved(LEDGER.replace(right, typed)))
    assert screened(trades, future_picks=True) == [(row, LOPSIDED)]
    assert screened(list(trades), future_picks=True) == [(row, LOPSIDED)]
    assert not screened(trades, future_picks=True, keep_lopsided=True)
    (line,) = describe_lopsided(select(trades, future_picks=True)[1])
    assert line.startswith(f"Check row {row} of trades.csv: ")


def test_two_typing_errors_do_not_hide_each_other(saved):
    text = LEDGER.replace("32 200,33 141", "32 200,33 41").replace("35 186,43 79", "35 186,23 79")
    assert screened(read_trades(saved(text))) == [(6, LOPSIDED), (8, LOPSIDED)]


def test_a_repeated_row_counts_once_however_it_is_typed(saved):
    again = "2024,Jets,Vikings,157 11 129,#203 & #10\n2024,MIN,JAX,17,2025-R4 23 167 2025-R3\n"
    trades = read_trades(saved(LEDGER + again + "2025,MIN,NYJ,10 203,11 129 157\n"))
    assert screened(trades, future_picks=True) == [(63, REPEAT), (64, REPEAT)]


@pytest.mark.parametrize("future_picks", [False, True])
def test_no_real_trade_is_screened_out(source, future_picks):
    paper = read_trades(source("brill-wyner/data_draft_trades_m24_Chris.csv"))
    for trades in (paper, *map(read_trades, ledger_files())):
        for seasons in (None, *([year] for year in {trade.season for trade in trades})):
            assert not screened(trades, seasons=seasons, future_picks=future_picks)


def hockey(count=60, last_pick=290):
    """Trades at the prices of a curve far flatter than the NFL's."""
    random = np.random.default_rng(3)
    values = np.exp(-0.03 * np.arange(last_pick) ** 0.85)
    best = random.choice(np.arange(1, 150), count, replace=False)
    main = best + random.integers(5, 25, count)
    extra = np.abs(values - (values[best - 1] - values[main - 1])[:, None]).argmin(axis=1) + 1
    extra = np.maximum(extra, main + 1)
    return pd.DataFrame(
        {
            "season": random.integers(1980, 1990, count),
            "team_up": np.take(HOCKEY, np.arange(count), mode="wrap"),
            "team_down": np.take(HOCKEY, np.arange(count) + 1, mode="wrap"),
            "up_gets": best,
            "down_gets": [f"{one} {other}" for one, other in zip(main, extra, strict=True)],
        }
    )


@pytest.mark.parametrize("dropped", [[], ["team_up", "team_down"]])
def test_another_league_has_its_own_teams_seasons_and_last_pick(dropped):
    table = hockey().drop(columns=dropped)
    table.loc[0, ["up_gets", "down_gets"]] = 250, "No. 280 and #291"
    table.loc[1, ["season", "down_gets"]] = 1990, "1991 2nd via Dallas Stars"
    table.loc[2, ["up_gets", "down_gets"]] = 12, "130 200"
    kept, left_out = select(as_trades(table))
    assert (len(kept), kept.last_pick) == (58, 291)
    assert [reason for _, reason in left_out] == ["includes a future pick", LOPSIDED]
    assert kept[0].team_up == ("team up" if dropped else "Red Wings")
    assert kept[0].league != NFL


def test_where_only_the_nfl_will_do_another_league_is_refused():
    with pytest.raises(UserError, match="Unknown team 'Red Wings'"):
        read_trades(hockey().assign(season=2020), league=NFL)
    with pytest.raises(UserError, match="holds NHL trades"):
        read_trades(hockey().assign(league="nhl"), league=NFL)


def test_a_league_column_settles_names_that_the_nfl_shares():
    table = hockey(2).assign(team_up="Jets", team_down="Panthers", league="NHL")
    assert [trade.team_up for trade in read_trades(table)] == ["Jets", "Jets"]


@pytest.mark.parametrize("typos", [["Vikngs"], ["XXX"], ["Vikngs", "Pakers", "MNI"]])
def test_typing_errors_do_not_make_another_league(saved, typos):
    rows = [f"2024,{team},NYJ,10,11 129" for team in [*typos, "KC"]]
    with pytest.raises(UserError, match=f"row 2: team_up: Unknown team '{typos[0]}'"):
        read_trades(saved("\n".join([LEDGER.splitlines()[0], *rows])))


def test_reading_by_columns_agrees_with_reading_by_rows(saved):
    turned = '2024,NYJ,MIN,"157, 11",203 + 10\n2024,KC,NE,2025-R2 A.J. Brown,40\n'
    trades = read_trades(saved(LEDGER + turned))
    by_columns, by_rows = trades.numbers, Numbers.of(list(trades))
    for name in set(Numbers._fields) - {"teams"}:
        assert np.array_equal(getattr(by_columns, name), getattr(by_rows, name)), name
    pairs = set(zip(by_columns.teams.ravel(), by_rows.teams.ravel(), strict=True))
    assert len(pairs) == len(set(by_rows.teams.ravel()))
