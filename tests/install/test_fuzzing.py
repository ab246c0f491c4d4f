"""Schemathesis against the running product: no 500, and no reply outside the schema."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.people import RemotePerson, ok, play_to_the_end, start_match
from tests.servers import Installation, postgres_and_redis

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# With these, the server would send a request to an address that the fuzzer made up.
CALLING_OUT = "/test/$"
REVOKING = "/tokens/"

CONFIG = """
[dictionaries]
ids = {{ values = {ids} }}
[parameters]
"path.slug" = "{club}"
"path.id" = {{ dictionary = "ids", probability = 0.9 }}
"path.player" = "{player}"
"path.key" = "cards"
"query.game" = {{ dictionary = "games", probability = 0.8 }}
"query.wait" = 0
[dictionaries.games]
values = ["gazump", "jazzy_gops"]
"""


@pytest.fixture(params=["postgres", pytest.param("sqlite", marks=pytest.mark.release)])
def web_server(request, tmp_path):
    """With no worker, so that no webhook which the fuzzer adds is ever called."""
    with contextlib.ExitStack() as stack:
        settings = stack.enter_context(postgres_and_redis()) if request.param == "postgres" else {}
        installation = Installation(tmp_path, CARDCLUB_RATE_LIMITS="off", **settings)
        installation.printed("prepare")
        yield installation, stack.enter_context(installation.another_web_server())


@pytest.mark.parametrize("phase", ["coverage", pytest.param("fuzzing", marks=pytest.mark.release)])
@pytest.mark.parametrize("caller", ["organiser", pytest.param("nobody", marks=pytest.mark.release)])
def test_schemathesis_finds_nothing(web_server, caller, phase, request):
    installation, url = web_server
    people = ada, bo, cy = [RemotePerson(url, name) for name in ("ada", "bo", "cy")]
    founded = {"slug": "oak", "name": "Oak", "visibility": "public"}
    code = ok(ada.post("/clubs/", founded))["invite_code"]
    for person in (bo, cy):
        ok(person.post("/clubs/oak/members/", {"invite_code": code}))
    ids = [
        play_to_the_end(*start_match("gazump", people, club="oak"))["id"],
        *(start_match(game, people, club="oak")[0] for game in ("gazump", "jazzy_gops")),
        ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo", None]}))["id"],
    ]
    installation.printed("rebuild_stats")
    config = CONFIG.format(ids=json.dumps(ids), club="oak", player="bo")
    (installation.folder / "schemathesis.toml").write_text(config)

    def fuzz(*selection):
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run", f"{url}/api/v1/schema/"),
                *("--checks", CHECKS, "--phases", phase, "--seed", "1"),
                *("--max-examples", str(request.config.getoption("examples"))),
                *("--suppress-health-check", "all", "--request-timeout", "60", "--no-color"),
                *selection,
            ],
            cwd=installation.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        print(done.stdout[done.stdout.index("SUMMARY") :])

    login = ("--header", f"Authorization: Bearer {ada.token}") if caller == "organiser" else ()
    fuzz("--exclude-path-regex", f"{CALLING_OUT}|{REVOKING}", *login)
    assert ada.get("/me/").status_code == 200, "The token must have lasted the whole run."
    fuzz("--include-path-regex", REVOKING, *login)
