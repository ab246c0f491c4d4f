"""Absence is told truly, and costs no more than it must."""

import pytest

from analytics.scopes.replays import replays_of
from games.models import Match
from tests.pages import read
from tests.people import follow, ok, start_match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "club")]

HOUR = {"turn_seconds": 3600, "club": "oak"}
LIVE = {"game": "gazump", "club": "oak", "players": ["ada", "bo"], "turn_seconds": 60}


def bid(person, match_id):
    return ok(person.move(match_id, person.match(match_id)["legal_moves"][-1]))


def miss(match_id, others, time):
    for person in others:
        bid(person, match_id)
    time.passes(hours=1)


def texts(person, kind):
    return [each["text"] for each in follow(person, "/me/feed/") if each["type"] == kind]


@pytest.mark.parametrize(("leaving", "source"), [("away", "order"), ("resign", "timeout")])
def test_a_plan_is_followed_while_away_and_not_after_resigning(ada, bo, cy, time, leaving, source):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], **HOUR)
    for _ in range(3):
        miss(match_id, [bo, cy], time)
    state = ada.match(match_id)["state"]
    planned = {"card": next(card for card in state["hand"] if card != "A")}
    plan = dict.fromkeys(state["unseen"], planned)
    ok(ada.put(f"/matches/{match_id}/orders/", {"deal": 0, "plan": plan}))
    if leaving == "resign":
        ok(ada.act(match_id, "resign"))
    bid(bo, match_id)
    bid(cy, match_id)
    made = ada.events(match_id)[-1]
    assert (made["seat"], made["source"]) == (state["seat"], source)
    assert source == "timeout" or made["card"] == planned["card"]
    assert "card" not in bo.events(match_id)[-1]
    (replay,) = replays_of(Match.objects.all()).values()
    assert (made["n"] in replay.at_random) == (source == "timeout")


def test_an_away_seat_gazumps_as_ordered_whatever_it_holds(ada, bo, time):
    hits = []
    while not any(each["type"] == "gazump" for each in hits):
        match_id, _ = start_match("gazump", [ada, bo], **HOUR)
        while (match := bo.match(match_id))["status"] == "active":
            bid(bo, match_id) if match["legal_moves"] else time.passes(hours=1)
        own = [each for each in bo.events(match_id) if each.get("seat") == 1 - match["seat"]]
        kinds = [each["type"] for each in own]
        since = own[kinds.index("away") :] if "away" in kinds else []
        hits += [each for each in since if each["type"] in ("gazump", "pick_up")]
    assert {each["source"] for each in hits} == {"order"}


def test_a_second_missed_deadline_says_what_a_third_will_do(ada, bo, cy, time):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], **HOUR)
    table = f"/matches/{match_id}/"
    miss(match_id, [bo, cy], time)
    assert "so that move was made at random" in read(ada, table)
    assert "marked away" not in read(ada, table).partition("Your turn")[2]
    miss(match_id, [bo, cy], time)
    assert "made at random. Miss one more, and you are marked away." in read(ada, table)
    assert (ada.match(match_id)["missed_deadlines"], bo.match(match_id)["missed_deadlines"]) == (
        2,
        0,
    )
    assert "last chance" in read(ada, "/")
    assert "last chance" not in read(bo, "/")
    assert texts(ada, "deadline_missed")[-1].endswith("A third in a row marks you away.")
    time.passes(minutes=50)
    assert texts(ada, "deadline_near")[-1].endswith("one more marks you away.")
    bid(ada, match_id)
    assert "Miss one more" not in read(ada, table)


def status_after(time, match_id, **length):
    time.passes(**length)
    return Match.objects.get(public_id=match_id).status


