"""The arrays that the strong bot and the coach reckon with, against the rules themselves."""

from random import Random

import numpy as np
import pytest

from bench.training import Learner
from games.jazzy_gops import cards
from games.jazzy_gops.bots import network
from games.jazzy_gops.bots.batch import Batch, pile_table
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import PRIZES
from games.rules.position import Position
from games.rules.protocol import at_random
from games.rules.registry import get_game
from games.rules.simulation import play_out

GAME = get_game("jazzy_gops")


def often_alike(view, moves, rng):
    return moves[0] if rng.random() < 0.8 else rng.choice(moves)


def steps_of(seed, strategy=at_random, **options):
    opening = Position.opening(GAME, 3, GAME.parse_options(options))
    return list(play_out(opening, [strategy] * 3, Random(seed)))


def batch_of(position):
    return Batch.of(GAME.view(position.state, None))


@pytest.mark.parametrize("joker", ["rides", "alone"])
@pytest.mark.parametrize("tie_points", ["own", "tied"])
def test_a_batch_moves_as_the_rules_do_through_ties_and_jokers(joker, tie_points):
    ties = discards = 0
    for seed in range(6):
        for before, event, after in steps_of(
            seed, often_alike, target=60, joker=joker, tie_points=tie_points
        ):
            if not (trick := before.uncovered(event, after).get("trick")):
                continue
            batch = batch_of(before).after_bids(
                np.array([[cards.rank_of(b)] for b in trick["bids"]])
            )
            if after.state.prize:
                coming = [*before.state.stack[before.state.turned_up :], "A", "A"][:2]
                batch = batch.turned_up(*np.array([[PRIZES.index(card)] for card in coming]))
            assert [each.tolist() for each in batch] == [each.tolist() for each in batch_of(after)]
            assert batch.winners().any() == after.is_over
            ties, discards = ties + (trick["taker"] is None), discards + trick["discarded"]
    assert ties > discards > 0


@pytest.mark.parametrize("copied", [None, "J", "K", "Q", "7"])
def test_the_table_of_piles_agrees_with_the_rules(copied):
    for bits in Random(0).sample(range(2 ** len(PRIZES)), 500):
        pile = [card for i, card in enumerate(PRIZES) if bits >> i & 1]
        place = cards.ORDER.get(copied, 0) << len(PRIZES) | bits
        assert pile_table()[0, place] == sum(cards.worth(pile, copied))


def test_the_seats_are_alike_to_the_network():
    batch, order = batch_of(steps_of(1)[60].after), np.array([[2], [0], [1]])
    ask = Lookahead().estimate
    assert ask(batch.seated(order)) == pytest.approx(ask(batch)[order[:, 0]], abs=1e-5)


def test_no_seat_gains_much_by_leaving_the_mixes_of_a_solved_trick():
    gains = []
    for seed in range(20):
        tricks = Tricks.of(batch_of(steps_of(seed, target=1)[-13].after))
        chances = Lookahead(0).values(tricks.played())
        mixes = tricks.equilibrium(chances)
        for seat, rank in zip(*np.nonzero(tricks.shown.can_bid())[:2], strict=True):
            left = mixes.copy()
            left[seat] = np.arange(14)[:, None] == rank
            gains.append((tricks.mean(chances, left) - tricks.mean(chances, mixes))[seat, 0])
    assert np.quantile(gains, 0.95) < 0.01


@pytest.mark.release
def test_training_is_seeded_and_learns_that_points_win(tmp_path):
    def trained(steps):
        learner = Learner(np.random.default_rng(1))
        for _ in range(steps):
            learner.step(0.02, 0.04, 3)
        return learner.winning.network

    assert all(map(np.array_equal, trained(2), trained(2)))
    network.save(trained(40), tmp_path / "weights.npz")
    learnt = network.load(tmp_path / "weights.npz")
    matches = [steps_of(seed, target=1) for seed in range(40)]
    given = [
        network.win_chances(learnt, batch_of(steps[-7].after))[steps[-1].after.ranks.index(1), 0]
        for steps in matches
    ]
    assert np.mean(given) > 0.45
