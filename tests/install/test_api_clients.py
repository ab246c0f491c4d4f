"""The manual's walk-throughs and a generated client, as they stand, against the running product."""

import importlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tests.conditions import eventually
from tests.history.helpers import Mirror, result
from tests.people import follow, ok, start_match

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
BIN = Path(sys.executable).parent


@contextmanager
def walk_through(heading, server, person, folder, *arguments):
    code = re.search(f"^## {heading}\n.*?```python\n(.*?)```", MANUAL, re.DOTALL | re.MULTILINE)[1]
    settings = {"API": f"{server.url}/api/v1", "CARDCLUB_TOKEN": person.token, "no_proxy": "*"}
    command = [sys.executable, "-u", "-c", code, *arguments]
    with subprocess.Popen(
        command, env=os.environ | settings, cwd=folder, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_first_walk_through_plays_a_match(server, tmp_path):
    with walk_through("Play", server, server.person("ada"), tmp_path) as process:
        assert "Gazump is over: 1st" in process.communicate(timeout=120)[0]


def test_the_second_follows_the_feed_and_carries_on_where_it_stopped(server, tmp_path):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)
    (tmp_path / "after").write_text("1")
    for text in ("First", "Second"):
        with walk_through("Follow", server, ada, tmp_path) as process:
            ok(bo.post(f"/clubs/{slug}/messages/", {"text": text}))
            assert f"said in Oak Street: {text}" in process.stdout.readline()
            latest = str(ada.read("/me/feed/")["latest"])
            eventually(lambda latest=latest: (tmp_path / "after").read_text() == latest)


def test_the_third_keeps_a_mirror(server, tmp_path):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)

    def is_mirrored():
        with walk_through("Mirror", server, ada, tmp_path, slug) as process:
            assert process.wait(60) == 0
        records = json.loads((tmp_path / f"{slug}.json").read_text())["records"].values()
        return sorted(records, key=lambda record: record["id"]) == Mirror(ada, slug).archive()

    for names in ((ada.name, "Di"), (ada.name, bo.name), (bo.name, "Ed")):
        ok(ada.post(f"/clubs/{slug}/results/", result(*names)))
    assert is_mirrored()
    ok(ada.post(f"/clubs/{slug}/guests/Di/merge/", {"into": bo.name, "similar": "skip"}))
    assert is_mirrored()
    assert None in [each["record"] for each in follow(ada, f"/clubs/{slug}/changes/")]


def test_a_feed_wakes_on_one_web_process_for_what_another_took(either_server):
    ada, bo, cy = map(either_server.person, ("ada", "bo", "cy"))
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy])
    after = follow(ada, "/me/feed/")[-1]["id"]
    with either_server.installation.another_web_server() as url, ThreadPoolExecutor() as pool:
        assert ada.at(url).read(f"/me/feed/?after={after}&wait=0.3")["results"] == []
        waiting = pool.submit(ada.at(url).read, f"/me/feed/?after={after}&wait=60")
        ok(bo.act(match_id, "resign"))
        (entry,) = waiting.result()["results"]
    assert entry["type"] == "resigned"
    assert [each["id"] for each in follow(ada, "/me/feed/", after)] == [entry["id"]]


def test_a_client_that_is_generated_from_the_schema_works_unedited(server, tmp_path, monkeypatch):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)
    match_id, (first, _) = start_match("gazump", [ada, bo], club=slug)
    (tmp_path / "schema.yaml").write_bytes(ada.get("/schema/").content)
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    flags = ["--path=schema.yaml", "--config=config.json", "--meta=none", "--fail-on-warning"]
    subprocess.run([BIN / "openapi-python-client", "generate", *flags], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    package, models = (importlib.import_module(f"cardclub_client{m}") for m in ("", ".models"))
    client = package.AuthenticatedClient(server.url, ada.token, httpx_args={"trust_env": False})

    def call(operation, *path, **query):
        module = f"cardclub_client.api.{operation.partition('_')[0]}.{operation}"
        reply = importlib.import_module(module).sync_detailed(*path, client=client, **query)
        assert reply.status_code < 300, reply.content
        return reply.parsed

    client.token = first.token
    match = call("matches_retrieve", match_id, text=True)
    assert (match.legal_move_labels, match.rating_changes) == (["Roll the dice"], None)
    call("matches_moves_create", match_id, body=match.legal_moves[0], text=True)
    assert "rolled" in call("matches_events_retrieve", match_id, text=True).results[1].text
    ok(bo.act(match_id, "resign"))
    eventually(lambda: ada.match(match_id)["rating_changes"])
    client = package.AuthenticatedClient(server.url, ada.token, httpx_args={"trust_env": False})
    (listed,) = call("matches_list", player=[ada.name, bo.name], since="2024-01-01").results
    assert call("me_feed_retrieve").results[-1].rating == listed.rating_changes[listed.seat]
    assert call("clubs_changes_retrieve", slug).results[0].record.players == listed.players
    share = call("clubs_shares_create", slug, body=models.NewShare(game="gazump"))
    assert call("clubs_shares_list", slug).results == [share]
    assert call("boards_retrieve", share.id).results[0].player == ada.name
    assert b"<svg" in call("boards_board_svg_retrieve", share.id).payload.read()
    call("clubs_shares_destroy", slug, share.id)
    assert call("clubs_shares_list", slug).results == []
