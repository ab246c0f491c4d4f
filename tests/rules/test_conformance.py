"""What must hold for every registered game, in any match."""

import json
from functools import partial
from itertools import islice
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.errors import Illegal
from games.rules.position import Position, redact
from games.rules.protocol import at_random
from games.rules.record import BadEvent, replay
from games.rules.registry import PACKAGES, get_game
from games.rules.simulation import play_out
from tests.rules.kits import KITS
from tests.third_game.plugin import KEY

LONGEST = 20_000


@pytest.fixture(scope="module", params=[*PACKAGES, KEY])
def game(request, third_game):
    return get_game(request.param)


def draw_match(data, game):
    seats = data.draw(st.sampled_from(game.seats), label="seats")
    options = {
        o.name: data.draw(st.sampled_from(o.values[:120]), label=o.name) for o in game.options
    }
    rng = Random(data.draw(st.integers(), label="seed"))
    opening = Position.opening(game, seats, game.parse_options(options))
    return list(islice(play_out(opening, [at_random] * seats, rng), LONGEST)), rng


def through_json(value):
    return json.loads(json.dumps(value))


@given(data=st.data())
@settings(max_examples=40)
def test_play_ends_with_competition_places(game, data):
    steps, _ = draw_match(data, game)
    end = steps[-1][2]
    assert end.is_over
    assert end.waiting == ()
    assert end.ranks == [1 + sum(other < rank for other in end.ranks) for rank in end.ranks]
    best = (min if game.low_score_wins else max)(end.scores)
    assert [rank == 1 for rank in end.ranks] == [score == best for score in end.scores]
    assert all(before.ranks is None for before, _, _ in steps)


@given(data=st.data())
@settings(max_examples=40)
def test_cards_are_conserved(game, data):
    steps, _ = draw_match(data, game)
    for _, event, after in steps:
        if event["type"] == "deal":
            deal = event
        KITS[game.key].check_cards(after.state, deal)


@given(data=st.data())
@settings(max_examples=25)
def test_just_the_listed_moves_are_accepted(game, data):
    steps, rng = draw_match(data, game)
    for _, _, position in [*rng.sample(steps, min(len(steps), 12)), steps[-1]]:
        for seat in range(len(position.presence)):
            accepted = []
            for move in KITS[game.key].every_move():
                try:
                    position.after(game.perform(move, seat, rng))
                except Illegal:
                    continue
                accepted.append(move)
            assert sorted(accepted, key=str) == sorted(position.legal(seat), key=str)
            if seat in position.waiting:
                assert game.count_legal(position.state, seat) == len(accepted)
            assert bool(accepted) == (seat in position.waiting)


@given(data=st.data())
@settings(max_examples=25)
def test_a_replay_and_a_snapshot_both_equal_live_play(game, data):
    steps, _ = draw_match(data, game)
    events = through_json([event for _, event, _ in steps])
    assert list(replay(steps[0][0], events)) == steps
    for _, _, position in steps:
        assert Position.from_snapshot(game, through_json(position.snapshot())) == position


def everything_sent(steps, seat):
    """The seat's view, its moves and its events, but for who is awaited, which is public."""
    position = steps[-1][2]
    game = position.game
    events = [{**redact(game, e, seat), **before.uncovered(e, after)} for before, e, after in steps]
    return game.view(position.state, seat), position.legal(seat), events


@given(data=st.data())
@settings(max_examples=120)
def test_what_a_seat_is_sent_does_not_change_with_what_is_hidden_from_it(game, data):
    steps, rng = draw_match(data, game)
    steps = steps[: rng.randrange(1, min(len(steps), 60))]
    position, events = steps[-1][2], [event for _, event, _ in steps]
    seat = rng.choice([None, *range(len(position.presence))])
    # The server makes forced moves at once, so nobody is ever sent a position that awaits one.
    assume(is_at_rest(position))
    disguised = KITS[game.key].disguise(events, position, seat, rng)
    try:
        other_steps = list(replay(steps[0][0], disguised))
    except BadEvent:
        assume(False)
    other = other_steps[-1][2]
    assume(disguised != events and other.waiting == position.waiting and is_at_rest(other))
    assume(is_choosing(other) == is_choosing(position))
    assert everything_sent(other_steps, seat) == everything_sent(steps, seat)


def is_choosing(position):
    return any(len(position.legal(seat)) > 1 for seat in position.waiting)


def is_at_rest(position):
    return all(
        len(moves) > 1 or moves[0]["type"] in position.game.never_forced
        for moves in map(position.legal, position.waiting)
    )


@given(data=st.data())
@settings(max_examples=10)
def test_every_event_can_be_told_to_every_reader(game, data):
    steps, _ = draw_match(data, game)
    names = [f"{{player}} {seat}" for seat in range(len(steps[0][0].presence))]
    for you in (None, 0):
        presenter = PACKAGES[game.key].presenter(game, names, you)
        scenes = [
            scene
            for shown, (*_, after) in zip(everything_sent(steps, None)[2], steps, strict=True)
            for scene in presenter.scenes(
                shown | {"is_timeout": False}, partial(game.view, after.state, None)
            )
        ]
        assert scenes[0].title
        assert all(scene.text.endswith((".", "!")) for scene in scenes)
        assert any(names[0] in scene.text for scene in scenes) == (you is None)


@given(data=st.data())
@settings(max_examples=25)
def test_the_last_seat_not_to_resign_wins_at_once(game, data):
    steps, rng = draw_match(data, game)
    position = rng.choice(steps)[0]
    stayer, *leavers = rng.sample(range(len(position.presence)), len(position.presence))
    for seat in leavers:
        assert not position.is_over
        position = position.after({"type": "resign", "seat": seat})
    assert [seat for seat, rank in enumerate(position.ranks) if rank == 1] == [stayer]
