import pytest

from games.models import Match
from tests.people import ok, problem, start_match

pytestmark = pytest.mark.django_db


def listed(person, query=""):
    return [match["id"] for match in person.read(f"/matches/?{query}")["results"]]


def test_a_match_starts_when_the_invited_and_the_open_seats_are_filled(ada, bo, cy, outsider):
    created = ada.post("/matches/", {"game": "jazzy_gops", "players": [None, "ada", "BO"]})
    match = created.json()
    assert (created.status_code, match["status"], match["state"]) == (201, "open", None)
    assert match["players"] == [None, "ada", "bo"]
    assert match["options"] == {"target": 100, "joker": "rides", "tie_points": "own"}
    join = f"/matches/{match['id']}/join/"
    assert ok(cy.post(join))["status"] == "open"
    assert problem(outsider.post(join)) == (409, "no_free_seat")
    started = ok(bo.post(join))
    assert (started["status"], started["waiting_on"]) == ("active", [0, 1, 2])
    assert started["players"][started["seat"]] == "bo"
    assert ok(bo.post(join)) == started == bo.match(match["id"])


def test_the_seat_order_is_drawn(ada, bo):
    assert {start_match("gazump", [ada, bo])[1][0].name for _ in range(10)} == {"ada", "bo"}


@pytest.mark.parametrize(
    ("change", "status", "named"),
    [
        ({"game": "chess"}, 400, "gazump or jazzy_gops"),
        ({"players": "ada"}, 400, "players"),
        ({"players": ["ada", 7]}, 400, "players"),
        ({"options": {"target": 5}}, 400, "no options"),
        ({"turn_seconds": 1}, 400, "turn_seconds"),
        ({"turn_seconds": 30 * 86400 + 1}, 400, "turn_seconds"),
        ({"club": "none"}, 404, "club"),
        ({"players": ["ada"]}, 422, "2 to 8 players"),
        ({"players": ["ada", *[None] * 8]}, 422, "2 to 8 players"),
        ({"players": ["ada", "Ada"]}, 422, "only one seat"),
        ({"players": [None, None]}, 422, "include you"),
        ({"players": ["ada", "nobody"]}, 422, "nobody"),
    ],
)
def test_a_bad_match_is_refused_with_its_cause(ada, change, status, named):
    reply = ada.post("/matches/", {"game": "gazump", "players": ["ada", None], **change})
    assert problem(reply)[0] == status
    assert named in reply.json()["detail"]
    assert not Match.objects.exists()


def test_an_idempotency_key_makes_creating_safe_to_repeat(ada, bo):
    body, key = {"game": "gazump", "players": ["ada", "bo"]}, {"Idempotency-Key": "k"}
    first = ok(ada.post("/matches/", body, **key))
    assert ok(ada.post("/matches/", body, **key)) == first
    reused = ada.post("/matches/", {**body, "rated": False}, **key)
    assert problem(reused) == (409, "idempotency_key_reused")
    assert ok(bo.post("/matches/", body, **key))["id"] != first["id"]
    assert Match.objects.count() == 2


def test_the_list_holds_your_own_matches_unless_a_club_is_given(club, ada, bo, cy, anonymous):
    in_club, _ = start_match("gazump", [ada, bo], club="oak")
    friendly, _ = start_match("jazzy_gops", [ada, bo, cy])
    invitation = ok(cy.post("/matches/", {"game": "gazump", "players": ["cy", "ada"]}))["id"]
    assert listed(ada) == [invitation, friendly, in_club]
    assert listed(cy, "club=oak") == [in_club]
    assert listed(ada, "status=open") == [invitation]
    assert listed(ada, "game=jazzy_gops") == [friendly]
    assert listed(ada, "player=BO") == [friendly, in_club]
    assert problem(ada.get("/matches/?status=paused")) == (400, "malformed")
    assert problem(anonymous.get("/matches/")) == (401, "not_authenticated")


def test_waiting_on_me_lists_turns_and_invitations_most_urgent_first(ada, bo, cy):
    playing, (first, second) = start_match("gazump", [ada, bo])
    body = {"game": "gazump", "players": ["ada", "bo"]}
    invitation = ok(second.post("/matches/", body))["id"]
    urgent, _ = start_match("jazzy_gops", [ada, bo, cy], turn_seconds=60)
    assert listed(first, "waiting_on=me") == [urgent, playing, invitation]
    assert listed(second, "waiting_on=me") == [urgent]


@pytest.mark.parametrize("query", ["", "&waiting_on=me"])
def test_paging_gives_each_match_once_while_more_are_made(ada, bo, query):
    def create():
        return ok(bo.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))["id"]

    made = {create() for _ in range(7)}
    page, seen = ada.read(f"/matches/?limit=3{query}"), []
    late = create()
    while page:
        seen += [match["id"] for match in page["results"] if match["id"] != late]
        page = page["next"] and ada.read(page["next"])
    assert sorted(seen) == sorted(made)
