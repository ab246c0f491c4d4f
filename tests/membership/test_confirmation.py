"""A new email address gets nothing but a link, until its owner follows that."""

import pytest
from django.test import Client

from tests.pages import read, words
from tests.people import PASSWORD, Person, ok, problem

pytestmark = pytest.mark.django_db

ADDRESS = "bo@example.org"
CONFIRM = "Confirm your address for Cardclub"


def set_address(person, address=ADDRESS):
    return ok(person.request("PATCH", "/me/", {"email": address, "password": PASSWORD}))


def subjects(mail):
    return [message["Subject"] for message in mail.messages]


def is_confirmed(person):
    return person.read("/me/")["email_confirmed"]


def test_an_unconfirmed_address_gets_no_notice_test_or_reset(time, mail, ada, bo):
    assert set_address(bo)["email"] == ADDRESS
    (channel,) = bo.read("/me/channels/")["results"]
    route = f"/me/channels/{channel['id']}"
    assert channel["status"] == ok(bo.post(f"{route}/turn-on/"))["status"] == "unconfirmed"
    assert problem(bo.post(f"{route}/test/")) == (422, "not_delivered")
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    time.passes(seconds=2)
    for name in ("bo", ADDRESS):
        Client().post("/forgotten/", {"name": name})
    assert subjects(mail) == [CONFIRM]


def test_a_notice_that_is_waiting_does_not_follow_a_change_of_address(time, mail, ada, bo):
    mail.give_address(bo, ADDRESS)
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
    time.passes(seconds=1)
    assert not set_address(bo, "stranger@example.org")["email_confirmed"]
    time.passes(seconds=1)
    assert subjects(mail) == [CONFIRM]


def test_the_link_takes_its_owners_login_and_a_press(mail, ada, bo):
    set_address(ada)
    set_address(bo)
    link = mail.confirmation_path(ADDRESS)
    assert Client().post(link).url.startswith("/login/")
    assert ada.browser.post(link).status_code == 404
    assert ADDRESS in read(bo, link)
    assert (is_confirmed(ada), is_confirmed(bo)) == (False, False)
    for _ in range(2):
        assert bo.browser.post(link).url == "/account/notices/"
    assert (is_confirmed(ada), is_confirmed(bo)) == (False, True)
    assert set_address(bo)["email_confirmed"]
    assert problem(bo.post("/me/email/resend/")) == (400, "malformed")


def test_a_link_is_for_one_address_and_three_days(time, mail, bo):
    def refusal(address):
        token = mail.confirmation_path(address).split("/")[-2]
        return bo.post("/me/email/confirm/", {"token": token}).json()["detail"]

    set_address(bo)
    set_address(bo, "stranger@example.org")
    assert "another account or address" in refusal(ADDRESS)
    time.passes_unseen(days=3, seconds=1)
    assert "too old" in refusal("stranger@example.org")
    assert not is_confirmed(bo)


def test_signing_up_sends_a_link_that_holds_none_of_the_players_text(mail):
    fields = {"username": "visit spam.test", "password": PASSWORD, "email": ADDRESS}
    ok(Person().post("/players/", fields))
    Client().post("/signup/", {**fields, "username": "see spam.test"})
    assert subjects(mail) == [CONFIRM] * 2
    assert not any(b"spam" in raw for raw in mail.offered)


def test_a_link_that_was_not_sent_is_owned_up_to_and_can_be_sent_again(mail, bo):
    mail.replies["DATA"] = ["451 Try again later"] * 2
    set_address(bo)
    assert "was not sent" in read(bo, "/account/")
    assert problem(bo.post("/me/email/resend/")) == (422, "not_delivered")
    page = words(bo.browser.post("/account/email/resend/", follow=True).text)
    assert ("on its way" in page, "was not sent" in page) == (True, False)
    assert subjects(mail) == [CONFIRM]


def test_links_are_limited_for_a_player_and_for_an_inbox(time, mail, ada, bo):
    set_address(bo)
    assert [bo.post("/me/email/resend/").status_code for _ in range(5)] == [204] * 4 + [429]
    set_address(bo, "another@example.org")
    set_address(ada, "BO+more@example.org")
    assert "try again in 24 hours" in ada.read("/me/alerts/")["results"][0]["text"]
    assert len(mail.messages) == 5
