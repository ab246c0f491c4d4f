"""The match pages with no script at all, and searching."""

import html
import json
import re

import pytest

from games.matches.services.voiding import set_void_reason
from games.models import Club, Match
from tests.people import PASSWORD, ok, start_match
from tests.records import ONE_DEAL, season_of, store

pytestmark = pytest.mark.django_db


def offered(page):
    return [html.unescape(move) for move in re.findall(r'name="move" value="(.*?)"', page)]


def new_lines(page):
    return re.findall(r'class="new">(.*?)</li>', page)


@pytest.mark.parametrize("game", ["gazump", "jazzy_gops"])
def test_the_buttons_are_the_legal_moves_and_play_a_whole_match(ada, game):
    browser = ada.browser
    path = browser.post("/play/bot/", {"game": game}).url
    while (match := ada.read(path))["status"] == "active":
        moves = offered(browser.get(path).text)
        assert list(map(json.loads, moves)) == match["legal_moves"]
        browser.post(f"{path}move/", {"move": moves[-1]})
    assert "Review the match" in browser.get(path).text


def test_the_story_is_what_happened_since_the_last_look(ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy])
    browser, path = ada.browser, f"/matches/{match_id}/"
    browser.get(path)
    ok(bo.move(match_id, {"turn": 0, "type": "bid", "card": "K"}))
    assert new_lines(browser.get(path).text) == ["bo sealed a bid."]
    assert new_lines(browser.get(path).text) == []
    assert new_lines(browser.get(path, {"since": 0}).text) == ["bo sealed a bid."]


def test_a_plan_is_given_and_withdrawn_and_the_next_match_is_offered(ada, bo, cy):
    (first, _), (second, _) = (
        start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL) for _ in range(2)
    )
    prize, path = ada.match(first)["state"]["prize"][0], f"/matches/{first}/orders/"
    form = {"order.deal": "0", "order.plan": "{}"}
    page = ada.browser.post(
        path, {**form, f"order.plan.{prize}": '{"card": "9"}'}, follow=True
    ).text
    assert ada.match(first)["state"]["bid"] == {"card": "9"}
    assert all(text in page for text in ("1 bid planned", f'/matches/{second}/">Next match'))
    ada.browser.post(path, {**form, f"order.plan.{prize}": ""})
    assert ada.match(first)["orders"]["plan"] == {}
    assert "not JSON" in ada.browser.post(path, {"order.plan": "{"}, follow=True).text


def test_the_new_match_form_makes_one_match_and_proposes_auto_roll_over_days_only(club, ada, bo):
    form = {"format": "gazump.0", "key": "k", "rival_1": "bot:none", "order.auto_roll": "true"}
    for seconds, is_proposed in ((259200, True), (120, False)):
        (path,) = {ada.browser.post("/play/", {**form, "turn_seconds": seconds}).url for _ in "12"}
        assert ada.read(path)["club"] == "oak"
        assert ada.read(path)["orders"]["auto_roll"] == is_proposed
        assert path in bo.browser.get("/").text
        assert ("order.auto_roll" in bo.browser.get(path).text) == is_proposed
    wrong = ada.browser.post("/play/", {**form, "turn_seconds": 120, "format": "jazzy_gops.0"})
    assert "takes exactly 3 players" in wrong.text
    assert 'value="true" checked' in wrong.text
    declined = ada.browser.post("/play/", {"order.auto_roll": "false"})
    assert 'value="true" checked' not in declined.text
    assert 'value="true" checked' in ada.browser.get("/play/").text


def test_the_page_and_the_api_find_the_same_past_matches(club, ada):
    store(club, [*season_of("gazump", 10), *season_of("jazzy_gops", 4)])
    Club.objects.update(time_zone="Asia/Tokyo")
    everything = list(Match.objects.order_by("finished_at"))
    set_void_reason(ada.player, everything[0].public_id, "A test")

    def rank(match, name):
        return next((seat.rank for seat in match.seats.all() if seat.name == name), 0)

    searches = {
        "game=jazzy_gops": lambda m: m.game == "jazzy_gops",
        "player=DI": lambda m: rank(m, "di"),
        "player=di&result=lost": lambda m: rank(m, "di") > 1,
        "result=won&game=gazump": lambda m: rank(m, "ada") == 1 and m.game == "gazump",
        "result=voided": lambda m: m == everything[0],
        # Matches end at 20:00 UTC, which is the next day in Tokyo.
        "first_day=2024-01-03&last_day=2024-01-04": lambda m: m.finished_at.day in (2, 3),
    }
    for query, fits in searches.items():
        expected = {match.public_id for match in everything if fits(match)}
        page = ada.browser.get(f"/clubs/oak/matches/?{query}").text
        assert set(re.findall(r"/matches/(\w+)/review/", page)) == expected != set()
        assert {m["id"] for m in ada.read(f"/matches/?club=oak&{query}")["results"]} == expected
    assert "between the years" in ada.browser.get("/matches/?last_day=9999-12-31").text


def test_someone_who_was_logged_out_is_led_back_to_the_match_and_no_move_is_made(
    club, ada, bo, client
):
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    path = f"/matches/{match_id}/"
    assert f'/login/?next={path}">Log in, if' in client.get(path).text
    login = client.post(f"{path}move/", {"move": '{"turn": 0, "type": "roll"}'}).url
    landed = client.post(login, {"username": "ada", "password": PASSWORD}, follow=True)
    assert landed.request["PATH_INFO"] == path
    assert ada.match(match_id)["last_event"] == 0
