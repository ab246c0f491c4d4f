"""How strong the bots are, in seeded matches with the seats rotated: python -m bench.bots"""

import time
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple

from games.bots import STRONG, strategy_of
from games.rules.jazzy_gops.cards import ORDER, rank_of
from games.rules.position import Position
from games.rules.protocol import Move
from games.rules.registry import get_game
from games.rules.simulation import Strategy, at_random, play_out


def always_plays(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    """Gazump: put down as many cards as possible."""
    return max(moves, key=lambda move: len(move.get("cards", ())) + (move["type"] == "gazump"))


def own_rank(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    """Jazzy Gops: bid the prize's own rank, or the nearest that is left."""
    return min(moves, key=lambda move: abs(rank_of(move) - ORDER[view["prize"][-1]]))


def highest(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    return max(moves, key=rank_of)


def lowest(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
    return min(moves, key=rank_of)


HABITS: dict[str, Strategy] = {
    "random": at_random,
    "always plays": always_plays,
    "own rank": own_rank,
    "highest": highest,
    "lowest": lowest,
}

LINE_UPS = [
    ("gazump", ("strong", "random"), 100_000),
    ("gazump", ("always plays", "random"), 100_000),
    ("jazzy_gops", ("strong", "random", "random"), 2000),
    ("jazzy_gops", ("strong", "own rank", "random"), 600),
    ("jazzy_gops", ("strong", "own rank", "own rank"), 600),
    ("jazzy_gops", ("strong", "strong", "own rank"), 600),
    ("jazzy_gops", ("strong", "strong", "highest"), 600),
    ("jazzy_gops", ("strong", "highest", "lowest"), 600),
]


class Outcome(NamedTuple):
    winner: int
    """By place in the line-up."""
    longest_thought: float


def play(key: str, line_up: Sequence[str], seed: int) -> Outcome:
    game, size = get_game(key), len(line_up)
    thoughts = [0.0]

    def strong(view: Mapping[str, Any], moves: Sequence[Move], rng: Random) -> Move:
        started = time.process_time()
        move = strategy_of(STRONG, key)(view, moves, rng)
        thoughts.append(time.process_time() - started)
        return move

    seated = [(seat + seed) % size for seat in range(size)]
    strategies = [HABITS.get(line_up[entrant], strong) for entrant in seated]
    opening = Position.opening(game, size, game.parse_options({}))
    *_, (_, _, end) = play_out(opening, strategies, Random(seed))
    return Outcome(seated[(end.ranks or []).index(1)], max(thoughts))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="0.1 plays a tenth of the matches.")
    scale = parser.parse_args().scale
    with ProcessPoolExecutor() as pool:
        for key, line_up, full_count in LINE_UPS:
            count = round(full_count * scale)
            outcomes = list(pool.map(partial(play, key, line_up), range(count), chunksize=20))
            winners = [outcome.winner for outcome in outcomes]
            shares = (f"{name} {winners.count(n) / count:.1%}" for n, name in enumerate(line_up))
            longest = max(outcome.longest_thought for outcome in outcomes)
            print(
                f"{key}, {count:,} matches: {', '.join(shares)}; "
                f"longest thought {longest * 1000:.0f} ms of CPU",
                flush=True,
            )


if __name__ == "__main__":
    main()
