import pytest

from pickworth import UserError, find_packages
from pickworth.draft.desk.assets import format_side
from pickworth.draft.desk.holdings import without_original
from pickworth.draft.desk.order import read_draft_order


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def held(text, team, /, **columns):
    picks = read_draft_order(text.encode(), 2027, columns).picks_of(team)
    return format_side(map(without_original, picks), 2027)


@pytest.mark.parametrize(
    "text",
    [
        '{"picks": [{"pick": 6, "round": 1, "team": "KC"}, {"pick": 8, "round": 1, "team": "NE"},'
        '{"pick": 70, "round": 3, "team": "NE"}]}',
        "Pick #,Team\n6,Kansas City Chiefs (new owner)\n8,New England Patriots*\n70,Patriots\n",
        "Original Team,Current Owner,Overall Pick,Pick Value\nNE,KC,6,1600\nKC,NE,8,1400\n"
        ",NE,70,240\n",
        "Round,Pick in round,Overall,Team,College\nRound 1,6,6,KC,Miami\n1st,8,8.0,NE,Houston\n"
        "3,6,70,NE,Buffalo\n",
    ],
)
def test_orders_as_people_keep_them(text):
    assert (held(text, "KC"), held(text, "NE")) == ("6", "8 + 70")


def test_a_role_can_be_named():
    text = "n,who\n6,KC\n8,NE\n"
    with pytest.raises(UserError, match="--column"):
        held(text, "KC")
    assert held(text, "KC", pick="n", team="who") == "6"


def test_a_mistyped_original_team_is_named_where_it_sets_the_slot():
    with pytest.raises(UserError, match="row 3: The original team 'Clots'"):
        held("round,original,owner\n1,DAL,NYJ\n1,Clots,NYJ\n", "NYJ")
    assert held("pick,team,via\n4,NYJ,three-way trade\n", "NYJ") == "4"


def test_a_list_of_traded_picks_leaves_the_others_with_their_teams():
    text = "draft,round,original,owner\n2027,1,IND,NYJ\n2028,2,IND,NYJ\n"
    assert held(text, "NYJ").startswith("2027-R1:IND + 2028-R2:IND + 2027-R1:NYJ")
    assert held(text, "IND").startswith("2027-R2:IND")


@pytest.mark.parametrize(
    "text",
    [
        "pick,team\n5,DEN\n12,CHI\n44,CHI\n101,DEN\n2028-R2,CHI\n",
        "Draft order\n\nTeam;Overall\nBroncos;#5\nBears;1.12\nChicago; 44\nDEN;101\nCHI;2028 2nd\n",
        "Year,Rd,Pick,Overall,Owner\n2027,1,5,5,DEN\n2027,1,12,12,CHI\n2027,2,12,44,CHI\n"
        "2027,3,37,101,DEN\n2028,2,,,CHI\n2026,1,1,1,LV\n2028,1,1,1,CHI\n",
    ],
)
def test_a_draft_order_gives_the_same_as_typed_picks(tmp_path, text):
    (tmp_path / "order.csv").write_text(text)
    typed = find_packages("12 44 2028-R2", "5 101", up_to=5, season=2027)
    order = read_draft_order("order.csv", 2027)
    assert format_side(order.picks_of("Bears"), 2027) == "12 + 44 + 2028-R2"
    assert format_side(order.picks_of("DEN"), 2027) == "5 + 101"
    assert typed.packages
    for source in ("order.csv", text.encode()):
        assert find_packages("CHI", order=source, up_to=5, season=2027).packages == typed.packages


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
        "Unknown team 'Beers'. Did you mean Bears?",
        "row 5: Pick 3 is not in round 2",
        "row 6: The pick is missing",
        "row 7: There is no pick 400",
    ):
        assert cause in str(error.value)
