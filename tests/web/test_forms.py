"""No form fails on what it hides, and no link or login leads nowhere."""

import pytest
from django.test import Client

from games.models import Match, Player, Tournament
from tests.pages import read, words
from tests.people import PASSWORD, Person, can_log_in, ok, start_match
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db

MATCH = {"jazzy_gops_target": 5000, "turn_seconds": 60, "rival_1": "bot:random", "key": "k"}
TOURNAMENT = {"format": "jazzy_gops.0", "key": "k", "cup_pace": 60, "league_pace": 86400}
TOURNAMENT |= {"rounds": 3, "matches_each": 3, "at_once": 1, "table_size": 99}


def test_another_games_option_holds_up_no_match(ada):
    refused = ada.browser.post("/play/", {**MATCH, "format": "jazzy_gops.0"})
    assert "Target score Leave it empty to play as chosen above. Ensure" in words(refused.text)
    assert ada.browser.post("/play/", {**MATCH, "format": "gazump.0"}).status_code == 302
    assert Match.objects.get().game == "gazump"


@pytest.mark.parametrize(
    ("field", "shown_in", "hidden_in"),
    [("rounds", "cards", "league"), ("at_once", "league", "cards")],
)
def test_another_kinds_setting_holds_up_no_tournament(club, ada, field, shown_in, hidden_in):
    sent = [{**TOURNAMENT, field: 5000, "kind": kind} for kind in (shown_in, hidden_in)]
    replies = [ada.browser.post("/clubs/oak/tournaments/new/", each) for each in sent]
    assert ([each.status_code for each in replies], Tournament.objects.count()) == ([400, 302], 1)


def test_a_link_into_a_private_club_leads_to_the_login_as_any_missing_one_does(club, ada, bo):
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    links = ["/clubs/oak/leaderboard/?game=gazump", f"/matches/{match_id}/"]
    links.append(cup(ada, [ada, bo], "gazump").path)
    for link in [*links, "/clubs/elm/leaderboard/", "/matches/none/", "/tournaments/none/"]:
        browser = Client()
        login = browser.get(link).url
        assert words(browser.get(login).text) == words(browser.get("/login/?next=/x/").text)
        assert browser.post(login, {"username": "BO", "password": PASSWORD}).url == link
        assert browser.get(link).status_code == (200 if link in links else 404)


def test_a_login_takes_a_name_or_an_address_in_any_case(ada, bo, client):
    address = f"{'a.long.address.' * 4}@example.org"
    Player.objects.update(email=address)
    bo.player.set_password("another long one")
    bo.player.save(update_fields=["password"])
    for password, name in ((PASSWORD, "ada"), ("another long one", "bo")):
        client.post("/login/", {"username": address.upper(), "password": password})
        assert client.get("/api/v1/me/").json()["username"] == name
    assert (can_log_in(address, PASSWORD), can_log_in(address, "wrong")) == (True, False)
    refused = Client().post("/login/", {"username": "ada", "password": "wrong"}).text
    assert ("do not go together" in refused, "case" in words(refused)) == (True, False)


def test_a_new_password_gives_no_more_guesses_at_another_account_with_the_address(
    ada, bo, settings
):
    settings.RATE_LIMITS = True
    Player.objects.update(email="shared@example.org")
    sent = {"username": "shared@example.org", "password": "wrong"}
    assert {Client().post("/login/", sent).status_code for _ in range(10)} == {200}
    bo.player.set_password("another long one")
    bo.player.save(update_fields=["password"])
    assert Client().post("/login/", sent).status_code == 429


def test_a_link_into_a_private_club_leads_a_visitor_to_the_login_too(club, client):
    client.cookies["visitor"] = ok(Person().post("/visitors/", {"game": "gazump"}))["token"]
    assert client.get("/clubs/oak/").url == "/login/?next=/clubs/oak/"


def test_sending_a_test_keeps_the_ticks(ada, receiver):
    channel = ok(ada.post("/me/channels/", {"url": receiver.url}))
    sent = {"test": "", "kinds": ["digest"], "version": channel["version"]}
    ada.browser.post(f"/account/notices/{channel['id']}/", sent)
    assert (ada.read("/me/channels/")["results"][0]["kinds"], len(receiver.payloads)) == (
        ["digest"],
        1,
    )


def test_a_result_from_long_ago_gets_a_question(club, ada):
    sent = {"game": "gazump", "day": "1926-03-14", "key": "k", "name_1": "ada", "name_2": "bo"}
    page = ada.browser.post("/clubs/oak/results/", {**sent, "place_1": 1, "place_2": 2})
    assert "Was it really played in 1926?" in page.text
    assert not Match.objects.exists()


def test_a_vacation_that_is_soon_ended_costs_no_day(ada, time):
    ok(ada.put("/me/vacation/", {"days": 7}))
    time.passes(minutes=5)
    ok(ada.request("DELETE", "/me/vacation/"))
    assert "You have 30 days left" in read(ada, "/account/vacation/")
    ok(ada.put("/me/vacation/", {"days": 30}))
