"""Finding matches."""

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from games.errors import Code, Refusal
from games.models import Channel, Club, Match, Membership, Player, Season, Seat, Status
from games.models.prepared import Prepared, Slot, as_prefetched
from games.selectors.players import Reader


def _matches() -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return Match.objects.select_related("club").prefetch_related(seats)


def _seats() -> QuerySet[Seat]:
    # Asked along with the seats, so that a move writes no notice that nothing would carry.
    has_channels = Exists(Channel.objects.filter(player=OuterRef("player")))
    return Seat.objects.select_related("player").annotate(has_channels=has_channels)


def _locked(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.select_for_update(of=["self"], no_key=True)


def locked_matches() -> QuerySet[Match]:
    """Matches that cannot change until the transaction ends. One order keeps off deadlocks."""
    matches = Match.objects.select_related("club").prefetch_related(Prefetch("seats", _seats()))
    return _locked(matches).order_by("pk")


def _one_match() -> QuerySet[Match]:
    readable = Match.objects.filter(_readable_by(Slot("reader")), public_id=Slot("public_id"))
    return readable.select_related("club")


_read_match = Prepared(_one_match)
_lock_match = Prepared(lambda: _locked(_one_match()))
_read_seats = Prepared(lambda: _seats().filter(match_id=Slot("match")))


def get_match(reader: Reader, public_id: str, *, lock: bool = False) -> Match:
    for match in (_lock_match if lock else _read_match)(reader=reader.pk or 0, public_id=public_id):
        as_prefetched(match, "seats", _read_seats(match=match.pk))
        return match
    raise Refusal(Code.NOT_FOUND, "There is no such match, or its club is private.")


def lock_own_match(player: Player, public_id: str) -> tuple[Match, Seat]:
    match = get_match(player, public_id, lock=True)
    return match, require_seat(player, match)


def require_seat(player: Player, match: Match) -> Seat:
    seat = seat_of(player, match)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, "You have no seat in this match.")
    return seat


def require_status(match: Match, *allowed: Status) -> None:
    if match.status in allowed:
        return
    if match.is_over:
        raise Refusal(Code.MATCH_OVER, "The match is over.")
    if match.status == Status.OPEN:
        raise Refusal(Code.MATCH_NOT_STARTED, "The match starts when everyone has joined.")
    if Status.OPEN in allowed:
        raise Refusal(Code.MATCH_STARTED, "The match has started: to leave it now, resign.")
    raise Refusal(Code.MATCH_NOT_OVER, "The match is still being played.")


def _readable_by(player_id: int | Slot) -> Q:
    is_member = Exists(Membership.objects.filter(club=OuterRef("club"), player_id=player_id))
    return Q(club=None) | Q(club__visibility=Club.Visibility.PUBLIC) | Q(is_member)


def seat_of(reader: Reader, match: Match) -> Seat | None:
    if reader.pk is None:
        return None
    return next((seat for seat in match.seats.all() if seat.player_id == reader.pk), None)


def matches_of(player: Player) -> QuerySet[Match]:
    return _matches().filter(_readable_by(player.pk), seats__player=player).order_by("-id")


def matches_waiting_on(player: Player) -> QuerySet[Match]:
    """Turns and invitations, nearest deadline first."""
    awaited = _matches().filter(seats__player=player, seats__deadline__isnull=False)
    return awaited.annotate(urgency=F("seats__deadline")).order_by("urgency")


def matches_in(club: Club) -> QuerySet[Match]:
    return _matches().filter(club=club).order_by("-id")


def with_open_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    open_seats = Seat.objects.filter(match=OuterRef("pk"), player=None, bot="")
    return matches.filter(Exists(open_seats), status=Status.OPEN)


def open_to(player: Player) -> QuerySet[Match]:
    """Open seats in the player's clubs."""
    in_own_clubs = _matches().filter(club__memberships__player=player).order_by("-id")
    return with_open_seats(in_own_clubs).exclude(seats__player=player)


def untouched_bot_match(player: Player, game: str) -> Match | None:
    """One that the player started against bots alone, and has not yet moved in."""
    for match in matches_waiting_on(player).filter(game=game, creator=player, club=None):
        people = [seat for seat in match.seats.all() if not seat.bot]
        if len(people) == 1 and match.turns[people[0].number] == 0:
            return match
    return None


def count_waiting_on(player: Player) -> int:
    return player.seats.filter(deadline__isnull=False).count()


def results_in(club: Club, season: Season | None = None) -> QuerySet[Match]:
    results = matches_in(club).filter(status=Status.FINISHED).order_by("-finished_at", "-id")
    if season:
        return results.filter(finished_at__gte=season.starts_at, finished_at__lt=season.ends_at)
    return results
