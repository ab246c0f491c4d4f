"""The coach's verdicts: that they use only what a seat could know, and that they are right."""

from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from analytics.gazump.coach.hidden_hands import possible_deals
from analytics.jazzy_gops.coach.advice import advise
from analytics.reviews.findings import review
from analytics.reviews.stories import CAUSES
from analytics.reviews.views.verdicts import grade
from analytics.shared.advice import LEAST_MISTAKE, Advice, Option, is_a_choice
from bench.strong_play import played
from games.errors import Refusal
from games.jazzy_gops.cards import SUIT
from games.rules.bots import RANDOM, STRONG, strategy_of
from games.rules.position import Position
from games.rules.record import Step, replay
from games.rules.registry import get_game
from games.rules.simulation import play_out
from tests.records import ONE_DEAL


def choices_in(steps):
    return [n for n, step in enumerate(steps) if is_a_choice(step)]


def verdict_on(steps, n):
    """By a whole review, of the match given up just after that move."""
    seats = range(1, len(steps[0].before.presence))
    leaving = [] if steps[n].after.is_over else [{"type": "resign", "seat": s} for s in seats]
    found = review([*steps[: n + 1], *replay(steps[n].after, leaving)])
    return next(each for each in found["decisions"] if each["n"] == n)


@pytest.mark.parametrize("seed", range(4))
def test_later_prizes_and_sealed_bids_do_not_change_a_verdict(seed):
    rng, options = Random(seed), {"target": 1, "joker": ("rides", "alone")[seed % 2]}
    steps = played("jazzy_gops", [RANDOM] * 3, options, seed)
    n = rng.choice([n for n in choices_in(steps)[:30] if len(steps[n].before.waiting) == 1])
    state, events = steps[n].before.state, [event for _, event, _ in steps[: n + 1]]
    later = list(state.stack[state.turned_up :])
    events[0] = {"type": "deal", "prizes": [*state.stack[: state.turned_up], *later[::-1]]}
    for sealed in (n - 2, n - 1):
        seat = events[sealed]["seat"]
        others = [
            m for m in steps[sealed].before.legal(seat) if m["card"] != events[sealed]["card"]
        ]
        events[sealed] = {**rng.choice(others), "seat": seat}
    assert verdict_on(list(replay(steps[0].before, events)), n) == verdict_on(steps, n)


def with_other_hands(steps, n, rng):
    """The same moves up to event n, from a deal that differs only in what its seat has not seen."""
    seat, events = steps[n].event["seat"], [event for _, event, _ in steps[: n + 1]]
    hands = [list(hand) for hand in events[0]["hands"]]
    for _ in range(300):
        changed = [list(hand) for hand in hands]
        changed[rng.choice([s for s in range(len(hands)) if s != seat])][rng.randrange(6)] = (
            rng.randint(1, 12)
        )
        try:
            steps = list(replay(steps[0].before, [{"type": "deal", "hands": changed}, *events[1:]]))
            hands = changed
        except Refusal:
            continue
    return steps


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 1), (5, 3)])
@pytest.mark.slow
def test_other_hands_do_not_change_a_verdict(players, seed):
    steps = played("gazump", [RANDOM] * players, {}, seed)
    n = choices_in(steps)[0]
    other = with_other_hands(steps, n, Random(seed))
    assert other[0].after.state.hands != steps[0].after.state.hands
    assert verdict_on(other, n) == verdict_on(steps, n)


@pytest.mark.parametrize("players", [2, 4, 8])
def test_every_deal_that_the_coach_imagines_fits_what_happened(players):
    for seed in range(4):
        steps = played("gazump", [RANDOM] * players, {}, seed)[:-2]
        deals = possible_deals(steps, 0, 20, np.random.default_rng(0))
        for deal in deals:
            assert deal.hands[0] == steps[0].after.state.hands[0]
            dealt = {"type": "deal", "hands": list(map(list, deal.hands))}
            *_, last = replay(steps[0].before, [dealt, *(event for _, event, _ in steps[1:])])
            assert last.after.state.tables == steps[-1].after.state.tables


