"""Gets one match, to read it or to lock and change it."""

from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery

from games.clubs.selectors import lock_club, require_organiser
from games.errors import Code, MissingOrPrivate, Refusal
from games.models import Channel, Club, DailyEntry, Match, Membership, Player, Reader, Seat, Status
from games.models.fields import require_same_request
from games.models.prepared import Prepared, Slot
from games.models.pulses import clock_pulse

# A match needs no more of a player than this. Every column that is read slows each move.
_PLAYER_FIELDS = (
    *("public_id", "username", "name_key", "colour", "mark"),
    *("guest_of", "is_active", "vacation_until"),
)


def _seats() -> QuerySet[Seat]:
    own = (field.name for field in Seat._meta.concrete_fields)
    of_its_player = (f"player__{name}" for name in _PLAYER_FIELDS)
    seats = Seat.objects.select_related("player").only(*own, *of_its_player)
    return seats.annotate(
        # So that a notice which nothing would carry is no work for the worker.
        has_channels=Exists(Channel.objects.filter(player=OuterRef("player"))),
        clock_at=Subquery(clock_pulse().values("at")),
        stopped_for=Subquery(clock_pulse().values("stopped_for")),
    )


def prefetch_seats(*path_to_match: str) -> Any:
    """Makes a Prefetch that fills the ``seat_list`` of each match, with the players."""
    return Prefetch(
        "__".join([*path_to_match, "seats"]), _seats().prefetch_related("declined_by"), "seat_list"
    )


def _locked(matches: QuerySet[Match], *, skip_locked: bool = False) -> QuerySet[Match]:
    return matches.select_for_update(of=["self"], no_key=True, skip_locked=skip_locked)


def locked_matches(*, skip_locked: bool = False) -> QuerySet[Match]:
    """Locks matches until the transaction ends, always in one order, which keeps off deadlocks."""
    matches = Match.objects.select_related("club").prefetch_related(prefetch_seats())
    return _locked(matches, skip_locked=skip_locked).order_by("pk")


def _one_match() -> QuerySet[Match]:
    readable = Match.objects.filter(readable_by(Slot("reader")), public_id=Slot("public_id"))
    return readable.select_related("club")


_read_match = Prepared(_one_match)
_lock_match = Prepared(lambda: _locked(_one_match()))
_read_seats = Prepared(lambda: _seats().filter(match_id=Slot("match")))


def get_match(reader: Reader, public_id: str, *, lock: bool = False) -> Match:
    for match in (_lock_match if lock else _read_match)(reader=reader.pk or 0, public_id=public_id):
        match.seat_list = _read_seats(match=match.pk)
        for seat in match.seat_list:
            seat.match = match
        if match.is_sealed and seat_of(reader, match) is None:
            _require_own_try(reader, match)
        return match
    raise MissingOrPrivate("There is no such match, or its club is private.")


def _require_own_try(reader: Reader, sealed: Match) -> None:
    own = DailyEntry.objects.filter(deal=sealed.daily_id or 0, player=reader.pk or 0)
    if not own.filter(seat__finished_at__isnull=False).exists():
        raise Refusal(
            Code.PLAY_IT_FIRST,
            "This is today’s daily deal. Finish it yourself, or wait until the day is over.",
        )


def lock_own_match(player: Player, public_id: str) -> tuple[Match, Seat]:
    match = get_match(player, public_id, lock=True)
    return match, require_seat(player, match)


def lock_club_match(organiser: Player, public_id: str) -> tuple[Club, Match]:
    club = lock_club(require_organiser(organiser, get_match(organiser, public_id).club))
    return club, get_match(organiser, public_id, lock=True)


def keyed_matches(creator: Player, key: str) -> QuerySet[Match]:
    # SQLite uses a partial index only for a query that repeats its condition.
    return Match.objects.exclude(idempotency_key="").filter(creator=creator, idempotency_key=key)


def find_by_idempotency_key(creator: Player, key: str, digest: str) -> Match | None:
    """Finds the match that this request made when it was first sent, if it has a key."""
    if not key or not (earlier := keyed_matches(creator, key).first()):
        return None
    require_same_request(earlier.request_digest, digest)
    return get_match(creator, earlier.public_id)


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


def has_a_bot(match: str = "pk") -> Exists:
    """For a query whose rows hold their match's id in this field."""
    return Exists(Seat.objects.filter(match=OuterRef(match)).exclude(bot=""))


def has_a_counted_result() -> Q:
    """As ``Match.counts`` has it, for a finished match."""
    return Q(~has_a_bot(), status=Status.FINISHED, rated=True, void_reason="")


def readable_by(player_id: int | Slot) -> Q:
    is_member = Exists(Membership.objects.filter(club=OuterRef("club"), player_id=player_id))
    return Q(club=None) | Q(club__visibility=Club.Visibility.PUBLIC) | Q(is_member)


def seat_of(reader: Reader, match: Match) -> Seat | None:
    if reader.pk is None:
        return None
    return next((seat for seat in match.seat_list if seat.player_id == reader.pk), None)
