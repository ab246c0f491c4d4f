"""Lists of matches. An index gives each its order, so a page costs the same at any length.

A player's list is ordered by their seats' columns, and a club's by its matches'. Both name those
columns ``serial`` and ``ended_at``, so that one filter or order serves either.
"""

from typing import NamedTuple

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet

from games.clubs.selectors import is_known_to, people_with_name_key
from games.matches.selectors.lookups import prefetch_seats, readable_by
from games.models import Club, Match, Player, Reader, Seat, Status
from games.names import is_bot, name_key

UNFINISHED = (Status.OPEN, Status.ACTIVE)
NEWEST_FIRST: list[str] = ["-serial"]
LATEST_ENDED_FIRST: list[str] = ["-ended_at", "-serial"]
MOST_STRANGERS = 5


class Stranger(NamedTuple):
    name: str
    invitations: int
    first: Match


def _matches() -> QuerySet[Match]:
    return Match.objects.select_related("club", "daily").prefetch_related(prefetch_seats())


def _listed(matches: QuerySet[Match], serial: str, ended_at: str) -> QuerySet[Match]:
    listed: QuerySet[Match] = matches.annotate(serial=F(serial), ended_at=F(ended_at))
    return listed.order_by(*NEWEST_FIRST)


def matches_in(club: Club, player: str | None = None) -> QuerySet[Match]:
    """Lists a club's matches. Given a name, it may leave out those of everyone else.

    Daily deals would crowd out the rest, and have their own boards.
    """
    if player and not is_bot(name_key(player)):
        named = people_with_name_key(club, name_key(player))
        if len(named) < 2:
            return _played_in(club, named[0]) if named else matches_in(club).none()
    return _listed(_matches().filter(club=club, daily=None), "id", "finished_at")


def archived_in(club: Club) -> QuerySet[Match]:
    return _matches().filter(club=club, status=Status.FINISHED, is_sealed=False)


def _played_in(club: Club, player: Player) -> QuerySet[Match]:
    return _played_by(player).filter(club=club, daily=None)


def _played_by(player: Player, **of_their_seat: object) -> QuerySet[Match]:
    played = _matches().filter(seats__player=player, **of_their_seat)
    return _listed(played, "seats__match", "seats__finished_at")


def matches_of(player: Player, **of_their_seat: object) -> QuerySet[Match]:
    """Lists the player's own, less the invitations of anyone whom they have muted."""
    own = _played_by(player, **of_their_seat).alias(has_joined=F("seats__joined"))
    is_heeded = Q(has_joined=True) | ~Q(creator__in=player.mutes.values("muted"))
    return own.filter(is_heeded, readable_by(player.pk))


def without_strangers(own: QuerySet[Match], player: Player) -> QuerySet[Match]:
    """Takes strangers' invitations out of a list of the player's own."""
    return own.filter(Q(has_joined=True) | is_known_to(player, "creator"))


def invitations_to(player: Player) -> QuerySet[Match]:
    return matches_of(player, seats__deadline__isnull=False, seats__joined=False)


def inviting_strangers(player: Player) -> list[Stranger]:
    """Lists those with an invitation out to the player, who share no club or match with them."""
    theirs = invitations_to(player).exclude(is_known_to(player, "creator"))
    by_name = theirs.filter(creator__is_active=True).values_list("creator__username")
    counted = by_name.annotate(Count("pk"), first=Min("pk"))
    found = list(counted.order_by("-first")[:MOST_STRANGERS])
    matches = Match.objects.in_bulk([first for _, _, first in found])
    return [Stranger(name, count, matches[first]) for name, count, first in found]


def with_status(matches: QuerySet[Match], *statuses: str) -> QuerySet[Match]:
    """Filters by statuses, which must all be of unfinished matches, or all of ended ones."""
    return matches.filter(Q(status__in=statuses, ended_at__isnull=statuses[0] in UNFINISHED))


def latest_ended(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Keeps the matches that are over, with a result or without."""
    return matches.filter(Q(ended_at__isnull=False)).order_by(*LATEST_ENDED_FIRST)


def results_in(club: Club, player: Player | None = None) -> QuerySet[Match]:
    matches = _played_in(club, player) if player else matches_in(club)
    return latest_ended(matches).filter(status=Status.FINISHED)


def matches_waiting_on(player: Player) -> QuerySet[Match]:
    """Lists the player's turns and invitations, nearest deadline first."""
    awaited = matches_of(player, seats__deadline__isnull=False)
    return awaited.annotate(urgency=F("seats__deadline")).order_by("urgency")


def next_waiting_on(player: Player, after: Match) -> Match | None:
    """Finds the most urgent of the player's other matches, leaving out this one's rematch too."""
    these = [pk for pk in (after.pk, after.rematch_id) if pk]
    # Usually there is none, and this is much quicker to ask.
    if not player.seats.filter(deadline__isnull=False).exclude(match__in=these).exists():
        return None
    return without_strangers(matches_waiting_on(player), player).exclude(pk__in=these).first()


def count_waiting_on(player: Player) -> int:
    """Counts as the home page lists them, where a stranger has one line."""
    joined = list(player.seats.filter(deadline__isnull=False).values_list("joined", flat=True))
    if all(joined):
        return len(joined)
    invitations = without_strangers(invitations_to(player), player).count()
    return sum(joined) + invitations + len(inviting_strangers(player))


def with_open_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    open_seats = Seat.objects.filter(match=OuterRef("pk"), player=None, bot="")
    return matches.filter(Exists(open_seats), status=Status.OPEN)


def open_to(player: Player) -> QuerySet[Match]:
    """Lists the matches with open seats in the player's clubs."""
    in_own_clubs = _matches().filter(club__memberships__player=player).order_by("-id")
    heeded = in_own_clubs.exclude(creator__in=player.mutes.values("muted"))
    return with_open_seats(heeded).exclude(seats__player=player)


def next_in_tournament(match: Match, own: Seat) -> Match | None:
    """Finds a match that the seat's player now has to play in this one's tournament."""
    if match.tournament_id is None or own.player is None:
        return None
    running = with_status(_played_by(own.player), Status.ACTIVE)
    return running.filter(tournament=match.tournament).first()


def untouched_bot_match(player: Player, game: str, bot: str) -> Match | None:
    """Finds a match that the player started against this bot alone, and has not yet moved in."""
    for match in matches_waiting_on(player).filter(game=game, creator=player, club=None):
        people = [seat for seat in match.seat_list if seat.bot != bot]
        if len(people) == 1 and match.turns and match.turns[people[0].number] == 0:
            return match
    return None


def is_new_to_game(reader: Reader, match: Match) -> bool:
    """Says whether the reader has yet to finish another match of this game here."""
    if not isinstance(reader, Player):
        return True
    played = Match.objects.filter(game=match.game, status=Status.FINISHED, last_event__gte=0)
    return not played.filter(seats__player=reader).exclude(pk=match.pk).exists()