def test_imagined_hands_are_as_likely_as_the_shuffle_makes_them():
    own, rng = [1, 2, 3, 9, 9, 9], Random(0)
    rolls = [{"type": "roll", "seat": s, "dice": d} for s, d in ((0, [4, 4]), (1, [5, 6]))]
    opening = Position.opening(get_game("gazump"), 2, {})

    def steps_with(hand):
        return list(replay(opening, [{"type": "deal", "hands": [own, hand]}, *rolls]))

    deck = list((Counter([*range(1, 13)] * 4) - Counter(own)).elements())
    shuffled = (rng.sample(deck, 6) for _ in range(20_000))
    fitting = [h for h in shuffled if not ({8, 11} & {*h} or {5, 6} <= {*h})]
    imagined = possible_deals(steps_with(fitting[0]), 0, 1500, np.random.default_rng(0))
    for card in range(1, 13):
        expected = np.mean([hand.count(card) for hand in fitting])
        found = np.mean([deal.hands[1].count(card) for deal in imagined])
        assert found == pytest.approx(expected, abs=0.07)


def endgame(unspent, piles, prize, unseen, **match):
    """A position in the one deal of a match, with the Joker out of the way."""
    dealt = played("jazzy_gops", [RANDOM] * 3, ONE_DEAL, 0)[0].after
    gone = [card for card in SUIT if card not in (prize, *unseen)]
    state = dealt.state._replace(
        unspent=unspent,
        piles=piles,
        prize=(prize,),
        stack=("JOKER", *gone, prize, *unseen),
        turned_up=len(gone) + 2,
        **match,
    )
    return [Step(dealt, {}, dealt._replace(state=state))]


def test_a_sure_win_thrown_away_is_a_mistake_even_if_it_may_well_go_unpunished():
    # Seat 0 wins if it takes the 10. Its King always does, and its 9 unless a Queen meets it.
    steps = endgame(
        (("9", "K"), ("2", "Q"), ("3", "4")),
        (("9", "8"), ("7", "6", "5"), ("4",)),
        "10",
        ("2", "3"),
    )
    advice = advise(steps, 0)
    best, other = advice.options
    assert (best.move["card"], advice.chance(best)) == ("K", 1)
    assert (advice.is_mistake(best), advice.is_mistake(other)) == (False, True)
    assert other.why.startswith("With your King the match is yours, whatever the others bid.")
    assert "If you take the 10, you have 27, {1} 18 and {2} 4, so you would win" in other.why
    assert "If {1} takes it, {1} has 28, you 17 and {2} 4, so {1} would win the" in other.why


def test_a_reason_names_the_rival_who_is_about_to_win_and_what_stops_them():
    # Seat 1 wins by scoring at all. It is in the middle only if seat 2 takes the 10.
    steps = endgame(
        (("2", "K"), ("3", "4"), ("9", "Q")),
        (("4",), ("9", "8"), ("7", "6")),
        "10",
        ("Q", "A"),
        scores=(60, 96, 10),
        target=100,
    )
    best, other = advise(steps, 0).options
    assert best.move["card"] == "2"
    said = other.why.format("ada", "bo", "cy")
    assert said.startswith("bo is on 96, and needs only 4 more. If cy takes the 10, cy has 23")
    assert "so bo is in the middle, which scores nothing" in said


def two_tricks_left(seed):
    steps = played("jazzy_gops", [RANDOM] * 3, ONE_DEAL, seed)
    n = next(n for n, step in enumerate(steps) if len(step.after.state.unspent[0]) == 2)
    return steps[: n + 1]


def test_every_bid_of_a_guessing_game_is_good_and_the_bot_keeps_a_sure_win():
    guesses = sure_wins = 0
    for steps in map(two_tricks_left, range(60)):
        for seat in range(3):
            advice = advise(steps, seat)
            in_the_mix = [option for option in advice.options if option.share]
            assert not any(map(advice.is_mistake, in_the_mix))
            best, *_, worst = map(advice.chance, advice.options)
            guesses += len(in_the_mix) > 1 and 0.2 < best < 0.8
            sure_wins += worst < best == 1
    assert min(guesses, sure_wins) >= 5


def test_pages_call_a_loss_within_the_error_doubtful_unless_it_is_slight_or_in_the_mix():
    moves = ((0.6, 0.5), (0.598, 0), (0.5, 0.5), (0.58, 0), (0.4, 0))
    options = [Option({}, np.array([chance]), 0.1, "", share) for chance, share in moves]
    listed = Advice(0, options, np.array([0.5])).as_hint()["options"]
    grades = [grade(each, listed[0]) for each in listed]
    assert grades == ["best", "good", "good", "doubtful", "mistake"]


