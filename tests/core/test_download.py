import hashlib
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pickworth.core.errors import UserError
from pickworth.core.sources import Source, download, fetch, source
from pickworth.core.sources.catalogue import names

BODY = b"season,pick\n" + b"2020,1\n2021,2\n" * 20_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answers.pop(0)
        body = {"wrong": BODY[::-1], "short": b"season,pick\n2020,1\n"}.get(answer, BODY)
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if answer == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("PICKWORTH_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "FIRST_PAUSE", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.answers = []
        running.handle_error = lambda *_: None
        url = f"http://127.0.0.1:{running.server_port}/file.csv"
        running.source = Source("own/file.csv", url, hashlib.sha256(BODY).hexdigest())
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file() and ".written" not in path.parts]


@pytest.mark.parametrize("first", [[], ["cut"], [503, "wrong"]])
def test_passing_faults_are_tried_again(server, tmp_path, first, capsys):
    server.answers = [*first, 200]
    assert fetch(server.source, tmp_path).read_bytes() == BODY
    assert files_in(tmp_path) == [tmp_path / "own/file.csv"]
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answers", "cause"),
    [([404], "answered 404"), (["cut"] * 3, "cut short"), (["wrong"] * 3, "SHA-256")],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(server, tmp_path, answers, cause):
    server.answers = [*answers, "unused"]
    with pytest.raises(UserError, match=cause):
        fetch(server.source, tmp_path)
    assert server.answers == ["unused"]
    assert not files_in(tmp_path)


def test_with_no_network_one_message_gives_the_ways_out(server, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/file.csv"
        with pytest.raises(UserError) as refusal:
            fetch(server.source._replace(url=url), tmp_path)
    for part in ("own/file.csv", url, "PICKWORTH_MIRROR", "make example"):
        assert part in str(refusal.value)


def test_the_cache_comes_before_the_mirror_and_that_before_the_network(
    server, tmp_path, monkeypatch
):
    server.answers = ["unused"]
    rolling = server.source._replace(rolling=True)
    copy = tmp_path / "mirror/own/file.csv"
    copy.parent.mkdir(parents=True)
    copy.write_text("season\n1\n")
    monkeypatch.setenv("PICKWORTH_MIRROR", str(tmp_path / "mirror"))
    assert fetch(rolling, tmp_path / "raw").read_text() == "season\n1\n"
    copy.write_text("season\n2\n")
    assert fetch(rolling, tmp_path / "raw").read_text() == "season\n1\n"
    assert server.answers == ["unused"]


def test_a_damaged_copy_is_set_aside_and_fetched_again(server, tmp_path, capsys):
    server.answers = [200, 200]
    fetch(server.source, tmp_path).write_bytes(b"somebody's edit")
    assert fetch(server.source, tmp_path).read_bytes() == BODY
    assert "is damaged" in capsys.readouterr().err
    assert b"somebody's edit" in [path.read_bytes() for path in files_in(tmp_path)]


def test_a_damaged_copy_stays_in_place_until_a_sound_one_has_come(server, tmp_path):
    server.answers = [200, 404]
    path = fetch(server.source, tmp_path)
    path.write_bytes(b"damaged")
    with pytest.raises(UserError, match="404"):
        fetch(server.source, tmp_path)
    assert path.read_bytes() == b"damaged"


@pytest.mark.parametrize(
    ("shape", "cause"),
    [({"seasons": (2020, 2021)}, "lost the seasons 2021"), ({"columns": ("team",)}, "team")],
)
def test_a_rolling_file_must_keep_its_shape(server, tmp_path, shape, cause):
    server.answers = ["short"] * 3
    with pytest.raises(UserError, match=cause):
        fetch(server.source._replace(rolling=True, **shape), tmp_path)


def test_every_source_has_an_address_and_a_hash():
    for each in map(source, names()):
        assert each.url.startswith("https://")
        assert len(each.sha256) == 64
    assert source("nflverse/play_by_play_2031.parquet").url.endswith("play_by_play_2031.parquet")


def test_a_stand_in_is_taken_with_a_notice_and_the_source_stays_pinned(server, tmp_path, capsys):
    both = server.source._replace(stand_in=server.source.url + "?second", columns=("pick",))
    server.answers = [*["short"] * 3, "short", 200]
    assert fetch(both, tmp_path).read_bytes() == b"season,pick\n2020,1\n"
    assert "?second, as the download was refused (its SHA-256" in capsys.readouterr().err
    path = fetch(both, tmp_path)
    assert server.answers == [200]
    path.write_bytes(b"season,pick\n2020,2\n")
    assert fetch(both, tmp_path).read_bytes() == BODY


def test_a_users_file_at_a_downloads_path_is_left_alone(server, tmp_path, saved):
    theirs = saved("my notes", "own/file.csv")
    with pytest.raises(UserError, match="did not write it"):
        fetch(server.source, tmp_path)
    assert [path.read_text() for path in files_in(tmp_path)] == [theirs.read_text()] == ["my notes"]


def test_a_refusing_proxy_is_named(server, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("NO_PROXY", "")
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UserError, match="the proxy refused"):
            fetch(server.source, tmp_path)


def test_an_untrusted_certificate_is_named(server, tmp_path):
    pem = tmp_path / "own.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", pem, "-out", f"{pem}.crt"], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(f"{pem}.crt", pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with pytest.raises(UserError, match="certificate is not trusted"):
        fetch(server.source._replace(url=server.source.url.replace("http", "https")), tmp_path)
