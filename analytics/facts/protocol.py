"""What a game may tell the figures. With these defaults it still gets a leaderboard."""

from collections import Counter
from collections.abc import Sequence

from analytics.figures import Figure, Totals
from games.rules.record import Step


class GameFacts:
    skill_spread: float = 120
    """How far apart players' true ratings are expected to lie, as a standard deviation."""

    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        """Whole numbers for each seat, so that matches can be added up and taken out exactly."""
        return [Counter() for _ in ranks]

    def figures(self, totals: Totals) -> list[Figure]:
        """The first is the game's main table of cards."""
        return []
