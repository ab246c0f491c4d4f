"""Nobody can keep a table waiting."""

import pytest

from games.models import Match
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db


def create(person, players, game="gazump", **settings):
    return ok(person.post("/matches/", {"game": game, "players": players, **settings}))["id"]


def seat(person, match_id, number, player):
    return person.put(f"/matches/{match_id}/seats/{number}/", {"player": player})


def test_declining_or_leaving_opens_the_seat(ada, bo, cy):
    match_id = create(ada, ["ada", "bo", None, None])
    ok(cy.act(match_id, "join"))
    for _ in range(2):
        ok(bo.act(match_id, "decline"))
        match = ok(cy.act(match_id, "leave"))
    assert (match["players"], match["seat"]) == (["ada", None, None, None], None)
    assert bo.read("/matches/?waiting_on=me")["results"] == []


@pytest.mark.parametrize("action", ["cancel", "leave"])
def test_the_creator_can_call_it_off(ada, bo, action):
    match_id = create(ada, ["ada", "bo"])
    match = ok(ada.act(match_id, action))
    assert (match["status"], match["abandonment"]) == ("abandoned", "cancelled")
    assert ok(ada.act(match_id, action)) == match
    assert problem(bo.act(match_id, "join")) == (409, "match_over")
    assert bo.read("/matches/?waiting_on=me")["results"] == []


def test_the_creator_can_reopen_a_seat_or_give_it_to_someone_else_or_a_bot(ada, bo, cy):
    match_id = create(ada, ["ada", "bo", None], "jazzy_gops")
    assert ok(seat(ada, match_id, 1, None))["players"] == ["ada", None, None]
    match = ok(seat(ada, match_id, 1, "bot:strong"))
    assert (match["joined"], match["rated"]) == ([True, True, False], False)
    assert ok(seat(ada, match_id, 1, "cy"))["rated"] is True
    assert problem(seat(ada, match_id, 2, "cy")) == (422, "bad_seating")
    assert problem(seat(ada, match_id, 0, None)) == (422, "bad_seating")
    assert problem(seat(ada, match_id, 3, None)) == (404, "not_found")
    ok(cy.act(match_id, "join"))
    assert ok(seat(ada, match_id, 1, "CY"))["joined"][1]
    assert ok(seat(ada, match_id, 2, "bot:random"))["status"] == "active"


def test_the_creator_can_start_with_those_present_where_the_game_allows(ada, bo, cy):
    gazump, jazzy = (
        create(ada, ["cy", "ada", None, "bo"]),
        create(ada, ["ada", "bo", None], "jazzy_gops"),
    )
    assert problem(ada.act(gazump, "start")) == (422, "bad_seating")
    for match_id in (gazump, jazzy):
        ok(bo.act(match_id, "join"))
    assert problem(ada.act(jazzy, "start")) == (422, "bad_seating")
    started = ok(ada.act(gazump, "start"))
    assert (sorted(started["players"]), started["state"]["hand_sizes"]) == (["ada", "bo"], [6, 6])
    assert cy.read("/matches/")["results"] == []


def test_only_the_creator_manages_a_match_and_only_while_it_is_open(ada, bo):
    match_id = create(ada, ["ada", "bo"])
    for reply in (
        bo.act(match_id, "start"),
        bo.act(match_id, "cancel"),
        seat(bo, match_id, 1, None),
    ):
        assert problem(reply) == (403, "not_creator")
    assert problem(ada.act(match_id, "resign")) == (409, "match_not_started")
    ok(bo.act(match_id, "join"))
    for reply in (
        bo.act(match_id, "leave"),
        ada.act(match_id, "cancel"),
        seat(ada, match_id, 1, None),
    ):
        assert problem(reply) == (409, "match_started")


def test_an_open_match_expires(time, ada, bo):
    match_id = create(ada, ["ada", "bo"])
    time.passes(days=13)
    assert ada.match(match_id)["status"] == "open"
    time.passes(days=1)
    assert ada.match(match_id)["abandonment"] == "expired"
    assert bo.read("/matches/?waiting_on=me")["results"] == []


def test_resigning_is_final_safe_to_repeat_and_ranks_last(ada, bo, cy):
    match_id, seated = start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL)
    match = ok(seated[0].act(match_id, "resign"))
    assert (match["presence"][0], match["waiting_on"]) == ("resigned", [1, 2])
    assert ok(seated[0].act(match_id, "resign")) == match
    assert problem(seated[0].act(match_id, "return")) == (409, "resigned")
    assert play_to_the_end(match_id, seated)["result"]["ranks"][0] == 3
    assert seated[0].act(match_id, "resign").status_code == 200
    assert problem(seated[1].act(match_id, "resign")) == (409, "match_over")


def test_a_rematch_invites_the_same_table_and_the_second_to_ask_joins_it(club, ada, bo):
    match_id, _ = start_match("gazump", [ada, bo], club="oak", turn_seconds=77)
    assert problem(bo.act(match_id, "rematch")) == (409, "match_not_over")
    ok(ada.act(match_id, "resign"))
    first, again, second = (person.act(match_id, "rematch") for person in (bo, bo, ada))
    assert [reply.status_code for reply in (first, again, second)] == [201, 200, 200]
    assert (first.json()["status"], first.json()["turn_seconds"]) == ("open", 77)
    assert (second.json()["id"], second.json()["status"]) == (first.json()["id"], "active")
    assert club.matches.count() == Match.objects.count() == 2
    ok(bo.act(second.json()["id"], "resign"))
    assert ok(ada.act(match_id, "rematch"))["status"] == "open"
