"""Putting what the coach makes of each seat into the tallies, beside its match's other facts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from analytics.figures.services import change_tallies
from analytics.models import Analysis, Ladder, Review
from analytics.reviews.skill import count_skill
from analytics.reviews.stories import own_choices
from analytics.shared.cases import pack, unpack, unpack_cases, with_verdicts
from analytics.shared.explorer import CardGuide
from analytics.shared.protocol import Steps
from analytics.shared.registry import analytics_of
from analytics.shared.totals import COACH, REVIEWED, without_zeros
from games.models import Match

# A smaller rise in a chance to win is no great moment.
LEAST_GREAT = 0.05


def what_is_counted(steps: Steps, findings: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a review that are kept whether or not its findings are."""
    last = steps[-1].after
    analytics, seats = analytics_of(last.game.key), range(len(last.presence))
    count, guide = analytics.count_review, analytics.card_guide
    judge = analytics.explorer and analytics.explorer.verdicts
    counts: Sequence[Mapping[str, int]] = count(steps, findings) if count else [{} for _ in seats]
    return {
        "skill": [count_skill(own_choices(findings["decisions"], seat)) for seat in seats],
        "counts": [without_zeros(own) | {REVIEWED: 1} for own in counts],
        "verdicts": pack(judge(steps, findings)) if judge else None,
        "moments": _greatest_moments(guide, steps, findings) if guide else None,
    }


def _greatest_moments(
    guide: CardGuide, steps: Steps, findings: Mapping[str, Any]
) -> dict[str, Any]:
    """By card, and in each list one for a seat."""
    moments = guide.moments(steps, [each["win_chance"] for each in findings["events"]])
    greatest: dict[str, dict[int, Any]] = defaultdict(dict)
    for card, (swing, n, seat) in sorted(moments, key=lambda each: each[1]):
        if swing >= LEAST_GREAT:
            greatest[str(card)][seat] = [round(swing, 3), n, seat]
    return {card: list(by_seat.values()) for card, by_seat in greatest.items()}


def add_reviews(analyses: Sequence[Analysis]) -> None:
    """Gives these analyses the counts of their matches' reviews, where there are any."""
    by_match = {analysis.match_id: analysis for analysis in analyses}
    reviews = Review.objects.filter(match__in=by_match)
    for match_id, skill, counts, verdicts in reviews.values_list(
        "match", "skill", "counts", "verdicts"
    ):
        if not skill:
            continue
        analysis = by_match[match_id]
        analysis.counts = [
            {key: n for key, n in own.items() if not key.startswith(COACH)}
            | skill[seat]
            | (counts[seat] if counts else {})
            for seat, own in enumerate(analysis.counts)
        ]
        if verdicts and analysis.cases:
            analysis.cases = pack(with_verdicts(unpack_cases(analysis.cases), unpack(verdicts)))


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
    new.save(update_fields=["counts", "cases"])
