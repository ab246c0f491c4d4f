"""The coach as players meet it: the story, choosing again, hints, and the measure of skill."""

import json

import pytest

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from analytics.models import Ladder
from analytics.reviews.services import reviews
from games.models import Match
from tests.pages import read
from tests.people import against_bots, ok, play_to_the_end, problem
from tests.records import ONE_DEAL, simulated, store

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

NAMES = ["ada", "bo", "cy"]


def reviewed(reader, match_id):
    path = f"/matches/{match_id}/review/"
    assert reader.get(path).status_code == 202
    assert reviews.process_next_review()
    return reader.read(path)


@pytest.fixture
def match_id(club):
    store(club, [simulated("jazzy_gops", NAMES)])
    return Match.objects.get().public_id


def test_a_review_opens_on_your_own_story_and_asks_before_it_answers(match_id, bo, ada):
    found, path = reviewed(bo, match_id), f"/matches/{match_id}/review/"
    first, second, *_ = found["stories"][1]["costliest"]
    decision = next(each for each in found["decisions"] if each["n"] == first)
    assert decision["loss"] == max(
        d["loss"] for d in found["decisions"] if d["seat"] == 1 and d["mistake"]
    )
    assert "Your story" in read(bo, path)
    assert f"{path}{first}/" in bo.browser.get(path).text
    assert "bo’s story" in read(ada, path, story=1).replace(" ’", "’")

    question = read(bo, f"{path}{first}/")
    assert not any(
        told in question for told in ("%", "best", "mistake", "in order", decision["why"])
    )
    best, made = decision["options"][0], next(o for o in decision["options"] if o["played"])
    for option, verdict in ((best, "You found the best move"), (made, "That is the same mistake")):
        answer = read(bo, f"{path}{first}/", move=json.dumps(option["move"], sort_keys=True))
        assert verdict in answer
        assert decision["why"] in answer
    other = next(o for o in reversed(decision["options"]) if not o["played"])
    assert other["why"] in read(
        bo, f"{path}{first}/", move=json.dumps(other["move"], sort_keys=True)
    )
    assert "{" not in other["why"]
    assert f"{path}{second}/" in bo.browser.get(f"{path}{first}/?move=").text
    for asked, status in ((f"{first}/?move=7", 400), ("0/", 404), ("?story=3", 400)):
        assert bo.browser.get(path + asked).status_code == status


def test_a_choice_in_gazump_hides_the_other_hands(club, ada):
    store(club, [simulated("gazump", NAMES, seed=1)])
    match = Match.objects.get()
    n = reviewed(ada, match.public_id)["decisions"][0]["n"]
    page = ada.browser.get(f"{match.get_absolute_url()}review/{n}/").text
    assert "card back" in page
    assert page.count('name="move"') == 3


@pytest.mark.parametrize("source", ["order", "timeout"])
def test_moves_that_the_server_made_are_nobodys_mistakes(club, ada, source):
    record = simulated("jazzy_gops", NAMES)
    for event in record["events"]:
        if event.get("seat") == 1:
            event["source"] = source
    store(club, [record])
    found = reviewed(ada, Match.objects.get().public_id)
    own = [each for each in found["decisions"] if each["seat"] == 1]
    assert any(not option["good"] for each in own for option in each["options"] if option["played"])
    assert {(each["mistake"], each["by_server"]) for each in own} == {(False, True)}
    catch_up_fully()
    assert ada.read("/clubs/oak/players/bo/?game=jazzy_gops")["skill"] is None


@pytest.mark.parametrize("is_analysed_first", [True, False])
def test_skill_counts_each_reviewed_match_once_while_it_stands(match_id, ada, is_analysed_first):
    def skill():
        return ada.read("/clubs/oak/players/bo/?game=jazzy_gops")["skill"]

    if is_analysed_first:
        catch_up_fully()
        assert skill() is None
    story = reviewed(ada, match_id)["stories"][1]
    assert not Ladder.objects.exclude(unrated_from=None)
    catch_up_fully()
    expected = {
        "matches": 1,
        "choices": story["choices"],
        "mistakes": story["mistakes"],
        "loss": pytest.approx(story["loss"] / story["choices"], abs=1e-5),
        "interval": None,
        "accuracy": pytest.approx(story["accuracy"], abs=0.11),
        "accuracy_interval": None,
        "relative_loss": pytest.approx(story["loss"] / story["random_loss"], abs=1e-3),
        "relative_interval": None,
    }
    assert skill() == expected
    assert f"{skill()['accuracy']:.0f} out of 100" in read(
        ada, "/clubs/oak/players/bo/", game="jazzy_gops"
    )

    reviews.Review.objects.update(version=1, skill=None)
    while reviews.process_next_review():
        pass
    assert skill() == expected
    rebuild_figures()
    assert skill() == expected
    ok(ada.post(f"/matches/{match_id}/void/", {"reason": "A test"}))
    catch_up_fully()
    assert skill() is None


