import pytest

from games.rules.bots import BOTS
from tests.people import ok, problem
from tests.records import ONE_DEAL


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_a_match_against_bots_starts_at_once_waits_only_for_you_and_is_unrated(ada, game, options):
    players = ["ada", *(BOTS if game == "gazump" else BOTS[1:])]
    match = ok(ada.post("/matches/", {"game": game, "players": players, "options": options}))
    while match["status"] == "active":
        assert match["waiting_on"] == [match["seat"]]
        match = ok(ada.move(match["id"], match["legal_moves"][0]))
    assert (match["status"], match["rated"]) == ("finished", False)
    others = [e for e in ada.events(match["id"]) if e.get("seat", match["seat"]) != match["seat"]]
    assert {event["source"] for event in others} == {"bot"}


@pytest.mark.django_db
def test_bots_left_to_themselves_finish_over_the_next_ticks(time, ada):
    match = ok(
        ada.post("/matches/", {"game": "jazzy_gops", "players": ["ada", *["bot:random"] * 2]})
    )
    assert ok(ada.act(match["id"], "resign"))["status"] == "active"
    for _ in range(20):
        time.passes(seconds=1)
    assert ada.match(match["id"])["result"]["ranks"][match["seat"]] == 3


@pytest.mark.django_db
def test_an_unknown_bot_is_refused(ada):
    reply = ada.post("/matches/", {"game": "gazump", "players": ["ada", "bot:clever"]})
    assert problem(reply) == (422, "bad_seating")
    assert "bot:random, bot:medium or bot:strong" in reply.json()["detail"]
