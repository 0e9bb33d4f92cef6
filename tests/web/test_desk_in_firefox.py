"""History and pictures, where browsers differ most."""

import shutil
import socket

import pytest


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(need, downloads, tmp_path_factory):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=program,
        port=port,
        headless=True,
        gecko_log=str(tmp_path_factory.mktemp("firefox") / "log"),
        prefs={"browser.download.folderList": 2, "browser.download.dir": str(downloads)},
    )
    driver.start_session()
    yield driver
    driver.cleanup()


def until(firefox, condition):
    from marionette_driver import Wait, errors

    return Wait(firefox, 30, ignored_exceptions=errors.MarionetteException).until(condition)


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def type_in(firefox, give, get):
    for field, text in (("#give", give), ("#get", get)):
        find(firefox, field).clear()
        find(firefox, field).send_keys(text)


def shows(firefox, give, get):
    until(firefox, lambda _: f"You give {give} and get {get}." in find(firefox, "#answer").text)
    assert f"give={give}&get={get}" in firefox.get_url()
    assert find(firefox, "#give").get_property("value") == give


def test_back_returns_to_the_last_trade(firefox, address):
    firefox.navigate(address)
    type_in(firefox, "5", "12")
    shows(firefox, "5", "12")
    type_in(firefox, "20", "25")
    shows(firefox, "20", "25")
    find(firefox, "#view-charts").click()
    until(firefox, lambda _: find(firefox, "#charts"))
    for give, get in (("20", "25"), ("5", "12")):
        firefox.execute_script("history.back()")
        shows(firefox, give, get)


def test_a_picture_is_saved(firefox, address, downloads):
    from matplotlib.image import imread

    firefox.navigate(f"{address}?give=18&get=player(MATTHEW STAFFORD)")
    find(firefox, "[data-png]").click()
    saved = downloads / "verdict.png"
    until(firefox, lambda _: saved.exists() and b"IEND" in saved.read_bytes()[-12:])
    picture = imread(saved)
    assert picture.shape[1] == 3 * 480
    assert 0.01 < (picture[..., :3].mean(axis=2) < 0.5).mean() < 0.5  # ink, on a light ground
