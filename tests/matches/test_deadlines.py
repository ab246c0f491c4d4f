import re
from datetime import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches.services import clock
from games.models import Match
from games.rules.record import verdict
from tests.clocks import seconds_left
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db

DAY = 86400


@pytest.fixture
def jazzy(time, ada, bo, cy):
    return start_match("jazzy_gops", [ada, bo, cy], turn_seconds=100, options=ONE_DEAL)


def move(person, match_id):
    return ok(person.move(match_id, person.match(match_id)["legal_moves"][-1 - len(person.name)]))


def timeouts(person, match_id):
    return [(e["type"], e["seat"]) for e in person.events(match_id) if e["source"] == "timeout"]


def miss_turns(time, match_id, count, others):
    for _ in range(count):
        for person in others:
            if person.match(match_id)["legal_moves"]:
                move(person, match_id)
        time.passes(seconds=100)


def test_a_turn_is_three_days_unless_the_match_says_otherwise(time, ada, bo):
    match_id, (first, second) = start_match("gazump", [ada, bo])
    assert (seconds_left(first, match_id), seconds_left(second, match_id)) == (3 * DAY, None)


def test_only_the_late_seats_are_moved_for_and_only_after_their_deadline(time, jazzy):
    match_id, seated = jazzy
    time.passes(seconds=60)
    move(seated[0], match_id)
    assert seconds_left(seated[1], match_id) == 40
    time.passes(seconds=39)
    assert timeouts(seated[0], match_id) == []
    time.passes(seconds=1)
    assert timeouts(seated[0], match_id) == [("bid", 1), ("bid", 2)]
    assert [seconds_left(person, match_id) for person in seated] == [100] * 3


def test_a_seat_that_keeps_missing_is_away_and_played_at_once_until_it_returns(time, jazzy):
    match_id, (late, *others) = jazzy
    miss_turns(time, match_id, 2, others)
    move(late, match_id)
    miss_turns(time, match_id, 2, others)
    assert late.match(match_id)["presence"] == ["present"] * 3
    while late.match(match_id)["presence"][0] == "present":
        miss_turns(time, match_id, 1, others)
    assert [kind for kind, seat in timeouts(late, match_id) if seat == 0].index("away") == 4
    assert late.match(match_id)["waiting_on"] == [1, 2]
    returned = ok(late.act(match_id, "return"))
    assert returned["presence"] == ["present"] * 3
    assert ok(late.act(match_id, "return")) == returned
    for person in others:
        move(person, match_id)
    assert seconds_left(late, match_id) == 100


def test_timing_out_never_dodges_a_loss(time, jazzy):
    match_id, seated = jazzy
    miss_turns(time, match_id, 3, seated[1:])
    end = play_to_the_end(match_id, seated)
    assert (end["status"], end["rated"], end["result"]["ranks"][0]) == ("finished", True, 3)
    assert (
        verdict(seated[0].read(f"/matches/{match_id}/record/"))["ranks"] == end["result"]["ranks"]
    )


def test_a_match_that_nobody_attends_is_abandoned_and_unrated(time, jazzy, ada):
    match_id, _ = jazzy
    miss_turns(time, match_id, 3, [])
    match = ada.match(match_id)
    assert (match["status"], match["abandonment"]) == ("abandoned", "unattended")
    assert (match["rated"], match["result"], match["waiting_on"]) == (False, None, [])
    assert ada.read("/matches/?waiting_on=me")["results"] == []
    assert verdict(ada.read(f"/matches/{match_id}/record/"))["ok"]
    assert ada.browser.get(f"/matches/{match_id}/").status_code == 200


def come_back_up():
    clock.tick()
    clock.record_web_pulse()
    clock.tick()


def test_time_with_the_server_down_counts_against_nobody(time, jazzy, ada):
    match_id, _ = jazzy
    open_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None]}))["id"]
    time.passes(seconds=70)
    time.passes_unseen(days=20)
    come_back_up()
    assert seconds_left(ada, match_id) == pytest.approx(30, abs=1)
    assert ada.match(open_id)["status"] == "open"
    time.passes(seconds=30)
    assert len(timeouts(ada, match_id)) == 3


def test_giving_back_an_outage_writes_one_row_and_locks_no_match(time, jazzy, ada):
    time.passes(seconds=70)
    time.passes_unseen(hours=1)
    clock.record_web_pulse()
    with CaptureQueriesContext(connection) as queries:
        clock.tick()
    writes = [each["sql"] for each in queries if re.search("UPDATE|INSERT", each["sql"])]
    assert {re.search('"(games_[a-z]+)"', sql)[1] for sql in writes} == {"games_pulse"}
    assert seconds_left(ada, jazzy[0]) == 30


def test_turns_and_lobbies_after_an_outage_have_their_whole_time(time, ada, bo):
    time.passes_unseen(days=20)
    come_back_up()
    match_id, (first, _) = start_match("gazump", [ada, bo], turn_seconds=100)
    lobby = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    assert datetime.fromisoformat(lobby["expires_at"]) == timezone.now() + Match.STAYS_OPEN
    assert seconds_left(bo, lobby["id"]) == 14 * DAY
    time.passes(seconds=99)
    assert (seconds_left(first, match_id), timeouts(first, match_id)) == (1, [])
    time.passes(seconds=1)
    assert timeouts(first, match_id) == [("roll", 0)]


