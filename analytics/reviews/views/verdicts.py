"""The coach's findings, in the words that its pages use."""

from collections.abc import Mapping, Sequence
from typing import Any

from analytics.reviews.stories import LEAST_COST
from games.models import Seat
from games.rules.words import listed


def grade(option: Mapping[str, Any], best: Mapping[str, Any]) -> str:
    """A loss that is within the error is no mistake, but it would be odd to praise it."""
    if not option["good"]:
        return "mistake"
    if not (loss := best["win_chance"] - option["win_chance"]):
        return "best"
    return "doubtful" if loss >= LEAST_COST and not option["strong"] else "good"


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


def ending(story: Mapping[str, Any], teller: Seat, is_own: bool) -> str:
    """Follows their name, or "You"."""
    if story["result"]:
        return "won" if story["result"] == 1 else "shared the win"
    away = f"{'were' if is_own else 'was'} away at the end"
    return {"resigned": "resigned", "away": away}.get(teller.presence, "did not win")


def what_decided(
    findings: Mapping[str, Any], teller: Seat, seats: Sequence[Seat], reader: int | None
) -> str:
    story, is_own = findings["stories"][teller.number], teller.number == reader
    them, their = ("you", "your") if is_own else ("them", "their")
    has_won = story["result"] > story["fair_share"]
    if story["decided_by"] == "absence":
        return _absence(findings, teller, seats, reader)
    if teller.presence == "resigned":
        cause = "Luck" if story["decided_by"] == "luck" else "The play"
        return f"{cause} had already gone against {them}."
    if story["decided_by"] == "luck":
        return f"Luck decided it, more than play: it went {'for' if has_won else 'against'} {them}."
    if has_won:
        how = f"the others’ choices gave away more than {their} own did"
    elif story["own_choices"] <= story["other_choices"]:
        how = f"{their} own choices cost {them} most"
    else:
        how = f"the others’ choices cost {them} more than {their} own did"
    return f"Play decided it, more than luck: {how}."


def _absence(
    findings: Mapping[str, Any], teller: Seat, seats: Sequence[Seat], reader: int | None
) -> str:
    def names(some: Sequence[Seat]) -> str:
        return listed("you" if seat.number == reader else seat for seat in some)

    if teller.presence != "present" and not findings["stories"][teller.number]["result"]:
        return "That decided it, more than play or luck."
    if resigned := [seat for seat in seats if seat.presence == "resigned"]:
        return f"It was decided when {names(resigned)} resigned."
    moved_for = {each["seat"] for each in findings["decisions"] if each["by_server"]}
    absent = [seat for seat in seats if seat.number in moved_for or seat.presence == "away"]
    return f"It was decided while the server moved for {names(absent or seats)}."
