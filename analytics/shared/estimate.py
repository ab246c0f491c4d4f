"""What a game's own review hands back."""

from dataclasses import dataclass, field
from typing import Any

from analytics.shared.advice import Advice
from analytics.shared.chances import Array


@dataclass(frozen=True)
class Estimate:
    chances: list[Array]
    """After each event, by seat."""
    rollouts: int | None
    """How many ways on were weighed from a position. None if the chances are exact."""
    error: float
    """The 95% margin of a typical chance."""
    details: dict[str, Any] = field(default_factory=dict)
    advice: dict[int, Advice] = field(default_factory=dict)
    """By the number of each event that was a choice."""
