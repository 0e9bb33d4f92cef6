import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickworth.core.errors import UserError
from pickworth.draft.trades import rounds
from pickworth.draft.trades.model import Pick, Player
from pickworth.draft.trades.notation import (
    check_sides,
    format_asset,
    format_pick,
    parse_assets,
    parse_pick,
    parse_picks,
)

NOT_YET_HELD = rounds.LAST_KNOWN_SEASON + 1


@pytest.mark.parametrize(
    "text",
    ["37", "#37", "No. 37", "no 37", "2-37", "2–37", "2.05", "2,05", "2.5", "37.0", "37th overall"],
)
def test_a_numbered_pick(text):
    assert parse_pick(text, 2024) == Pick(2024, 2, 37)


@pytest.mark.parametrize(
    "text",
    ["2027-R2", "2027 2nd", "2027r2", "2027 second-round pick", "'27 2nd", "2nd in 2027", "2027-2"],
)
def test_a_future_pick(text):
    assert parse_pick(text, 2026) == Pick(2027, 2)


@pytest.mark.parametrize(
    "text",
    ["Round 2, Pick 37", "2nd round (No. 37)", "a 2024 second-round pick (#37)", "2024 R2 pick 37"],
)
def test_a_round_with_its_number_is_one_pick(text):
    assert parse_pick(text, 2024) == Pick(2024, 2, 37)


def test_picks_as_the_news_reports_them():
    assert parse_picks("Nos. 12 and 33, a 2025 2nd (37th overall), pick 90", 2024) == (
        Pick(2024, 1, 12),
        Pick(2024, 2, 33),
        Pick(2025, 2, became=37),
        Pick(2024, 3, 90),
    )
    with pytest.raises(UserError, match="one pick or two"):
        parse_picks("2025 round 2 pick 37", 2024)
    with pytest.raises(UserError, match=r"Did you mean 2\.05"):
        parse_picks("Round 2, Pick 5", 2024)


def test_a_compensatory_pick_is_a_pick_like_any_other():
    assert parse_picks("100 (comp), 2025-R4:comp", 2024) == (Pick(2024, 3, 100), Pick(2025, 4))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("the No. 12 pick", "12"),
        ("the 2nd pick", "2"),
        ("the first overall selection", "1"),
        ("12 and a 2028 first-round pick.", "12, 2028-R1"),
        ("2028 third-round selection", "2028-R3"),
        ("2028 third-round compensatory pick", "2028-R3:comp"),
        ("2028 3rd comp 2028 4th", "2028-R3:comp, 2028-R4"),
        ("two 2028 first-round picks", "2028-R1, 2028-R1"),
        ("2028 and 2029 firsts plus DT Kenny Clark", "2028-R1, 2029-R1, Kenny Clark"),
        ("first-round picks in 2028 and 2029", "2028-R1, 2029-R1"),
        ("2028 first- and third-round picks", "2028-R1, 2028-R3"),
        ("2028 1st via Green Bay", "2028-R1:GB"),
        ("2028 1st from the New York Jets DK Metcalf", "2028-R1:NYJ, DK Metcalf"),
        ("2027 second round pick (#40-John Doe)", "40"),
        ("a second-round pick", "2027-R2"),
        ("next year's second-round pick", "2028-R2"),
        ("WR A.J. Brown", "A.J. Brown"),
        ("12 Odell Beckham Jr. 33", "12, Odell Beckham Jr., 33"),
        ("player(Mahomes) 5", "Mahomes, 5"),
    ],
)
def test_sides_as_people_write_them(text, meant):
    assert ", ".join(format_asset(asset, 2027) for asset in parse_assets(text, 2027)) == meant


@pytest.mark.parametrize(
    "name", ["DK Metcalf", "Amon-Ra St. Brown", "micah parsons", "Roquan Smith", "George Pickens"]
)
def test_a_plain_name_is_a_player(name):
    assert parse_assets(name, 2027) == (Player(name),)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2028 frist round",
            "12 secnd rond",
            "secnd rond pick",
            "2028 frist rnoud",
            "pick twelve",
        ),
        *("2028 1st via Gren Bay", "2028 1st Green Bay", "future considerations", "Mahomes"),
        *("DK Metcalf Micah Parsons", "a second-round pick, No. 40", "two No. 5 picks"),
        *("2028 first-round pick and second-round pick", "2028 2nd comp"),
    ],
)
def test_a_slip_is_never_read_as_a_player_or_as_another_pick(text):
    with pytest.raises(UserError):
        parse_assets(text, 2027)


