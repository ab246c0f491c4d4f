"""`cardclub bot`, against the running product."""

import subprocess
from contextlib import contextmanager

from bench.servers import free_port
from tests.conditions import eventually
from tests.people import ok
from tests.records import ONE_DEAL
from tests.servers import CARDCLUB

FUSSY = """
def choose(match):
    if match["game"] == "gazump":
        raise ValueError("only Jazzy Gops")
    return match["legal_moves"][-1]
"""


@contextmanager
def running_bot(installation, url, token):
    """Yields a function that gives what it has said."""
    (installation.folder / "fussy.py").write_text(FUSSY)
    with (log := installation.folder / "bot.log").open("w") as output:
        process = subprocess.Popen(
            [CARDCLUB, "bot", "fussy.py", "--url", url],
            env=installation.environment | {"CARDCLUB_TOKEN": token},
            cwd=installation.folder,
            stderr=output,
        )
    try:
        yield log.read_text
    finally:
        process.kill()
        process.wait()


def finish_a_deal_with(ada, robot):
    asked = {"game": "jazzy_gops", "players": [ada.name, robot.name, "bot:random"]}
    match_id = ok(ada.post("/matches/", asked | {"options": ONE_DEAL}))["id"]
    eventually(lambda: ada.match(match_id)["status"] == "active", 60)
    ok(ada.act(match_id, "resign"))
    eventually(lambda: ada.match(match_id)["status"] == "finished", 60)


def test_a_bot_outlasts_a_restart_and_a_position_that_it_fails_in(installation):
    port = free_port()
    with installation.serving(port=port) as server:
        ada, robot = map(server.person, ("ada", "robot"))
        with running_bot(installation, server.url, robot.token) as said:
            asked = {"game": "gazump", "players": [ada.name, robot.name]}
            failing = ok(ada.post("/matches/", asked))["id"]
            ok(ada.put(f"/matches/{failing}/orders/", {"auto_roll": True, "gazump": "always"}))

            def has_failed():
                for move in ada.match(failing)["legal_moves"][:1]:
                    ada.move(failing, move)
                return "only Jazzy Gops" in said()

            eventually(has_failed, 60)
            finish_a_deal_with(ada, robot)
            server.stop()
            eventually(lambda: "Trying again" in said(), 60)
            with installation.serving(port=port):
                finish_a_deal_with(ada.at(server.url), robot)
            assert said().count("fussy.py raised an error") == 1
            assert f'"id": "{failing}"' in said()


def test_a_bot_comes_back_to_a_match_that_it_was_away_from(server, installation):
    ada, robot = map(server.person, ("ada", "robot"))
    asked = {"game": "jazzy_gops", "players": [ada.name, robot.name, "bot:random"]}
    match_id = ok(ada.post("/matches/", asked | {"turn_seconds": 2}))["id"]
    seat = ok(robot.act(match_id, "join"))["seat"]

    def robot_is(presence):
        match = ada.match(match_id)
        # A slow machine could make ada miss her own deadlines.
        if match["presence"][match["seat"]] == "away":
            ada.act(match_id, "return")
        if match["legal_moves"] and presence == "away" != match["presence"][seat]:
            ada.move(match_id, match["legal_moves"][0])
        return match["presence"][seat] == presence

    eventually(lambda: robot_is("away"), 60)
    ok(ada.put("/me/vacation/", {"days": 1}))
    with running_bot(installation, server.url, robot.token) as said:
        eventually(lambda: f"Came back to match {match_id}" in said(), 60)
    assert {"type": "back", "seat": seat}.items() <= next(
        event for event in ada.events(match_id) if event["type"] == "back" and event["seat"] == seat
    ).items()


def test_a_wrong_token_or_address_stops_the_bot_with_the_cause(server, installation):
    (installation.folder / "fussy.py").write_text(FUSSY)
    token = server.person("robot").token
    for url, given, told in (
        (server.url, "", "Put a token in CARDCLUB_TOKEN"),
        (server.url, "wrong", "did not accept the token"),
        (f"{server.url}/nowhere", token, "Is --url right?"),
    ):
        installation.environment["CARDCLUB_TOKEN"] = given
        done = installation.run("bot", "fussy.py", "--url", url)
        assert (done.returncode, told in done.stderr) == (1, True), done.stderr
