"""Putting the coach's measure of each seat into the tallies, beside its match's other facts."""

from collections.abc import Sequence
from copy import copy

from analytics.figures.services import change_tallies
from analytics.models import Analysis, Ladder, Review
from analytics.reviews.skill import PREFIX, count_skill
from games.models import Match


def add_skill(analyses: Sequence[Analysis]) -> None:
    """Gives these analyses the counts of their matches' reviews, where there are any."""
    by_match = {analysis.match_id: analysis for analysis in analyses}
    reviews = Review.objects.filter(match__in=by_match)
    for match_id, stories in reviews.values_list("match", "findings__stories"):
        if stories:
            analysis = by_match[match_id]
            analysis.counts = [
                {key: n for key, n in counts.items() if not key.startswith(PREFIX)}
                | count_skill(story)
                for counts, story in zip(analysis.counts, stories, strict=True)
            ]


def recount_skill(match: Match) -> None:
    """For a locked match whose review is new. Its result is as it was, so no rating is redone."""
    if not (old := Analysis.objects.filter(match=match).first()):
        return
    new = copy(old)
    add_skill([new])
    ladders = Ladder.objects.filter(
        pk__in=[pk for pk in (old.ladder_id, old.season_ladder_id) if pk]
    )
    for ladder in ladders.select_for_update().order_by("pk"):
        change_tallies(ladder, [old], [new])
    new.save(update_fields=["counts"])
