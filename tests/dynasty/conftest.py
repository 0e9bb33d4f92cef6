import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from runpy import run_path

import pytest

from pickworth.dynasty.data import read_football
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import source_names

# Josh Allen, Bijan Robinson, Ja'Marr Chase; Drake Maye, Keenan Allen, a rookie; and the rest.
ROSTERS = [["4984", "9509", "7564"], ["11564", "1479", "13287"], ["4046", "4195", "BUF"], ["99999"]]
ANSWERS = {
    "league": {
        "season": "2026",
        "status": "in_season",
        "settings": {"playoff_teams": 2, "league_average_match": 1, "playoff_week_start": 14},
        "scoring_settings": {"rec": 0.5, "rec_yd": 0.1, "pass_yd": 0.04, "pass_td_40p": 2},
        "roster_positions": ["QB", "FLEX", "SUPER_FLEX", "K", "BN", "BN"],
    },
    "rosters": [
        {"roster_id": number, "owner_id": str(number), "players": players}
        for number, players in enumerate(ROSTERS, 1)
    ],
    "traded_picks": [{"season": "2027", "round": 1, "roster_id": 1, "owner_id": 2}],
    "users": [{"user_id": "1", "display_name": "Ann"}, {"user_id": "2", "display_name": "[b]Bo"}],
}


@pytest.fixture(scope="session")
def football(source):
    return read_football(2025, [source(name) for name in source_names(2025)])


@pytest.fixture(scope="session")
def known(football):
    return football.history(PPR).before(2021)


@pytest.fixture(scope="session")
def plain_odds():
    return run_path(str(Path(__file__).with_name("plain_loop.py")))["play"]


@pytest.fixture
def answers():
    return json.loads(json.dumps(ANSWERS))


@pytest.fixture
def saved(tmp_path):
    """Save the league as a folder, with some of its answers changed."""

    def save(**changes):
        folder = tmp_path / "saved"
        folder.mkdir(exist_ok=True)
        for part, answer in (ANSWERS | changes).items():
            (folder / f"{part}.json").write_text(json.dumps(answer))
        return folder

    return save


class Sleeper(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix("/v1/")
        self.server.asked.append(path)
        answer = self.server.answers.get(path, (404, "null"))
        status, body = answer if isinstance(answer, tuple) else (200, json.dumps(answer))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def sleeper(monkeypatch, tmp_path):
    """A mock of the API on the loopback address, so that no test asks the real one."""
    with HTTPServer(("127.0.0.1", 0), Sleeper) as server:
        server.asked = []
        server.answers = {f"league/1/{part}": answer for part, answer in ANSWERS.items()}
        server.answers["league/1"] = ANSWERS["league"]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PICKWORTH_SLEEPER_API", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield server
        server.shutdown()
