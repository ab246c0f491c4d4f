"""Simulates strong play again, for the Cards tab: python -m bench.strong_play"""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random

from analytics.shared.registry import ANALYTICS
from analytics.shared.strong_play import Simulation
from analytics.shared.totals import summed
from games.rules.bots import STRONG, strategy_of
from games.rules.position import Position
from games.rules.protocol import Options
from games.rules.record import Step
from games.rules.registry import get_game
from games.rules.simulation import play_out

# For each size of table and reading of the rules.
MATCHES = {"gazump": 5000, "jazzy_gops": 250}


def played(game: str, bots: Sequence[str], options: Options, seed: int | str) -> list[Step]:
    rules = get_game(game)
    opening = Position.opening(rules, len(bots), rules.parse_options(options))
    return list(play_out(opening, [strategy_of(bot, game) for bot in bots], Random(seed)))


def tables_of(game: str) -> Iterator[tuple[int, Options]]:
    rules = get_game(game)
    names = [each.name for each in rules.readings]
    for players in rules.seats:
        for values in product(*(each.values for each in rules.readings)):
            yield players, dict(zip(names, map(str, values), strict=True))


def counted(game: str, players: int, options: Options, number: int) -> Counter[str]:
    steps = played(game, [STRONG] * players, options, f"{players} {options} {number}")
    return summed(ANALYTICS[game].counts_of(steps))


def simulations(game: str, matches: int) -> Iterator[Simulation]:
    with ProcessPoolExecutor() as pool:
        for players, options in tables_of(game):
            each = pool.map(partial(counted, game, players, options), range(matches), chunksize=10)
            yield Simulation(players, options, matches, dict(sorted(summed(each).items())))
            print(f"{game} for {players} {options or ''}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=MATCHES, action="append")
    for game in parser.parse_args().game or MATCHES:
        strong_play = ANALYTICS[game].strong_play
        assert strong_play is not None
        lines = [json.dumps(each._asdict()) for each in simulations(game, MATCHES[game])]
        strong_play.file.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
