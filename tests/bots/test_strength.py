from random import Random
from statistics import fmean

import pytest

from bench.habits import HABITS
from games.botkit.arena import Arena
from games.rules.bots import MEDIUM, RANDOM, STRONG, strategy_of
from games.rules.position import Position
from games.rules.record import verdict
from games.rules.registry import get_game
from games.rules.simulation import simulate_record


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("gazump", 2, {}),
        ("gazump", 8, {}),
        ("jazzy_gops", 3, {"target": 30}),
        ("jazzy_gops", 3, {"target": 30, "joker": "alone", "tie_points": "tied"}),
    ],
)
@pytest.mark.slow
def test_strong_bots_finish_a_match_among_themselves(game, seats, options):
    players = dict.fromkeys("abcdefgh"[:seats], strategy_of(STRONG, game))
    for seed in range(3):
        assert verdict(simulate_record(get_game(game), players, Random(seed), options))["ranks"]


@pytest.mark.parametrize("player", ["highest", RANDOM, MEDIUM, "points +3"])
@pytest.mark.release
def test_two_strong_bots_hold_another_player_below_a_fair_share(player):
    results = Arena("jazzy_gops", [HABITS.get(player, player), STRONG, STRONG]).run(48)
    assert results.share(0) < 0.25


def test_the_strong_bot_varies_its_opening_bids():
    game, rng, favourites = get_game("jazzy_gops"), Random(0), []
    opening, choose = (
        Position.opening(game, 3, game.parse_options({})),
        strategy_of(STRONG, game.key),
    )
    for _ in range(6):
        position = opening.after(game.draw(opening.state, rng))
        for seat in range(3):
            view, moves = game.view(position.state, seat), position.legal(seat)
            cards = [choose(view, moves, rng)["card"] for _ in range(100)]
            favourites.append(max(map(cards.count, cards)))
    assert fmean(favourites) < 75


def test_the_medium_gazump_bot_always_plays():
    pair, total = ({"type": "play", "cards": cards} for cards in ([1, 6], [7]))
    hit = [{"type": kind, "card": 7} for kind in ("pick_up", "gazump")]
    for moves in ([total, pair], [{"type": "pass"}, pair], hit):
        assert strategy_of(MEDIUM, "gazump")({}, moves, Random(0)) == moves[1]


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
