"""Runs of positions, made from the mistakes that reviews find."""

import pytest

from analytics.models import Mistake, Review
from games.models import Club
from tests.daily.helpers import play, review_all
from tests.pages import read
from tests.people import Person, ok, problem
from tests.records import simulated, store

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.about_the_database]

PRACTICE = "/me/practice/"


@pytest.fixture
def history(time, club):
    """Random play by ada and two guests."""
    names = ["ada", "di", "ed"]
    store(club, [simulated("jazzy_gops", names, seed) for seed in range(2)])
    store(club, [simulated("gazump", names, seed) for seed in range(4)])
    review_all()


def decision_of(person, puzzle):
    """As its match's review has it."""
    path = f"/matches/{puzzle['match']}/review/"
    person.get(path)
    review_all()
    return next(each for each in person.read(path)["decisions"] if each["n"] == puzzle["n"])


def answer(person, puzzle, move):
    return person.post(f"{PRACTICE}{puzzle['id']}/answer/", {"move": move})


def give_up_a_run(person):
    run = ok(person.post(PRACTICE))["results"]
    for puzzle in run:
        ok(answer(person, puzzle, None))
    return run


def test_own_mistakes_come_first_and_come_back_until_they_are_right(history, ada, time):
    waiting = ada.read(PRACTICE)["own_waiting"]
    dealt, again = ada.post(PRACTICE), ada.post(PRACTICE)
    assert (dealt.status_code, again.status_code, again.json()) == (201, 200, dealt.json())
    right, wrong, *rest = run = dealt.json()["results"]
    assert waiting >= 2
    assert [each["own"] for each in run] == [n < waiting for n in range(5)]
    assert {(each["right"], each["decision"]) for each in run} == {(None, None)}

    options = decision_of(ada, right)["options"]
    least_good = [each for each in options if each["good"]][-1]
    assert ok(answer(ada, right, least_good["move"]))["right"] is True
    played = next(each for each in decision_of(ada, wrong)["options"] if each["played"])
    assert ok(answer(ada, wrong, played["move"]))["right"] is False
    for puzzle in rest:
        ok(answer(ada, puzzle, decision_of(ada, puzzle)["options"][0]["move"]))
    assert "Your last run: 4 of 5 right" in read(ada, "/practice/")

    time.passes(days=2)
    assert not {each["id"] for each in run} & {each["id"] for each in give_up_a_run(ada)}
    time.passes(days=1)
    back, *others = ok(ada.post(PRACTICE))["results"]
    assert (back["id"], back["misses"], back["right"]) == (wrong["id"], 1, None)
    assert not {each["id"] for each in run} & {each["id"] for each in others}
    ok(answer(ada, back, decision_of(ada, back)["options"][0]["move"]))
    for puzzle in others:
        ok(answer(ada, puzzle, None))
    time.passes(days=9)
    assert wrong["id"] not in [each["id"] for _ in range(3) for each in give_up_a_run(ada)]


def test_a_member_with_no_past_gets_both_games_judged_as_their_reviews_do(history, bo):
    run = give_up_a_run(bo)
    assert {(each["game"], each["own"]) for each in run} == {
        ("gazump", False),
        ("jazzy_gops", False),
    }
    for puzzle in bo.read(PRACTICE)["results"]:
        assert "’s seat, from a match in Oak Street" in read(bo, f"/practice/{puzzle['id']}/")
        reviewed = decision_of(bo, puzzle)
        assert reviewed["loss"] > reviewed["error"]
        assert puzzle["decision"] == reviewed
        good = [each["move"] for each in reviewed["options"] if each["good"]]
        assert 0 < len(good) <= len(puzzle["legal_moves"]) / 2
    only = ok(bo.post(PRACTICE, {"game": "gazump"}))["results"]
    assert {each["game"] for each in only} <= {"gazump"}


def test_an_answer_stands_and_a_bad_one_changes_nothing(history, ada, bo):
    puzzle = ok(ada.post(PRACTICE))["results"][0]
    first, second = puzzle["legal_moves"][:2]
    assert problem(answer(ada, puzzle, {"type": "dance"})) == (400, "malformed")
    assert problem(answer(bo, puzzle, first)) == (404, "not_found")
    assert [answer(ada, puzzle, first).status_code for _ in range(2)] == [201, 200]
    assert problem(answer(ada, puzzle, second)) == (409, "answered")
    late = ada.browser.post(f"/practice/{puzzle['id']}/", {"move": ""}, follow=True)
    assert "that answer stands" in late.text


def test_only_what_a_player_may_see_is_dealt_or_shown(history, ada, bo, outsider):
    assert (outsider.post(PRACTICE).status_code, outsider.read(PRACTICE)["results"]) == (200, [])
    assert "no position to practise" in outsider.browser.post("/practice/", follow=True).text
    voided, *rest = ok(bo.post(PRACTICE))["results"]
    ok(ada.post(f"/matches/{voided['match']}/void/", {"reason": "A test"}))
    assert voided["match"] not in [each["match"] for each in bo.read(PRACTICE)["results"]]
    bo.request("DELETE", "/clubs/oak/members/bo/")
    assert bo.read(PRACTICE)["results"] == []
    assert {bo.browser.get(f"/practice/{each['id']}/").status_code for each in rest} == {404}
    Club.objects.update(visibility="public", is_listed=True)
    assert ok(Person.signed_up("new").post(PRACTICE))["results"]


def test_a_review_that_is_done_again_keeps_its_puzzles(history, ada):
    run, mistakes = ok(ada.post(PRACTICE)), Mistake.objects.count()
    Review.objects.update(version=1)
    review_all()
    assert (ada.read(PRACTICE), Mistake.objects.count()) == (run, mistakes)


def test_a_position_that_several_matches_reached_is_dealt_once(time, club, ada, bo, cy, quick_bots):
    for person in (ada, bo, cy):
        play(person, pick=0)
    time.passes(days=1)
    play(ada, pick=0, day="2025-03-01")
    review_all()
    positions = Mistake.objects.count() // 4
    assert ada.read(PRACTICE)["own_waiting"] == positions > 0
    dealt = [each["n"] for _ in range(3) for each in give_up_a_run(ada)]
    assert len(dealt) == len(set(dealt)) == positions
