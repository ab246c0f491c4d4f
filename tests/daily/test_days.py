"""Days end, streaks grow and break, and clocks and time zones change."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.models import Club
from tests.daily.helpers import DAILY, play, play_on, prizes_of, start
from tests.pages import read
from tests.people import follow, ok

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "club", "quick_bots")]


def move_to(ada, zone):
    ok(ada.request("PATCH", "/clubs/oak/", {"time_zone": zone}))


def until_the_next_deal(ada, time):
    ends_at = datetime.fromisoformat(ada.read(DAILY)["ends_at"])
    time.passes(seconds=(ends_at - timezone.now()).total_seconds())


def test_an_unfinished_try_goes_on_as_practice_with_no_notice_or_penalty(ada, time):
    match = play_on(ada, start(ada), most=4)
    time.passes(days=20)
    assert ada.match(match["id"]) == match
    assert ada.read("/matches/?waiting_on=me")["results"] == follow(ada, "/me/feed/") == []
    assert "Waiting for others" not in read(ada, "/")
    assert start(ada, day="2025-03-01")["id"] == match["id"]
    assert ada.get(f"/matches/{match['id']}/hint/").status_code == 200
    assert play_on(ada, match)["status"] == "finished"
    assert ada.read(f"{DAILY}?day=2025-03-01")["results"] == []


def test_a_try_that_ends_after_midnight_is_practice_even_with_no_worker(ada, time):
    match = start(ada)
    time.passes_unseen(days=1)
    play_on(ada, match)
    assert ada.read(f"{DAILY}?day=2025-03-01")["results"] == []
    assert (ada.read(DAILY)["day"], ada.read(DAILY)["streak"]) == ("2025-03-02", 0)


def test_a_past_day_is_practice_on_the_same_deal(ada, bo, time):
    first = play(ada)
    time.passes(days=2)
    again = play(bo, day="2025-03-01")
    assert (prizes_of(bo, again), again["result"]) == (prizes_of(ada, first), first["result"])
    assert start(bo, day="2025-03-01")["id"] != again["id"]
    assert [each["player"] for each in bo.read(f"{DAILY}?day=2025-03-01")["results"]] == ["ada"]
    page = read(bo, DAILY, day="2025-03-01")
    assert f"In practice you scored {first['result']['scores'][0]}." in page
    assert "Trick by trick your practice" in page
    assert "practice of 1 Mar" in read(bo, "/")
    assert start(bo, day="2025-03-02")["daily"] == "2025-03-02"
    assert bo.read(DAILY)["streak"] == 0


def test_a_streak_grows_and_breaks_and_the_week_adds_up(ada, time):
    streaks, points = [], []
    # From a Saturday.
    for plays in (True, True, True, False, True):
        before = ada.read(DAILY)["streak"]
        points.append(play(ada)["result"]["scores"][0] if plays else 0)
        streaks.append((before, ada.read(DAILY)["streak"]))
        time.passes(days=1)
    assert streaks == [(0, 1), (1, 2), (2, 3), (3, 3), (0, 1)]
    weeks = [ada.read(f"{DAILY}week/?day={day}") for day in ("2025-03-02", "2025-03-03")]
    assert [
        (w["first_day"], w["results"][0]["days"], w["results"][0]["points"]) for w in weeks
    ] == [
        ("2025-02-24", 2, sum(points[:2])),
        ("2025-03-03", 2, sum(points[2:])),
    ]


@pytest.mark.parametrize(("plays", "streak"), [(True, 2), (False, 0)])
def test_a_day_that_summer_time_shortens_is_a_whole_day(ada, time, plays, streak):
    move_to(ada, "Europe/London")
    time.passes(days=28)
    play(ada)
    until_the_next_deal(ada, time)
    assert datetime.fromisoformat(ada.read(DAILY)["ends_at"]) == datetime(
        2025, 3, 30, 23, tzinfo=UTC
    )
    if plays:
        play(ada)
    until_the_next_deal(ada, time)
    assert (ada.read(DAILY)["day"], ada.read(DAILY)["streak"]) == ("2025-03-31", streak)


ZONES = [("Pacific/Pago_Pago", "Pacific/Kiritimati"), ("UTC", "Australia/Sydney")]


@pytest.mark.slow
@pytest.mark.parametrize("has_begun", [True, False])
@pytest.mark.parametrize("hour", [1, 23])
@pytest.mark.parametrize(("old", "new"), [*ZONES, *(each[::-1] for each in ZONES)])
def test_a_deal_and_a_streak_survive_a_new_time_zone(ada, time, old, new, hour, has_begun):
    move_to(ada, old)
    days = [play(ada)["daily"]]
    until_the_next_deal(ada, time)
    time.passes(hours=hour)
    begun = has_begun and start(ada)
    move_to(ada, new)
    time.passes(minutes=1)
    assert not begun or start(ada)["id"] == begun["id"]
    for _ in range(3):
        days.append(play(ada)["daily"])
        until_the_next_deal(ada, time)
    assert days == sorted(set(days))
    assert (ada.read(DAILY)["streak"], ada.read(DAILY)["day"]) == (
        4,
        str(Club.objects.get().today()),
    )


def test_a_clock_that_is_set_back_reopens_no_deal(ada, bo, time):
    play(ada)
    late = start(bo)
    time.passes(days=1)
    time.passes_unseen(minutes=-10)
    play_on(bo, late)
    assert [each["player"] for each in bo.read(f"{DAILY}?day=2025-03-01")["results"]] == ["ada"]
    assert start(bo)["daily"] == "2025-03-02"


def test_a_chat_that_asks_is_told_the_winner_once_and_of_no_try(ada, bo, receiver, time):
    hook = {"url": receiver.url, "format": "slack"}
    assert "daily_winner" not in ok(ada.put("/clubs/oak/webhook/", hook))["kinds"]
    ok(ada.put("/clubs/oak/webhook/", {**hook, "kinds": ["match_over", "daily_winner"]}))
    points = {
        each.name: play(each, n - 1)["result"]["scores"][0] for n, each in enumerate((ada, bo))
    }
    winner, loser = sorted((ada, bo), key=lambda each: -points[each.name])
    time.passes(hours=23)
    assert receiver.payloads == []
    for _ in range(3):
        time.passes(hours=1)
    won = (
        f"{winner.name} won Oak Street’s daily deal of 1 March, with {points[winner.name]} points."
    )
    assert [each["text"].partition("\n")[0] for each in receiver.payloads] == [won]
    assert f"{won} You came 2nd of 2, with {points[loser.name]}." in read(loser, "/")
