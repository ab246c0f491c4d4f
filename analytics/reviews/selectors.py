"""What the coach has made of a player's practice."""

from collections import Counter

from django.db.models import Exists, OuterRef, Q

from analytics.models import Review
from analytics.scopes.selectors import Scope
from analytics.shared.totals import summed
from games.clubs.selectors import membership_of
from games.models import Player, Seat

PRACTICE_MATCHES = 200


def practice_counts(scope: Scope, player: Player) -> Counter[str]:
    """Of their latest matches with bots: in this club, and in none while they are its member."""
    where = Q(match__club=scope.club)
    if membership_of(player, scope.club):
        where |= Q(match__club=None)
    with_a_bot = Exists(Seat.objects.filter(match=OuterRef("match")).exclude(bot=""))
    seats = player.seats.filter(where, with_a_bot, match__game=scope.game, match__void_reason="")
    seats = seats.filter(scope.season.finished_within if scope.season else ~Q(finished_at=None))
    numbers = dict(seats.order_by("-finished_at").values_list("match", "number")[:PRACTICE_MATCHES])
    reviews = Review.objects.filter(match__in=numbers).values_list("match", "skill")
    return summed(skill[numbers[match]] for match, skill in reviews if skill)
