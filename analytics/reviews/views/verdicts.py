"""The coach's findings, in the words that its pages use."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from analytics.reviews.stories import CAUSES, LEAST_COST

DOUBTFUL_LOSS = 0.05
CAUSE_TITLES = dict(zip(CAUSES, ("Own play", "Others’ play", "Absence", "Luck"), strict=True))


class Cause(NamedTuple):
    title: str
    change: float
    is_main: bool


def grade(option: Mapping[str, Any], best: Mapping[str, Any]) -> str:
    """A large loss that is within the error is no mistake, but it would be odd to praise it."""
    if not option["good"]:
        return "mistake"
    if not (loss := best["win_chance"] - option["win_chance"]):
        return "best"
    return "doubtful" if loss > DOUBTFUL_LOSS and not option["share"] else "good"


def verdict_on_pick(picked: Mapping[str, Any] | None, decision: Mapping[str, Any]) -> str:
    if picked is None:
        return "The answer"
    mistake = "Your pick is a mistake too" if decision["mistake"] else "Your pick is a mistake"
    return {
        "best": "You found the best move",
        "good": "You found a good move",
        "doubtful": "Your pick is doubtful",
        "mistake": "That is the same mistake" if picked["played"] else mistake,
    }[grade(picked, decision["options"][0])]


def _main_cause(story: Mapping[str, Any]) -> str:
    """The part that did most to take a seat to its result."""
    sign = 1 if story["result"] > story["fair_share"] else -1
    return max(CAUSES, key=lambda cause: sign * story[cause])


def causes_of(story: Mapping[str, Any]) -> list[Cause]:
    return [
        Cause(title, story[cause], is_main=cause == _main_cause(story))
        for cause, title in CAUSE_TITLES.items()
        if cause != "absence" or abs(story[cause]) >= LEAST_COST
    ]


def reason_for(story: Mapping[str, Any], is_own: bool) -> str:
    """Ends a sentence that begins "You won,"."""
    choices = f"mostly through {'your' if is_own else 'their'} own choices."
    slips = "mostly through small slips, though none was a clear mistake."
    return {
        "luck": f"and it was mostly {'good' if story['result'] else 'bad'} luck.",
        "own_choices": choices if story["result"] or story["mistakes"] else slips,
        "other_choices": "mostly through what the others chose.",
        "absence": "mostly because someone left, or the server moved for them.",
    }[_main_cause(story)]