@pytest.mark.parametrize(
    "come_back",
    [
        lambda ada, match: ada.act(match, "join"),
        lambda ada, match: ada.match(match),
        lambda ada, match: ada.events(match),
        lambda ada, match: ada.read("/matches/?waiting_on=me"),
        lambda ada, match: ada.read("/me/feed/"),
        lambda ada, match: ada.browser.get(f"/matches/{match}/"),
    ],
    ids=["join", "match", "events", "inbox", "feed", "page"],
)
def test_a_live_match_waits_for_whoever_has_left_and_calls_them(ada, bo, time, come_back):
    match_id = ok(ada.post("/matches/", LIVE))["id"]
    time.passes(minutes=2)
    waiting = ok(bo.act(match_id, "join"))
    assert (waiting["status"], waiting["joined"]) == ("open", [True, True])
    assert waiting["ready"] == [False, True]
    assert "ada not here" in read(bo, f"/matches/{match_id}/")
    assert "Not started yet Gazump live ada, bo Waiting for ada to come back." in read(bo, "/")
    # Any other page would not show it starting.
    assert "Invitations Gazump live ada, bo It starts when you open it." in read(ada, "/")
    assert ada.browser.get("/waiting/").json()["waiting"] == 1
    assert status_after(time, match_id, seconds=5) == "open"
    come_back(ada, match_id)
    assert status_after(time, match_id, seconds=1) == "active"
    assert texts(ada, "invitation") == ["Gazump with bo is live, and starts when you open it."]


def test_whoever_waits_for_news_is_here_and_a_slow_match_asks_nobody_to_be(ada, bo, time):
    live, slow = (ok(ada.post("/matches/", {**LIVE, "turn_seconds": n}))["id"] for n in (60, 3600))
    for _ in range(3):
        ada.read(f"/matches/{live}/events/?wait=60")
        time.passes(seconds=65)
    assert ok(bo.act(live, "join"))["status"] == "active"
    time.passes(days=13)
    assert ok(bo.act(slow, "join"))["status"] == "active"


def test_a_live_match_stops_calling_once_it_is_no_longer_full(ada, bo, time):
    match_id = ok(ada.post("/matches/", LIVE))["id"]
    time.passes(minutes=1)
    ok(bo.act(match_id, "join"))
    assert ada.browser.get("/waiting/").json()["waiting"] == 1
    ok(bo.act(match_id, "leave"))
    assert ada.browser.get("/waiting/").json()["waiting"] == 0


def test_a_live_offer_lapses_in_minutes_and_costs_nothing(ada, bo, time):
    match_id = ok(ada.post("/matches/", LIVE))["id"]
    assert status_after(time, match_id, minutes=9) == "open"
    ok(bo.act(match_id, "join"))
    assert status_after(time, match_id, minutes=1) == "abandoned"
    assert ok(ada.act(match_id, "join"))["status"] == "abandoned"
    assert "Gazump 1 Mar 2025 lapsed" in read(ada, "/")


def test_whoever_loses_their_seat_is_told(ada, bo, cy, time):
    asked = {**LIVE, "players": ["ada", "bo", "cy", None]}
    match_id = ok(ada.post("/matches/", asked))["id"]
    ok(bo.act(match_id, "join"))
    ok(cy.act(match_id, "join"))
    ok(ada.put(f"/matches/{match_id}/seats/1/", {"player": "bot:random"}))
    time.passes(minutes=1)
    assert sorted(ok(ada.act(match_id, "start"))["players"]) == ["ada", "bot:random"]
    given = "Your seat in ada’s match of Gazump has been given away."
    left_out = "ada’s match of Gazump has started without you."
    assert (texts(bo, "unseated"), texts(cy, "unseated")) == ([given], [left_out])
    assert given in read(bo, "/")
    assert left_out in read(cy, f"/matches/{match_id}/")


def test_cancelling_asks_first_and_a_rematch_says_that_it_is_one(ada, bo):
    match_id, _ = start_match("gazump", [ada, bo], **HOUR)
    ok(bo.act(match_id, "resign"))
    assert bo.browser.get(f"/matches/{match_id}/resign/").url == f"/matches/{match_id}/"
    rematch = ok(ada.act(match_id, "rematch"))
    assert rematch["is_rematch"]
    assert "ada wants a rematch." in read(bo, "/")
    assert "Accept ada’s rematch" in read(bo, f"/matches/{match_id}/review/").partition("Cards")[0]
    cancel = f"/matches/{rematch['id']}/cancel/"
    assert "Cancel this match?" in read(ada, cancel)
    assert ada.match(rematch["id"])["status"] == "open"
    ada.browser.post(cancel)
    assert "Gazump 1 Mar 2025 cancelled" in read(ada, "/")
