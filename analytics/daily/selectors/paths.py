"""The reader's way through a day's deal, choice by choice, beside the others' and the coach's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects

from analytics.daily.selectors.days import Day
from analytics.scopes.replays import replays_of
from analytics.shared.advice import is_a_choice
from games.errors import Code, Refusal
from games.matches.selectors.lookups import prefetch_seats
from games.matches.selectors.story import Story
from games.models import DailyDeal, Match, Player
from games.rules.protocol import Move
from games.rules.record import Step
from games.rules.registry import duplicate_of

MOST_COMPARED = 30


class Choice(NamedTuple):
    n: int
    move: Move
    position: object


class Other(NamedTuple):
    player: Player
    move: Move
    is_same_position: bool
    parts_here: bool
    """Whether it is their first choice that differs from the reader's."""


class Fork(NamedTuple):
    """One of the reader's choices."""

    n: int
    subject: str
    state: Mapping[str, Any]
    move: Move
    text: str
    """What came of it."""
    decision: Mapping[str, Any] | None
    """None until the coach has reviewed the match."""
    others: list[Other]

    @property
    def coach_move(self) -> Move:
        """The reader's own, if no other is better."""
        assert self.decision is not None
        return dict(self.decision["options"][0]["move"]) if self.decision["loss"] else self.move

    @property
    def parting(self) -> list[Player]:
        return [each.player for each in self.others if each.parts_here]

    @property
    def others_by_move(self) -> list[tuple[Move, list[Player]]]:
        """The commonest first."""
        moves = [each.move for each in self.others]
        distinct = [move for place, move in enumerate(moves) if move not in moves[:place]]
        return [
            (move, [each.player for each in self.others if each.move == move])
            for move in sorted(distinct, key=moves.count, reverse=True)
        ]


def match_to_compare(day: Day) -> Match:
    if day.finished is None:
        raise Refusal(Code.PLAY_IT_FIRST, "Finish this deal, to see how your play compares.")
    return day.finished


def forks_of(day: Day, findings: Mapping[str, Any] | None) -> list[Fork]:
    """Given the review of the reader's match. The others are those highest on the board."""
    own = match_to_compare(day)
    lines = [line for line in day.board if line.player != day.reader][:MOST_COMPARED]
    prefetch_related_objects([own, *(line.match for line in lines)], prefetch_seats())
    story, replays = Story(own, DailyDeal.SEAT), replays_of([line.match for line in lines])
    paths = {line.player: _path(replays[line.match.pk].steps) for line in lines}
    decisions = {each["n"]: each for each in findings["decisions"]} if findings else {}
    forks: list[Fork] = []
    parted: set[Player] = set()
    for subject, (n, move, position) in _path(story.steps).items():
        theirs = {player: path[subject] for player, path in paths.items() if subject in path}
        parting = {player for player, choice in theirs.items() if choice.move != move} - parted
        others = [
            Other(player, choice.move, choice.position == position, player in parting)
            for player, choice in theirs.items()
        ]
        parted |= parting
        state = own.rules.view(story.steps[n].before.state, DailyDeal.SEAT)
        text = story.moment_of(n).text
        forks.append(Fork(n, subject, state, move, text, decisions.get(n), others))
    return forks


def _path(steps: Sequence[Step]) -> dict[str, Choice]:
    """By subject."""
    duplicate = duplicate_of(steps[0].before.game.key)
    return {
        duplicate.subject(step.before.state): Choice(
            n, step.before.game.parse_move(step.event), duplicate.position(step.before.state)
        )
        for n, step in enumerate(steps)
        if step.event.get("seat") == DailyDeal.SEAT and is_a_choice(step)
    }
