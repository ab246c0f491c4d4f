"""A tournament can be run wholly from the pages."""

from unittest.mock import patch

import pytest

from games.models import Tournament
from tests.pages import is_current, markup
from tests.people import Person, ok
from tests.tournaments.events import cup, join

pytestmark = pytest.mark.django_db

FORM = {"format": "gazump.0", "key": "k", "rounds": 2, "cup_pace": 60, "table_size": 2}
FORM |= {"matches_each": 2, "at_once": 1, "league_pace": 86400}


def test_a_cup_night_is_run_from_the_pages(club, ada, bo, cy):
    def submit(path, person=ada, **fields):
        reply = person.browser.post(path, fields, follow=True)
        assert reply.status_code == 200, reply.text
        return markup(reply.text)

    asked = FORM | {"kind": "cards", "players": [ada.player.public_id], "guests": "Di, <b>Ed"}
    for _ in range(2):
        submit("/clubs/oak/tournaments/new/", **asked, points="3, 1")
    tournament = Tournament.objects.get()
    path = tournament.get_absolute_url()
    assert "You are in" in submit(f"{path}enter/", bo)
    assert "&lt;b&gt;Ed" in submit(f"{path}start/")
    assert "You are at table" in bo.browser.get("/").text
    first, second = tournament.tables.order_by("pk")
    swap = {"leaving": first.players[0].public_id, "arriving": second.players[0].public_id}
    submit(f"{path}tables/{first.public_id}/swap/", **swap)
    names = {f"name_{n}": each.username for n, each in enumerate(first.players, 1)}
    assert "The result is in" in submit(
        f"{path}tables/{first.public_id}/result/", **names, place_1=1
    )
    assert "Seat round 2" in submit(f"{path}tables/{second.public_id}/settle/")
    submit(f"{path}entrants/", players=[cy.player.public_id])
    submit(f"{path}entrants/{bo.player.public_id}/withdraw/", bo)
    assert "Round 2 of 2" in submit(f"{path}rounds/", round=2)
    assert "No result yet" in ada.browser.post(f"{path}finish/").text
    assert "</bdi> won" in submit(f"{path}finish/", leave_unplayed="on")


def test_a_league_from_the_form_ends_with_its_last_day(club, ada, time):
    ada.browser.post(
        "/clubs/oak/tournaments/new/", FORM | {"kind": "league", "last_day": "2025-03-31"}
    )
    league = Tournament.objects.get()
    assert (league.name, str(league.ends_at)) == (
        "Gazump league, March 2025",
        "2025-04-01 00:00:00+00:00",
    )


def test_a_phone_learns_at_once_that_its_table_is_settled_and_where_it_plays_next(club, ada):
    p0, *_ = people = join(club, 3)
    event = cup(ada, people, real_cards=False)
    (table,) = event.tables()
    page = p0.browser.get(f"/matches/{table['match']}/").text
    assert is_current(page)
    ok(event.post(f"tables/{table['id']}/settle"))
    assert not is_current(page)
    ok(event.seat(2))
    assert "Your next table has started" in p0.browser.get(f"/matches/{table['match']}/").text


def test_someone_who_scans_the_code_logged_out_is_offered_a_login_that_comes_back(club, ada):
    path = cup(ada, [], start=False).path
    assert Person().browser.get(path).url == f"/login/?next={path}"


def test_the_wall_is_for_anyone_in_a_public_club_and_never_shows_the_invite(club, ada):
    club.visibility = "public"
    club.save()
    event = cup(ada, join(club, 3))
    for browser in (ada.browser, Person().browser):
        page = browser.get(f"{event.path}screen/").text
        assert f"/api/v1{event.path}qr.svg" in page
        assert "invite" not in page
        assert club.invite_code not in page


def test_members_share_one_drawing_of_the_standings_until_they_change(club, ada, bo, cy):
    def drawn(person):
        return {each.name for each in person.browser.get(event.path).templates}

    event, part = cup(ada, [ada, bo, cy]), "tournaments/_standings.html"
    with patch("time.monotonic", lambda: 0):
        assert [part in drawn(each) for each in (bo, cy, ada, bo)] == [True, False, True, False]
        assert ["Settle" in event.page(by=each) for each in (ada, bo)] == [True, False]
        event.finish_all()
        assert "ada 1 1 1.5 6" in event.page(by=cy)


def test_entering_twice_refreshes_nobody(club, ada, bo, cy):
    event = cup(ada, [ada, bo, cy])
    page = ada.browser.get(event.path).text
    assert bo.post(f"{event.path}entrants/").status_code == 200
    assert is_current(page)
