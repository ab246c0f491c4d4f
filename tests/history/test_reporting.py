"""Members enter their own results, the others are told, and can flag them."""

import re

import pytest

from games.models import Match
from tests.history.helpers import board, result
from tests.people import ok, problem

pytestmark = pytest.mark.django_db

ROUTE = "/clubs/oak/results/"
DAY = "2025-02-28"
FORM = {"game": "gazump", "day": DAY, "key": "k", "name_1": "bo", "name_2": "cy"}


def hook(person, receiver, route="/me/channels/"):
    ok(person.request("POST" if "me" in route else "PUT", route, {"url": receiver.url}))


def saved_anyway(browser, path, form):
    """The warnings that a form shows, before it is sent again as it is."""
    page = browser.post(path, form).text
    sure = re.search(r'name="sure" value="(\w+)"', page)[1]
    assert browser.post(path, {**form, "sure": sure}).status_code == 302
    return page


def test_a_member_enters_only_their_own_games_among_the_clubs_players(club, ada, bo):
    ok(bo.post(ROUTE, result("bo", "cy")))
    assert board(ada) == [("bo", 1, 1), ("cy", 1, 0)]
    assert problem(bo.post(ROUTE, result("ada", "cy"))) == (403, "not_organiser")
    assert problem(bo.post(ROUTE, result("bo", "Cyy"))) == (422, "bad_seating")
    absent = FORM | {"name_1": "ada", "place_1": 1}
    assert "add yourself" in bo.browser.post(ROUTE, absent).text
    assert not ok(ada.request("PATCH", "/clubs/oak/", {"members_report": False}))["members_report"]
    assert problem(bo.post(ROUTE, result("bo", "cy"))) == (403, "not_organiser")
    assert "Enter a result" not in bo.browser.get("/clubs/oak/").text


def test_the_others_and_the_clubs_webhook_are_told(club, ada, bo, cy, time, receiver):
    for person in (ada, bo, cy):
        hook(person, receiver)
    hook(ada, receiver, "/clubs/oak/webhook/")
    match_id = ok(bo.post(ROUTE, result("bo", "cy", date=DAY)))["id"]
    time.passes(seconds=1)
    text = "bo entered a result of Gazump, played at a table on 28 Feb 2025: 1st bo, 2nd cy."
    assert {(each["player"], each["type"], each["text"]) for each in receiver.payloads} == {
        ("cy", "match_over", f"{text} If that is wrong, flag it."),
        (None, "match_over", text),
    }
    told = "Results entered for you"
    assert [told in person.browser.get("/").text for person in (bo, cy)] == [False, True]
    assert "Flag it as wrong" in cy.browser.get(f"/matches/{match_id}/").text
    assert told not in cy.browser.get("/").text


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PUT", "result/", result("cy", "bo", date=DAY)),
        ("POST", "void/", {"reason": "Never played"}),
        ("DELETE", "flag/", None),
    ],
)
def test_a_flag_reaches_the_organisers_until_one_settles_it(
    club, ada, bo, cy, time, receiver, method, route, body
):
    hook(ada, receiver)
    path = f"/matches/{ok(bo.post(ROUTE, result('bo', 'cy', date=DAY)))['id']}/"
    assert problem(ada.post(f"{path}flag/", {"reason": "Hearsay"})) == (403, "not_seated")
    for _ in range(2):
        ok(cy.post(f"{path}flag/", {"reason": "I won"}))
        time.passes(seconds=1)
    assert [each["text"] for each in receiver.payloads] == ["cy flagged a Gazump result: I won"]
    assert bo.request("DELETE", f"{path}flag/").status_code == 204
    assert [len(each.read("/clubs/oak/flags/")["results"]) for each in (ada, bo, cy)] == [1, 0, 1]
    assert all("I won" in ada.browser.get(page).text for page in ("/", "/clubs/oak/manage/", path))
    assert board(ada)[0] == ("bo", 1, 1)
    assert ada.request(method, path + route, body).status_code < 300
    assert ada.read("/clubs/oak/flags/")["results"] == []


