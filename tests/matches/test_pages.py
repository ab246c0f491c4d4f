"""The match pages with no script at all."""

import html
import json
import re

import pytest

from games.jazzy_gops.cards import PRIZES
from games.jazzy_gops.rules import JazzyGops
from tests.pages import markup, read, words
from tests.people import PASSWORD, Person, ok, play_to_the_end, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db


def offered(page):
    return [html.unescape(move) for move in re.findall(r'name="move" value="(.*?)"', page)]


@pytest.mark.parametrize("game", ["gazump", "jazzy_gops"])
def test_the_buttons_are_the_legal_moves_and_play_a_whole_match(ada, game):
    browser = ada.browser
    path = browser.post("/play/bot/", {"game": game}).url
    while (match := ada.read(path))["status"] == "active":
        moves = offered(browser.get(path).text)
        assert list(map(json.loads, moves)) == match["legal_moves"]
        browser.post(f"{path}move/", {"move": moves[-1]})
    assert f'{path}review/">Review' in browser.get(path).text


def test_a_plan_is_given_and_withdrawn_and_the_next_match_is_offered(ada, bo, cy):
    (first, _), (second, _) = (
        start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL) for _ in range(2)
    )
    prize, path = ada.match(first)["state"]["prize"][0], f"/matches/{first}/orders/"
    form = {"order.deal": "0", "order.plan": "{}"}
    page = ada.browser.post(path, {**form, f"order.plan.{prize}": '{"card": "9"}'}, follow=True)
    assert ada.match(first)["state"]["bid"] == {"card": "9"}
    assert f'/matches/{second}/">Next match' in markup(page.text)
    ada.browser.post(path, {**form, f"order.plan.{prize}": ""})
    assert ada.match(first)["orders"]["plan"] == {}
    assert "not JSON" in ada.browser.post(path, {"order.plan": "{"}, follow=True).text


def test_a_plan_counts_only_the_bids_still_to_come_and_warns_of_a_card_named_twice(
    dealt, ada, bo, cy
):
    match_id, _ = dealt(JazzyGops, [ada, bo, cy], prizes=list(PRIZES))
    plan = {prize: {"card": card} for prize, card in zip("A2345", "K9977", strict=True)}
    ok(ada.put(f"/matches/{match_id}/orders/", {"deal": 0, "plan": plan}))

    def look():
        page = ada.browser.get(f"/matches/{match_id}/").text
        assert "your bid for the Joker is used" in words(page)
        return re.search(r"Your plan: (\d)", words(page))[1], page.count('class="repeated"')

    assert look() == ("4", 4)
    for person, card in ((bo, "2"), (cy, "3")):
        ok(person.move(match_id, {"turn": 0, "type": "bid", "card": card}))
    # The 2 is up and its bid is sealed, so the other 9 cannot be bid either.
    assert look() == ("2", 2)


@pytest.mark.parametrize("seconds", [60, 7 * 24 * 60 * 60])
def test_the_new_match_form_sets_the_pace_and_the_options(ada, seconds):
    form = {"format": "jazzy_gops.1", "key": "k", "turn_seconds": seconds}
    form |= {"rival_1": "bot:strong", "rival_2": "bot:none", "jazzy_gops_joker": "alone"}
    assert f'name="turn_seconds" value="{seconds}"' in markup(ada.browser.get("/play/").text)
    path = ada.browser.post("/play/", {**form, "jazzy_gops_target": "40"}).url
    match = ada.read(path)
    assert match["options"] == {"target": 40, "joker": "alone", "tie_points": "own"}
    assert (match["turn_seconds"], match["players"][1]) == (seconds, "bot:strong")
    assert all(text in read(ada, path) for text in ("Strong bot", "The Joker: is bid for alone"))
    assert ada.read(ada.browser.post("/play/", form).url)["options"]["target"] == 100
    refused = ada.browser.post("/play/", {**form, "jazzy_gops_target": "1001"})
    assert "less than or equal to 1000" in refused.text


def test_no_page_calls_a_bot_by_its_api_name_and_the_search_takes_either(ada):
    path = ada.browser.post("/play/bot/", {"game": "gazump", "bot": "bot:strong"}).url
    match_id = path.split("/")[-2]
    pages = [read(ada, path)]
    play_to_the_end(match_id, [ada, ada])
    pages += [read(ada, each) for each in ("/", "/play/", path, f"{path}story/", f"{path}review/")]
    pages += [read(ada, "/matches/", player=name) for name in ("strong bot", "bot:strong")]
    assert all("Strong bot" in page and "bot:" not in page for page in pages)
    namesake = Person.from_before("Strong bot")
    theirs = play_to_the_end(*start_match("gazump", [ada, namesake]))["id"]
    mark = '<span class="bot">bot</span>'
    assert [mark in ada.browser.get(f"/matches/{each}/").text for each in (match_id, theirs)] == [
        True,
        False,
    ]
    assert ada.browser.get("/").text.count(mark) == 1
    assert theirs in ada.browser.get("/matches/", {"player": "strong bot"}).text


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
    assert 'value="true" checked' in markup(wrong.text)
    declined = ada.browser.post("/play/", {"order.auto_roll": "false"})
    assert 'value="true" checked' not in markup(declined.text)
    assert 'value="true" checked' in markup(ada.browser.get("/play/").text)


def test_someone_who_was_logged_out_is_led_back_to_the_match_and_no_move_is_made(
    club, ada, bo, client
):
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    path = f"/matches/{match_id}/"
    assert client.get(path).url == f"/login/?next={path}"
    login = client.post(f"{path}move/", {"move": '{"turn": 0, "type": "roll"}'}).url
    landed = client.post(login, {"username": "ada", "password": PASSWORD}, follow=True)
    assert landed.request["PATH_INFO"] == path
    assert ada.match(match_id)["last_event"] == 0
