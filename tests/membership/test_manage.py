import pytest
from django.test import Client

from games.models import Club
from tests.people import PASSWORD, ok, problem, start_match
from tests.records import simulated, store

pytestmark = pytest.mark.django_db


def set_role(person, member, role):
    return person.put(f"/clubs/oak/members/{member}/", {"role": role})


def remove(person, member):
    return person.request("DELETE", f"/clubs/oak/members/{member}/")


def log(person, slug="oak"):
    return [entry["text"] for entry in person.read(f"/clubs/{slug}/log/")["results"]][::-1]


def test_a_replaced_invite_stops_working(club, ada, outsider):
    old_picture = ada.get("/clubs/oak/invite/qr.svg").content
    new = ok(ada.post("/clubs/oak/invite/"))
    assert b"<svg" in old_picture != ada.get("/clubs/oak/invite/qr.svg").content
    assert (
        outsider.post("/clubs/oak/members/", {"invite_code": club.invite_code}).status_code == 404
    )
    assert outsider.browser.post(club.invite_path).status_code == 404
    assert outsider.browser.post(new["invite_url"]).url == "/clubs/oak/"


def test_an_invite_link_signs_up_a_newcomer_and_looking_at_it_joins_nobody(club, outsider):
    assert "Join Oak Street" in outsider.browser.get(club.invite_path).text
    assert club.memberships.count() == 3
    browser = Client()
    assert (
        "is taken" in browser.post(club.invite_path, {"username": "Ada", "password": PASSWORD}).text
    )
    landed = browser.post(club.invite_path, {"username": "di", "password": PASSWORD}, follow=True)
    assert "Welcome to Oak Street" in landed.text


def test_a_club_can_have_more_organisers_but_never_none(club, ada, bo):
    assert problem(set_role(ada, "ada", "member")) == (409, "last_organiser")
    assert problem(remove(ada, "ada")) == (409, "last_organiser")
    ok(set_role(ada, "BO", "organiser"))
    ok(set_role(bo, "ada", "member"))
    assert problem(set_role(ada, "ada", "organiser")) == (403, "not_organiser")
    assert remove(ada, "ada").status_code == 204
    assert log(bo) == [
        "ada founded the club.",
        "bo joined.",
        "cy joined.",
        "ada made bo an organiser.",
        "bo made ada an ordinary member.",
        "ada left.",
    ]


def test_a_removed_member_blocks_no_table_and_sees_nothing_more(club, ada, bo):
    in_club, _ = start_match("gazump", [ada, bo], club="oak")
    friendly, _ = start_match("gazump", [ada, bo])
    body = {"game": "gazump", "club": "oak", "players": ["ada", "bo"]}
    invited = ok(ada.post("/matches/", body))["id"]
    assert remove(ada, "bo").status_code == 204
    assert (ada.match(in_club)["status"], ada.match(invited)["players"]) == (
        "finished",
        ["ada", None],
    )
    assert problem(bo.get(f"/matches/{in_club}/")) == (404, "not_found")
    assert [(m["id"], m["status"]) for m in bo.read("/matches/")["results"]] == [
        (friendly, "active")
    ]


def test_an_unknown_time_zone_is_refused(club, ada):
    reply = ada.request("PATCH", "/clubs/oak/", {"name": "New", "time_zone": "../Mars"})
    assert problem(reply) == (400, "malformed")
    assert ada.read("/clubs/oak/")["name"] == "Oak Street"


def test_a_club_can_be_run_wholly_from_the_pages(ada, bo):
    browser = ada.browser

    def submit(path, **fields):
        reply = browser.post(path, fields)
        assert reply.status_code == 302, reply.text

    settings = {"name": "Elm Road", "visibility": "private", "time_zone": "Europe/London"}
    submit("/found/", **settings)
    club, at = Club.objects.get(), "/clubs/elm-road"
    bo.browser.post(club.invite_path)
    store(club, [simulated("gazump", ["ada", "Bob"])])
    member, match = bo.player.public_id, club.matches.get().get_absolute_url()
    submit(f"{at}/settings/", **settings | {"time_zone": "Asia/Tokyo", "members_report": "on"})
    submit(f"{at}/invite/")
    submit(f"{at}/members/{member}/", role="organiser")
    submit(f"{at}/guests/{club.guests.get().public_id}/merge/", into=member)
    days = {"first_day": "2024-01-01", "last_day": "2024-03-31"}
    submit(f"{at}/seasons/", name="Winter", **days)
    assert "overlap Winter" in browser.post(f"{at}/seasons/", {"name": "Other", **days}).text
    submit(f"{at}/seasons/{club.seasons.get().public_id}/remove/")
    submit(f"{match}void/", reason="A misdeal")
    submit(f"{match}restore/")
    submit(f"{at}/members/{member}/remove/")
    day = Club.objects.get().day_of(club.matches.get().finished_at)
    game = f"the Gazump game of {day.day} {day:%b %Y} between ada and bo"
    assert log(ada, club.slug)[2:] == [
        "ada changed the club's time zone. The time zone went from Europe/London to Asia/Tokyo.",
        "ada replaced the invite link.",
        "ada made bo an organiser.",
        "ada merged the guest Bob into bo.",
        "ada set the season Winter (2024-01-01 to 2024-03-31).",
        "ada removed the season Winter (2024-01-01 to 2024-03-31).",
        f"ada voided {game}: A misdeal",
        f"ada let {game} count again.",
        "ada removed bo.",
    ]
    assert "ada removed bo." in browser.get(f"{at}/log/").text
    submit("/account/close/", password=PASSWORD)
    assert ada.get("/me/").status_code == 401


def test_a_name_that_grows_past_its_limit_as_it_is_normalised_is_refused(ada):
    form = {"name": "\u095b" * 41, "visibility": "private", "time_zone": "UTC"}
    assert "at most 80 characters" in ada.browser.post("/found/", form).text


def test_the_log_is_paged(club, ada, monkeypatch):
    monkeypatch.setattr("games.clubs.views.LOG_PAGE", 2)
    first, second = (ada.browser.get(f"/clubs/oak/log/?page={n}").text for n in (1, 2))
    assert [word in first for word in ("cy joined", "founded", "?page=2")] == [True, False, True]
    assert [word in second for word in ("cy joined", "founded", "?page=3")] == [False, True, False]
