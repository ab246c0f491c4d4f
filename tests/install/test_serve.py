import os
import re
import socket

import psutil
import pytest

from bench.sites import web_process_of
from tests.analytics.figures import all_figures, table
from tests.conditions import eventually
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
        eventually(lambda: table(reader, "leaderboard", "gazump", "demo"))
        eventually(lambda: table(reader, "leaderboard", "jazzy_gops", "demo"))
        figures, children = all_figures(reader, "demo"), server.children()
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
        assert all_figures(RemotePerson(server.url), "demo") == figures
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
