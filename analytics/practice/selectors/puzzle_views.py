"""A puzzle as its player may see it, for the API and the page alike."""

from datetime import datetime
from functools import cached_property
from typing import Any

from analytics.models import Puzzle
from analytics.practice.selectors.puzzles import COMES_BACK_AFTER
from analytics.shared.advice import option_for, with_names
from games.matches.selectors.story import Story
from games.rules.protocol import Move


class PuzzleView:
    """The position as its seat saw it, and once that is answered, what the coach makes of it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.n, self.seat = puzzle, puzzle.mistake.n, puzzle.mistake.seat
        self.match = self.seat.match
        self.story = Story(self.match, self.seat.number)
        self.frame = self.story.frame_before(self.n)
        self.is_answered = puzzle.answered_at is not None

    @property
    def moves(self) -> list[Move]:
        """In the order of the rules, since the options' own would give the answer away."""
        return self.frame.position.legal(self.seat.number)

    @property
    def move_labels(self) -> list[str]:
        return list(map(self.story.presenter.name_move, self.moves))

    @property
    def state(self) -> Any:
        return self.match.rules.view(self.frame.position.state, self.seat.number)

    @property
    def text(self) -> str:
        return "\n".join(self.story.presenter.describe(self.state))

    @cached_property
    def decision(self) -> dict[str, Any] | None:
        stored = self.puzzle.decision
        return with_names(stored, self.story.presenter.names) if stored else None

    @property
    def picked(self) -> dict[str, Any] | None:
        return self.decision and option_for(self.decision, self.puzzle.move)

    @property
    def is_right(self) -> bool | None:
        return self.puzzle.is_right if self.is_answered else None

    @property
    def comes_back_at(self) -> datetime | None:
        answered_at = self.puzzle.answered_at
        return answered_at + COMES_BACK_AFTER if answered_at and not self.is_right else None
