"""The desk as a visitor uses it, on a phone-sized screen."""

import csv
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from pickworth.draft.desk.assets import next_draft

TRADE = "give=5+78&get=12+33+101"
SEARCH = "mine=12+44+76+108&theirs=5+37+101&pick=5"
MARKUP = "<img src=x onerror=document.title=1>"
DRAFT = next_draft()


@pytest.fixture
def page(browser, address):
    """A page that fails its test on a script error or a request to another host."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: address[:-1] in request.url or faults.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert not faults


def settle(page):
    page.wait_for_selector("#answer:not([aria-busy])", state="attached")


def type_in(page, **fields):
    for name, text in fields.items():
        page.fill(f"#{name}", text)
    settle(page)


def in_address(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def column(page, table, number):
    return page.locator(f"#{table} tbody td:nth-child({number})").all_text_contents()


def shows(page, give, get):
    page.wait_for_selector(f"#answer :text('You give {give} and get {get}.')")
    assert (in_address(page)["give"], in_address(page)["get"]) == (give, get)
    assert (page.input_value("#give"), page.input_value("#get")) == (give, get)


def test_by_keyboard_to_a_verdict_that_a_link_restores(page):
    page.focus("#give")
    page.keyboard.type("5 78")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("12 33 101")
    page.keyboard.press("Enter")
    page.wait_for_selector("#main tr:has-text('Jimmy Johnson'):has-text('1,900'):has-text('1,876')")
    verdict = page.inner_text("#answer")
    assert TRADE in page.url
    assert page.text_content("#spoken") in verdict
    page.goto(page.url)
    assert page.inner_text("#answer") == verdict


@pytest.mark.parametrize("by_way_of_the_charts", [False, True])
def test_back_returns_to_the_last_trade(page, by_way_of_the_charts):
    type_in(page, give="5", get="12")
    if by_way_of_the_charts:
        page.click("#view-charts")
        page.click("#view-trade")
        shows(page, "5", "12")
    type_in(page, give="20")
    type_in(page, get="25")  # the half-changed trade before this one gets no entry
    shows(page, "20", "25")
    page.go_back()
    shows(page, "5", "12")
    page.go_forward()
    shows(page, "20", "25")


def test_what_is_visible_is_judged(page):
    page.click("text=Three teams")
    page.wait_for_selector("#give", state="hidden")
    type_in(page, legs="CHI to CAR: 1\nCAR to HOU: 9 39\nHOU to CHI: 2 65")
    assert page.locator(".verdict").count() == 3
    page.click("text=Three teams")
    type_in(page, give="5", get="12")
    shows(page, "5", "12")
    assert "legs" not in in_address(page)


def test_teams_picks_are_clicked(page):
    page.select_option("#you", "CHI")
    page.select_option("#them", "DEN")
    settle(page)
    for side in ("give", "get"):
        page.click(f"#{side}-{DRAFT + 2}-1")
        settle(page)
    shows(page, f"{DRAFT + 2}-R1:CHI", f"{DRAFT + 2}-R1:DEN")
    assert re.search(r"picks are as of \d{4}-\d\d-\d\d", page.inner_text("#held-on"))
    page.select_option("#you", "GB")
    assert page.input_value("#give") == ""


def test_two_teams_give_packages_that_lead_to_their_verdicts(page):
    page.click("#view-find")
    type_in(page, mine="Bears", theirs="Broncos", pick="5")
    assert all(chance.endswith("%") for chance in column(page, "packages", 3))
    paid = column(page, "packages", 1)[0]
    page.click("#packages tbody a")
    page.wait_for_selector(f".verdict :text('You give {paid} and get 5')")


def test_an_uploaded_order_is_used_and_a_bad_one_is_named(page, saved):
    page.click("#view-capital")
    page.click("text=Your own draft order")
    page.set_input_files("#upload", saved("Pick;Team\n400;Bears\n"))
    page.wait_for_selector("#order-error:has-text('row 2')")
    page.set_input_files("#upload", saved("Pick;Team\n5;Broncos\n9;Bears\n"))
    page.wait_for_selector("#own-order-use:has-text('in use')")
    assert column(page, "capital", 2) == ["Denver Broncos", "Chicago Bears"]


def test_each_mistake_is_marked_at_its_field(page):
    type_in(page, give="5 400", get="12 1O")
    for field, words in (("give", "no pick 400"), ("get", "Did you mean 10?")):
        message = page.locator("#" + page.get_attribute(f"#{field}", "aria-describedby"))
        assert page.get_attribute(f"#{field}", "aria-invalid") == "true"
        assert words in message.inner_text() in page.text_content("#spoken")
        assert "spreadsheet" not in message.inner_text()
        box = page.locator(f"#{field}").bounding_box()
        assert 0 <= message.bounding_box()["y"] - box["y"] - box["height"] < 10
    type_in(page, give="5", get="12")
    assert page.locator("[aria-invalid=true]").count() == 0


def test_a_gap_sorts_by_the_pick_that_is_shown(page, address):
    page.goto(f"{address}?give=5&get=12+33+101")
    page.click("#verdict-fold summary")
    page.click("#verdict th a:has-text('Gap as a pick')")
    settle(page)
    gains = [re.fullmatch(r"gain pick (\d+)", cell) for cell in column(page, "verdict", 5)]
    picks = [int(found[1]) for found in gains if found]
    assert len(set(picks)) > 3
    assert picks == sorted(picks)
    assert page.evaluate("document.activeElement.id") == "verdict-by-4"


def test_each_chart_keeps_one_precision(page):
    page.click("#view-charts")
    page.wait_for_selector("#charts")
    headings = page.locator("#charts th").all_text_contents()
    assert column(page, "charts", headings.index("Jimmy Johnson") + 1)[132] == "39.5"
    for number in range(2, len(headings) + 1):
        assert len({len(cell.partition(".")[2]) for cell in column(page, "charts", number)}) == 1


def test_a_quick_click_saves_the_verdict_on_screen_whole(page):
    type_in(page, give="5", get="12")
    page.fill("#give", "18")
    page.fill("#get", "player(MATTHEW STAFFORD)")
    with page.expect_download() as download, page.expect_request("**/verdict.svg*") as request:
        page.click("text=Save picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    headline = page.inner_text(".verdict h2")
    assert headline.startswith("MATTHEW STAFFORD must be worth")
    page.goto(request.value.url)
    words = " ".join(page.locator("text").all_text_contents())
    assert headline in words
    assert "player(" not in words
    ends = "[...document.querySelectorAll('text')].map((t) => t.getBBox().x + t.getBBox().width)"
    assert max(page.evaluate(ends)) <= 480


def test_a_picture_that_fails_says_so(page):
    type_in(page, give="5", get="12")
    page.route("**/verdict.svg*", lambda route: route.abort())
    page.click("text=Save picture")
    page.wait_for_selector("[role=alert]:has-text('The picture could not be saved')")


def test_packages_download_as_they_are_on_screen(page, address):
    page.goto(f"{address}?{SEARCH}")
    before = column(page, "packages", 1)
    page.click("#packages th a:has-text('Paid')")
    settle(page)
    with page.expect_download() as download:
        page.click("#packages-csv")
    _, *rows = csv.reader(download.value.path().read_text().splitlines())
    assert column(page, "packages", 1) != before
    for number in (1, 2, 3, 4):
        assert [row[number - 1] for row in rows] == column(page, "packages", number)


def test_every_address_holds_its_season(page, address):
    assert f"season={DRAFT}" in page.get_attribute("#answer a", "href")
    page.goto(f"{address}?{TRADE}")
    assert in_address(page)["season"] == str(DRAFT)


@pytest.mark.parametrize("passed", ["9", "player(Joe Smith)"])
def test_what_passes_through_a_third_team_gets_a_sensible_verdict(page, passed):
    page.click("text=Three teams")
    type_in(page, legs=f"CHI to CAR: {passed}\nCAR to HOU: {passed}\nHOU to CHI: 12 105")
    said = page.inner_text("#answer")
    assert f"only passes on {passed.removeprefix('player(').rstrip(')')}" in said
    assert not re.search("gives nothing|more than Joe Smith", said)


def test_the_slider_sets_the_keep_rate(page, address):
    page.goto(f"{address}?give=40&get={DRAFT + 1}-R1&keep_rate=0.5")
    page.focus("#slider")
    page.keyboard.press("Home")
    page.wait_for_selector("#answer :text('keeps 0% of its value')")
    assert in_address(page)["keep_rate"] == "0"


def test_typed_text_stays_text(page):
    type_in(page, give="5", get=f"player({MARKUP})")
    for _ in ("typed", "restored"):
        assert page.inner_text(".verdict h2").startswith(MARKUP)
        assert page.locator("img").count() == 0
        page.reload()
    type_in(page, give=f'">`{MARKUP}`')
    assert page.get_attribute("#give", "aria-invalid") == "true"
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    "query",
    [
        f"{TRADE}&you=CHI&them=NYJ&keep_rate=0.5",
        "give=5+400&get=12",
        "mine=Bears&theirs=Broncos&pick=5",
        "view=capital",
        "view=history&trader=CHI",
        "view=player",
        "view=charts&lookup=32",
    ],
)
def test_each_view_is_accessible_and_fits_a_phone(page, address, query, serious_findings):
    page.goto(f"{address}?{query}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not serious_findings(page)
