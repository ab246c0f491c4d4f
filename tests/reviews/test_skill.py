"""Accuracy and luck: their arithmetic, and what they make of the bots."""

from collections import Counter

import numpy as np
import pytest

from analytics.reviews.skill import Losses, count_skill, luck_from, skill_from
from analytics.shared.totals import LUCK, PARTS, Totals, observe, summed
from bench.coach import reviewed, skills
from tests.records import ONE_DEAL


def choice(loss, worst=0.1, is_strong=False):
    """Among moves whose mean loss is half of the worst."""
    options = [
        {"win_chance": 0.5 - each, "played": n == 1, "strong": not each or (n == 1 and is_strong)}
        for n, each in enumerate((0, loss, worst - loss, worst))
    ]
    return {"mistake": loss > 0, "options": options}


@pytest.mark.parametrize(
    ("choices", "accuracy"),
    [
        ([choice(0)], 100),
        ([choice(0), choice(0.1)], 25),
        ([choice(0.075)], 12.5),
        ([choice(0.02, is_strong=True)], 100),
        ([choice(0, worst=0.3), choice(0.1)], 50),
        ([choice(0.001, worst=0.001)], None),
        ([], None),
    ],
)
def test_accuracy_of_a_match_and_of_a_career_of_it(choices, accuracy):
    career = skill_from(count_skill(choices))
    assert Losses.of(choices).accuracy == (career and career.accuracy) == accuracy


def test_the_interval_of_skill_is_students_over_matches_of_one_length():
    losses = [0.01, 0.04, 0.02, 0.03, 0.025]
    skill = skill_from(
        summed([*(count_skill([choice(each)] * 10) for each in losses), count_skill([])])
    )
    margin = 2.776 * np.std(losses, ddof=1) / 5**0.5
    assert (skill.matches, skill.choices, skill.mistakes, skill.accuracy) == (5, 50, 50, 50)
    assert skill.interval == pytest.approx([0.025 - margin, 0.025 + margin])
    relative = [0.5 - 20 * margin, 0.5 + 20 * margin]
    assert skill.relative_interval == pytest.approx(relative)
    assert skill.accuracy_interval == pytest.approx([100 / 4**r for r in relative[::-1]], abs=0.1)


def test_a_few_perfect_choices_are_too_few_to_judge_by():
    few, many = (summed([count_skill([choice(0)])] * times) for times in (3, 40))
    assert (skill_from(few).is_rough, skill_from(many).is_rough) == (True, False)


@pytest.mark.parametrize(
    ("lucks", "wins", "is_unusual"),
    [([0.5, -0.4] * 6, 0.6, False), ([-0.5] * 12, -6, True), ([0.6] * 3, 1.8, False)],
)
def test_luck_adds_up_and_is_unusual_only_against_the_clubs_spread(lucks, wins, is_unusual):
    def tallied(values):
        counts = Counter()
        for each in values:
            observe(counts, LUCK, round(each * PARTS))
        return Totals({2: counts})

    luck = luck_from(tallied(lucks), tallied([*lucks, *[0.5, -0.5] * 20]))
    assert luck == (len(lucks), pytest.approx(wins), is_unusual)


@pytest.mark.slow
@pytest.mark.parametrize(("options", "matches"), [({}, 3), (ONE_DEAL, 20)])
def test_the_coach_tells_the_three_bots_apart(options, matches):
    random, medium, strong = skills([reviewed("jazzy_gops", options, n) for n in range(matches)])
    assert random.accuracy < min(medium.accuracy, 40)
    assert strong.accuracy >= max(medium.accuracy, 90)
    assert random.mistakes >= 5 * max(strong.mistakes, 1)
