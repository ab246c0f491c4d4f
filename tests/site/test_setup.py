"""The set-up link and the demo club."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client

from analytics.analyses.catch_up import catch_up_fully
from analytics.models import Review
from games.models import Club, Match, Player
from games.site.services import demo, demo_daily
from games.site.services.setup import set_up_path
from tests.pages import read
from tests.people import PASSWORD, can_log_in
from tests.tournaments.events import Event

pytestmark = pytest.mark.django_db

SET_UP = {"password": PASSWORD, "name": "Oak", "visibility": "private", "time_zone": "UTC"}


def test_the_set_up_link_outlasts_a_mistake_and_works_once(client, ada):
    path = set_up_path()
    assert "is taken" in client.post(path, {**SET_UP, "username": "ada"}).text
    assert set_up_path() == path
    landed = client.post(path, {**SET_UP, "username": "bo"}, follow=True)
    assert Club.objects.get().invite_path in landed.text
    assert client.get("/operator/").status_code == 200
    assert set_up_path() is None
    Player.objects.update(is_superuser=False)
    assert Client().post(path, {**SET_UP, "username": "cy"}).status_code == 404


def test_the_demo_stays_removed(operator, monkeypatch, quick_bots):
    monkeypatch.setattr(demo, "MATCHES", 4)
    monkeypatch.setattr(demo_daily, "PAST_DAYS", 0)
    demo.ensure_demo(PASSWORD)
    assert can_log_in("demo", PASSWORD)
    operator.post("/operator/remove-demo/")
    assert demo.ensure_demo(PASSWORD) is None
    assert (Club.objects.count(), Match.objects.count()) == (0, 0)
    assert not can_log_in("demo", PASSWORD)


def test_only_the_demos_own_league_is_said_to_stand_still(ada, bo, monkeypatch):
    monkeypatch.setattr(demo, "MATCHES", 0)
    monkeypatch.setattr(demo, "add_daily_deals", lambda club: None)
    club = demo.ensure_demo(PASSWORD)
    for person in (ada, bo):
        person.joins(club)
    club.memberships.update(role="organiser")
    real = Event(ada, [ada, bo], slug="demo", game="gazump", format="league", matches_each=2)
    assert "stands still" in read(ada, club.tournaments.get(name="Demo league").get_absolute_url())
    assert not re.search("stands still|simulated", read(ada, real.path))


@pytest.mark.slow
def test_the_demo_has_a_leader_figures_and_matches_for_the_coach(anonymous):
    demo.ensure_demo(PASSWORD)
    catch_up_fully()
    assert "Hazel leads, by more than luck explains" in read(anonymous, "/clubs/demo/")
    cards = read(anonymous, "/clubs/demo/cards/", game="gazump")
    assert all(said in cards for said in ("matches still to go through", "The dice are fair"))
    assert "simulated" in read(
        anonymous, Match.objects.filter(daily=None).latest("pk").get_absolute_url()
    )
    today = anonymous.read("/clubs/demo/daily/")
    days = (date.fromisoformat(today["day"]) - timedelta(days=ago) for ago in range(8))
    boards = [anonymous.read(f"/clubs/demo/daily/?day={day}")["results"] for day in days]
    assert [len(each) for each in boards] == [4] * 8
    assert max(line["streak"] for line in today["results"]) == 8
    opened = [anonymous.get(f"/matches/{each[0]['match']}/").status_code for each in boards]
    assert opened == [403] + [200] * 7
    assert (
        Review.objects.count() == Match.objects.filter(status="finished", last_event__gt=0).count()
    )
