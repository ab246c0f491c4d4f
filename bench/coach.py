"""How far to trust the coach's verdicts, and its measure of skill: python -m bench.coach"""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from analytics.jazzy_gops.coach.odds import Odds
from analytics.reviews.findings import review
from analytics.reviews.skill import Skill, count_skill, skill_from
from analytics.reviews.stories import own_choices
from analytics.shared.totals import summed
from bench.strong_play import played
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.cards import rank_of
from games.rules.bots import BOTS, STRONG
from games.rules.protocol import Options

GAME = "jazzy_gops"
ONE_DEAL: Options = {"target": 1}
CLUBS = 1000
TRIALS: tuple[tuple[str, str, Options, int], ...] = (
    ("To 100", GAME, {}, 80),
    ("One deal", GAME, ONE_DEAL, 150),
    ("Gazump", "gazump", {}, 300),
)

Counts = Sequence[dict[str, int]]
"""Of one match, by seat."""


def reviewed(game: str, options: Options, seed: int) -> Counts:
    decisions = review(played(game, BOTS, options, seed))["decisions"]
    return [count_skill(own_choices(decisions, seat)) for seat in range(len(BOTS))]


def skills(club: Sequence[Counts]) -> list[Skill | None]:
    return [skill_from(summed(own)) for own in zip(*club, strict=True)]


def print_skills(label: str, pool: Sequence[Counts]) -> None:
    for bot, skill in zip(BOTS, skills(pool), strict=True):
        assert skill is not None
        print(
            f"{label}, {len(pool)} matches, {bot}: accuracy {skill.accuracy}, and "
            f"{skill.mistakes / skill.choices:.1%} of {skill.choices:,} choices are mistakes"
        )
    # A club is some matches drawn from the pool. BOTS runs from the weakest to the strongest.
    shares, rng = [], Random(1)
    for count in (1, 3, 10):
        clubs = (skills(rng.sample(pool, count)) for _ in range(CLUBS))
        found = ([each and each.accuracy for each in club] for club in clubs)
        in_order = sum(bool(a and b and c and a < b < c) for a, b, c in found)
        shares.append(f"{count}: {in_order / CLUBS:.1%}")
    print(f"{label}, in order by matches played: {', '.join(shares)}", flush=True)


def second_opinions(weights: Path, options: Options, seed: int) -> list[tuple[float, ...]]:
    """For each bid that lost something: its loss, error and verdict, and another network's loss."""
    steps, other = played(GAME, BOTS, options, seed), Lookahead(weights=weights)
    rows: list[tuple[float, ...]] = []
    for decision in review(steps)["decisions"]:
        (before, event, _), seat = steps[decision["n"]], decision["seat"]
        if seat != BOTS.index(STRONG) and decision["loss"]:
            odds = Odds(before.game.view(before.state, None), before.presence)
            chances = odds.given(seat) @ other.values(odds.tricks.played())[seat]
            loss = chances[rank_of(decision["options"][0]["move"])] - chances[rank_of(event)]
            rows.append((decision["loss"], decision["error"], decision["mistake"], loss))
    return rows


def print_agreement(label: str, matches: Iterable[list[tuple[float, ...]]]) -> None:
    loss, error, is_mistake, theirs = np.transpose([row for rows in matches for row in rows])
    print(
        f"{label}: the other network is within the error for "
        f"{np.mean(abs(loss - theirs) <= error + 1e-5):.1%} of {len(loss):,} bids, and finds a "
        f"loss in {np.mean(theirs[is_mistake > 0] > 0):.1%} of {is_mistake.sum():.0f} mistakes"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--weights", type=Path, help="Compare with this network's verdicts instead."
    )
    weights = parser.parse_args().weights
    with ProcessPoolExecutor() as pool:
        for label, game, options, count in TRIALS:
            if not weights:
                print_skills(label, list(pool.map(partial(reviewed, game, options), range(count))))
            elif game == GAME:
                compare = partial(second_opinions, weights, options)
                print_agreement(label, pool.map(compare, range(count // 5)))


if __name__ == "__main__":
    main()
