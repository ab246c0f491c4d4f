"""The review's arithmetic, against the rules themselves."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from analytics.gazump.coach import odds
from analytics.gazump.coach.hindsight import CAUSES
from analytics.reviews.findings import review
from games.jazzy_gops import cards, tricks
from games.rules.record import Record
from tests.records import record, simulated

NAMES = list("abcdefgh")


def steps_of(raw):
    return list(Record.parse(raw).steps())


@cache
def reviewed(game, players, seed):
    steps = steps_of(simulated(game, NAMES[:players], seed))
    return steps, review(steps)


def one_roll_ahead(position, value_before_roll):
    """Seat 0's chance by the rules, given the chances before the next roll."""

    def value(position):
        if position.is_over:
            return float(position.ranks[0] == 1)
        (seat,) = position.waiting
        if position.state.stage == "roll":
            return value_before_roll(position.state)
        outcomes = [value(position.after({**m, "seat": seat})) for m in position.legal(seat)]
        return (min if seat else max)(outcomes)

    roll = {"type": "roll", "seat": position.state.roller}
    return np.mean(
        [value(position.after({**roll, "dice": dice})) for dice in product(range(1, 7), repeat=2)]
    )


@pytest.mark.parametrize(
    "hands", [[[1, 1, 2, 3, 3, 6], [1, 2, 3, 4, 6, 12]], [[1, 7, 7, 8, 11, 12], [2, 2, 4, 5, 7, 9]]]
)
@pytest.mark.slow
def test_two_player_chances_are_what_the_rules_give_one_roll_ahead(hands):
    ((_, _, dealt),) = steps_of(record("gazump", NAMES[:2], [{"type": "deal", "hands": hands}]))
    deal, rng = odds.Deal(dealt.state), Random(0)
    solved = odds.solve(deal)

    def value(state):
        return solved[state.roller, deal.encode(state)]

    for _ in range(150):
        cuts = [(rng.sample(hand, 6), rng.randint(1, 6)) for hand in hands]
        roller = rng.randrange(2)
        state = dealt.state._replace(
            hands=tuple(tuple(sorted(mixed[:cut])) for mixed, cut in cuts),
            tables=tuple(tuple(sorted(mixed[cut:])) for mixed, cut in cuts),
            roller=roller,
            actor=roller,
        )
        ahead = one_roll_ahead(dealt._replace(state=state), value)
        assert value(state) == pytest.approx(ahead, abs=1e-6)


@pytest.mark.parametrize("players", [3, 8])
def test_the_bits_allow_just_what_the_rules_allow(players):
    def endings(position):
        if position.is_over or position.state.stage == "roll":
            return {deal.encode(position.state)}
        (seat,) = position.waiting
        moves = ({**move, "seat": seat} for move in position.legal(seat))
        return set().union(*(endings(position.after(move)) for move in moves))

    def canonical(held):
        dealt = steps[0][2].state
        hands = [
            [card for i, card in enumerate(hand) if held >> 6 * seat + i & 1]
            for seat, hand in enumerate(dealt.hands)
        ]
        return deal.encode(dealt._replace(hands=hands))

    for seed in range(15):
        steps = steps_of(simulated("gazump", NAMES[:players], seed))
        deal = odds.Deal(steps[0][2].state)
        for before, event, after in (step for step in steps if step[1]["type"] == "roll"):
            held = deal.encode(before.state)
            roll = odds.ROLLS.index(tuple(sorted(event["dice"])))
            can = odds.branches_of(deal.copies, np.array(held), event["seat"], np.array(roll))
            flips = [flip for flip in (can.pair, can.total) if flip]
            if can.may_go_round:
                flips += [can.round_move, can.gazump or can.round_move]
            assert {canonical(held ^ int(flip)) for flip in flips} == endings(after)


