"""How far to trust the coach's verdicts, and its measure of skill: python -m bench.coach"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import numpy as np

from analytics.jazzy_gops.coach.advice import advise
from analytics.ratings.rater import Rater
from analytics.reviews.findings import review
from analytics.reviews.skill import Skill, count_skill, skill_from
from analytics.shared.advice import is_a_choice
from analytics.shared.registry import analytics_of
from games.jazzy_gops.bots import strong
from games.jazzy_gops.bots.batch import EVERY_PRIZE, Array, Batch, draw_ranks
from games.jazzy_gops.bots.lookahead import Lookahead, is_solved, without_rare_bids
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import rank_of
from games.lib.intervals import Z_95
from games.rules.bots import BOTS, RANDOM, STRONG, strategy_of
from games.rules.position import Position
from games.rules.protocol import Options
from games.rules.record import Step
from games.rules.registry import get_game
from games.rules.simulation import play_out

GAME = "jazzy_gops"
ONE_DEAL: Options = {"target": 1}
CLUBS = 1000
ROLLOUTS = 100

Stories = Sequence[dict[str, Any]]
"""By seat, each with its `rank` added."""


def played(game: str, bots: Sequence[str], options: Options, seed: int) -> list[Step]:
    rules = get_game(game)
    opening = Position.opening(rules, len(bots), rules.parse_options(options))
    return list(play_out(opening, [strategy_of(bot, game) for bot in bots], Random(seed)))


def reviewed(game: str, bots: Sequence[str], options: Options, seed: int) -> Stories:
    steps = played(game, bots, options, seed)
    seats = zip(review(steps)["stories"], steps[-1].after.ranks or [], strict=True)
    return [story | {"rank": rank} for story, rank in seats]


def tally(stories: Stories) -> Counter[str]:
    counts: Counter[str] = Counter()
    for story in stories:
        counts.update(count_skill(story))
    return counts


def print_mistakes(label: str, bots: Sequence[str], matches: Sequence[Stories]) -> None:
    for bot in dict.fromkeys(bots):
        own = [story for each in matches for seat, story in enumerate(each) if bots[seat] == bot]
        if skill := skill_from(tally(own)):
            print(
                f"{label}, {len(matches)} matches, {bot}: {skill.mistakes / skill.choices:.1%} of "
                f"{skill.choices:,} choices are mistakes, and the mean loss is {skill.loss:.2%}, "
                f"or {skill.relative_loss:.0%} of random play's",
                flush=True,
            )


def skills(club: Sequence[Stories]) -> Iterator[Skill]:
    return filter(None, (skill_from(tally(own)) for own in zip(*club, strict=True)))


def by_mean_loss(club: Sequence[Stories]) -> list[float]:
    return [-skill.loss for skill in skills(club)]


def by_relative_loss(club: Sequence[Stories]) -> list[float]:
    return [-(skill.relative_loss or 0) for skill in skills(club)]


def by_ratings(club: Sequence[Stories]) -> list[float]:
    rater = Rater(analytics_of(GAME).skill_spread)
    ratings = [rater.newcomer] * len(BOTS)
    for stories in club:
        ratings = list(rater.rate(ratings, [story["rank"] for story in stories]))
    return [rating.mu for rating in ratings]


def print_order(pool: Sequence[Stories]) -> None:
    """A club is some matches drawn from the pool. BOTS runs from the weakest to the strongest."""
    for judge in (by_relative_loss, by_mean_loss, by_ratings):
        shares, rng = [], Random(1)
        for count in (1, 2, 3, 5, 10, 20, 40, 80):
            found = (judge(rng.choices(pool, k=count)) for _ in range(CLUBS))
            shares.append(f"{count}: {sum(a < b < c for a, b, c in found) / CLUBS:.1%}")
        print(f"In order {judge.__name__}, by matches each: {', '.join(shares)}", flush=True)


def played_out(shown: Batch, seat: int, rank: int, rng: np.random.Generator) -> float:
    """The seat's chance after this bid, by strong play to the end of the deal."""
    batch, lookahead = shown.take(np.zeros(ROLLOUTS, int)), Lookahead(strong.BUDGET * ROLLOUTS)
    total, is_first = 0.0, True
    while batch.size:
        # Those that a tie has held back catch up first.
        is_behind = batch.prizes_left == batch.prizes_left.max()
        now = batch.take(np.flatnonzero(is_behind)).turned_up_at_random(rng)
        if is_solved(now):
            values = lookahead.values((tricks := Tricks.of(now)).played())
            bids = draw_ranks(mixes := lookahead.mixes(tricks, values), rng)
            if not is_first:
                # The luck of the draw is known here, and taking it out leaves less noise.
                drawn = (tricks.ranks == bids[:, tricks.position]).all(axis=0)
                total += (tricks.mean(values, mixes) - values[:, drawn])[seat].sum()
        else:
            bids = draw_ranks(without_rare_bids(lookahead.networks.all_mixes(now)), rng)
        if is_first:
            bids[seat], is_first = rank, False
        after = now.after_bids(bids)
        has_ended = after.unseen == EVERY_PRIZE
        total += lookahead.networks.win_chances(after)[seat, has_ended].sum()
        parts = batch.take(np.flatnonzero(~is_behind)), after.take(np.flatnonzero(~has_ended))
        batch = Batch(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))
    return total / ROLLOUTS


def missed_by(seed: int) -> Array:
    """For one choice: the stated error, and what two sets of rollouts each find it is out by."""
    rng, steps = Random(seed), played(GAME, [STRONG, STRONG, RANDOM], ONE_DEAL, seed)
    n = rng.choice([n for n, step in enumerate(steps[:31]) if is_a_choice(step)])
    before, seat = steps[n].before, steps[n].event["seat"]
    advice = advise(steps[:n], seat)
    best, other = advice.options[0], rng.choice(advice.options[1:])
    shown = Batch.of(before.game.view(before.state, None))
    chances = [
        [
            played_out(shown, seat, rank_of(o.move), np.random.default_rng([seed, run]))
            for o in (best, other)
        ]
        for run in range(2)
    ]
    return np.array([other.error, *(advice.loss(other) - (a - b) for a, b in chances)])


def print_error(rows: Sequence[Array]) -> None:
    # The two sets' own noise is independent, so it drops out of their product.
    stated, first, second = np.transpose(rows)
    mean, margin = np.mean(first * second), Z_95 * np.std(first * second) / len(rows) ** 0.5
    low, found, high = Z_95 * np.sqrt(np.maximum([mean - margin, mean, mean + margin], 0))
    print(
        f"Over {len(rows)} choices in one deal, the stated error is {np.mean(stated**2) ** 0.5:.1%}"
        f" and playing out finds {found:.1%} ({low:.1%} to {high:.1%}), as root mean squares",
        flush=True,
    )


def main() -> None:
    parts = ["error", "mistakes", "order"]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    asked = parser.parse_args().only or parts
    with ProcessPoolExecutor() as pool:

        def matches(
            label: str, game: str, bots: Sequence[str], options: Options, count: int
        ) -> Any:
            found = list(pool.map(partial(reviewed, game, bots, options), range(count)))
            print_mistakes(label, bots, found)
            return found

        if "error" in asked:
            print_error(list(pool.map(missed_by, range(1000, 1400))))
        if "mistakes" in asked:
            matches("Gazump", "gazump", BOTS, {}, 60)
            matches("One deal", GAME, BOTS, ONE_DEAL, 60)
            matches("To 100", GAME, [STRONG] * 3, {}, 20)
        if "order" in asked:
            print_order(matches("To 100", GAME, BOTS, {}, 120))


if __name__ == "__main__":
    main()
