"""A game that is only registered gets all that does not need its own pictures."""

from collections import Counter

import pytest

from analytics.services.catch_up import catch_up_fully
from analytics.services.reviews import process_next_review
from games.rules.record import verdict
from tests.analytics.figures import table
from tests.people import ok, play_to_the_end, problem, start_match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("third_game")]
KEY = "stick_or_swap"


def test_it_is_played_through_the_api_to_a_leaderboard(club, ada, bo, cy):
    wins = Counter()
    for seed in range(6):
        match = play_to_the_end(*start_match(KEY, [ada, bo, cy], club="oak"), seed)
        scores = match["result"]["scores"]
        wins[match["players"][scores.index(max(scores))]] += 1
    catch_up_fully()
    rows = table(ada, "leaderboard", KEY)
    assert [row["played"] for row in rows] == [6, 6, 6]
    assert Counter({row["player"]: row["wins"] for row in rows}) == wins
    assert rows[0]["rating"] > 1500 > rows[-1]["rating"]
    assert rows[0]["player"] in ada.browser.get(f"/clubs/oak/leaderboard/?game={KEY}").text


def test_it_has_secrets_refusals_and_retries(ada, bo):
    match_id, (first, second) = start_match(KEY, [ada, bo])
    assert "cards" not in first.events(match_id)[0]
    move = {"turn": 0, "type": "swap"}
    assert problem(second.move(match_id, move)) == (409, "not_your_turn")
    assert problem(first.move(match_id, {"turn": 0, "type": "twist"})) == (400, "malformed")
    assert [first.move(match_id, move).status_code for _ in range(2)] == [201, 200]


def test_it_has_bots_a_record_a_review_and_a_schema(ada):
    match = ok(ada.post("/matches/", {"game": KEY, "players": ["ada", "bot:random", "bot:strong"]}))
    result = ok(ada.move(match["id"], match["legal_moves"][0]))["result"]
    assert verdict(ada.read(f"/matches/{match['id']}/record/"))["ranks"] == result["ranks"]
    catch_up_fully()
    process_next_review()
    chances = ada.read(f"/matches/{match['id']}/review/")["events"]
    assert chances[-1]["win_chance"] == [rank == 1 for rank in result["ranks"]]
    assert "StickorSwapState" in ada.read("/schema/?format=json")["components"]["schemas"]
