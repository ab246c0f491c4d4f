"""A club moves from SQLite to PostgreSQL and back, by the commands, while people play."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from games.rules.record import verdict
from tests.conditions import eventually
from tests.install.players import BusyTable
from tests.people import play_to_the_end, start_match
from tests.servers import Installation, postgres_and_redis


def test_a_backup_taken_during_play_opens_on_the_other_database(tmp_path):
    old, backup = Installation(tmp_path / "old", CARDCLUB_RATE_LIMITS="off"), tmp_path / "club.zip"
    with old.serving() as server, ThreadPoolExecutor() as pool:
        people = [server.person(name) for name in ("ada", "bo", "李明")]
        club, stop = server.club_of(*people), threading.Event()
        start_match("jazzy_gops", people, club=club, options={"target": 1})
        busy = BusyTable(people, club, seed=1, turn_seconds=600)
        playing = pool.submit(busy.play_until, stop)
        try:
            eventually(lambda: len(busy.match_ids) > 1)
            before = list(busy.acknowledged)
            assert "Clubs: 1." in old.printed("backup", backup)
        finally:
            stop.set()
        playing.result()
    assert "never overwrites" in old.run("restore", backup).stderr

    with postgres_and_redis() as settings:
        new = Installation(tmp_path / "new", **settings)
        new.printed("restore", backup)
        with new.serving() as server:
            by_name = {person.name: person.at(server.url) for person in people}
            reader = by_name[people[0].name]
            running = reader.read("/matches/?status=active")["results"]
            assert running
            for match in running:
                play_to_the_end(match["id"], [by_name[name] for name in match["players"]])
            for match_id in {match_id for match_id, _, _ in before}:
                assert verdict(reader.read(f"/matches/{match_id}/record/"))["ranks"]
            archive = new.printed("export_archive", "--club", club)
            new.printed("backup", backup)

    back = Installation(tmp_path / "back")
    back.printed("restore", backup)
    assert as_records(back.printed("export_archive", "--club", club)) == as_records(archive)


def as_records(archive):
    return [json.loads(line) for line in archive.splitlines()]
