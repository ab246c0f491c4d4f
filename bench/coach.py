"""How far to trust the coach's verdicts, and its measure of skill: python -m bench.coach"""

from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

import numpy as np

from analytics.jazzy_gops.coach.advice import advise
from analytics.reviews.findings import review
from analytics.reviews.skill import Skill, count_skill, skill_from
from analytics.reviews.stories import own_choices
from analytics.shared.advice import is_a_choice
from analytics.shared.totals import summed
from bench.strong_play import played
from games.jazzy_gops.bots.batch import EVERY_PRIZE, Array, Batch, draw_ranks
from games.jazzy_gops.bots.lookahead import Lookahead
from games.jazzy_gops.bots.strong import mixes_given
from games.jazzy_gops.bots.tricks import Tricks
from games.jazzy_gops.cards import rank_of
from games.lib.intervals import Z_95
from games.rules.bots import BOTS, RANDOM, STRONG
from games.rules.protocol import Move, Options

GAME = "jazzy_gops"
ONE_DEAL: Options = {"target": 1}
CLUBS = 1000
ROLLOUTS = 4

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


def played_out(shown: Batch, seat: int, rank: int, seed: Sequence[int]) -> float:
    """The seat's chance after this bid, by strong play to the end of the deal."""
    lookahead, chance = Lookahead(), None
    prizes, draws = np.random.default_rng(seed).spawn(2)
    while True:
        tricks = Tricks.of(shown)
        values = lookahead.values(tricks.played())
        mixes = mixes_given(tricks, values)
        if chance is None:
            mixes[seat] = np.arange(1, 15)[:, None] == rank
            chance = 0.0
        bids = draw_ranks(mixes, draws)
        # The luck of the draw is known here, and taking it out leaves less noise.
        drawn = values[seat, (tricks.ranks == bids).all(axis=0)][0]
        chance += float(tricks.mean(values, mixes)[seat, 0] - drawn)
        if (after := shown.after_bids(bids)).unseen == EVERY_PRIZE:
            return chance + float(drawn)
        shown = after.turned_up_at_random(prizes)


def missed_by(seed: int) -> Array:
    """For one choice: the stated error, and what two sets of rollouts each find it is out by."""
    rng, steps = Random(seed), played(GAME, [STRONG, STRONG, RANDOM], ONE_DEAL, seed)
    n = rng.choice([n for n, step in enumerate(steps[:31]) if is_a_choice(step)])
    before, seat = steps[n].before, steps[n].event["seat"]
    advice = advise(steps[:n], seat)
    best, other = advice.options[0], rng.choice(advice.options[1:])
    shown = Batch.of(before.game.view(before.state, None))

    def chance_after(move: Move, run: int) -> float:
        seeds = ([seed, run, n] for n in range(ROLLOUTS))
        return fmean(played_out(shown, seat, rank_of(move), each) for each in seeds)

    chances = [[chance_after(each.move, run) for each in (best, other)] for run in range(2)]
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
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["skill", "error"], action="append")
    asked = parser.parse_args().only or ["skill", "error"]
    with ProcessPoolExecutor() as pool:
        if "skill" in asked:
            for label, game, options, count in (
                ("To 100", GAME, {}, 80),
                ("One deal", GAME, ONE_DEAL, 120),
                ("Gazump", "gazump", {}, 120),
            ):
                print_skills(label, list(pool.map(partial(reviewed, game, options), range(count))))
        if "error" in asked:
            print_error(list(pool.map(missed_by, range(1000, 1200))))


if __name__ == "__main__":
    main()
