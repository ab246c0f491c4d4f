"""Whoever has logged out, or knows only an old password, hears no more."""

import pytest
from django.core.management import call_command
from django.test import Client

from games.accounts.services import issue_token, make_reset_path
from games.models import Channel, Player
from tests.pages import read
from tests.people import PASSWORD, Person, ok, problem
from tests.receivers import subscription

pytestmark = pytest.mark.django_db

NEW = "fourteen prizes"


def device(person, receiver, name):
    """A browser that is logged in, with its notices on."""
    browser, (sent, _) = person.browser, subscription(f"{receiver.url}/{name}")
    browser.channel = ok(browser.post("/api/v1/me/push/", sent, "application/json"))["id"]
    browser.subscription = sent
    return browser


@pytest.fixture
def mention(club, ada, receiver, time):
    """Mentions bo, and counts the requests that it causes."""

    def count():
        time.passes(seconds=3)
        receiver.requests.clear()
        ok(ada.post("/clubs/oak/messages/", {"text": "@bo a secret"}))
        time.passes(seconds=3)
        return len(receiver.requests)

    return count


def test_logging_out_ends_that_devices_notices_and_no_others(mention, bo, receiver):
    library, phone = (device(bo, receiver, name) for name in ("library", "phone"))
    assert mention() == 2
    library.post("/logout/")
    assert mention() == 1
    assert [each["id"] for each in bo.read("/me/channels/")["results"]] == [phone.channel]


def test_so_does_someone_else_logging_in_there_or_revoking_the_token(mention, bo, receiver):
    shared = device(bo, receiver, "shared")
    ok(bo.post("/me/push/", subscription(receiver.url)[0]))
    shared.post("/login/", {"username": "cy", "password": PASSWORD})
    assert mention() == 1
    bo.request("DELETE", "/tokens/")
    assert mention() == 0


def test_an_older_device_carries_no_talk_and_ends_at_any_logout(mention, bo, receiver):
    device(bo, receiver, "old")
    Channel.objects.update(session=None, is_unproven=True)
    assert mention() == 0
    assert Channel.objects.get().carries("your_turn")
    bo.browser.post("/logout/")
    assert not Channel.objects.get().carries("your_turn")
    assert "You logged out, so notices to your devices were turned off" in read(bo, "/")


@pytest.mark.parametrize("route", ["api", "page", "reset", "command", "admin"])
def test_a_new_password_turns_off_every_webhook_and_device_and_says_so(
    mention, bo, receiver, mail, operator, route, monkeypatch
):
    mail.give_address(bo, "bo@example.org")
    phone = device(bo, receiver, "phone")
    ok(bo.post("/me/push/", subscription(receiver.url)[0]))
    for medium in ("json", "slack"):
        hook = ok(bo.post("/me/channels/", {"url": receiver.url, "format": medium}))["id"]
    assert mention() == 4
    if route == "api":
        bo.put("/me/password/", {"password": PASSWORD, "new_password": NEW})
    elif route == "page":
        phone.post("/account/password/", {"current": PASSWORD, "password": NEW})
    elif route == "reset":
        Client().post(make_reset_path(Player(is_superuser=True), "bo"), {"password": NEW})
    elif route == "command":
        monkeypatch.setattr("games.management.commands.changepassword.getpass", lambda _: NEW)
        call_command("changepassword", "bo")
    else:
        form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
        operator.post(f"/admin/games/player/{bo.player.pk}/password/", form)

    assert mention() == 0
    bo.player.refresh_from_db()
    bo.token = issue_token(bo.player)
    assert [each["status"] for each in bo.read("/me/channels/")["results"]] == ["on", *["off"] * 4]
    news = "notices to your webhooks and devices were turned off"
    assert news in read(bo, "/")
    assert any(news in each.get_content() for each in mail.to("bo@example.org"))
    assert ok(bo.post(f"/me/channels/{hook}/turn-on/"))["last_error"] == ""
    assert mention() == 1


def test_a_device_that_is_shut_out_comes_back_only_by_a_login_there(mention, bo, receiver):
    stolen = device(bo, receiver, "stolen")
    bo.put("/me/password/", {"password": PASSWORD, "new_password": NEW})
    bo.player.refresh_from_db()
    bo.token = issue_token(bo.player)
    for new in (stolen.subscription, subscription(receiver.url)[0]):
        renewal = {"old": stolen.subscription, "new": new}
        assert problem(Person().post("/push/renew/", renewal)) == (404, "not_found")
    for action in ("turn-on", "test"):
        assert problem(bo.post(f"/me/channels/{stolen.channel}/{action}/"))[1] == "not_delivered"
    assert mention() == 0
    device(bo, receiver, "own")
    assert (mention(), Channel.objects.count()) == (1, 1)


def test_an_account_that_the_operator_has_disabled_hears_nothing(club, ada, bo, receiver, time):
    ok(bo.post("/me/channels/", {"url": receiver.url}))
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    Player.objects.filter(pk=bo.player.pk).update(is_active=False)
    time.passes(seconds=3)
    assert receiver.requests == []
