"""How often the figures find a pattern in simulated clubs: python -m bench.findings"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

from analytics.shared.figure import Totals
from analytics.shared.registry import analytics_of
from games.rules.position import Position
from games.rules.protocol import Move, at_random
from games.rules.registry import get_game
from games.rules.simulation import play_out

CLUBS = 1000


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
    return favourite if is_tempted else at_random(view, moves, rng)


def findings(game: str, matches: int, planted: float, seed: int) -> dict[str, str | None]:
    """Of one club that plays at random, but for loaded dice or a favourite bid. By figure."""
    rules, facts, rng = get_game(game), analytics_of(game), Chance(seed)
    rng.loading = planted
    strategy = partial(with_a_favourite, planted) if game == "jazzy_gops" else at_random
    options = rules.parse_options(rules.formats[0].options)
    by_size: dict[int, Counter[str]] = defaultdict(Counter)
    for _ in range(matches):
        size = rng.choice(rules.seats[:4])
        steps = list(play_out(Position.opening(rules, size, options), [strategy] * size, rng))
        for counts in facts.count(steps, steps[-1].after.ranks or []):
            by_size[size].update(counts)
    return {figure.key: figure.finding for figure in facts.figures(Totals(by_size))}


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for game, planted in (("gazump", 0.05), ("jazzy_gops", 0.2)):
            for matches, effect in ((5, 0), (30, 0), (150, 0), (30, planted), (150, planted)):
                clubs = pool.map(partial(findings, game, matches, effect), range(CLUBS))
                found = Counter(key for club in clubs for key, finding in club.items() if finding)
                shares = ", ".join(f"{key} {count / CLUBS:.1%}" for key, count in found.items())
                print(f"{game}, {matches} matches, {effect:.0%} planted: {shares}", flush=True)


if __name__ == "__main__":
    main()