def test_the_form_warns_once_of_what_is_likely_a_slip(club, ada, bo):
    against_scores = FORM | {"place_1": 1, "place_2": 2, "score_1": 4, "score_2": 0}
    assert "bo (4) is placed above cy (0)" in saved_anyway(bo.browser, ROUTE, against_scores)
    again = FORM | {"place_1": 1, "place_2": 2}
    assert "this very result" in saved_anyway(ada.browser, ROUTE, again)
    typo = again | {"name_2": "Adda", "key": "other"}
    assert (
        "Adda would be a new guest, though the club has ada" in ada.browser.post(ROUTE, typo).text
    )
    assert Match.objects.count() == 2


def test_the_api_still_takes_places_that_disagree_with_scores(club, ada):
    players = [{"name": "ada", "place": 1, "score": 4}, {"name": "bo", "place": 2, "score": 0}]
    assert ok(ada.post(ROUTE, result() | {"players": players}))["result"]["ranks"] == [1, 2]


def test_a_corrected_score_moves_the_places_that_followed_from_it(club, ada):
    path = ada.browser.post(ROUTE, FORM | {"score_1": 0, "score_2": 3}).url + "correct/"
    shown = ada.browser.get(path).context["form"].initial
    typed = {name: value for name, value in shown.items() if value is not None}
    ada.browser.post(path, typed | {"key": "k", "score_1": 5})
    assert board(ada) == [("cy", 1, 1), ("bo", 1, 0)]


@pytest.mark.parametrize(
    ("method", "route", "body", "news", "logged"),
    [
        (
            "PUT",
            "result/",
            result("bo", "Di", date=DAY),
            "has been corrected",
            "ada corrected the Gazump game of 28 Feb 2025 between bo and Di. "
            "The result went from 1st bo, 2nd cy to 1st bo, 2nd Di.",
        ),
        (
            "POST",
            "void/",
            {"reason": "Never played"},
            "has been voided",
            "ada voided the Gazump game of 28 Feb 2025 between bo and cy: Never played",
        ),
    ],
)
def test_a_change_is_told_to_its_players_its_flagger_and_the_clubs_chat(
    club, ada, bo, cy, time, receiver, method, route, body, news, logged
):
    path = f"/matches/{ok(bo.post(ROUTE, result('bo', 'cy', date=DAY)))['id']}/"
    ok(cy.post(f"{path}flag/", {"reason": "I was not there"}))
    time.passes(seconds=1)
    for person in (ada, bo, cy):
        hook(person, receiver)
    hook(ada, receiver, "/clubs/oak/webhook/")
    for _ in range(2):
        ok(ada.request(method, path + route, body))
        time.passes(seconds=1)
    told = sorted((str(each["player"]), each["type"], each["text"]) for each in receiver.payloads)
    assert told == [(name, "result_changed", logged) for name in ("None", "bo", "cy")]
    assert f"Your Gazump result of 28 Feb 2025 {news}." in cy.browser.get("/").text
    change, flag = (
        each["text"]
        for each in bo.read("/clubs/oak/log/")["results"]
        if each["match"] and each["action"] != "result_entered"
    )
    assert (change, flag.endswith(": I was not there")) == (logged, True)


def test_a_flagger_hears_that_the_result_stands(club, ada, bo, cy):
    path = f"/matches/{ok(bo.post(ROUTE, result('bo', 'cy', date=DAY)))['id']}/flag/"
    ok(cy.post(path, {"reason": "I won"}))
    ada.request("DELETE", path)
    assert "an organiser has taken your flag down" in cy.browser.get("/").text


def test_an_order_that_the_scores_deny_is_asked_about_and_can_give_way_to_them(club, ada):
    form = FORM | {"place_1": 1, "place_2": 2, "score_1": 4, "score_2": 4}
    assert "though both have 4" in ada.browser.post(ROUTE, form).text
    ada.browser.post(ROUTE, form | {"score_2": 0, "by_scores": ""})
    assert board(ada) == [("cy", 1, 1), ("bo", 1, 0)]


def test_a_form_that_has_been_saved_saves_nothing_more(club, ada):
    form = FORM | {"place_1": 1, "place_2": 2}
    assert ada.browser.post(ROUTE, form).url == ada.browser.post(ROUTE, form).url
    assert "You have saved this result" in ada.browser.get(f"{ROUTE}?key=k").text
    assert "changes were not saved" in ada.browser.post(ROUTE, form | {"name_2": "ada"}).text
    assert Match.objects.count() == 1
