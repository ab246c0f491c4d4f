"""Rate limits, and the other limits on what a stranger can ask for."""

from collections import Counter
from dataclasses import replace

import pytest
from django.test import Client

from games.lib import rate_limits
from games.matches.services import seating
from games.models import Player, Usage
from tests.pages import markup
from tests.people import PASSWORD, Person, ok, problem, start_match

pytestmark = pytest.mark.django_db

TOO_FAST = (429, "too_fast")


def at(address, person=None):
    visitor = Person(token=person and person.token)
    visitor.http = Client(REMOTE_ADDR=address)
    return visitor


def log_in(visitor, name="ada", password=PASSWORD):
    return visitor.post("/tokens/", {"username": name, "password": password})


def sign_up(visitor, name, **more):
    return visitor.post("/players/", {"username": name, "password": PASSWORD, **more})


@pytest.fixture
def tighten(monkeypatch):
    def to(name, most, **more):
        monkeypatch.setattr(
            rate_limits, name, replace(getattr(rate_limits, name), most=most, **more)
        )

    return to


@pytest.mark.slow
def test_thirty_people_on_one_network_all_get_in_despite_their_slips(club):
    for number in range(30):
        name, browser = f"guest {number}", Client()
        assert browser.get("/join/mistyped/").status_code == 404
        for password, status in (("short", 400), (PASSWORD, 302)):
            joined = browser.post(club.invite_path, {"username": name, "password": password})
            assert joined.status_code == status
        for password, status in (("wrong", 200), ("wrong again", 200), (PASSWORD, 302)):
            login = Client().post("/login/", {"username": name, "password": password})
            assert login.status_code == status
    assert club.memberships.count() == 33


def test_sign_ups_are_limited_by_network_until_the_window_ends(time):
    for number in range(rate_limits.SIGN_UPS.most):
        ok(sign_up(at(f"2001:db8::{number}"), f"player {number}"))
    time.passes(minutes=15)
    refused = sign_up(at("2001:db8::ffff"), "late")
    assert (problem(refused), refused["Retry-After"]) == (TOO_FAST, str(45 * 60))
    page = at("2001:db8::1").http.post("/signup/", {"username": "late", "password": PASSWORD})
    assert (page.status_code, "45 minutes" in page.text) == (429, True)
    assert not Player.objects.filter(username="late").exists()
    ok(sign_up(at("2001:db8:0:1::1"), "elsewhere"))
    time.passes(minutes=45)
    ok(sign_up(at("2001:db8::ffff"), "late"))


def test_guessing_a_password_stops_the_guesser_at_every_door_and_not_its_owner(ada):
    guesser = at("198.51.100.7")
    for _ in range(15):
        ok(log_in(guesser))
    for spelling in ["ada", "ADA"] * 5:
        assert problem(log_in(guesser, spelling, "a guess"))[0] == 401
    assert problem(log_in(guesser)) == TOO_FAST
    for door in ("/login/", "/admin/login/"):
        assert guesser.http.post(door, {"username": "ada", "password": PASSWORD}).status_code == 429
    ok(log_in(at("203.0.113.1")))
    assert "/forgotten/" in guesser.http.post("/login/", {"username": "ada", "password": "x"}).text
    ada.player.set_password("a new password")
    ada.player.save()
    ok(log_in(guesser, password="a new password"))


def test_guesses_from_many_networks_or_at_many_names_are_limited_too(ada, tighten):
    tighten("WRONG_PASSWORDS_ANYWHERE", 3)
    tighten("LOGINS", 3)
    spread = [log_in(at(f"198.51.100.{n}"), "ada", "a guess").status_code for n in range(4)]
    sprayed = [log_in(at("203.0.113.1"), f"name {n}", "a guess").status_code for n in range(4)]
    assert spread == sprayed == [401, 401, 401, 429]
    ada.read("/me/")


def test_a_token_is_no_way_to_guess_its_owners_password(ada):
    replies = [ada.request("DELETE", "/me/", {"password": f"guess {n}"}) for n in range(11)]
    assert [reply.status_code for reply in replies] == [403] * 10 + [429]


def test_reset_mails_are_limited_whether_or_not_the_account_exists(ada, mail, tighten):
    mail.give_address(ada, "ada@example.org")
    tighten("RESETS", 13)
    for name in ("ada", "nobody"):
        statuses = [Client().post("/forgotten/", {"name": name}).status_code for _ in range(6)]
        assert statuses == [302] * 5 + [429]
    assert len(mail.messages) == 5
    assert [Client().post("/forgotten/", {"name": n}).status_code for n in "xy"] == [302, 429]


