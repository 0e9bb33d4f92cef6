import numpy as np
import pytest

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart_files import read_charts
from pickworth.draft.curves.published import johnson
from pickworth.draft.curves.store import all_charts, find_chart

VALUES = johnson().values[:64]
PLACES = [(n // 32 + 1, n % 32 + 1, value) for n, value in enumerate(VALUES)]


def lines(header, rows, mark=","):
    return "\n".join([header, *(mark.join(map(str, row)) for row in rows)])


LAYOUTS = {
    "plain": lines("pick,value", enumerate(VALUES, 1)),
    "shuffled": lines("Title\nPoints,#", [(v, f"#{n}") for n, v in enumerate(VALUES, 1)][::-1]),
    "european": lines(
        "Pk;Wert", [(n, f"{v:.1f}".replace(".", ",")) for n, v in enumerate(VALUES, 1)], ";"
    ),
    "thousands": lines("pick,value", [(n, f'"{v:,.0f}"') for n, v in enumerate(VALUES, 1)]),
    "by round": lines("Round,Pick,Value", PLACES),
    "dotted": lines("pick,value", [(f"{r}.{n:02}", v) for r, n, v in PLACES]),
    "dotted numbers": [["pick", "value"], *[[r + n / 100, v] for r, n, v in PLACES]],
    "side by side": lines(
        "Pick,Value,Pick,Value", [(n + 1, VALUES[n], n + 33, VALUES[n + 32]) for n in range(32)]
    ),
    "saved by pandas": lines(",pick,value", [(n, n + 1, v) for n, v in enumerate(VALUES)]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(saved, layout):
    (chart,) = read_charts(saved(LAYOUTS[layout], "My Chart.csv"))
    assert (chart.name, chart.values[:64], chart.last_pick) == ("my_chart", VALUES, 64)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pick,value\n1,9\n3,7\n", "row 3: value has no value for pick 2"),
        ("pick,value\n1,9\n1,8\n2,7\n", "row 3: Pick 1 already has a value"),
        ("pick,value\n0,9\n1,8\n400,7\n", "(?s)row 2: .*pick 0.*row 4: .*pick 400"),
        ("pick,value\n1,9\n2,x\n3,7\n", "row 3: value 'x' is not a number"),
        ("pick,value\n1,9\n2,-1\n", "row 3: .*negative"),
        ("pick,value\n1,9\n2-Jan,8\n", "row 3: .*is a date"),
        ("pick,value\n1e0,9\nn/a,8\n", "row 3: 'n/a' is not a numbered pick"),
        ("pick,value\n1,NaN\n2,8\n3,7\n", "row 2: value has no value for pick 1"),
        ("pick,value\n1,1\n2,2\n", "no column of values that fall"),
        ("1,3000\n2,2600\n", "no column for pick"),
    ],
)
def test_refusals(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_charts(saved(text))


@pytest.mark.parametrize(
    ("pick", "typed"), [(14, 11000), (14, 110), (1, 300), (1, 30000), (64, 27000)]
)
def test_a_mistyped_value_is_named(saved, pick, typed):
    rows = (dict(enumerate(VALUES, 1)) | {pick: typed}).items()
    with pytest.raises(
        UserError, match=f"row {pick + 1}: value is {typed:,} at pick {pick},"
    ) as refusal:
        read_charts(saved(lines("pick,value", rows)))
    assert str(refusal.value).count("Is it mistyped") == 1


def test_a_chart_of_raw_averages_is_not_mistyped(saved):
    rough = np.multiply(johnson().values, np.random.default_rng(0).uniform(0.6, 1.4, 262))
    assert len(read_charts(saved(lines("pick,value", enumerate(rough, 1))))) == 1


def test_a_short_chart_cannot_price_later_picks_but_one_of_seven_rounds_can(saved):
    (short,), (whole,) = (
        read_charts(saved(lines("pick,value", enumerate(johnson().values[:length], 1))))
        for length in (32, 224)
    )
    assert whole.value(250) == 2
    with pytest.raises(UserError, match="ends at pick 32, so it cannot price pick 200"):
        short.value(200)


def test_columns_can_be_named(run_cli, saved):
    file = saved("Order,A,B\n1,9,90\n2,5,50\n")
    done = run_cli("chart", file, "--column", "pick=Order", "--column", "value=B", "--csv")
    assert done.stdout == "pick,value\n1,90\n2,50\n"


def test_every_sample_loads(samples):
    charts = [
        chart for file in sorted((samples / "charts").iterdir()) for chart in read_charts(file)
    ]
    tops = [chart.value(1) for chart in charts]
    assert tops == [34.6, 3000, 3000, 1000, 3000, 34.6, 1000, 3000, 1.135, 63]


def test_users_charts_join_the_others_and_replace_none(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("pick,value\n1,10\n2,5\n", "data/charts/Johnson.csv")
    saved("lock", "data/charts/~$Johnson.xlsx")
    saved("pick,a,b\n1,20,30\n2,5,5\n", "two.csv")
    saved("trades:\n  charts:\n    - two.csv\n", "config.yaml")
    tops = {name: chart.value(1) for name, chart in all_charts().items()}
    assert tops.items() >= {"johnson": 3000, "my_johnson": 10, "two_a": 20, "two_b": 30}.items()
    assert find_chart("data/charts/Johnson.csv").value(2) == 5
