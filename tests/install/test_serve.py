import contextlib
import io
import os
import re
import signal
import socket
from importlib.metadata import requires
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
import segno
import trustme
from django.contrib.staticfiles.finders import find
from django.templatetags.static import static

from bench.servers import Redis, free_port, is_healthy
from bench.sites import web_process_of
from tests.conditions import eventually
from tests.figures.helpers import GAMES, counted_figures, table
from tests.people import RemotePerson, ok, problem
from tests.records import as_lines, season_of
from tests.servers import Installation, is_running

CHECKED = (
    "URL",
    "SMTP_URL",
    "MAIL_FROM",
    "WEBHOOK_ALLOW",
    "PROXIES",
    "RATE_LIMITS",
    "SIGN_UP",
    "LOG",
)


def test_the_demo_is_added_once_and_nothing_outlives_the_server(installation):
    with installation.serving("--demo") as server:
        login = re.search(r"Login: (\S+), password (\S+)", server.output)
        reader = RemotePerson(server.url)
        ok(reader.post("/tokens/", {"username": login[1], "password": login[2]}))
        boards = [f"/clubs/demo/leaderboard/?game={game}" for game in GAMES]
        eventually(lambda: not any(reader.read(board)["updating"] for board in boards), 90)
        figures, children = counted_figures(reader, "demo"), server.children()
        assert sum(row["wins"] for board in figures[:2] for row in board) == 300
        assert "simulated" in reader.http.get("/clubs/demo/").text
        eventually(lambda: list((installation.folder / "data" / "backups").glob("daily-*.zip")))
        assert server.stop() == 0
        assert children
        assert not any(map(is_running, children))
        assert len(server.output.splitlines()) == 6, server.output
    key = (installation.folder / "data" / "secret-key").read_text()

    with installation.serving("--demo") as server:
        assert login[0] in server.output
        assert (installation.folder / "data" / "secret-key").read_text() == key
        assert counted_figures(RemotePerson(server.url), "demo") == figures
        children = server.children()
        server.process.kill()
        eventually(lambda: not any(map(is_running, children)))

    installation.printed("backup", "all.zip")
    restored = Installation(installation.folder / "restored")
    restored.printed("restore", installation.folder / "all.zip")
    with restored.serving("--demo") as server:
        assert login[0] in server.output


def test_the_sweep_analyses_an_import_whose_task_was_lost(either_server, tmp_path):
    ada = either_server.person("ada")
    slug = either_server.club_of(ada)
    (tmp_path / "old.jsonl").write_text(as_lines(season_of("gazump", 5)))
    settings = {**either_server.installation.environment, "CELERY_BROKER_URL": "memory://"}
    done = Installation(tmp_path, **settings).run("import_archive", "old.jsonl", "--club", slug)
    assert done.returncode == 0, done.stderr
    rows = eventually(lambda: table(ada, "leaderboard", "gazump", slug))
    assert sum(row["wins"] for row in rows) == 5


def test_the_server_reads_a_chunked_body_and_refuses_a_huge_one(server):
    ada = server.person("ada")
    headers = {"Authorization": f"Bearer {ada.token}", "Content-Type": "application/json"}
    chunks = iter([b'{"slug": "chunked", ', b'"name": "Chunked"}'])
    assert ada.http.post("/api/v1/clubs/", content=chunks, headers=headers).status_code == 201
    huge = ada.http.post("/api/v1/clubs/", content=b" " * 3_000_000, headers=headers)
    assert problem(huge) == (413, "too_large")


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Only Linux lets it choose.")
def test_the_web_servers_threads_share_one_core_and_the_workers_have_all(server):
    server.person("ada")
    serve = psutil.Process(server.process.pid)
    web = web_process_of(serve)
    assert len({core for each in web.threads() for core in os.sched_getaffinity(each.id)}) == 1
    for child in set(serve.children()) - {web}:
        assert os.sched_getaffinity(child.pid) == os.sched_getaffinity(0)


def test_only_the_web_process_holds_the_port(server):
    serve = psutil.Process(server.process.pid)
    listening = [
        child
        for child in serve.children()
        if any(each.status == psutil.CONN_LISTEN for each in child.net_connections())
    ]
    assert listening == [web_process_of(serve)]


def test_under_nohup_a_hang_up_stops_nothing(installation):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with installation.serving() as server:
            eventually(lambda: is_healthy(server.url, "?strict"))
            ada, everyone = server.person("ada"), psutil.Process(server.process.pid).children()
            for _ in range(2):
                # A review shows that the worker is up, with its signals set.
                asked = {"game": "gazump", "players": [ada.name, "bot:random"]}
                path = f"/matches/{ok(ada.post('/matches/', asked))['id']}/"
                ok(ada.post(f"{path}resign/"))
                eventually(lambda path=path: ada.get(f"{path}review/").status_code == 200, 90)
                for process in everyone:
                    process.send_signal(signal.SIGHUP)
            assert psutil.Process(server.process.pid).children() == everyone
    finally:
        signal.signal(signal.SIGHUP, usual)


def test_a_busy_port_gets_one_sentence(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = installation.run("serve", "--port", port)
    assert done.returncode == 1
    assert done.stderr == f"CommandError: Port {port} is in use: choose another with --port.\n"


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        *((f"CARDCLUB_{name}", "cards.example.org") for name in CHECKED),
        ("CARDCLUB_URL", "https://cards example.org"),
        ("DATABASE_URL", "cards.example.org"),
        ("DATABASE_URL", "postgres://127.0.0.1"),
        ("CELERY_BROKER_URL", "localhost:6379"),
        ("CELERY_BROKER_URL", "redis://127.0.0.1:port"),
    ],
)
def test_a_bad_setting_gets_one_sentence(tmp_path, setting, value):
    done = Installation(tmp_path, **{setting: value}).run("serve", "--port", "0")
    assert done.returncode == 1
    assert re.fullmatch(f"{setting} must .*\\.\n", done.stderr)


