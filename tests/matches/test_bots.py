import pytest

from games.matches.services import clock, playing_out
from games.matches.services.writer import MatchWriter
from games.rules.bots import BOTS
from games.rules.record import verdict
from tests.people import against_bots, ok, problem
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


@pytest.mark.django_db
def test_bots_that_are_left_alone_play_on_in_no_request_or_tick(ada, time, quick_bots):
    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    resigned = ok(ada.act(match_id, "resign"))
    clock.tick()
    assert (ada.match(match_id)["last_event"], resigned["status"]) == (
        resigned["last_event"],
        "active",
    )
    while playing_out.play_out_next():
        pass
    assert ada.match(match_id)["result"]["ranks"][resigned["seat"]] == 3


@pytest.mark.django_db
def test_what_bots_thought_is_dropped_if_the_match_has_moved_on(ada, time, quick_bots, monkeypatch):
    def while_another_worker_plays(writer):
        monkeypatch.undo()
        MatchWriter.play_on(writer)
        time.passes(seconds=11)

    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    ok(ada.act(match_id, "resign"))
    monkeypatch.setattr(MatchWriter, "play_on", while_another_worker_plays)
    while playing_out.play_out_next():
        pass
    assert (
        verdict(ada.read(f"/matches/{match_id}/record/"))["ranks"]
        == ada.match(match_id)["result"]["ranks"]
    )
