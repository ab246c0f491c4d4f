"""Each release's database, backup and archive open in this one, with its logins and matches."""

import contextlib
import gzip

import pytest

from games.rules.record import verdict
from tests.conditions import eventually
from tests.figures.helpers import all_figures, table
from tests.history.helpers import Mirror
from tests.people import PASSWORD, RemotePerson, ok, play_to_the_end
from tests.releases.kept import RELEASES, expected_of, secret_key_of, trimmed
from tests.servers import Installation, postgres_and_redis

# The time since the release is an outage, which is added to these.
CLOCKS = ("deadline", "deadlines", "expires_at")


def games_played(reader, game):
    return sum(row["played"] for row in table(reader, "leaderboard", game))


@pytest.mark.parametrize(
    "source",
    [
        "database",
        "backup on PostgreSQL",
        pytest.param("backup on SQLite", marks=pytest.mark.release),
    ],
)
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_it_opens_whole_and_plays_on(release, source, tmp_path):
    expected = expected_of(release)
    with contextlib.ExitStack() as stack:
        settings = stack.enter_context(postgres_and_redis()) if "PostgreSQL" in source else {}
        installation = Installation(tmp_path, **settings)
        if source == "database":
            (tmp_path / "data").mkdir()
            database = gzip.decompress((release / "cardclub.sqlite3.gz").read_bytes())
            (tmp_path / "data" / "cardclub.sqlite3").write_bytes(database)
            (tmp_path / "data" / "secret-key").write_text(secret_key_of(release))
        else:
            installation.printed("restore", release / "backup.zip")
        server = stack.enter_context(installation.serving())
        people = {name: RemotePerson(server.url) for name in expected["tokens"]}
        for name, token in expected["tokens"].items():
            people[name].token = token
        ada = people["ada"]

        ok(ada.post("/tokens/", {"username": "ada", "password": PASSWORD}))
        for name, cookie in expected.get("logins", {}).items():
            page = RemotePerson(server.url).http.get("/", headers={"Cookie": f"sessionid={cookie}"})
            assert f"Hello, <bdi>{name}</bdi>" in page.text
        then = [{k: v for k, v in each.items() if k not in CLOCKS} for each in expected["matches"]]
        assert trimmed(ada.read("/matches/")["results"], then) == then
        eventually(lambda: trimmed(all_figures(ada), expected["figures"]) == expected["figures"])
        for path, reply in expected.get("replies", {}).items():
            assert trimmed(ada.read(path), reply) == reply

        mirror = Mirror(ada)
        assert mirror.caught_up() == mirror.archive() != []

        unfinished = [match for match in then if match["status"] in ("open", "active")]
        assert len(unfinished) == 3
        played = {game: games_played(ada, game) for game in ("gazump", "jazzy_gops")}
        for match in unfinished:
            names = ok(people["bo"].act(match["id"], "join"))["players"]
            end = play_to_the_end(match["id"], [people.get(name, ada) for name in names])
            record = ada.read(f"/matches/{match['id']}/record/")
            assert verdict(record)["ranks"] == end["result"]["ranks"]
            assert "timeout" not in {event["source"] for event in record["events"]}
        # One match of each game is the club's, and has three players.
        eventually(lambda: all(games_played(ada, game) == n + 3 for game, n in played.items()))
        assert mirror.caught_up() == mirror.archive()
