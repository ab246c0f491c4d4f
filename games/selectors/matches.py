"""Finding matches."""

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from games.errors import Code, Refusal
from games.models import Club, Match, Player, Seat, Status
from games.names import name_key
from games.selectors import clubs
from games.selectors.players import Reader


def _matches() -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return Match.objects.select_related("club").prefetch_related(seats)


def get_match(reader: Reader, public_id: str, *, lock: bool = False) -> Match:
    """A match with its seats. With ``lock``, it cannot change until the transaction ends."""
    matches = _matches().select_for_update(of=["self"], no_key=True) if lock else _matches()
    match = next(iter(matches.filter(public_id=public_id)), None)
    if match is None or not _may_read(reader, match):
        raise Refusal(Code.NOT_FOUND, "There is no such match, or its club is private.")
    return match


def _may_read(reader: Reader, match: Match) -> bool:
    return not match.club or bool(seat_of(reader, match)) or clubs.may_read(reader, match.club)


def seat_of(reader: Reader, match: Match) -> Seat | None:
    if reader.pk is None:
        return None
    return next((seat for seat in match.seats.all() if seat.player_id == reader.pk), None)


def matches_of(player: Player) -> QuerySet[Match]:
    return _matches().filter(seats__player=player).order_by("-id")


def matches_waiting_on(player: Player) -> QuerySet[Match]:
    """Turns and invitations, with the one that has waited longest first."""
    awaited = _matches().filter(seats__player=player, seats__awaited_since__isnull=False)
    return awaited.annotate(urgency=F("seats__awaited_since")).order_by("urgency")


def matches_in(club: Club) -> QuerySet[Match]:
    return _matches().filter(club=club).order_by("-id")


def unfinished_in(club: Club) -> QuerySet[Match]:
    return matches_in(club).filter(status__in=[Status.OPEN, Status.ACTIVE])


def results_in(club: Club) -> QuerySet[Match]:
    return matches_in(club).filter(status=Status.FINISHED).order_by("-finished_at", "-id")


def with_player(matches: QuerySet[Match], name: str) -> QuerySet[Match]:
    named = Q(player__name_key=name_key(name)) | Q(bot=name_key(name))
    return matches.filter(Exists(Seat.objects.filter(named, match=OuterRef("pk"))))
