import json
import random
from collections import Counter
from itertools import combinations

import pytest
from pytest import approx

from pickworth import UserError, find_packages, judge_trade
from pickworth.cli import main
from pickworth.draft.desk.holdings import who_holds

MINE, THEIRS = "12 44 76 108 2028-R2", "5 37 101 140"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def find(*teams, **options):
    return find_packages(*teams, season=2027, **options)


def brute_force(mine, theirs, target, up, most, **options):
    """Judge every pair of packages, and keep the gain of each fair one."""

    def choices(picks, must):
        rest = [pick for pick in picks if isinstance(pick, str) or pick > target]
        sizes = range(0 if must else 1, most + 1 - len(must))
        return {(*must, *chosen) for size in sizes for chosen in combinations(rest, size)}

    verdicts = (
        judge_trade(give, get, charts="surplus", nearest=0, season=2027, **options)
        for give in choices(mine, [] if up else [target])
        for get in choices(theirs, [target] if up else [])
    )
    fair = (verdict for verdict in verdicts if verdict.outcome == "fair")
    return sorted((verdict.charts["surplus"].gap.points for verdict in fair), reverse=True)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_bargains_match_brute_force(seed):
    rng = random.Random(seed)
    target = rng.randint(20, 70)
    numbers = rng.sample(range(target + 40, 262), 4)
    holder = [target - 5, target, *numbers[:2], "2028-R5"]
    payer = [target - 3, target + rng.randint(2, 14), *numbers[2:], "2028-R3", "2028-R3"]
    up, most = seed % 2 == 0, rng.choice([3, 4, 15])
    mine, theirs = (payer, holder) if up else (holder, payer)
    options = {"quarterback": seed % 3 == 0, "keep_rate": [None, 0.7][seed > 2]}
    expected = brute_force(mine, theirs, target, up, most, **options)
    assert len(expected) > 3
    options |= {"up_to" if up else "down_from": target, "rank_by": "surplus", "max_picks": most}
    for top in (1, 3, 500):
        found = find(mine, theirs, top=top, **options)
        assert found.acceptable == len(expected)
        assert [package.gain.points for package in found.packages] == approx(expected[:top])
    assert len({package[:2] for package in found.packages}) == len(expected)


def test_the_likeliest_come_first_and_the_chances_add_up():
    found = find(MINE, THEIRS, up_to=5, top=500)
    chances = [package.chance for package in found.packages]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) + found.other_chance == approx(1)
    give, get, *_ = found.packages[0]
    assert give[0].number == 12 and judge_trade(give, get, season=2027).outcome == "fair"


def test_a_package_has_one_chance_from_either_side_and_in_any_ranking():
    up = {p[:2]: p.chance for p in find(MINE, THEIRS, up_to=5, top=500).packages}
    down = find(THEIRS, MINE, down_from=5, rank_by="yield").packages
    assert down and [p.chance for p in down] == approx([up[p.get, p.give] for p in down])


def test_fewer_picks_a_side_shorten_the_list_and_leave_the_chances():
    every = {p[:2]: p.chance for p in find(MINE, THEIRS, up_to=5, top=500).packages}
    small = find(MINE, THEIRS, up_to=5, max_picks=2).packages
    assert small and all(max(map(len, p[:2])) <= 2 and p.chance == every[p[:2]] for p in small)


def test_like_picks_are_never_on_both_sides():
    found = find("12 44 2028-R1", "5 101 2028-R1", up_to=5, top=500).as_dict()["packages"]
    assert any("2028-R1" in package["give"] for package in found)
    assert not any(set(package["give"]) & set(package["get"]) for package in found)


@pytest.mark.parametrize(("mine", "theirs"), [("200 201", "1"), ("2", "1")])
def test_no_package_is_an_answer(mine, theirs):
    found = find(mine, theirs, up_to=1)
    assert (found.packages, found.acceptable) == ([], 0)
    assert "would call no package fair" in str(found)


def test_the_only_package_is_not_certain_if_its_price_is_poor():
    (package,) = find("14 250", "5", up_to=5).packages
    assert package.chance < 0.2 and package.outcome == "ahead"


def test_too_many_packages_lower_the_limits_and_say_so():
    found = find(range(14, 250, 16), range(10, 250, 16), up_to=10, max_picks=15)
    assert len(found.packages) == 10
    assert any("pays at most" in remark for remark in found.remarks)


def test_a_team_pays_only_with_picks_that_it_holds():
    found = find("Bears", up_to=5, top=50)
    held = Counter(pick[:2] for pick in who_holds(2027).picks_of("CHI"))
    assert found.packages and not held[2027, 1]
    assert all(Counter(pick[:2] for pick in package.give) <= held for package in found.packages)
    # With no first-round pick, a simple package would pay half the price. None such is listed.
    assert all(package.outcome == "fair" for package in found.packages)
    assert found.as_of >= "2026-11-15" and "likeliest to hold pick 5" in str(found)
    assert "Bears hold no round-1 pick" in str(found)


def test_a_move_down_searches_every_partner_in_one_projected_order():
    found = find("Giants", down_from=9, top=500)
    assert len(found.partners) == 31 and "NYG" not in found.partners
    assert len({package.team for package in found.packages}) > 10
    assert sum(package.chance for package in found.packages) + found.other_chance <= 1
    owners = {(p.number, each.team) for each in found.packages for p in each.get if p.number}
    assert len(owners) == len(dict(owners)) and min(dict(owners)) > 9


def test_a_team_without_the_pick_is_told_what_was_supposed():
    assert "theirs went to the Tennessee Titans" in str(find("Bears", "Jets", down_from=9))


def test_a_weak_team_that_moves_up_is_placed_behind_the_target():
    for team in ("Raiders", "Titans", "Cardinals"):
        assert 20 < find(team, "Bills", up_to=20).packages[0].give[0].number <= 32


@pytest.mark.parametrize(
    ("teams", "options", "cause"),
    [
        (["Beers"], {"up_to": 5}, "Did you mean Bears"),
        (["Bears", "CHI"], {"up_to": 5}, "with itself"),
        (["Bears", "5 37"], {"up_to": 5}, "Name both teams"),
        (["12 44"], {"up_to": 5}, "other team's picks"),
        (["Bears"], {"up_to": 99}, "compensatory"),
        (["CHI"], {"up_to": 9, "order": b"pick,team\n5,DEN\n9,CHI"}, "hold pick 9 already"),
        (["CHI"], {"down_from": 4, "order": b"pick,team\n5,DEN\n9,CHI"}, "not among your"),
    ],
)
def test_mistakes_are_named(teams, options, cause):
    with pytest.raises(UserError, match=cause):
        find(*teams, **options)


def test_the_command_and_the_result_agree(capsys):
    main_arguments = ["find", "Bengals", "Jets", "--up-to", "5", "--season", "2027", "--json"]
    with pytest.raises(SystemExit):
        main(main_arguments)
    found = find("Bengals", "Jets", up_to=5)
    assert json.loads(capsys.readouterr().out) == found.as_dict()
    assert list(found.to_frame()["team"]) == ["NYJ"] * 10
    assert len(repr(found)) < 80 and found._repr_html_().count("<tr>") == 11
