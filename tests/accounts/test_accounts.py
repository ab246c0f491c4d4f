"""Set-up, logins, passwords and tokens."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.accounts.services import issue_token
from games.models import Club, Player
from tests.people import PASSWORD, Person, can_log_in, ok, problem

pytestmark = pytest.mark.django_db

NEW = "fourteen prizes"


def test_a_login_lasts_while_it_is_used(ada, time):
    browser = ada.browser
    for days, status in ((300, 200), (300, 200), (366, 302)):
        time.passes_unseen(days=days)
        assert browser.get("/account/").status_code == status


def test_a_password_is_reset_once_by_email(ada, mail, client):
    mail.give_address(ada, "ada@example.org")
    other_device = ada.browser
    said = [
        client.post("/forgotten/", {"name": name}, follow=True).context["messages"]
        for name in ("nobody", "ADA@example.org")
    ]
    assert len({str(message) for messages in said for message in messages}) == 1
    (message,) = mail.messages
    link = re.search(r"/reset/\S+", message.get_content())[0]

    assert client.post(link, {"password": "short"}).status_code == 400
    assert client.post(link, {"password": NEW}).url == "/"
    assert Client().post(link, {"password": PASSWORD}).status_code == 404
    assert can_log_in("ada", NEW)
    assert problem(ada.get("/me/")) == (401, "not_authenticated")
    assert other_device.get("/account/").status_code == 302


def test_mail_that_is_refused_is_not_called_sent(ada, mail, client):
    mail.give_address(ada, "ada@example.org")
    mail.replies["DATA"] = ["451 Try again later"]
    assert "did not take the message" in client.post("/forgotten/", {"name": "ada"}).text


def test_without_mail_the_operator_makes_a_link(ada, operator, client, time):
    assert "cannot send email" in client.post("/forgotten/", {"name": "ada"}).text

    def link():
        return re.search(r'/reset/[^"]+', operator.post("/operator/", {"username": "Ada"}).text)[0]

    old = link()
    time.passes_unseen(days=4)
    assert client.get(old).status_code == 404
    client.post(link(), {"password": NEW})
    assert can_log_in("ada", NEW)


def test_a_new_password_ends_the_tokens_and_keeps_this_login(ada):
    browser = ada.browser
    assert browser.post("/account/password/", {"current": "no", "password": NEW}).status_code == 400
    assert ada.get("/me/").status_code == 200
    browser.post("/account/password/", {"current": PASSWORD, "password": NEW})
    assert (ada.get("/me/").status_code, browser.get("/account/").status_code) == (401, 200)


def test_rehashing_a_password_keeps_the_tokens(ada, settings):
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    assert can_log_in("ada", PASSWORD)
    assert Player.objects.get().password.startswith("scrypt")
    assert ada.get("/me/").status_code == 200


def test_tokens_are_named_listed_read_only_and_revoked(ada):
    page = ada.browser.post("/account/tokens/", {"name": "Wall screen", "read_only": "on"}).text
    screen = Person(token=re.search(r'id="secret" readonly value="(.*?)"', page)[1])
    listed = screen.read("/tokens/")["results"]
    assert [(t["name"], t["read_only"]) for t in listed] == [("Wall screen", True), ("", False)]
    assert problem(screen.post("/clubs/", {"slug": "a", "name": "A"})) == (403, "read_only_token")
    assert screen.request("DELETE", f"/tokens/{listed[1]['id']}/").status_code == 403
    assert ada.request("DELETE", f"/tokens/{listed[0]['id']}/").status_code == 204
    assert screen.get("/me/").status_code == 401


def test_a_read_only_token_is_shown_nothing_that_would_let_it_write(club, ada, receiver):
    ok(ada.post("/me/channels/", {"url": receiver.url}))
    ok(ada.put("/clubs/oak/webhook/", {"url": receiver.url}))
    screen = Person(token=issue_token(ada.player, read_only=True))
    shown = screen.read("/clubs/oak/")
    assert (shown["invite_code"], shown["invite_url"]) == (None, None)
    for path in ("/clubs/oak/invite/qr.svg", "/clubs/oak/webhook/", "/me/channels/"):
        assert ada.get(path).status_code == 200
        assert problem(screen.get(path)) == (403, "read_only_token")


@pytest.mark.parametrize("slip", ["readonly", "readOnly", "read-only", "is_read_only"])
def test_a_slip_in_asking_for_a_read_only_token_gives_no_token(ada, slip):
    asked = {"username": "ada", "password": PASSWORD, "email": "ignored"}
    assert problem(ada.post("/tokens/", {**asked, slip: True})) == (400, "malformed")
    assert ada.player.tokens.count() == 1
    ok(ada.post("/tokens/", asked))


def test_changepassword_takes_any_case_and_passes_over_a_guest(club, ada, monkeypatch):
    Player.objects.create(username="ADA", name_key="ada", guest_of=Club.objects.get())
    typed = iter([NEW, "a slip", "short", "short", NEW, NEW])
    monkeypatch.setattr("games.management.commands.changepassword.getpass", lambda _: next(typed))
    for name, cause in (("nobody", "No player"), ("ada", "differ"), ("ada", "too short")):
        with pytest.raises(CommandError, match=cause):
            call_command("changepassword", name)
    ok(ada.get("/me/"))
    call_command("changepassword", "ADA")
    assert can_log_in("ada", NEW)
    assert problem(ada.get("/me/")) == (401, "not_authenticated")