@pytest.mark.parametrize(
    ("best", "chance", "error", "is_mistake"),
    [
        (0.6, 0.6 - LEAST_MISTAKE - 0.011, 0.01, True),
        (0.6, 0.6 - LEAST_MISTAKE - 0.009, 0.01, False),
        (1, 0.999, 0, True),
        (1, 1, 0, False),
    ],
)
def test_a_mistake_is_a_loss_clearly_beyond_the_error(best, chance, error, is_mistake):
    options = [Option({}, np.array([each]), error, "") for each in (best, chance)]
    assert Advice(0, options, np.array([best])).is_mistake(options[1]) == is_mistake


def test_a_loss_is_judged_by_what_is_at_stake():
    options = [Option({}, np.array([each]), 0, "") for each in (0.4, 0.39)]
    verdicts = [Advice(0, options, np.array([0.4]), s).is_mistake(options[1]) for s in (1, 0.3)]
    assert verdicts == [False, True]


@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_every_real_choice_has_every_legal_move_and_a_story_adds_up(game, options):
    steps = played(game, [RANDOM] * 3, options, 1)
    found = review(steps)
    real = [n for n, (b, e, _) in enumerate(steps) if "seat" in e and len(b.legal(e["seat"])) > 1]
    assert [decision["n"] for decision in found["decisions"]] == real != []
    for decision in found["decisions"]:
        (before, event, _), listed = steps[decision["n"]], decision["options"]
        moves = [option["move"] for option in listed]
        assert sorted(moves, key=str) == sorted(before.legal(event["seat"]), key=str)
        (made,) = [option for option in listed if option["played"]]
        assert {**made["move"], "seat": decision["seat"]} == event
        assert all(a["win_chance"] >= b["win_chance"] for a, b in pairwise(listed))
        assert decision["loss"] == pytest.approx(listed[0]["win_chance"] - made["win_chance"])
        assert decision["mistake"] != made["good"]
        assert decision["why"] == made["why"]
        assert all(bool(o["why"]) == (o["win_chance"] < listed[0]["win_chance"]) for o in listed)
    for story, rank in zip(found["stories"], steps[-1].after.ranks, strict=True):
        assert story["result"] == (rank == 1)
        total = story["fair_share"] + sum(map(story.get, CAUSES))
        assert total == pytest.approx(story["result"], abs=1e-5)


@pytest.mark.parametrize(("seed", "joker"), [(3, "rides"), (5, "alone")])
@pytest.mark.slow
def test_the_last_tricks_come_out_as_the_coach_says_when_played_through_the_rules(seed, joker):
    steps = played("jazzy_gops", [STRONG] * 3, {"target": 1, "joker": joker}, seed)
    n = next(n for n, step in enumerate(steps) if len(step.after.state.unspent[0]) == 2)
    position, rng, won = steps[n].after, Random(0), Counter()
    seen = position.state.stack[: position.state.turned_up]
    for _ in range(300):
        later = rng.sample(position.state.stack[len(seen) :], 14 - len(seen))
        shuffled = position._replace(state=position.state._replace(stack=(*seen, *later)))
        *_, end = play_out(shuffled, [strategy_of(STRONG, "jazzy_gops")] * 3, rng)
        won[end.after.ranks.index(1)] += 1 / 300
    said = review(steps)["events"][n]["win_chance"]
    assert said == pytest.approx([won[seat] for seat in range(3)], abs=0.08)


def test_a_seat_that_has_resigned_has_no_chance_and_makes_no_mistakes():
    start = played("jazzy_gops", [RANDOM] * 3, ONE_DEAL, 0)[0]
    (left,) = replay(start.after, [{"type": "resign", "seat": 1}])
    rest = play_out(left.after, [strategy_of(RANDOM, "jazzy_gops")] * 3, Random(0))
    found = review([start, left, *rest])
    assert {event["win_chance"][1] for event in found["events"][1:]} == {0}
    assert all(d["by_server"] == (d["seat"] == 1) for d in found["decisions"])
    said = [each["why"] for d in found["decisions"] if d["seat"] != 1 for each in d["options"]]
    assert {name for name in "012" if any(f"{{{name}}} would win" in why for why in said)} == {
        *"02"
    }
    assert found["stories"][1]["decided_by"] == "absence"
    assert (found["stories"][1]["choices"], found["stories"][1]["costliest"]) == (0, [])
