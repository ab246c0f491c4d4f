"""Keeps the mistakes that a review finds, for practice."""

from collections.abc import Mapping
from typing import Any

from analytics.models import Mistake
from analytics.reviews.stories import own_choices
from analytics.shared.protocol import Steps
from games.models import Match
from games.models.fields import digest_of

# A slip in a match that was all but lost is worth nobody else's time.
LEAST_INSTRUCTIVE = 0.02


def keep_mistakes(match: Match, steps: Steps, findings: Mapping[str, Any]) -> None:
    """For a locked match. One that an earlier review found too keeps its puzzles."""
    seats = list(match.seats.exclude(player=None))
    found = [
        Mistake(
            seat=seat,
            n=decision["n"],
            club_id=match.club_id,
            game=match.game,
            position=digest_of(match.rules.view(steps[decision["n"]].before.state, seat.number)),
            is_instructive=_is_instructive(decision),
        )
        for seat in seats
        for decision in own_choices(findings["decisions"], seat.number)
        if decision["mistake"]
    ]
    Mistake.objects.filter(seat__in=seats).exclude(n__in=[each.n for each in found]).delete()
    Mistake.objects.bulk_create(
        found, update_conflicts=True, unique_fields=["seat", "n"], update_fields=["is_instructive"]
    )


def _is_instructive(decision: Mapping[str, Any]) -> bool:
    options = decision["options"]
    is_hard = 2 * sum(each["good"] for each in options) <= len(options)
    return is_hard and decision["loss"] >= LEAST_INSTRUCTIVE
