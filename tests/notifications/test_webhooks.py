import pytest
from standardwebhooks import Webhook

from games.notifications.services import scheduling
from tests.people import Person, ok, problem, start_match

pytestmark = pytest.mark.django_db


def hook(person, receiver, **more):
    return ok(person.post("/me/channels/", {"url": receiver.url, **more}))


def invite_bo(person):
    return ok(person.post("/matches/", {"game": "gazump", "players": [person.name, "bo"]}))["id"]


def test_a_webhook_is_signed_and_tells_a_program_of_every_turn_and_no_card(
    time, receiver, ada, bo, cy
):
    verifier = Webhook(hook(bo, receiver)["secret"])
    match_id, _ = start_match("jazzy_gops", [bo, ada, cy])
    for card, person in zip("234", (ada, cy, bo), strict=True):
        time.passes(seconds=1)
        ok(person.move(match_id, {"turn": 0, "type": "bid", "card": card}))
    time.passes(seconds=1)
    first, second = (verifier.verify(body, headers) for headers, body in receiver.requests)
    assert first["id"] != second["id"]
    assert first.keys() == {
        "id",
        "type",
        "text",
        "url",
        "match",
        "game",
        "club",
        "player",
        "deadline",
    }
    assert (second["type"], second["match"], second["player"]) == ("your_turn", match_id, "bo")


@pytest.mark.parametrize(
    ("medium", "key", "start"),
    [
        ("slack", "text", "&lt;!here&gt; *@all* invites you"),
        ("discord", "content", r"\<!here\> \*\@all\* invites you"),
    ],
)
def test_in_a_chat_a_name_stays_text(time, receiver, club, bo, medium, key, start):
    hook(bo, receiver, format=medium)
    match_id = invite_bo(Person.signed_up("<!here> *@all*").joins(club))
    time.passes(seconds=2)
    (payload,) = receiver.payloads
    assert payload[key].startswith(start)
    assert f"/matches/{match_id}/" in payload[key]
    assert payload.get("mrkdwn") is False or payload["allowed_mentions"] == {"parse": []}


def test_a_failure_is_retried_ever_less_often_under_the_same_id(time, receiver, ada, bo):
    hook(bo, receiver)
    receiver.replies = [(500, {})] * 3
    invite_bo(ada)
    tried_at = []
    for second in range(0, 100, 5):
        before = len(receiver.requests)
        time.passes(seconds=5)
        tried_at += [second] * (len(receiver.requests) - before)
    assert tried_at == [0, 5, 20, 65]
    assert len({payload["id"] for payload in receiver.payloads}) == 1
    assert bo.read("/me/channels/")["results"][0]["last_error"] == ""


def test_a_notice_is_given_up_after_two_days(time, receiver, ada, bo):
    hook(bo, receiver)
    receiver.replies = [(500, {})]
    invite_bo(ada)
    time.passes(seconds=1)
    time.passes_unseen(days=2)
    scheduling.delete_old_deliveries()
    time.passes(seconds=1)
    assert len(receiver.requests) == 1


def test_a_notice_outlives_a_sender_that_dies(time, receiver, ada, bo):
    hook(bo, receiver)
    invite_bo(ada)
    scheduling.schedule_deliveries()
    assert (len(scheduling.lease_due_channels()), scheduling.lease_due_channels()) == (1, [])
    time.passes(seconds=30)
    assert len(receiver.requests) == 1


def test_a_clubs_one_webhook_hears_of_open_seats_and_results(
    time, receiver, club, ada, bo, outsider
):
    route, body = "/clubs/oak/webhook/", {"url": receiver.url, "format": "slack"}
    assert problem(bo.put(route, body)) == (403, "not_organiser")
    assert problem(outsider.put(route, body)) == (404, "not_found")
    assert problem(ada.put(route, {**body, "kinds": ["your_turn"]})) == (400, "malformed")
    assert ok(ada.put(route, body))["id"] == ok(ada.put(route, body))["id"]
    assert problem(bo.get(route)) == (403, "not_organiser")
    assert ada.post(f"{route}test/").status_code == 204
    match_id = ok(
        ada.post("/matches/", {"game": "gazump", "players": ["ada", None], "club": "oak"})
    )["id"]
    time.passes(seconds=2)
    ok(bo.act(match_id, "join"))
    ok(ada.act(match_id, "resign"))
    time.passes(seconds=2)
    assert [payload["text"].partition("\n")[0] for payload in receiver.payloads] == [
        "This is a test from Cardclub.",
        "ada is looking for players for Gazump.",
        "Gazump is over: 1st bo (6), 2nd ada (resigned).",
    ]
    assert ada.request("DELETE", route).status_code == 204
    assert problem(ada.get(route)) == (404, "not_found")


def test_a_failed_test_says_what_the_receiver_answered(receiver, bo):
    receiver.replies = [(404, {})]
    reply = bo.post(f"/me/channels/{hook(bo, receiver)['id']}/test/")
    assert problem(reply) == (422, "not_delivered")
    assert "answered 404" in reply.json()["detail"]


@pytest.mark.parametrize(
    "url",
    [
        "chat.test",
        "ftp://chat.test/",
        "http://",
        "http://a:b@chat.test/",
        "http://a.test:x/",
        "http://a b/",
    ],
)
def test_an_unusable_address_is_refused(bo, url):
    assert problem(bo.post("/me/channels/", {"url": url})) == (400, "malformed")


def test_a_player_has_a_limited_number_of_channels(receiver, bo):
    for _ in range(10):
        hook(bo, receiver)
    assert problem(bo.post("/me/channels/", {"url": receiver.url})) == (422, "too_many")
