"""What holds across the whole API."""

import io
import json

import pytest
from django.core.management import call_command
from django.test import Client
from jsonschema import Draft202012Validator

from config.http.request_validation import MAX_BODY_BYTES
from games.errors import Code
from games.history.services.importing import imports, uploads
from tests.daily.helpers import play, review_all
from tests.history.helpers import result
from tests.people import against_bots, ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL
from tests.tournaments.events import cup
from tests.web.queries import query_for

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "malformed")),
        (b"[]", (400, "malformed")),
        (b"null", (400, "malformed")),
        (b"\xff\xfe\xfd", (400, "malformed")),
        (b'{"slug": "a", "name": "\\u0000"}', (400, "malformed")),
        (b'{"slug": "a", "name": "\\ud800"}', (400, "malformed")),
        (b'{"slug": "a", "name": "a", "x": ' + b"9" * 5000 + b"}", (400, "malformed")),
        (b'{"slug": "a", "name": "a", "x": ' + b"[" * 16 + b"]" * 16 + b"}", (400, "malformed")),
        (b"[" * 50_000, (400, "malformed")),
        (b" " * (MAX_BODY_BYTES + 1), (413, "too_large")),
    ],
    ids=range(10),
)
def test_a_bad_body_is_a_problem(ada, body, expected):
    assert problem(ada.post("/clubs/", body)) == expected


@pytest.mark.parametrize(
    "query",
    ["cursor=nonsense", "cursor=cD14", "cursor=cD14&waiting_on=me", "cursor=cD0A", "player=%00"],
)
def test_a_bad_query_is_a_problem(ada, query):
    assert problem(ada.get(f"/matches/?{query}")) == (400, "malformed")


def test_even_a_wrong_address_method_or_media_type_is_a_problem(ada, client):
    assert problem(ada.get("/nothing/")) == (404, "not_found")
    assert problem(ada.request("PUT", "/clubs/")) == (405, "method_not_allowed")
    assert problem(client.post("/api/v1/players/", {"username": "x"})) == (415, "not_json")
    assert "end with a slash" in ada.post("/clubs", {}).json()["detail"]


def test_tokens_work_across_origins_and_cookies_do_not(ada, client):
    asked = {"Origin": "https://example.org", "Access-Control-Request-Method": "POST"}
    headers = client.options("/api/v1/matches/", headers=asked).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "authorization" in headers["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in headers


def test_a_login_cookie_writes_only_with_its_csrf_token(ada):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ada.player)
    assert browser.get("/api/v1/me/").status_code == 200
    reply = browser.post("/api/v1/clubs/", {"slug": "a", "name": "a"}, "application/json")
    assert problem(reply) == (403, "not_allowed")


@pytest.fixture(scope="module")
def schema():
    printed = io.StringIO()
    options = {"validate": True, "fail_on_warn": True, "format": "openapi-json"}
    call_command("spectacular", stdout=printed, **options)
    return json.loads(printed.getvalue())


def test_the_schema_is_served_and_lists_every_code(schema, client):
    assert client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json() == schema
    codes = schema["components"]["schemas"]["Problem"]["properties"]["code"]["enum"]
    assert codes == [code.slug for code in Code]


@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
@pytest.mark.slow
def test_replies_fit_the_schema(schema, club, ada, bo, cy, game, options):
    def check(route, reader=ada):
        found = upload.public_id if "imports" in route else match_id
        found = practice if "hint" in route else found
        found = event.id if route.startswith("/tournaments/") else found
        found = share if route.startswith("/boards/") else found
        player = "Zed" if "merge" in route else "ada"
        path = route.format(id=found, slug="oak", player=player, key="cards", game=game, card=7)
        read = schema["paths"][f"/api/v1{route}"]["get"]
        takes_text = any(each["name"] == "text" for each in read.get("parameters", ()))
        reply = reader.read(f"{path}?{query_for(path, game)}{'text=true' * takes_text}")
        content = read["responses"]["200"]["content"]
        Draft202012Validator({**schema, **content["application/json"]["schema"]}).validate(reply)

    share = ok(ada.post("/clubs/oak/shares/", {"game": game}))["id"]
    practice = against_bots(ada, "jazzy_gops", 2)
    event = cup(ada, [ada, bo, cy], game)
    event.finish_all()
    ok(bo.post("/clubs/oak/messages/", {"text": "Hello"}))
    for loser in ("bo", "Zed"):
        ok(ada.post("/clubs/oak/results/", result("ada", loser)))
    sheet = io.BytesIO(b"Date,Game,Winner,Loser,Laps\n2024-01-01,Gazump,Ada,Bo,3")
    upload = uploads.create_upload(ada.player, "oak", "old.csv", sheet)
    assert imports.process_next_import()
    ok(ada.post("/matches/", {"game": game, "players": ["ada", "bo", None]}))
    match_id, seated = start_match(game, [ada, bo, cy], club="oak", options=options)
    ok(seated[0].move(match_id, seated[0].match(match_id)["legal_moves"][0]))
    check("/matches/{id}/events/", seated[1])
    play_to_the_end(match_id, seated, after_each_move=lambda _: check("/matches/{id}/"))
    ok(
        ada.post(
            "/clubs/oak/seasons/",
            {"name": "All", "first_day": "2024-01-01", "last_day": "2999-01-01"},
        )
    )
    play(bo)
    play(ada, pick=0)
    review_all()
    puzzle = ok(ada.post("/me/practice/"))["results"][0]
    ok(ada.post(f"/me/practice/{puzzle['id']}/answer/", {"move": puzzle["legal_moves"][0]}))
    for route in ("/me/channels/", "/clubs/oak/webhook/"):
        ok(ada.request("POST" if "me" in route else "PUT", route, {"url": "https://chat.test/"}))
    for route, operations in schema["paths"].items():
        replies = operations.get("get", {}).get("responses", {}).get("200", {})
        if "application/json" in replies.get("content", ()):
            check(route.removeprefix("/api/v1"))


def test_the_migrations_match_the_models():
    printed = io.StringIO()
    call_command("makemigrations", dry_run=True, stdout=printed)
    assert printed.getvalue().strip() == "No changes detected"
