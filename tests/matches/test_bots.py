from random import Random

import pytest

from bench.bots import play
from games.bots import BOTS, STRONG, strategy_of
from games.rules.record import verdict
from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from tests.people import ok, problem
from tests.records import ONE_DEAL


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("gazump", 2, {}),
        ("gazump", 8, {}),
        ("jazzy_gops", 3, {"target": 30}),
        ("jazzy_gops", 3, {"target": 30, "joker": "alone", "tie_points": "tied"}),
    ],
)
def test_strong_bots_finish_a_match_among_themselves(game, seats, options):
    players = dict.fromkeys("abcdefgh"[:seats], strategy_of(STRONG, game))
    for seed in range(3):
        assert verdict(simulate_record(get_game(game), players, Random(seed), options))["ranks"]


@pytest.mark.parametrize("rivals", [("random", "random"), ("own rank", "random")])
@pytest.mark.slow
def test_the_strong_jazzy_gops_bot_wins_most_matches(rivals):
    winners = [play("jazzy_gops", ("strong", *rivals), seed).winner for seed in range(6)]
    assert winners.count(0) >= 5


@pytest.mark.parametrize(
    ("hand", "table", "dice", "best", "other"),
    [
        ([1, 6], [2, 3, 4, 5], [6, 1], {"type": "play", "cards": [1, 6]}, {"type": "pass"}),
        (
            [1],
            [2, 3, 4, 5, 7],
            [3, 4],
            {"type": "gazump", "card": 7},
            {"type": "pick_up", "card": 7},
        ),
        (
            [5, 6, 11],
            [2, 3, 12],
            [5, 6],
            {"type": "play", "cards": [11]},
            {"type": "play", "cards": [5, 6]},
        ),
    ],
)
def test_the_strong_gazump_bot_goes_out_when_it_can_and_sheds_hard_cards(
    hand, table, dice, best, other
):
    view = {
        "seat": 0,
        "hand": hand,
        "tables": [table, []],
        "hand_sizes": [len(hand), 6],
        "dice": dice,
    }
    assert strategy_of(STRONG, "gazump")(view, [other, best], Random(0)) == best


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_a_match_against_bots_starts_at_once_waits_only_for_you_and_is_unrated(ada, game, options):
    match = ok(ada.post("/matches/", {"game": game, "players": ["ada", *BOTS], "options": options}))
    while match["status"] == "active":
        assert match["waiting_on"] == [match["seat"]]
        match = ok(ada.move(match["id"], match["legal_moves"][0]))
    assert (match["status"], match["rated"]) == ("finished", False)
    others = [e for e in ada.events(match["id"]) if e.get("seat", match["seat"]) != match["seat"]]
    assert {event["source"] for event in others} == {"bot"}


@pytest.mark.django_db
def test_bots_left_to_themselves_finish_over_the_next_ticks(time, ada):
    match = ok(
        ada.post("/matches/", {"game": "jazzy_gops", "players": ["ada", *["bot:random"] * 2]})
    )
    assert ok(ada.act(match["id"], "resign"))["status"] == "active"
    for _ in range(20):
        time.passes(seconds=1)
    assert ada.match(match["id"])["result"]["ranks"][match["seat"]] == 3


@pytest.mark.django_db
def test_an_unknown_bot_is_refused(ada):
    reply = ada.post("/matches/", {"game": "gazump", "players": ["ada", "bot:clever"]})
    assert problem(reply) == (422, "bad_seating")
    assert "bot:random or bot:strong" in reply.json()["detail"]
