import csv
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest

from pickworth import UserError, find_packages

TRADE = "give=5+78&get=12+33+101"
SEARCH = "mine=12+44+76+108&theirs=5+37+101&pick=5"
MARKUP = "<img src=x onerror=document.title=1>"


def need(condition, what):
    if not condition:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="module")
def client(empty_folder):
    from pickworth.web.app import create_app

    return create_app({"localhost"}).test_client()


@pytest.fixture(scope="module")
def address(empty_folder):
    line = [sys.executable, "-m", "pickworth", "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    need(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, address):
    """A phone-sized page, which fails its test on a script error or a request to another host."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: address in request.url or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def table(response):
    assert response.mimetype == "text/csv"
    return list(csv.DictReader(response.text.splitlines()))


def test_downloads_hold_the_figures(client):
    charts = table(client.get("/charts.csv"))
    assert (len(charts), charts[4]["pick"], charts[4]["johnson"]) == (262, "5", "1700.0")
    lines = {row["chart"]: row for row in table(client.get(f"/verdict.csv?{TRADE}"))}
    assert (lines["johnson"]["give"], lines["johnson"]["get"]) == ("1900.0", "1876.0")
    best = find_packages("12 44 76 108", "5 37 101", up_to=5).packages[0]
    gain = table(client.get(f"/packages.csv?{SEARCH}"))[0]["gain"]
    assert float(gain) == pytest.approx(best.gain.points)


def test_the_picture_keeps_typed_text_as_text(client):
    response = client.get("/verdict.svg", query_string={"give": 5, "get": "player(<b>&\x01\ufffe)"})
    assert "<b>& must be worth pick 5" in ElementTree.fromstring(response.data)[0].text


def test_a_deal_has_a_picture_for_each_team(client):
    legs = "CHI to CAR: 1\r\nCAR to HOU: 9 39\r\n\r\nHOU to CHI: 2 65"
    assert client.get("/", query_string={"legs": legs}).text.count("<figure>") == 3
    assert (
        "HOU gives" in client.get("/verdict.svg", query_string={"legs": legs, "team": "HOU"}).text
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("give=5&get=1O", "Did you mean 10?"),
        (f"{TRADE}&keep_rate=half", "The keep rate must be a number"),
        (f"{TRADE}&season=27", "no seven-round draft of 27"),
        ("mine=12&theirs=5", "Name the pick"),
    ],
)
def test_a_mistake_is_shown_on_the_page(client, query, message):
    assert message in client.get(f"/?{query}").text


def test_a_visitor_cannot_name_a_file_as_a_chart(client, empty_folder):
    rows = (f"{pick},{300 - pick}" for pick in range(1, 263))
    (empty_folder / "private.csv").write_text("\n".join(["pick,value", *rows]))
    response = client.get(f"/packages.csv?{SEARCH}&rank_by=private.csv")
    assert (response.status_code, response.text[:18]) == (400, "No chart is called")


def test_other_host_names_are_refused(client):
    assert client.get("/", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "desk.invalid"}).status_code == 400


def test_the_server_is_on_loopback_and_names_a_port_in_use(address):
    from pickworth.web.server import open_server

    assert urlsplit(address).hostname == "127.0.0.1"
    with pytest.raises(UserError, match="Try another --port"):
        open_server("127.0.0.1", urlsplit(address).port)


def test_by_keyboard_to_a_verdict_that_a_link_restores(page, address):
    page.goto(address)
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.type("5 78")
    page.keyboard.press("Tab")
    page.keyboard.type("12 33 101")
    page.keyboard.press("Enter")
    page.wait_for_selector("tr:has-text('johnson'):has-text('1,900'):has-text('1,876')")
    verdict = page.inner_text("#verdict")
    assert TRADE in page.url
    assert page.text_content("#spoken") in verdict
    page.goto(page.url)
    assert page.inner_text("#verdict") == verdict
    assert page.input_value("[name=get]") == "12 33 101"

    page.focus("#charts th button:has-text('johnson')")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert page.inner_text("#charts [aria-sort=ascending]").startswith("johnson")
    picks = page.locator("#charts tbody td:first-child").all_text_contents()
    assert picks[-224:] == [str(pick) for pick in range(224, 0, -1)]


def test_the_slider_sets_the_keep_rate(page, address):
    page.goto(f"{address}?give=40&get=2028-R1&season=2027&keep_rate=0.5")
    page.focus("#slider")
    page.keyboard.press("Home")
    page.wait_for_selector("#verdict :text('keeps 0% of its value')")
    assert "keep_rate=0" in page.url


def test_a_package_leads_to_its_verdict_and_a_picture_at_phone_width(page, address):
    page.goto(f"{address}?{SEARCH}")
    page.click("#packages tbody a")
    assert page.inner_text("#verdict [data-say]") == "A fair trade."
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    with page.expect_download() as download:
        page.click("text=Save picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_typed_text_stays_text(page, address):
    page.goto(address)
    page.fill("[name=give]", "5")
    page.fill("[name=get]", f"player({MARKUP})")
    page.fill("[name=pick]", f'">{MARKUP}')
    page.wait_for_selector("#packages .error")
    for _ in ("typed", "restored"):
        assert page.inner_text("#verdict [data-say]").startswith(MARKUP)
        assert page.locator("img").count() == 0
        page.reload()
