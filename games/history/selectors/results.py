"""Lists what concerns the entry of offline results: who plays, what is flagged, what is unseen."""

from datetime import timedelta

from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone

from games.clubs.selectors import GUEST_MARK, people_of
from games.matches.selectors.lookups import prefetch_seats, readable_by
from games.matches.selectors.match_lists import results_in
from games.models import Club, Flag, Match, Membership, Player, Seat, Status

RECENT_MATCHES = 30
SHOWN_FOR = timedelta(days=14)


def names_to_pick(club: Club, first: Player) -> list[str]:
    """Lists the club's players as a result names them, with those who played lately first."""
    people = people_of(club)
    lately = {
        seat.player_id for each in results_in(club)[:RECENT_MATCHES] for seat in each.seat_list
    }
    accounts = {person.name_key for person in people if not person.is_guest}
    return [
        person.username + GUEST_MARK * (person.is_guest and person.name_key in accounts)
        for person in sorted(people, key=lambda p: (p != first, p.pk not in lately, p.name_key))
    ]


def flags_seen_by(player: Player) -> QuerySet[Flag]:
    """Lists their own flags, and every one in the clubs that they organise."""
    own_clubs = player.memberships.values("club")
    organised = own_clubs.filter(role=Membership.Role.ORGANISER)
    flags = Flag.objects.filter(Q(club__in=organised) | Q(player=player), club__in=own_clubs)
    return flags.select_related("club", "match", "player").order_by("id")


def unseen_results(player: Player) -> QuerySet[Match]:
    """Lists the results that others have lately entered for the player, until they open each."""
    latest = player.seats.order_by("-match").values("pk")[:RECENT_MATCHES]
    unseen = Seat.objects.filter(pk__in=Subquery(latest), seen__lt=0).values("match")
    entered = Match.objects.filter(
        readable_by(player.pk),
        pk__in=unseen,
        status=Status.FINISHED,
        last_event__lt=0,
        creator__isnull=False,
        created_at__gt=timezone.now() - SHOWN_FOR,
    )
    return entered.exclude(creator=player).select_related("club").prefetch_related(prefetch_seats())
