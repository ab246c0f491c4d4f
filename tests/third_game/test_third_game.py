"""Three folders and two registrations give a game all that the others have."""

from collections import Counter
from random import Random

import pytest

from analytics.analyses.catch_up import catch_up_fully
from analytics.reviews.services.reviews import process_next_review
from games.rules.record import verdict
from games.rules.simulation import simulate_record
from games.site.selectors import DEMO_PLAYERS
from games.site.services.demo_players import seated
from tests.figures.helpers import table
from tests.people import against_bots, ok, play_to_the_end, problem, start_match
from tests.third_game.plugin import KEY

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("third_game")]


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
    cards = table(ada, "cards", KEY)
    assert [sum(row[key] for row in cards) for key in ("dealt", "wins")] == [18, 6]
    assert (
        len(table(ada, "figures/cards/cases", KEY, query=f"row={cards[0]['card']}"))
        == cards[0]["dealt"]
    )
    assert problem(ada.get(f"/clubs/oak/explorer/?game={KEY}")) == (404, "not_found")
    assert "Which card is best" in ada.browser.get(f"/clubs/oak/cards/?game={KEY}").text


def test_it_has_secrets_refusals_and_retries(ada, bo):
    match_id, (first, second) = start_match(KEY, [ada, bo])
    assert "cards" not in first.events(match_id)[0]
    move = {"turn": 0, "type": "swap"}
    assert problem(second.move(match_id, move)) == (409, "not_your_turn")
    assert problem(first.move(match_id, {"turn": 0, "type": "twist"})) == (400, "malformed")
    assert [first.move(match_id, move).status_code for _ in range(2)] == [201, 200]


def test_it_has_a_table_a_bot_and_a_coach(ada):
    match = ada.match(against_bots(ada, KEY, 2))
    at, browser, card = f"/matches/{match['id']}/", ada.browser, match["state"]["card"]
    page = browser.get(at).text
    assert all(part in page for part in (f">{card}</span>", "Swap", "stick_or_swap/table.css"))
    assert f"{card - 1} of the other cards" in ada.read(f"{at}hint/")["why"]
    assert "The coach says" in browser.get(f"{at}hint/").text

    worst = ada.read(f"{at}hint/")["options"][-1]["move"]
    result = ok(ada.move(match["id"], worst))["result"]
    record = ada.read(f"{at}record/")
    assert verdict(record)["ranks"] == result["ranks"]
    deal, *moves = record["events"]
    for move in (each for each in moves if each["seat"] != match["seat"]):
        assert (move["type"] == "swap") == (deal["cards"][move["seat"]] < 7)

    catch_up_fully()
    process_next_review()
    review = ada.read(f"{at}review/")
    assert review["events"][-1]["win_chance"] == [rank == 1 for rank in result["ranks"]]
    (choice,) = [each["n"] for each in review["decisions"] if each["hinted"]]
    assert "Your story" in browser.get(f"{at}review/").text
    assert "In the match" in browser.get(f"{at}review/{choice}/?move=").text


def test_it_is_in_the_schema_the_rules_the_form_and_the_demo(ada, third_game):
    schemas = ada.read("/schema/?format=json")["components"]["schemas"]
    assert "StickorSwapState" in schemas
    assert "The highest card wins." in ada.browser.get("/rules/").text
    assert "Stick or Swap" in ada.browser.get("/play/").text
    record = simulate_record(third_game, seated(KEY, DEMO_PLAYERS[-3:]), Random(0))
    assert sorted(verdict(record)["ranks"]) == [1, 2, 3]
