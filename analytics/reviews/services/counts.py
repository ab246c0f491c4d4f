"""Putting what the coach makes of each seat into the tallies, beside its match's other facts."""

from collections.abc import Sequence
from copy import copy

from analytics.figures.services import change_tallies
from analytics.models import Analysis, Ladder, Review
from analytics.shared.totals import COACH, REVIEWED
from games.models import Match


def add_reviews(analyses: Sequence[Analysis]) -> None:
    """Gives these analyses the counts of their matches' reviews, where there are any."""
    by_match = {analysis.match_id: analysis for analysis in analyses}
    reviews = Review.objects.filter(match__in=by_match)
    for match_id, skill, counts in reviews.values_list("match", "skill", "counts"):
        if not skill:
            continue
        analysis = by_match[match_id]
        analysis.counts = [
            {key: n for key, n in own.items() if not key.startswith(COACH)}
            | skill[seat]
            | (counts[seat] if counts else {})
            | {REVIEWED: 1}
            for seat, own in enumerate(analysis.counts)
        ]


def recount_review(match: Match) -> None:
    """For a locked match whose review is new. Its result is as it was, so no rating is redone."""
    if not (old := Analysis.objects.filter(match=match).first()):
        return
    new = copy(old)
    add_reviews([new])
    ladders = Ladder.objects.filter(
        pk__in=[pk for pk in (old.ladder_id, old.season_ladder_id) if pk]
    )
    for ladder in ladders.select_for_update().order_by("pk"):
        change_tallies(ladder, [old], [new])
    new.save(update_fields=["counts"])
