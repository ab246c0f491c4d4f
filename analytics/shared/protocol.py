"""The one object by which a game's folder names what it gives the figures and the coach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rest_framework.serializers import Serializer

from analytics.shared.advice import Advice
from analytics.shared.estimate import Estimate
from analytics.shared.explorer import CardGuide, Explorer
from analytics.shared.figure import Figure
from analytics.shared.strong_play import StrongPlay
from analytics.shared.totals import SEATS, CountsAt, Totals, without_zeros
from games.rules.record import Step

Steps = Sequence[Step]


@dataclass(frozen=True, kw_only=True)
class GameAnalytics:
    """No part has a default, so one that is forgotten is an error at start-up."""

    key: str
    skill_spread: float
    """How far apart players' true ratings are expected to lie, as a standard deviation."""
    score_unit: str

    count: Callable[[Steps, Sequence[int], CountsAt], None]
    """Given the ranks too. It counts in whole numbers, so a match can be taken out exactly."""
    count_review: Callable[[Steps, Mapping[str, Any]], list[Counter[str]]] | None
    """By seat, what its review adds to the figures, or None if it adds nothing."""
    figures: Callable[[Totals], list[Figure]]
    """The first is the game's main table of cards."""
    card_serializer: type[Serializer[Any]]
    """A row of that table, for the API's schema."""
    strong_play: StrongPlay | None
    """None leaves the figures with no baseline but their own, and the game with no lessons."""
    habits: Callable[[Totals], list[Figure]]
    """In what one player may differ from the club."""

    explorer: Explorer | None
    card_guide: CardGuide | None
    """None gives its cards no pages. It needs an explorer, and ``strong_play``."""

    move_columns: Sequence[str]
    describe_moves: Callable[[Steps], Mapping[int, Sequence[Hashable]]]
    """By its event's number, each move and the position before it, in ``move_columns``."""

    review: Callable[[Steps], Estimate]
    """``random_play.review`` serves any game."""
    details_serializer: type[Serializer[Any]] | None
    """The review's ``details``, for the API's schema, or None if it has none."""
    advise: Callable[[Steps, int], Advice] | None
    """For a seat that has a choice after these steps, or None if the game has no coach."""

    def counts_of(self, steps: Steps) -> list[dict[str, int]]:
        """By seat, as they are stored."""
        ranks = steps[-1].after.ranks or []
        seats: list[Counter[str]] = [Counter() for _ in ranks]
        self.count(steps, ranks, lambda n: seats)
        return [without_zeros(counts) | {SEATS: 1} for counts in seats]

    def counts_by_event(self, steps: Steps) -> Mapping[int, list[Counter[str]]]:
        ranks = steps[-1].after.ranks or []
        events: dict[int, list[Counter[str]]] = defaultdict(lambda: [Counter() for _ in ranks])
        self.count(steps, ranks, events.__getitem__)
        return events
