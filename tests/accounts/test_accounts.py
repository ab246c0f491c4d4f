"""Set-up, logins, passwords and tokens."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.membership.services import profiles
from games.models import Club, Match, Player
from games.site.services import demo
from games.site.services.setup import set_up_path
from tests.people import PASSWORD, Person, ok, problem, start_match

pytestmark = pytest.mark.django_db

NEW = "fourteen prizes"
SET_UP = {"password": PASSWORD, "name": "Oak", "visibility": "private", "time_zone": "UTC"}


@pytest.fixture
def operator():
    return Person(player=Player.objects.create_superuser("operator", PASSWORD)).browser


def can_log_in(name, password):
    return Person().post("/tokens/", {"username": name, "password": password}).status_code == 201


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


def test_the_demo_stays_removed(operator, monkeypatch):
    monkeypatch.setattr(demo, "MATCHES", 4)
    demo.ensure_demo(PASSWORD)
    assert can_log_in("demo", PASSWORD)
    operator.post("/operator/remove-demo/")
    assert demo.ensure_demo(PASSWORD) is None
    assert (Club.objects.count(), Match.objects.count()) == (0, 0)
    assert not can_log_in("demo", PASSWORD)


def test_someone_with_an_account_follows_an_invite_through_the_login(club, outsider, client):
    login = re.search(r'Have an account\? <a href="(.*?)"', client.get(club.invite_path).text)[1]
    page = client.post(login, {"username": "outsider", "password": PASSWORD}, follow=True)
    assert client.post(page.request["PATH_INFO"]).url == "/clubs/oak/"
    assert outsider.get("/clubs/oak/").status_code == 200


def test_with_no_address_set_an_invite_has_the_name_that_reached_the_server(club, ada, settings):
    settings.ALLOWED_HOSTS = ["*"]

    def page():
        return ada.browser.get("/clubs/oak/manage/", headers={"Host": "laptop.test:8000"}).text

    assert f"http://laptop.test:8000{club.invite_path}" in page()
    settings.SITE_URL, settings.SITE_URL_IS_GIVEN = "https://cards.test", True
    assert f"https://cards.test{club.invite_path}" in page()


def test_a_login_lasts_while_it_is_used(ada, time):
    browser = ada.browser
    for days, status in ((300, 200), (300, 200), (366, 302)):
        time.passes_unseen(days=days)
        assert browser.get("/account/").status_code == status


def test_a_password_is_reset_once_by_email(ada, mail, client):
    ok(ada.request("PATCH", "/me/", {"email": "ada@example.org", "password": PASSWORD}))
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
    ok(ada.request("PATCH", "/me/", {"email": "ada@example.org", "password": PASSWORD}))
    mail.refusals = 1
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


def test_the_account_pages_change_what_the_api_shows(ada, receiver):
    browser = ada.browser
    browser.post("/account/", {"order.auto_roll": "true", "order.gazump": '"never"'})
    browser.post("/account/vacation/", {"days": 7})
    browser.post("/account/notices/", {"url": receiver.url, "medium": "slack"})
    (channel,) = ada.read("/me/channels/")["results"]
    browser.post(f"/account/notices/{channel['id']}/", {"kinds": ["your_turn"]})
    browser.post(f"/account/notices/{channel['id']}/", {"test": ""})

    me = ada.read("/me/")
    assert me["orders"] == {"auto_roll": True, "gazump": "never"}
    assert me["vacation"]["days_left"] == 23
    assert ada.read("/me/channels/")["results"][0]["kinds"] == ["your_turn"]
    assert len(receiver.requests) == 1


def test_a_read_only_token_is_shown_nothing_that_would_let_it_write(club, ada, receiver):
    ok(ada.post("/me/channels/", {"url": receiver.url}))
    ok(ada.put("/clubs/oak/webhook/", {"url": receiver.url}))
    screen = Person(token=profiles.issue_token(ada.player, read_only=True))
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


def test_a_token_alone_cannot_change_where_a_reset_link_goes(ada):
    def change(**body):
        return ada.request("PATCH", "/me/", body)

    assert problem(change(email="thief@example.org")) == (400, "malformed")
    assert problem(change(email="thief@example.org", password="a guess"))[1] == "wrong_password"
    assert ada.read("/me/")["email"] == ""
    ok(change(email="ada@example.org", password=PASSWORD))
    assert ok(change(email="ada@example.org", orders={"auto_roll": True}))["orders"]["auto_roll"]
    assert ok(change(email=""))["email"] == ""


def test_the_profile_page_asks_for_the_password_to_change_the_address(ada, mail):
    assert "give your password" in ada.browser.post("/account/", {"email": "a@example.org"}).text
    ada.browser.post("/account/", {"email": "a@example.org", "password": PASSWORD})
    assert ada.read("/me/")["email"] == "a@example.org"


def test_a_refused_profile_keeps_the_orders_that_were_chosen(ada, mail):
    page = ada.browser.post("/account/", {"email": "a@example.org", "order.auto_roll": "true"})
    assert 'value="true" selected' in page.text
    assert 'value="true" selected' not in ada.browser.get("/account/").text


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


def test_someone_who_left_a_private_club_in_mid_match_can_close_their_account(club, ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    assert cy.request("DELETE", "/clubs/oak/members/cy/").status_code == 204
    assert cy.request("DELETE", "/me/", {"password": PASSWORD}).status_code == 204
    assert ada.match(match_id)["presence"].count("resigned") == 1
