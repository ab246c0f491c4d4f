"""What the coach has made of a player's practice, and where a review leads."""

from collections import Counter

from django.db.models import Q, QuerySet
from django.urls import reverse

from analytics.models import Review
from analytics.scopes.selectors import Scope
from analytics.shared.registry import analytics_of
from analytics.shared.totals import summed
from games.clubs.selectors import membership_of
from games.matches.selectors.lookups import has_a_bot
from games.matches.selectors.story import Story
from games.models import Player, Season, Seat

RECENT_MATCHES = 200
HAS_FINISHED = Q(finished_at__isnull=False)


def recent_seats(player: Player, season: Season | None = None) -> QuerySet[Seat]:
    finished = player.seats.filter(season.finished_within if season else HAS_FINISHED)
    return finished.order_by("-finished_at")[:RECENT_MATCHES]


def practice_counts(scope: Scope, player: Player) -> Counter[str]:
    """Of their recent matches, those with bots: in this club, or in none if they are a member."""
    clubs = {scope.club.pk, None} if membership_of(player, scope.club) else {scope.club.pk}
    recent = recent_seats(player, scope.season).values_list(
        "match", "number", "match__club", "match__game", "match__void_reason", has_a_bot("match")
    )
    # Sifted here, since SQLite would begin from the club, and read every match that it has.
    numbers = {
        match: number
        for match, number, club, game, void_reason, is_practice in recent
        if is_practice and club in clubs and game == scope.game and not void_reason
    }
    reviews = Review.objects.filter(match__in=numbers).values_list("match", "skill")
    return summed(skill[numbers[match]] for match, skill in reviews if skill)


def explorer_links(story: Story, n: int) -> dict[Seat, str]:
    """For each seat, where to see what its club does in such a position."""
    match = story.match
    if not (match.club and (explorer := analytics_of(match.game).explorer)):
        return {}
    asked = {seat: explorer.filters_at(story.steps, n, seat.number) for seat in match.seat_list}
    return {
        seat: reverse("explorer", args=[match.club.slug], query={"game": match.game, **filters})
        for seat, filters in asked.items()
        if filters
    }
