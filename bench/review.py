"""How well the review's chances come true, and what a review costs: python -m bench.review"""

import time
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from analytics.gazump.coach import odds
from analytics.gazump.coach.hindsight import Hindsight
from analytics.jazzy_gops.coach.odds import Odds
from analytics.reviews.findings import review
from analytics.shared.chances import Array, final_shares
from games.rules.bots import RANDOM, STRONG, strategy_of
from games.rules.position import Position
from games.rules.protocol import Options
from games.rules.record import Step
from games.rules.registry import get_game
from games.rules.simulation import play_out

BANDS = (0, 0.1, 0.25, 0.5, 0.75, 1.01)
TIMED_MATCHES = 3


def matches(key: str, sizes: range, bot: str, options: Options) -> Iterator[list[Step]]:
    game, rng = get_game(key), Random(1)
    while True:
        seats = rng.choice(sizes)
        opening = Position.opening(game, seats, game.parse_options(options))
        yield list(play_out(opening, [strategy_of(bot, key)] * seats, rng))


def predicted(steps: list[Step], n: int) -> Array:
    dealt, position = steps[0].after, steps[n].after
    if position.game.key == "gazump":
        return np.asarray(Hindsight([dealt, position]).wins(position).mean(axis=1))
    return np.asarray(
        Odds(position.game.view(position.state, None), position.presence).outlook.chances
    )


def calibrate(label: str, played: Iterator[list[Step]], longest: int, count: int) -> None:
    # One position a match, at an event drawn with no knowledge of how long the match lasts.
    rng = Random(2)
    running = ((steps, n) for steps in played if (n := rng.randrange(longest)) < len(steps) - 1)
    pairs = [(predicted(s, n), final_shares(s[-1].after)) for s, n in islice(running, count)]
    said, won = (np.concatenate(column) for column in zip(*pairs, strict=True))
    bands = [np.digitize(said, BANDS) == band for band in range(1, len(BANDS))]
    cells = [f"{said[b].mean():.1%} / {won[b].mean():.1%} ({b.sum()})" for b in bands]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def gap_to_best_play() -> None:
    gaps = []
    for steps in islice(matches("gazump", range(2, 3), RANDOM, {}), 30):
        deal = odds.Deal(steps[0].after.state)
        held = deal.encode(deal.dealt)
        finals = odds.simulate([deal], [(held, 0)], 40_000).finals[0]
        gaps.append(abs((deal.hand_sizes(finals)[0] == 0).mean() - odds.solve(deal)[0, held]))
    print(f"Simulation against the solution: mean {np.mean(gaps):.2%}, most {max(gaps):.2%}")


def cost(label: str, played: Iterator[list[Step]], sample: int) -> None:
    seconds = []
    for steps in sorted(islice(played, sample), key=len)[-TIMED_MATCHES:]:
        started = time.process_time()
        review(steps)
        seconds.append(time.process_time() - started)
    print(f"{label}: at most {max(seconds):.1f} s for the {TIMED_MATCHES} longest of {sample}")


if __name__ == "__main__":
    three = range(3, 4)
    calibrate("Gazump, 3 to 8 strong bots", matches("gazump", range(3, 9), STRONG, {}), 80, 1000)
    calibrate("Jazzy Gops to 100, strong bots", matches("jazzy_gops", three, STRONG, {}), 200, 250)
    calibrate("One deal, strong bots", matches("jazzy_gops", three, STRONG, {"target": 1}), 40, 500)
    gap_to_best_play()
    cost("Gazump for 2", matches("gazump", range(2, 3), RANDOM, {}), 200)
    cost("Gazump for 3 to 8", matches("gazump", range(3, 9), RANDOM, {}), 200)
    cost("Jazzy Gops to 100", matches("jazzy_gops", three, RANDOM, {}), 200)
    cost("Jazzy Gops to 1000", matches("jazzy_gops", three, RANDOM, {"target": 1000}), 10)