def test_every_page_shows_the_deadline_that_the_api_gives_after_an_outage(time, club, ada, bo):
    match_id, (first, _) = start_match("gazump", [ada, bo], club="oak", turn_seconds=3600)
    time.passes_unseen(hours=10)
    come_back_up()
    due = datetime.fromisoformat(first.match(match_id)["deadline"])
    for path in ("/", "/clubs/oak/", f"/matches/{match_id}/"):
        page = first.browser.get(path).text.partition("Today’s deal")[0]
        shown = re.findall('data-left datetime="(.*?)"', page)
        assert set(map(datetime.fromisoformat, shown)) == {due}


def test_a_clock_shows_as_stopped_while_it_is(time, jazzy, ada):
    time.passes(seconds=70)
    time.passes_unseen(hours=1)
    assert seconds_left(ada, jazzy[0]) == 30


def test_setting_the_machines_clock_back_lengthens_no_turn(time, jazzy, ada):
    time.passes(seconds=70)
    time.passes_unseen(hours=-1)
    come_back_up()
    assert seconds_left(ada, jazzy[0]) == 30
    time.passes(seconds=30)
    assert len(timeouts(ada, jazzy[0])) == 3


def test_a_worker_times_nobody_out_while_no_web_server_is_up(time, jazzy, ada):
    match_id, _ = jazzy
    for _ in range(120):
        time.passes_unseen(seconds=1)
        clock.tick()
    come_back_up()
    assert seconds_left(ada, match_id) == pytest.approx(100, abs=3)


def test_a_turn_that_began_during_a_workers_outage_gets_no_more_than_a_turn(time, ada, bo, cy):
    time.passes_unseen(days=1)
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], turn_seconds=100)
    time.passes_unseen(seconds=500)
    come_back_up()
    assert seconds_left(ada, match_id) == 100


def test_one_broken_match_does_not_stop_the_other_clocks(time, ada, bo):
    broken, _ = start_match("gazump", [ada, bo], turn_seconds=5)
    sound, _ = start_match("gazump", [ada, bo], turn_seconds=9)
    Match.objects.filter(public_id=broken).update(snapshot={})
    time.passes(seconds=9)
    assert timeouts(ada, sound) == [("roll", 0)]


def test_a_vacation_stops_a_clock_and_does_not_refill_it(time, ada, bo):
    match_id, (first, _) = start_match("gazump", [ada, bo], turn_seconds=100)
    time.passes(seconds=70)
    for _ in range(2):
        assert ok(first.put("/me/vacation/", {"days": 5}))["vacation"]["days_left"] == 25
    assert seconds_left(first, match_id) == 5 * DAY + 30
    time.passes(days=2)
    ended = ok(first.request("DELETE", "/me/vacation/"))["vacation"]
    assert ended == {"until": None, "days_left": 28}
    assert (seconds_left(first, match_id), timeouts(first, match_id)) == (30, [])


def test_a_turn_that_comes_during_a_vacation_starts_when_it_ends(time, ada, bo, cy):
    ok(ada.put("/me/vacation/", {"days": 2}))
    time.passes(days=1)
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], turn_seconds=100)
    assert (seconds_left(ada, match_id), seconds_left(bo, match_id)) == (DAY + 100, 100)
    time.passes(days=1, seconds=99)
    assert seconds_left(ada, match_id) == 1


def test_vacation_is_limited_each_year(time, ada):
    ok(ada.put("/me/vacation/", {"days": 28}))
    time.passes(days=40)
    refused = ada.put("/me/vacation/", {"days": 3})
    assert problem(refused) == (422, "vacation_spent")
    assert "2 whole days" in refused.json()["detail"]
    time.passes(days=365)
    assert ok(ada.put("/me/vacation/", {"days": 30}))["vacation"]["days_left"] == 0


def test_giving_orders_counts_as_attending(time, jazzy):
    match_id, (late, *others) = jazzy
    for _ in range(3):
        miss_turns(time, match_id, 2, others)
        ok(late.put(f"/matches/{match_id}/orders/", {"plan": None}))
    assert late.match(match_id)["presence"][0] == "present"


def test_a_move_from_an_absent_seat_is_refused_with_the_reason(time, jazzy):
    match_id, (late, *others) = jazzy
    miss_turns(time, match_id, 3, others)
    bid = {"turn": 99, "type": "bid", "card": "K"}
    assert problem(late.move(match_id, bid)) == (409, "away")
    ok(late.act(match_id, "resign"))
    assert problem(late.move(match_id, bid)) == (409, "resigned")


def test_resigning_does_not_void_a_match_whose_other_players_are_away(time, jazzy):
    match_id, (last, *_) = jazzy
    miss_turns(time, match_id, 3, [last])
    assert ok(last.act(match_id, "resign"))["result"]["ranks"][0] == 3


@pytest.mark.parametrize("seconds", [3, 4, 5, 9])
def test_a_short_outage_of_the_web_server_is_given_back_whole(time, ada, bo, seconds):
    match_id, (first, _) = start_match("gazump", [ada, bo], turn_seconds=2)
    for _ in range(seconds):
        time.passes_unseen(seconds=1)
        clock.tick()
    come_back_up()
    assert (timeouts(first, match_id), seconds_left(first, match_id)) == ([], 2)
