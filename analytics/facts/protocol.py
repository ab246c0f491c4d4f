"""What a game may tell the figures. With these defaults it still gets a leaderboard."""

from collections import Counter
from collections.abc import Sequence

from analytics.figures import Figure, Row, Totals
from games.rules.record import Step


class GameFacts:
    skill_spread: float = 120
    """How far apart players' true ratings are expected to lie, as a standard deviation."""
    score_unit = "point"
    move_columns: Sequence[str] = ()

    def count(self, steps: Sequence[Step], ranks: Sequence[int]) -> list[Counter[str]]:
        """Whole numbers for each seat, so that matches can be added up and taken out exactly."""
        return [Counter() for _ in ranks]

    def figures(self, totals: Totals) -> list[Figure]:
        """The first is the game's main table of cards."""
        return []

    def habits(self, own: Totals, club: Totals) -> list[Figure]:
        """How one player's play differs from the club's, which includes their own."""
        return []

    def describe_move(self, steps: Sequence[Step], n: int) -> Row:
        """The move that is event ``n``, and the position before it, by ``move_columns``."""
        return {}
