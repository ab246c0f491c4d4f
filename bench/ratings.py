"""Whether the leaderboard tells skill from luck, in simulated clubs: python -m bench.ratings"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random

from analytics.ratings.rater import Rater, Rating, has_clear_leader
from analytics.shared.registry import analytics_of
from games.rules.bots import STRONG, strategy_of
from games.rules.protocol import at_random
from games.rules.record import verdict
from games.rules.registry import get_game
from games.rules.simulation import simulate_record

PLAYERS = range(8)
STAR = 0

Result = tuple[Sequence[int], Sequence[int]]
"""Players and their ranks, by seat."""


def played(key: str, seated: Sequence[int], rng: Random, *, with_star: bool = False) -> Result:
    star = strategy_of(STRONG, key) if with_star else at_random
    players = {str(player): star if player == STAR else at_random for player in seated}
    return seated, verdict(simulate_record(get_game(key), players, rng))["ranks"]


def tables(key: str, count: int, rng: Random) -> Iterator[list[int]]:
    for _ in range(count):
        yield rng.sample(PLAYERS, rng.choice(get_game(key).seats))


def top_of(key: str, results: Iterable[Result]) -> tuple[int, bool]:
    """Who is first, and whether the leaderboard would call them a clear leader."""
    rater = Rater(analytics_of(key).skill_spread)
    ratings: dict[int, Rating] = {}
    matches: Counter[int] = Counter()
    for seated, ranks in results:
        before = [ratings.get(player, rater.newcomer) for player in seated]
        ratings |= zip(seated, rater.rate(before, ranks), strict=True)
        matches.update(seated)
    order = sorted(ratings, key=lambda player: -ratings[player].mu)
    return order[0], has_clear_leader([ratings[player] for player in order], matches[order[0]])


def equal_clubs_with_a_leader(key: str, clubs: int, matches: int, pool_size: int = 500) -> int:
    """Players are equal, so real outcomes can be reused with the seats drawn afresh."""
    rng = Random(1)
    pool = [played(key, seated, rng)[1] for seated in tables(key, pool_size, rng)]

    def history() -> Iterator[Result]:
        return ((rng.sample(PLAYERS, len(ranks)), ranks) for ranks in rng.choices(pool, k=matches))

    return sum(top_of(key, history())[1] for _ in range(clubs))


def club_with_a_star(seed: int, matches: int = 60) -> tuple[int, bool]:
    rng, key = Random(seed), "jazzy_gops"
    return top_of(
        key, (played(key, seats, rng, with_star=True) for seats in tables(key, matches, rng))
    )


def main() -> None:
    for key in ("gazump", "jazzy_gops"):
        for matches in (60, 600):
            count = equal_clubs_with_a_leader(key, 200, matches)
            print(
                f"{key}, equal players, {matches} matches: a clear leader in {count} of 200 clubs"
            )
    with ProcessPoolExecutor() as pool:
        tops = list(pool.map(club_with_a_star, range(10)))
    print(
        f"jazzy_gops, one strong bot, 60 matches: first in {sum(top == STAR for top, _ in tops)} "
        f"of 10 clubs, and a clear leader in {tops.count((STAR, True))}"
    )


if __name__ == "__main__":
    main()