def test_a_database_that_is_down_gets_one_sentence(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgres://cardclub:secret@127.0.0.1:{not_listening.getsockname()[1]}/cardclub"
        done = Installation(tmp_path, DATABASE_URL=url).run("serve", "--port", "0")
    assert done.returncode == 1
    assert re.fullmatch(r"The database cannot be used \(.*refused\)\.\n", done.stderr)
    assert "secret" not in done.stderr


@pytest.mark.parametrize("label", ["charset=hex", "charset=utf-16", "charset*=nothing''%41"])
def test_a_charset_that_a_request_names_is_ignored(server, label):
    ada = server.person("ada")
    headers = {"Content-Type": f"application/json; {label}"}
    assert ok(ada.request("GET", "/matches/?game=gazump", None, headers))["results"] == []


def test_help_lists_cardclubs_own_commands_with_what_they_do(installation):
    printed = installation.printed("help")
    assert re.search(r"^  backup +Copy all the data", printed, re.MULTILINE)
    assert re.search(r"^  arena +Play bots", printed, re.MULTILINE)
    assert "flush" not in printed


def test_a_server_for_the_network_prints_an_address_that_a_phone_can_open(installation):
    with installation.serving("--host", "0.0.0.0") as server:
        url = re.search(r"Cardclub is at (\S+)", server.output)[1]
        assert not ip_address(urlsplit(url).hostname).is_unspecified
        port = urlsplit(url).port
        for host in (urlsplit(url).netloc, "laptop.local"):
            page = httpx.get(f"http://127.0.0.1:{port}/", headers={"Host": host}, trust_env=False)
            assert page.status_code == 200
        segno.make_qr(url).terminal(code := io.StringIO(), border=2, compact=True)
        eventually(lambda: code.getvalue() in server.output)


def test_a_data_folder_that_cannot_be_used_gets_one_sentence(installation):
    (installation.folder / "data").mkdir()
    (installation.folder / "data" / "queue").write_text("in the way")
    done = installation.run("serve", "--port", "0")
    assert re.fullmatch(r".*/queue cannot be used \(File exists\)\.\n", done.stderr)


def test_time_zones_need_none_of_the_systems_files(tmp_path):
    zone = "import zoneinfo; print(zoneinfo.ZoneInfo('Asia/Calcutta'))"
    assert "tzdata" in "".join(requires("cardclub"))
    printed = Installation(tmp_path, PYTHONTZPATH="").printed("shell", "-v0", "-c", zone)
    assert printed == "Asia/Calcutta\n"


def test_stalled_uploads_and_downloads_leave_the_site_answering(server):
    ada = server.person("ada")
    slug, address = server.club_of(ada), urlsplit(server.url)
    head = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {ada.token}\r\n"
    form = "Content-Type: multipart/form-data; boundary=x\r\nContent-Length: 999999\r\n"
    script = static("drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js")
    requests = [
        f"POST /api/v1/clubs/{slug}/imports/ {head}{form}\r\n--x",
        f"GET {script} {head}\r\n",
    ]
    with contextlib.ExitStack() as stalled:
        for request in requests * 20:
            client = stalled.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            client.connect((address.hostname, address.port))
            client.sendall(request.encode())
        assert ada.read(f"/clubs/{slug}/imports/")["results"] == []
        assert (
            ada.http.get(script).content == Path(find(script.removeprefix("/static/"))).read_bytes()
        )


@pytest.mark.parametrize(
    ("name", "is_trusted", "connects"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("cards.example.org", True, False)],
)
@pytest.mark.parametrize("in_address", [False, True])
def test_rediss_checks_the_certificate(tmp_path, name, is_trusted, connects, in_address):
    authority, port, pem = trustme.CA(), free_port(), tmp_path / "redis.pem"
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    tls = ["--tls-port", str(port), "--tls-cert-file", pem, "--tls-key-file", pem]
    url, trusted = f"rediss://127.0.0.1:{port}/0", str(tmp_path / "ca.pem")
    settings = {"CELERY_BROKER_URL": url, "SSL_CERT_FILE": trusted}
    if in_address:
        settings = {"CELERY_BROKER_URL": f"{url}?ssl_ca_certs={trusted}"}
    # Later versions of redis-py check the name unasked, so see that it is asked for.
    send = """from config.celery import app
assert all(each.ssl["ssl_check_hostname"] for each in (app.connection_for_read(), app.connection()))
app.send_task("games.tidy")"""
    with Redis(*map(str, tls), "--tls-auth-clients", "no"):
        done = Installation(tmp_path, **settings).run("shell", "-c", send)
    assert (done.returncode == 0, "verify failed" in done.stderr) == (connects, not connects)


def test_a_crowd_that_hangs_up_on_downloads_leaves_every_slot_free(either_server):
    ada = either_server.person("ada")
    slug, address = either_server.club_of(ada), urlsplit(either_server.url)
    path = f"/clubs/{slug}/moves.csv?game=gazump"
    for _ in range(16):
        with socket.create_connection((address.hostname, address.port)) as client:
            client.sendall(f"GET /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert eventually(lambda: ada.get(path).status_code == 200)
    assert "ERROR" not in either_server.output
