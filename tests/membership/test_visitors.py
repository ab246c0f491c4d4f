"""A first game with no account."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import get_resolver

from games import tasks
from games.lib import rate_limits
from games.models import Match, Player, Token
from tests.daily.helpers import review_all
from tests.pages import words
from tests.people import PASSWORD, Person, ok, play_to_the_end, problem
from tests.web.test_access import routes

pytestmark = pytest.mark.django_db

NEW = {"username": "di", "password": PASSWORD}


def visit(game="gazump"):
    begun = ok(Person().post("/visitors/", {"game": game}))
    return Person("Visitor", begun["token"]), begun["match"]


def test_one_tap_starts_a_game_with_a_review_that_signing_up_keeps(client):
    assert "Try Gazump" in client.get("/").text
    table = client.post("/try/", {"game": "gazump"}).url
    assert client.post("/try/", {"game": "gazump"}).url == table
    visitor, match_id = Person(token=client.cookies["visitor"].value), table.split("/")[2]
    assert sorted(visitor.match(match_id)["players"]) == ["Visitor", "bot:random"]
    assert "Your turn" in client.get(table).text
    assert table in client.get("/").text
    play_to_the_end(match_id, [visitor] * 2)
    review_all()
    assert "Rematch" not in client.get(table).text
    assert re.search(
        "Sign up to keep this game.*Your story", words(client.get(f"{table}review/").text)
    )
    client.post("/signup/", NEW)
    assert "di" in client.get(f"/api/v1/matches/{match_id}/").json()["players"]
    assert match_id in client.get("/").text
    assert problem(visitor.get(f"/matches/{match_id}/")) == (401, "not_authenticated")


def test_a_visitor_is_forgotten_after_a_week_unless_they_sign_up(time, club):
    (gone, lost), (kept, match_id) = visit(), visit("jazzy_gops")
    play_to_the_end(lost, [gone] * 2)
    body = {**NEW, "visitor_token": kept.token, "invite_code": club.invite_code}
    di = Person("di", ok(Person().post("/players/", body))["token"])
    time.passes_unseen(days=6)
    tasks.tidy()
    assert Match.objects.count() == 2
    time.passes_unseen(days=1)
    tasks.tidy()
    assert [each["id"] for each in di.read("/matches/")["results"]] == [match_id]
    assert (Match.objects.count(), Player.objects.filter(username="Visitor").count()) == (1, 0)


def test_logging_in_keeps_a_game_too(client, ada):
    match_id = client.post("/try/", {"game": "jazzy_gops"}).url.split("/")[2]
    client.post("/login/", {"username": "ada", "password": PASSWORD})
    assert ada.match(match_id)["legal_moves"]
    assert list(Player.objects.all()) == [ada.player]


def test_an_accounts_token_makes_nobody_its_owner(ada):
    ok(Person().post("/players/", {**NEW, "visitor_token": ada.token}))
    ok(Person().post("/visitors/", {"game": "gazump", "visitor_token": ada.token}))
    assert (ada.read("/me/")["username"], ada.read("/matches/")["results"]) == ("ada", [])


def test_a_visitor_reaches_nobody_and_nobody_reaches_them(club, ada):
    visitor, match_id = visit()
    offer = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None]}))["id"]
    asked = {"game": "gazump", "players": ["Visitor", "ada"]}
    for path, body in {
        "/matches/": asked,
        f"/matches/{offer}/join/": None,
        f"/matches/{match_id}/messages/": {"text": "Hello"},
        "/clubs/oak/members/": {"invite_code": club.invite_code},
        "/clubs/": {"slug": "new", "name": "New"},
        "/me/channels/": {"url": "https://chat.test/"},
    }.items():
        assert problem(visitor.post(path, body)) == (403, "sign_up_first")
    browser = Client()
    browser.cookies["visitor"] = visitor.token
    assert browser.post(f"/matches/{offer}/join/").url.startswith("/login/")
    assert "Sign up to take a seat" in browser.get(f"/matches/{offer}/").text
    key = Token.objects.get(player__username="Visitor").player.name_key
    for name in ("Visitor", key):
        assert problem(ada.post("/matches/", {**asked, "players": ["ada", name]}))[0] == 422
    assert Person.signed_up("Visitor").name == "Visitor"


def test_only_routes_of_one_match_are_open_to_visitors():
    patterns = routes(get_resolver().url_patterns)
    marked = {route for route, view in patterns if hasattr(view, "is_for_visitors")}
    assert {re.sub(r".*matches/<slug:id>/", "", each).partition("/")[0] for each in marked} == {
        *("", "waiting", "events", "record", "story", "review", "hint"),
        *("move", "moves", "orders", "dismiss", "resign", "return"),
    }


def test_first_games_are_limited_by_address(client, monkeypatch):
    monkeypatch.setattr(rate_limits, "FIRST_GAMES", replace(rate_limits.FIRST_GAMES, most=2))
    replies = [Client().post("/try/", {"game": "gazump"}) for _ in range(3)]
    replies.append(client.post("/try/", {"game": "gazump"}, REMOTE_ADDR="203.0.113.7"))
    assert [each.status_code for each in replies] == [302, 302, 429, 302]
    assert problem(Person().post("/visitors/", {"game": "chess"})) == (400, "malformed")
    assert Player.objects.count() == 3


def test_an_invite_only_server_offers_none(client, settings):
    settings.INVITE_ONLY = True
    assert "Try Gazump" not in client.get("/").text
    assert client.post("/try/", {"game": "gazump"}).status_code == 403
    assert problem(Person().post("/visitors/", {"game": "gazump"})) == (403, "invite_needed")
    assert not Player.objects.exists()
