"""Searches for matches, for the API and the search page alike."""

from datetime import date, datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from games.accounts.selectors import Reader
from games.errors import Malformed, NotAuthenticated
from games.matches.selectors import match_lists
from games.models import Club, Match, Player, Seat, Status
from games.names import name_key
from games.rules.record import YEARS


class Outcome(TextChoices):
    WON = "won"
    LOST = "lost"
    VOIDED = "voided"
    ABANDONED = "abandoned"


def search_matches(
    reader: Reader,
    club: Club | None = None,
    *,
    waiting_on: str | None = None,
    game: str | None = None,
    player: str | None = None,
    result: str | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
) -> QuerySet[Match]:
    """Searches the reader's inbox if ``waiting_on`` is set, or else the club's matches or theirs.

    Won and lost are the named player's, or else the reader's. Days are the club's, or UTC.
    """
    matches = _choose_list(reader, club, player, is_inbox=bool(waiting_on))
    if first_day and last_day and last_day < first_day:
        raise Malformed("The first day is after the last.")
    wanted = Q(game=game) if game else Q()
    if player or result in (Outcome.WON, Outcome.LOST):
        wanted &= Q(Exists(_seats(reader, player, result)))
    if result == Outcome.VOIDED:
        wanted &= ~Q(void_reason="")
    if result == Outcome.ABANDONED:
        wanted &= Q(status=Status.ABANDONED)
    if first_day:
        wanted &= Q(finished_at__gte=_midnight(first_day, club))
    if last_day:
        wanted &= Q(finished_at__lt=_midnight(last_day, club) + timedelta(days=1))
    return matches.filter(wanted)


def _choose_list(
    reader: Reader, club: Club | None, player: str | None, *, is_inbox: bool
) -> QuerySet[Match]:
    if club and not is_inbox:
        return match_lists.matches_in(club, player)
    if not isinstance(reader, Player):
        raise NotAuthenticated
    own = match_lists.matches_waiting_on(reader) if is_inbox else match_lists.matches_of(reader)
    return own.filter(club=club) if club else own


def _seats(reader: Reader, player: str | None, result: str | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(match=OuterRef("pk"))
    if player:
        seats = seats.filter(Q(player__name_key=name_key(player)) | Q(bot=name_key(player)))
    elif reader.pk:
        seats = seats.filter(player=reader.pk)
    else:
        raise Malformed("Name the player who won or lost.")
    if result in (Outcome.WON, Outcome.LOST):
        return seats.filter(Q(rank=1) if result == Outcome.WON else Q(rank__gt=1))
    return seats


def _midnight(day: date, club: Club | None) -> datetime:
    if day.year not in YEARS:
        raise Malformed(f"A day must lie between the years {YEARS[0]} and {YEARS[-1]}.")
    return (club or Club()).midnight_before(day)
