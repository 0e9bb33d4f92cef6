"""What the desk's server answers, with no browser."""

import csv
import io
import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

import openpyxl
import pytest
from bs4 import BeautifulSoup

from pickworth import UserError, find_packages

TRADE = "give=5+78&get=12+33+101"
SEARCH = "mine=12+44+76+108&theirs=5+37+101&pick=5"


@pytest.fixture(scope="module")
def client(empty_folder):
    from pickworth.web.app import create_app

    return create_app({"localhost"}).test_client()


def page(client, query):
    response = client.get("/", query_string=query)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def table(response):
    assert response.mimetype == "text/csv"
    return list(csv.DictReader(response.text.splitlines()))


def test_downloads_hold_the_figures(client):
    charts = table(client.get("/charts.csv"))
    assert (len(charts), charts[4]["pick"], charts[4]["Jimmy Johnson"]) == (262, "5", "1700.0")
    lines = {row["chart"]: row for row in table(client.get(f"/verdict.csv?{TRADE}"))}
    assert (lines["Jimmy Johnson"]["give"], lines["Jimmy Johnson"]["get"]) == ("1900", "1876")
    best = find_packages("12 44 76 108", "5 37 101", up_to=5).packages[0]
    assert table(client.get(f"/packages.csv?{SEARCH}"))[0]["chance"] == f"{best.chance:.1%}"


def test_the_picture_keeps_typed_text_as_text(client):
    response = client.get("/verdict.svg", query_string={"give": 5, "get": "player(<b>&\x01\ufffe)"})
    assert "<b>& must be worth pick 5" in ElementTree.fromstring(response.data)[0].text


def test_a_deal_has_a_picture_for_each_team(client):
    legs = "CHI to CAR: 1\r\nCAR to HOU: 9 39\r\n\r\nHOU to CHI: 2 65"
    assert len(page(client, {"legs": legs}).select(".verdict svg")) == 3
    drawn = client.get("/verdict.svg", query_string={"legs": legs, "team": "HOU"}).text
    assert re.search("(HOU|Texans) gives? 2 ", drawn)


@pytest.mark.parametrize(
    ("query", "field", "message"),
    [
        ("give=5&get=1O", "get", "Did you mean 10?"),
        ("give=5&get=5", "get", "5"),
        (f"{TRADE}&keep_rate=half", "keep_rate", "Type a number such as 0.5"),
        (f"{TRADE}&keep_rate=50", "keep_rate", "Did you mean 0.5?"),
        (f"{TRADE}&season=27", "season", "no seven-round draft of 27"),
        (f"{TRADE}&you=CHI&order=nonsense", "order", "draft order"),
        ("legs=CHI+1", "legs", "is not a leg"),
        ("mine=Beras&pick=5", "mine", "Did you mean"),
        ("mine=12&theirs=5&pick=6", "pick", "Did you mean 5?"),
        ("mine=12&pick=5", "theirs", "List the other team's picks"),
        ("view=capital&drafts=9", "drafts", "from 1 to 3"),
        ("view=history&years=soon", "years", "20"),
        ("player=A.J.+Brown", "player", "pickworth data fetch"),
        ("view=charts&lookup=400", "lookup", "no pick 400"),
    ],
)
def test_a_mistake_is_shown_at_its_field(client, query, field, message):
    shown = page(client, query)
    assert [each["id"] for each in shown.select("[aria-invalid=true]")] == [field]
    assert message in shown.find(id=shown.find(id=field)["aria-describedby"]).text


def test_a_workbook_of_the_draft_order_comes_back_as_text_that_searches_the_same(client):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("Overall", "Owner"), (5, "Broncos"), (9, "Bears"), (41, "Bears")]:
        book.active.append(row)
    book.save(saved)
    order = client.post("/order?season=2027", data=saved.getvalue()).text
    assert order.split() == ["pick,team", "5,DEN", "9,CHI", "41,CHI"]
    query = {"mine": "Bears", "pick": 5, "order": order, "season": 2027}
    assert table(client.get("/packages.csv", query_string=query))[0]["you give"] == "9 + 41"
    assert client.post("/order", data=b"x" * 2_000_001).status_code == 413


def test_capital_and_history_need_no_download(client):
    assert len(page(client, "view=capital").select("#capital tbody tr")) == 32
    assert len(page(client, "view=history&years=2026").select("#trades tbody tr")) == 39


def test_a_visitor_cannot_name_a_file(client, empty_folder):
    rows = (f"{pick},{300 - pick}" for pick in range(1, 263))
    (empty_folder / "private.csv").write_text("\n".join(["pick,value", *rows]))
    for query in (f"packages.csv?{SEARCH}&rank_by", "capital.csv?view=capital&chart"):
        response = client.get(f"/{query}=private.csv")
        assert (response.status_code, response.text[:18]) == (400, "No chart is called")
    (empty_folder / "order.csv").write_text("pick,team\n5,DEN\n")
    assert client.get("/capital.csv?view=capital&order=order.csv").status_code == 400


def test_other_host_names_are_refused(client):
    assert client.get("/", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "desk.invalid"}).status_code == 400


def test_the_server_is_on_loopback_and_names_a_port_in_use(address):
    from pickworth.web.server import open_server

    assert urlsplit(address).hostname == "127.0.0.1"
    with pytest.raises(UserError, match="Try another --port"):
        open_server("127.0.0.1", urlsplit(address).port)