def test_invite_codes_cannot_be_guessed_at_speed(club, outsider, tighten):
    tighten("WRONG_INVITES", 22)
    for _ in range(rate_limits.OWN_WRONG_INVITES.most):
        assert outsider.post("/clubs/oak/members/", {"invite_code": "guess"}).status_code == 404
    right = {"invite_code": club.invite_code}
    assert problem(at("203.0.113.1", outsider).post("/clubs/oak/members/", right)) == TOO_FAST
    assert Client().get("/join/guess/").status_code == 404
    assert sign_up(Person(), "new", invite_code="guess").status_code == 404
    assert Client().get(club.invite_path).status_code == 429


def test_play_is_limited_by_player_in_steps_that_every_process_adds_to(
    ada, bo, time, tighten, monkeypatch
):
    match_id, _ = start_match("gazump", [ada, bo])
    tighten("WRITES", 20, step=5)
    processes, statuses = [Counter(), Counter()], []
    for number in range(40):
        monkeypatch.setattr(rate_limits, "_unstored", processes[number % 2])
        statuses.append(ada.act(match_id, "join").status_code)
    assert statuses == [200] * 28 + [429] * 12
    assert ada.browser.post(f"/matches/{match_id}/join/").status_code == 429
    ok(bo.act(match_id, "join"))
    ada.match(match_id)
    time.passes(minutes=1)
    ok(ada.act(match_id, "join"))


@pytest.mark.parametrize(
    ("limit", "method", "path"),
    [
        ("READS", "GET", "/me/"),
        ("DOWNLOADS", "GET", "/clubs/oak/results.csv"),
        ("TEST_NOTICES", "POST", "/clubs/oak/webhook/test/"),
    ],
)
def test_other_costly_requests_are_limited(club, ada, receiver, tighten, limit, method, path):
    ok(ada.put("/clubs/oak/webhook/", {"url": receiver.url}))
    tighten(limit, 2, step=1)
    assert [ada.request(method, path).status_code < 300 for _ in range(2)] == [True, True]
    assert problem(ada.request(method, path)) == TOO_FAST


def test_a_player_can_create_only_so_many_unfinished_matches(ada, monkeypatch):
    monkeypatch.setattr(seating, "MAX_UNFINISHED", 2)
    body, key = {"game": "gazump", "players": ["ada", None]}, {"Idempotency-Key": "k"}
    first, second = ok(ada.post("/matches/", body)), ok(ada.post("/matches/", body, **key))
    assert problem(ada.post("/matches/", body)) == (422, "too_many")
    assert ok(ada.post("/matches/", body, **key))["id"] == second["id"]
    ok(ada.act(first["id"], "cancel"))
    ok(ada.post("/matches/", body))


def test_limits_can_be_turned_off(ada, settings):
    settings.RATE_LIMITS = False
    assert {log_in(Person(), "ada", "a guess").status_code for _ in range(12)} == {401}
    assert not Usage.objects.exists()


def test_counts_name_nobody_and_are_forgotten(ada, time):
    log_in(at("198.51.100.7"), "ada", "a guess")
    assert all(int(usage.key, 16) for usage in Usage.objects.all())
    time.passes(minutes=16)
    rate_limits.delete_ended_windows()
    assert Usage.objects.count() == 1


def test_an_invite_only_server_takes_only_those_with_a_clubs_code(club, settings, client):
    settings.INVITE_ONLY = True
    assert problem(sign_up(Person(), "di")) == (403, "invite_needed")
    assert problem(sign_up(Person(), "di", invite_code="guess"))[0] == 404
    assert client.post("/signup/", {"username": "di", "password": PASSWORD}).status_code == 403
    assert "Sign up</a>" not in markup(client.get("/").text) + markup(client.get("/login/").text)
    assert not Player.objects.filter(username="di").exists()
    ok(sign_up(Person(), "di", invite_code=club.invite_code))
    client.post(club.invite_path, {"username": "ed", "password": PASSWORD})
    assert club.memberships.filter(player__username__in=["di", "ed"]).count() == 2


def test_pages_have_a_limit_of_their_own(ada, monkeypatch):
    monkeypatch.setattr(rate_limits, "PAGES", rate_limits.RateLimit("pages", 3, rate_limits.MINUTE))
    browser = ada.browser
    assert [browser.get("/rules/").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert ada.get("/me/").status_code == 200
