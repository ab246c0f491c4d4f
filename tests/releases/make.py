"""Keeps this release's data for every later one to open. `make keep-release` runs it."""

import gzip
import json
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.conditions import eventually
from tests.figures.helpers import all_figures, table
from tests.people import RemotePerson, login_cookie, ok, play_to_the_end, start_match
from tests.records import ONE_DEAL, as_lines, season_of
from tests.servers import Installation
from tests.tournaments.events import cup, league

RESULT = {
    "game": "gazump",
    "date": "2024-02-01",
    "players": [{"name": "ada", "place": 1}, {"name": "Žofie", "place": 2}],
}
SEASON = {"name": "Winter", "first_day": "2024-01-01", "last_day": "2024-03-31"}


def fill(server):
    people = ada, bo, cy = [RemotePerson(server.url, name) for name in ("ada", "bo", "cy")]
    code = ok(ada.post("/clubs/", {"slug": "oak", "name": "Oak Street"}))["invite_code"]
    for person in (bo, cy):
        ok(person.post("/clubs/oak/members/", {"invite_code": code}))
    ok(ada.post("/clubs/oak/seasons/", SEASON))
    ok(ada.post("/clubs/oak/results/", RESULT))
    ok(cy.post("/me/channels/", {"url": "https://chat.invalid/", "kinds": []}))
    old = server.installation.folder / "old.jsonl"
    old.write_text(as_lines([*season_of("gazump", 3), *season_of("jazzy_gops", 2)]))
    server.installation.printed("import_archive", old, "--club", "oak")

    play_to_the_end(*start_match("jazzy_gops", people, club="oak", options=ONE_DEAL))
    voided = play_to_the_end(*start_match("gazump", [ada, bo], club="oak"))
    ok(ada.post(f"/matches/{voided['id']}/void/", {"reason": "A trial"}))

    evening = cup(ada, people, "gazump", rounds=1)
    evening.finish_all()
    spring = league(ada, people, start=False)
    ok(bo.post("/clubs/oak/messages/", {"text": "Well played, @ada"}))

    gazump, (first, *_) = start_match("gazump", people, club="oak")
    ok(first.move(gazump, {"turn": 0, "type": "roll"}))
    jazzy, _ = start_match("jazzy_gops", people, club="oak", options=ONE_DEAL)
    ok(ada.move(jazzy, {"turn": 0, "type": "bid", "card": "A", "ace": "high"}))
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo", "bot:strong"]}))

    eventually(lambda: sum(row["played"] for row in table(ada, "leaderboard", "jazzy_gops")) == 9)
    server.installation.printed("rebuild_stats")
    others = [f"{evening.path}standings/", f"{spring.path}entrants/", "/clubs/oak/messages/"]
    return {
        "tokens": {person.name: person.token for person in people},
        "logins": {person.name: login_cookie(server.url, person.name) for person in people},
        "matches": ada.read("/matches/")["results"],
        # Less the coach's verdicts, which come in later, and may be bettered.
        "figures": [[f for f in each if f.get("key") != "choices"] for each in all_figures(ada)],
        "replies": {path: ada.read(path) for path in others},
    }


def keep_this_release():
    kept = Path(__file__).with_name(version("cardclub"))
    kept.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch))
        with installation.serving() as server:
            expected = fill(server)
            schema = RemotePerson(server.url).read("/schema/?format=json")
        with sqlite3.connect(f"{scratch}/data/cardclub.sqlite3") as database:
            # Or the logins would end, and their test fail, a year after the release.
            database.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        installation.printed("backup", kept / "backup.zip")
        (kept / "archive.jsonl").write_text(installation.printed("export_archive", "--club", "oak"))
        database.execute(f"VACUUM INTO '{scratch}/whole'")
        whole = Path(scratch, "whole").read_bytes()
    (kept / "cardclub.sqlite3.gz").write_bytes(gzip.compress(whole))
    (kept / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))
    (kept / "openapi.json").write_text(json.dumps(schema, separators=(",", ":")))