def test_a_review_that_nobody_waits_for_yields_to_busy_play(ada, time, monkeypatch):
    monkeypatch.setattr(reviews, "BUSY_EVENTS", 30)
    ids = [against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL) for _ in range(2)]
    for each in ids:
        play_to_the_end(each, [ada] * 3)
    catch_up_fully()
    assert not reviews.process_next_review()
    reviewed(ada, ids[0])
    assert not reviews.process_next_review()
    time.passes(seconds=11)
    reviews.process_next_review()
    assert ada.get(f"/matches/{ids[1]}/review/").status_code == 200


def test_a_hint_values_each_legal_move_as_the_review_will(ada):
    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    match, path = ada.match(match_id), f"/matches/{match_id}/hint/"
    hint = ada.read(path)
    moves = [option["move"] for option in hint["options"]]
    assert sorted(moves, key=str) == sorted(match["legal_moves"], key=str)
    assert path in ada.browser.get(f"/matches/{match_id}/").text
    assert f"{hint['options'][0]['win_chance']:.1%}" in read(ada, path)
    ok(ada.move(match_id, moves[0]))
    play_to_the_end(match_id, [ada] * 3)
    assert problem(ada.get(path)) == (409, "match_over")
    own = next(d for d in reviewed(ada, match_id)["decisions"] if d["seat"] == match["seat"])
    assert [o["win_chance"] for o in own["options"]] == [o["win_chance"] for o in hint["options"]]
    assert own["loss"] == 0


def test_practice_counts_towards_accuracy_but_for_choices_made_after_a_hint(club, ada, bo):
    def career(name="ada"):
        return bo.read(f"/clubs/oak/players/{name}/?game=jazzy_gops")

    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    for _ in range(3):
        ada.read(f"/matches/{match_id}/hint/")
        ok(ada.move(match_id, ada.read(f"/matches/{match_id}/hint/")["options"][-1]["move"]))
    seat = play_to_the_end(match_id, [ada] * 3)["seat"]
    found = reviewed(ada, match_id)
    own = [each["hinted"] for each in found["decisions"] if each["seat"] == seat]
    assert own[:4] == [True, True, True, False]
    story, skill = found["stories"][seat], career()["skill"]
    assert story["choices"] == skill["choices"] == len(own) - 3
    assert skill["accuracy"] == pytest.approx(story["accuracy"], abs=0.11)
    assert (career()["practice_matches"], career()["luck"], career("bo")["skill"]) == (
        1,
        None,
        None,
    )
    assert "3 choices made after a hint are left out" in read(ada, f"/matches/{match_id}/review/")
    assert "1 match against bots" in read(bo, "/clubs/oak/players/ada/", game="jazzy_gops")


def test_there_is_no_hint_against_a_person_for_an_onlooker_or_without_a_choice(ada, bo, cy):
    asked = {"game": "jazzy_gops", "players": ["ada", "bo", "bot:strong"]}
    mixed = ok(ada.post("/matches/", asked))["id"]
    ok(bo.act(mixed, "join"))
    assert "hint/" not in ada.browser.get(f"/matches/{mixed}/").text
    ok(bo.act(mixed, "resign"))
    assert problem(ada.get(f"/matches/{mixed}/hint/")) == (409, "no_hint")
    assert ada.browser.get(f"/matches/{mixed}/hint/").status_code == 409
    alone = against_bots(ada, "gazump", 1)
    assert problem(cy.get(f"/matches/{alone}/hint/")) == (403, "not_seated")
    assert len(ada.match(alone)["legal_moves"]) == 1
    assert problem(ada.get(f"/matches/{alone}/hint/")) == (409, "no_hint")
