import random
from itertools import combinations

import pytest
from pytest import approx

from pickworth import UserError, find_packages, judge_trade
from pickworth.draft.desk.assets import format_side
from pickworth.draft.desk.order import read_draft_order


def brute_force(mine, theirs, target, up, most, **options):
    """Judge every pair of packages, and keep the gain of each fair one."""

    def choices(picks, must):
        rest = [pick for pick in picks if isinstance(pick, str) or pick > target]
        sizes = range(0 if must else 1, most + 1 - len(must))
        return {(*must, *chosen) for size in sizes for chosen in combinations(rest, size)}

    verdicts = (
        judge_trade(give, get, charts="surplus", nearest=0, **options)
        for give in choices(mine, [] if up else [target])
        for get in choices(theirs, [target] if up else [])
    )
    fair = (verdict for verdict in verdicts if verdict.outcome == "fair")
    return sorted((verdict.charts["surplus"].gap.points for verdict in fair), reverse=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_matches_brute_force(simple_market, seed):
    rng = random.Random(seed)
    target = rng.randint(20, 70)
    numbers = rng.sample(range(target + 40, 262), 5)
    holder = [target - 5, target, *numbers[:2], "2028-R5"]
    payer = [
        target - 3,
        target + rng.randint(2, 14),
        *numbers[2:4],
        "2028-R3",
        "2028-R3",
        "2029-R6",
    ]
    up, most = seed % 2 == 0, rng.choice([3, 4, 15])
    mine, theirs = (payer, holder) if up else (holder, payer)
    options = {"season": 2027, "quarterback": seed % 3 == 0, "keep_rate": [None, 0.7][seed > 5]}
    expected = brute_force(mine, theirs, target, up, most, **options)
    assert len(expected) > 3
    move = {"up_to" if up else "down_from": target}
    for top in (1, 3, 500):
        found = find_packages(mine, theirs, top=top, max_picks=most, **move, **options)
        assert found.acceptable == len(expected)
        assert [package.gain.points for package in found.packages] == approx(expected[:top])
    assert len({package[:2] for package in found.packages}) == len(expected)


def test_fifteen_picks_a_side_match_a_full_table_of_pairs(simple_market):
    import numpy as np

    import pickworth

    mine, theirs = list(range(14, 250, 16)), list(range(10, 250, 16))
    found = find_packages(mine, theirs, up_to=10, max_picks=15, rank_by="yield", top=20)
    charts = [pickworth.find_chart(name) for name in ("market", "yield")]

    def totals(picks):
        chosen = (np.arange(2 ** len(picks))[:, None] >> np.arange(len(picks))) & 1
        return [chosen @ [chart.value(pick) for pick in picks] for chart in charts]

    (price, cost), (worth, benefit) = totals(mine), (every[1::2] for every in totals(theirs))
    gains = []
    for j in np.argsort(-benefit):
        if len(gains) == 20 and benefit[j] - cost[price >= 0.89 * 300].min() < gains[-1]:
            break
        fair = cost[(price >= 0.9 * worth[j]) & (price <= 1.2 * worth[j])]
        gains = sorted([*gains, *(benefit[j] - np.sort(fair)[:20])], reverse=True)[:20]
    assert [package.gain.points for package in found.packages] == approx(gains)


def test_teams_without_a_draft_order_are_told_so(simple_market):
    with pytest.raises(UserError, match="draft-order file to find those of CHI"):
        find_packages("CHI", "DEN", up_to=5)


def test_no_acceptable_package_is_an_answer(simple_market):
    found = find_packages("200 201", "1", up_to=1)
    assert (found.packages, found.acceptable) == ([], 0)
    assert "would call no package fair" in str(found)


@pytest.mark.parametrize(
    "text",
    [
        "pick,team\n5,DEN\n12,CHI\n44,CHI\n101,DEN\n2028-R2,CHI\n",
        "Draft order\n\nTeam;Overall\nBroncos;#5\nBears;1.12\nChicago; 44\nDEN;101\nCHI;2028 2nd\n",
        "Year,Rd,Pick,Overall,Owner\n2027,1,5,5,DEN\n2027,1,12,12,CHI\n2027,2,12,44,CHI\n"
        "2027,3,37,101,DEN\n2028,2,,,CHI\n2026,1,1,1,LV\n2028,1,1,1,CHI\n",
    ],
)
def test_a_draft_order_gives_the_same_as_typed_picks(simple_market, tmp_path, text):
    (tmp_path / "order.csv").write_text(text)
    typed = find_packages("12 44 2028-R2", "5 101", down_from=None, up_to=5, season=2027)
    order = read_draft_order("order.csv", 2027)
    assert format_side(order.picks_of("Bears"), 2027) == "12 + 44 + 2028-R2"
    assert format_side(order.picks_of("DEN"), 2027) == "5 + 101"
    assert find_packages("CHI", order="order.csv", up_to=5, season=2027).packages == typed.packages


def test_part_of_a_draft_may_count_within_rounds_and_say_where_picks_came_from(tmp_path):
    rows = "round,pick,team\n1,5,DEN\n1,12,Bears (via ATL)\n2,12,Chicago from NO\n3,1,CHI\n"
    (tmp_path / "order.csv").write_text(rows)
    picks = read_draft_order(tmp_path / "order.csv", 2027).picks_of("CHI")
    assert [pick.number for pick in picks] == [12, 44, 65]


def test_a_whole_draft_may_count_from_one_in_each_round(tmp_path):
    places = [(1, 31), (2, 32), (3, 40), (4, 35)]
    rows = [f"{r},{p},{'KC' if p == 2 else 'NE'}" for r, n in places for p in range(1, n + 1)]
    (tmp_path / "order.csv").write_text("\n".join(["round,pick,team", *rows]))
    picks = read_draft_order(tmp_path / "order.csv", 2027).picks_of("KC")
    assert [pick.number for pick in picks] == [2, 33, 65, 105]


def test_nflverses_picks_are_a_draft_order(source):
    order = read_draft_order(source("nflverse/draft_picks.csv"), 2024)
    assert [pick.number for pick in order.picks_of("Bears")] == [1, 9, 75, 122, 144]


def test_a_bad_draft_order_names_every_row(tmp_path):
    (tmp_path / "order.csv").write_text(
        "round,pick,team\n1,5,DEN\n1,5,CHI\n1,7,Beers\n2,3,KC\n,,NE\n1,400,NE\n2,40,NE\n"
    )
    with pytest.raises(UserError) as error:
        read_draft_order(tmp_path / "order.csv", 2027)
    for cause in (
        "row 3: Pick 5 is also on row 2",
        "row 4: Unknown team 'Beers'. Did you mean Bears?",
        "row 5: Pick 3 is not in round 2",
        "row 6: The pick is missing",
        "row 7: There is no pick 400",
    ):
        assert cause in str(error.value)