def test_a_side():
    assert parse_picks("#12, 2.01 + 2027 3rd (via Browns) and 2028-R1:NWE? 200", 2026) == (
        Pick(2026, 1, 12),
        Pick(2026, 2, 33),
        Pick(2027, 3, original="CLE"),
        Pick(2028, 1, original="NE", conditional=True),
        Pick(2026, 6, 200),
    )


@pytest.mark.parametrize(("season", "number"), [(2010, 103), (2017, 112), (2024, 105)])
def test_a_place_in_a_round_follows_that_years_compensatory_picks(season, number):
    assert parse_pick("4.05", season).number == number


def test_a_forfeited_pick_moves_the_second_round():
    assert parse_pick("2.01", 2023).number == 32


def test_a_later_draft_is_estimated_for_quotes_but_not_for_data():
    assert 100 < parse_pick("4.05", NOT_YET_HELD).number < 112
    assert parse_pick("3.05", NOT_YET_HELD, exact=True).number == 69
    with pytest.raises(UserError, match="compensatory"):
        parse_pick("4.05", NOT_YET_HELD, exact=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2.1", r"2\.10 or 2\.01"),
        ("0", "no pick 0"),
        ("400", "no pick 400"),
        ("2-5", r"Did you mean 2\.05"),
        ("3-137", "Did you mean 5-137"),
        ("1.40", "has 32 picks"),
        ("25-R2", "Did you mean 2025-R2"),
        ("2025_2", "Did you mean 2025-R2"),
        ("1o", "Did you mean 10"),
        ("2nd", "Did you mean 2025-R2"),
        ("2025 37", "needs a round"),
        ("2023-R2", "cannot be traded"),
        ("2025-R9", "no round 9"),
        ("2025-R2:XYZ", "Unknown team"),
        ("Tom", "Write picks as"),
        ("1 " * 300, "at most 500"),
        *[(x, "spreadsheet") for x in ("11-Jan", "Feb-37", "2024-01-11", "1/11/2024", "45302")],
    ],
)
def test_a_mistake_gets_one_line(text, message):
    with pytest.raises(UserError, match=message) as error:
        parse_picks(text, 2024)
    assert "\n" not in str(error.value)


def test_a_comma_is_ambiguous_only_where_it_could_be_a_decimal_mark():
    assert [pick.number for pick in parse_picks("1,17", 2024)] == [1, 17]
    assert len(parse_picks("1,170", 2024, decimal_comma=True)) == 2
    with pytest.raises(UserError, match="decimal comma"):
        parse_picks("1,17", 2024, decimal_comma=True)
    with pytest.raises(UserError, match="could be 29,70"):
        parse_picks("29,7", 2024, decimal_comma=True)


def test_a_slot_moves_once_but_two_future_sevenths_may():
    check_sides(parse_picks("2025-R7 2025-R7", 2024), parse_picks("200", 2024))
    with pytest.raises(UserError, match="both sides"):
        check_sides(parse_picks("5", 2024), parse_picks("9 1.05", 2024))


@given(st.integers(2002, rounds.LAST_KNOWN_SEASON), st.integers(1, 250))
def test_every_form_of_a_pick_agrees(season, number):
    pick = parse_pick(str(number), season)
    place = number - rounds.round_picks(season, pick.round).start + 1
    forms = (format_pick(pick, season), f"{pick.round}-{number}", f"{pick.round}.{place:02}")
    assert {parse_pick(form, season) for form in forms} == {pick}


def test_round_boundaries_are_those_of_the_drafts(recorded):
    picks = pd.read_csv(recorded("nflverse/draft_picks.csv")).query("season >= 1994")
    found = [rounds.round_of(*pick) for pick in zip(picks.season, picks.pick, strict=True)]
    assert found == picks["round"].tolist()


def test_the_parser_needs_only_the_standard_library():
    code = "import sys, pickworth.draft.trades.notation; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0
