"""How often the figures find a pattern in simulated clubs: python -m bench.findings"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

from analytics.figures.statements import how_they_differ
from analytics.reviews.findings import review
from analytics.shared.registry import analytics_of
from analytics.shared.totals import REVIEWED, Totals, summed
from games.rules.bots import STRONG, strategy_of
from games.rules.position import Position
from games.rules.protocol import Move, Options
from games.rules.registry import get_game
from games.rules.simulation import play_out

CLUBS = 200
SIZES = (5, 30, 150)
Counted = tuple[int, Counter[str]]
"""One match's number of players, and its counts."""


class Chance(Random):
    """Dice that show a six for this share of their throws, besides the usual sixth of the rest."""

    loading = 0.0

    def choice(self, among: Any) -> Any:
        return 6 if among == range(1, 7) and self.random() < self.loading else super().choice(among)


def with_a_favourite(
    share: float, view: Mapping[str, Any], moves: Sequence[Move], rng: Random
) -> Move:
    """Bids the 9 for the 5 this often, if it still can."""
    favourite: Move = {"type": "bid", "card": "9"}
    is_tempted = view["prize"] == ["5"] and favourite in moves and rng.random() < share
    return favourite if is_tempted else strategy_of(STRONG, "jazzy_gops")(view, moves, rng)


def counted(game: str, options: Options, planted: float, seed: int) -> Counted:
    """A match between strong bots, but for loaded dice or a favourite bid."""
    rules, analytics, rng = get_game(game), analytics_of(game), Chance(seed)
    rng.loading, size = planted, rng.choice(rules.seats[:4])
    is_gops = game == "jazzy_gops"
    strategy = partial(with_a_favourite, planted) if is_gops else strategy_of(STRONG, game)
    opening = Position.opening(rules, size, rules.parse_options(options))
    steps = list(play_out(opening, [strategy] * size, rng))
    counts = summed(analytics.counts_of(steps))
    # In Gazump a review adds only what a difference costs.
    if is_gops and analytics.count_review:
        counts.update(summed([*analytics.count_review(steps, review(steps)), {REVIEWED: size}]))
    return size, counts


def findings(game: str, matches: Iterable[Counted]) -> dict[str, str]:
    """Of one club, by figure."""
    by_size: dict[int, Counter[str]] = defaultdict(Counter)
    for size, counts in matches:
        by_size[size].update(counts)
    return {f.key: f.finding for f in how_they_differ(game, Totals(by_size)) if f.finding}


def report(game: str, label: str, pool: Sequence[Counted]) -> None:
    """Clubs are drawn from one pool, so the larger ones share many of their matches."""
    rng = Random(1)
    for size in SIZES:
        clubs = [findings(game, rng.sample(pool, size)) for _ in range(CLUBS)]
        found = Counter(key for club in clubs for key in club)
        shares = "".join(f", {key} {count / CLUBS:.1%}" for key, count in found.items())
        print(f"{game}, {label}, {size} matches: any {sum(map(bool, clubs)) / CLUBS:.1%}{shares}")


TRIALS: dict[str, tuple[str, Options, float, int]] = {
    "fair": ("gazump", {}, 0, 6000),
    "loaded": ("gazump", {}, 0.05, 2000),
    "strong": ("jazzy_gops", {}, 0, 400),
    "favourite": ("jazzy_gops", {"target": 1}, 0.2, 300),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TRIALS, action="append")
    with ProcessPoolExecutor() as pool:
        for label in parser.parse_args().only or TRIALS:
            game, options, planted, matches = TRIALS[label]
            play = partial(counted, game, options, planted)
            report(game, label, list(pool.map(play, range(matches), chunksize=5)))


if __name__ == "__main__":
    main()
