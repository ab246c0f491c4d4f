"""Playing a match out with no server, for sample data, benchmarks and tests."""

from collections.abc import Container, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from games.rules.position import Position
from games.rules.protocol import Event, Game, Options, Strategy
from games.rules.record import FORMAT, Step


def play_out(
    position: Position, strategies: Sequence[Strategy], rng: Random, ask_for: Container[str] = ()
) -> Iterator[Step]:
    """A seat's only move is made for it, unless its type is among ``ask_for``."""
    game = position.game
    while not position.is_over:
        if waiting := position.waiting:
            seat = rng.choice(waiting)
            moves = position.legal(seat)
            if len(moves) > 1 or moves[0]["type"] in ask_for:
                moves = [strategies[seat](game.view(position.state, seat), moves, rng)]
            event = game.perform(moves[0], seat, rng)
        else:
            event = game.draw(position.state, rng)
        after = position.after(event)
        yield Step(position, event, after)
        position = after


def simulate_record(
    game: Game[Any],
    players: Mapping[str, Strategy],
    rng: Random,
    options: Mapping[str, int | str] | None = None,
) -> dict[str, Any]:
    """The record of one whole match between these players, seated in this order."""
    filled = game.parse_options(dict(options or {}))
    steps = play_out(Position.opening(game, len(players), filled), list(players.values()), rng)
    return record_of(game, filled, list(players), [event for _, event, _ in steps])


def record_of(
    game: Game[Any], options: Options, players: list[str], events: list[Event]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game.key,
        "rules": game.version,
        "options": options,
        "players": players,
        "events": events,
    }
