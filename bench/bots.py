"""How strong the bots are, in the arena: python -m bench.bots"""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bench.habits import HABITS, best_response
from games.botkit.arena import Arena
from games.jazzy_gops.bots.network import WEIGHTS
from games.rules.bots import MEDIUM, RANDOM, STRONG
from games.rules.protocol import Options


class Trial(NamedTuple):
    player: str
    rival: str
    """It has all the other seats."""
    matches: int = 1000
    options: Options = {}
    game: str = "jazzy_gops"


def trials(part: str) -> Iterator[Trial]:
    if part == "medium":
        yield from (Trial(STRONG, MEDIUM), Trial(MEDIUM, STRONG), Trial(RANDOM, STRONG))
    if part == "habits":
        yield from (Trial(habit, STRONG) for habit in HABITS)
    if part == "response":
        yield Trial("best response", STRONG)
    if part == "options":
        for joker, tie_points in product(("rides", "alone"), ("own", "tied")):
            yield Trial(
                STRONG, MEDIUM, 600, {"target": 1, "joker": joker, "tie_points": tie_points}
            )
        yield Trial(STRONG, MEDIUM, 300, {"target": 30})
        yield Trial(STRONG, MEDIUM, 150, {"joker": "alone", "tie_points": "tied"})
        yield Trial(STRONG, MEDIUM, 36, {"target": 1000})
    if part == "gazump":
        yield from (Trial(bot, RANDOM, 30_000, game="gazump") for bot in (STRONG, MEDIUM))


def run(trial: Trial, scale: float, weights: Path) -> str:
    strategies = HABITS | {"best response": partial(best_response, weights)}
    rivals = [trial.rival] * (1 if trial.game == "gazump" else 2)
    arena = Arena(trial.game, [strategies.get(trial.player, trial.player), *rivals], trial.options)
    results = arena.run(round(trial.matches * scale))
    low, high = results.interval(0)
    return (
        f"{trial.game} {trial.options or ''}, {results.matches:,} matches: "
        f"{trial.player} wins {results.share(0):.1%} ({low:.1%} to {high:.1%}) against "
        f"{trial.rival}; {results.milliseconds_a_choice(0):.2f} ms of CPU a choice, "
        f"against {results.milliseconds_a_choice(1):.2f}"
    )


def main() -> None:
    parts = ["medium", "habits", "response", "options", "gazump"]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--scale", type=float, default=1, help="0.1 plays a tenth of the matches.")
    parser.add_argument(
        "--weights",
        type=Path,
        default=WEIGHTS,
        help="The best response's network: by default, the bot's.",
    )
    asked = parser.parse_args()
    for part in asked.only or parts:
        for trial in trials(part):
            print(run(trial, asked.scale, asked.weights), flush=True)


if __name__ == "__main__":
    main()