@pytest.mark.slow
def test_simulated_play_comes_close_to_best_play():
    for seed in range(2):
        steps, exact = reviewed("gazump", 2, seed)
        deal = odds.Deal(steps[0][2].state)
        finals = odds.simulate([deal], [(deal.encode(deal.dealt), 0)], 20_000).finals
        won = (deal.hand_sizes(finals[0])[0] == 0).mean()
        assert won == pytest.approx(exact["events"][0]["win_chance"][0], abs=0.025)


@pytest.mark.parametrize(("players", "seed"), [(2, 0), (2, 1), (3, 0), (3, 1), (8, 2)])
@pytest.mark.slow
def test_luck_and_choice_add_up_to_the_result(players, seed):
    steps, found = reviewed("gazump", players, seed)
    assert (found["method"] == "exact") == (found["error"] == 0) == (players == 2)
    assert [event["n"] for event in found["events"]] == list(range(len(steps)))
    assert all(sum(e["win_chance"]) == pytest.approx(1, abs=1e-5) for e in found["events"])
    for row, rank in zip(found["luck"], steps[-1][2].ranks, strict=True):
        assert row["result"] == (rank == 1)
        assert row["fair_share"] + sum(map(row.get, CAUSES)) == pytest.approx(
            row["result"], abs=1e-5
        )
        assert row["own_choices"] <= 1e-6


def test_passing_up_a_win_is_a_mistake_and_the_review_is_repeatable():
    hands = [[1, 2, 3, 4, 5, 6], [7, 7, 8, 8, 9, 9], [10, 10, 11, 11, 12, 12]]
    events = [{"type": "deal", "hands": hands}]
    for dice in ([3, 4], [5, 6], [1, 2]):
        events.append({"type": "roll", "seat": 0, "dice": dice})
        events.append({"type": "play", "seat": 0, "cards": dice})
        if dice != [1, 2]:
            for seat, roll in ((1, [4, 4]), (2, [6, 6])):
                events.append({"type": "roll", "seat": seat, "dice": roll})
                events.append({"type": "play", "seat": seat, "cards": [sum(roll)]})
    events[-1] = {"type": "pass", "seat": 0}
    events += [{"type": "pick_up", "seat": 0, "card": 3}]
    events += [{"type": "resign", "seat": seat} for seat in (0, 1)]
    steps = steps_of(record("gazump", NAMES[:3], events))

    found = review(steps)
    (passed,) = [each for each in found["decisions"] if events[each["n"]]["type"] == "pass"]
    assert (passed["options"][0]["win_chance"], passed["mistake"]) == (1, True)
    assert found["events"][-2]["win_chance"][0] == 0
    assert found["events"][-1]["win_chance"] == [0, 0, 1]
    assert found["luck"][0]["leaving"] < 0
    assert review(steps) == found


@pytest.mark.parametrize(("game", "players"), [("gazump", 2), ("gazump", 3), ("jazzy_gops", 3)])
def test_a_match_given_up_before_the_deal_has_a_review(game, players):
    events = [{"type": "resign", "seat": seat} for seat in range(1, players)]
    found = review(steps_of(record(game, NAMES[:players], events)))
    assert found["events"][-1]["win_chance"] == [1] + [0] * (players - 1)


def test_each_trick_names_the_other_bids_that_would_have_taken_it():
    steps, found = reviewed("jazzy_gops", 3, 0)
    for trick in found["tricks"]:
        start = steps[trick["n"] - 2][0]
        for seat, named in enumerate(trick["would_have_taken"]):
            taking = []
            for move in start.legal(seat):
                bid, now = {k: v for k, v in move.items() if k != "type"}, start
                for each, made in enumerate(trick["bids"]):
                    now = now.after(
                        {"type": "bid", "seat": each, **(bid if each == seat else made)}
                    )
                if bid != trick["bids"][seat] and now.state.piles[seat] != start.state.piles[seat]:
                    taking.append(bid)
            assert named == sorted(taking, key=cards.rank_of)
    last = found["deals"][-1]
    points = [sum(card["worth"] for card in pile) for pile in last["piles"]]
    assert points == last["points"] == tricks.points(steps[-1][2].state)
