"""A player's profile, and closing their account."""

import pytest

from tests.people import PASSWORD, ok, problem, start_match

pytestmark = pytest.mark.django_db


def test_the_account_pages_change_what_the_api_shows(ada, receiver):
    browser = ada.browser
    browser.post("/account/", {"order.auto_roll": "true", "order.gazump": '"never"'})
    browser.post("/account/vacation/", {"days": 7})
    browser.post("/account/notices/", {"url": receiver.url, "medium": "slack"})
    (channel,) = ada.read("/me/channels/")["results"]
    browser.post(f"/account/notices/{channel['id']}/", {"kinds": ["your_turn"]})
    browser.post(f"/account/notices/{channel['id']}/", {"test": "", "kinds": ["your_turn"]})

    me = ada.read("/me/")
    assert me["orders"] == {"auto_roll": True, "gazump": "never"}
    assert me["vacation"]["days_left"] == 23
    assert ada.read("/me/channels/")["results"][0]["kinds"] == ["your_turn"]
    assert len(receiver.requests) == 1


def test_a_token_alone_cannot_change_where_a_reset_link_goes(ada):
    def change(**body):
        return ada.request("PATCH", "/me/", body)

    assert problem(change(email="thief@example.org")) == (400, "malformed")
    assert problem(change(email="thief@example.org", password="a guess"))[1] == "wrong_password"
    assert ada.read("/me/")["email"] == ""
    ok(change(email="ada@example.org", password=PASSWORD))
    assert ok(change(email="ada@example.org", orders={"auto_roll": True}))["orders"]["auto_roll"]
    assert problem(change(email="")) == (400, "malformed")
    assert problem(change(email="", password="a guess"))[1] == "wrong_password"
    assert ok(change(email="", password=PASSWORD))["email"] == ""


def test_the_profile_page_asks_for_the_password_to_change_the_address(ada, mail):
    assert "give your password" in ada.browser.post("/account/", {"email": "a@example.org"}).text
    ada.browser.post("/account/", {"email": "a@example.org", "password": PASSWORD})
    assert ada.read("/me/")["email"] == "a@example.org"


def test_a_refused_profile_keeps_the_orders_that_were_chosen(ada, mail):
    page = ada.browser.post("/account/", {"email": "a@example.org", "order.auto_roll": "true"})
    assert 'value="true" selected' in page.text
    assert 'value="true" selected' not in ada.browser.get("/account/").text


def test_someone_who_left_a_private_club_in_mid_match_can_close_their_account(club, ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    assert cy.request("DELETE", "/clubs/oak/members/cy/").status_code == 204
    assert cy.request("DELETE", "/me/", {"password": PASSWORD}).status_code == 204
    assert ada.match(match_id)["presence"].count("resigned") == 1
