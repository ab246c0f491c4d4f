"""A match in words, and what else it tells a client."""

import pytest

from analytics.analyses.catch_up import catch_up_fully
from games.botkit.terminal import moves_meant
from games.gazump.rules import Gazump
from games.jazzy_gops.cards import PRIZES
from games.jazzy_gops.rules import JazzyGops
from tests.history.helpers import result
from tests.pages import read
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db


def in_words(person, match_id):
    return person.read(f"/matches/{match_id}/?text=true")


def said(person, match_id):
    events = person.read(f"/matches/{match_id}/events/?text=true")["results"]
    return [event["text"] for event in events]


def test_gazump_is_told_from_each_seat(dealt, roll, ada, bo, anonymous):
    hands = [[1, 2, 3, 8, 9, 9], [4, 5, 6, 10, 11, 12]]
    match_id, (first, second) = dealt(Gazump, [ada, bo], hands=hands)
    roll(first, match_id, 1, 2)
    match = in_words(first, match_id)
    assert match["text"].splitlines() == [
        f"Gazump with {second.name}: your turn.",
        "You: 1, 2, 3, 8, 9 and 9 in hand, nothing on the table.",
        f"{second.name}: 6 cards in hand, nothing on the table.",
        "You rolled 1 and 2, which makes 3.",
    ]
    assert sorted(match["legal_move_labels"]) == ["Play 1 and 2", "Play 3"]
    assert in_words(anonymous, match_id)["text"].count("6 cards in hand") == 2
    assert said(second, match_id)[1] == f"{first.name} rolled 1 and 2."
    assert not {"text", "legal_move_labels"} & first.match(match_id).keys()


def test_a_sealed_bid_is_named_to_its_owner_alone(dealt, ada, bo, cy):
    match_id, (first, second, _) = dealt(JazzyGops, [ada, bo, cy], prizes=list(PRIZES))
    bid = {"turn": 0, "type": "bid", "card": "8"}
    own = ok(first.post(f"/matches/{match_id}/moves/?text=true", bid))
    assert own["text"].endswith("You have sealed an 8.")
    assert said(first, match_id)[1] == "You sealed an 8."
    assert said(second, match_id)[1] == f"{first.name} sealed a bid."


@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_each_event_has_the_pages_words_and_each_move_can_be_typed(ada, bo, cy, game, options):
    match_id, seated = start_match(game, [ada, bo, cy], options=options)

    def look(match):
        for seat in match["waiting_on"][:1]:
            own = in_words(seated[seat], match_id)
            labels = own["legal_move_labels"]
            assert len(labels) == len(own["legal_moves"])
            assert [moves_meant(each, labels) for each in labels] == [[each] for each in labels]

    play_to_the_end(match_id, seated, after_each_move=look)
    story, texts = read(ada, f"/matches/{match_id}/story/"), said(ada, match_id)
    assert all(texts)
    told = [text.partition(" Up next")[0] for text in texts if " sealed " not in text]
    assert [text for text in told if text not in story] == []
    assert " is over: 1st " in in_words(ada, match_id)["text"].splitlines()[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1", []), ("10", [2]), ("k", [3]), ("a", [0, 1]), ("HIGH a", [0]), ("hi", []), ("?", [])],
)
def test_a_number_is_typed_whole_and_a_word_whole_or_by_its_initial(typed, meant):
    labels = ["Bid the high Ace", "Bid the low Ace", "Bid the 10", "Bid the King"]
    assert moves_meant(typed, labels) == [labels[n] for n in meant]


def test_a_move_with_a_bad_query_is_not_made(ada, bo):
    match_id, (first, _) = start_match("gazump", [ada, bo])
    for query in ("text=perhaps", "txet=true"):
        reply = first.post(f"/matches/{match_id}/moves/?{query}", {"turn": 0, "type": "roll"})
        assert problem(reply) == (400, "malformed")
    assert first.match(match_id)["last_event"] == 0


def test_a_match_says_who_invited_and_who_sits(ada, bo, cy):
    asked = {"game": "gazump", "players": ["ada", "bo", "bot:random", None]}
    match = ok(ada.post("/matches/", asked))
    assert match["player_ids"] == [ada.player.public_id, bo.player.public_id, None, None]
    assert [each.match(match["id"])["invited_by"] for each in (ada, bo, cy)] == [None, "ada", None]
    assert in_words(bo, match["id"])["text"] == "Gazump with ada and Random bot: ada invites you."
    off = ok(ada.post(f"/matches/{match['id']}/cancel/?text=true"))
    assert off["text"] == "Gazump with Random bot is off. Its creator cancelled it."


def test_a_match_has_its_rating_changes_for_as_long_as_they_hold(club, ada):
    match = ok(ada.post("/clubs/oak/results/", result("bo", "ada")))
    assert match["rating_changes"] is None
    catch_up_fully()
    (listed,) = ada.read("/matches/")["results"]
    (point,) = ada.read("/clubs/oak/players/ada/?game=gazump")["history"]
    lost = {"before": 1500, "after": 1500 + point["gain"], "gain": point["gain"]}
    assert (listed["rating_changes"][listed["seat"]], point["match"]) == (lost, match["id"])
    assert listed["rating_changes"][1 - listed["seat"]]["gain"] > 0 > point["gain"]
    assert ok(ada.post(f"/matches/{match['id']}/void/", {"reason": "No"}))["rating_changes"] is None
