"""Searches for matches, for the API and the search page alike."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from games.accounts.selectors import Reader
from games.clubs.selectors import get_season, people_named, people_of
from games.errors import Malformed, NotAuthenticated
from games.matches.selectors import match_lists
from games.models import Club, Match, Player, Seat, Status
from games.names import display_name, name_key, unaccented
from games.rules.bots import BOTS
from games.rules.record import YEARS

MOST_NAMES = 20
LATEST_MATCHES = 500


class Outcome(TextChoices):
    WON = "won"
    LOST = "lost"
    VOIDED = "voided"
    ABANDONED = "abandoned"


# A voided match was won and lost by nobody.
_BY_OUTCOME: dict[str, Q] = {
    Outcome.WON: Q(void_reason=""),
    Outcome.LOST: Q(void_reason=""),
    Outcome.VOIDED: ~Q(void_reason=""),
    Outcome.ABANDONED: Q(status=Status.ABANDONED),
}


def search_matches(
    reader: Reader,
    club: Club | None = None,
    *,
    waiting_on: str | None = None,
    game: str | None = None,
    players: Sequence[str] = (),
    result: str | None = None,
    season: str | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
) -> QuerySet[Match]:
    """Searches the reader's inbox if ``waiting_on`` is set, or else the club's matches or theirs.

    A match has one of the named players, if any are named. Won and lost are theirs, or else the
    reader's. Its day is by its own club's calendar, or else UTC.
    """
    matches = _choose_list(reader, club, players, is_inbox=bool(waiting_on))
    wanted = Q(game=game) if game else Q()
    if players or result in (Outcome.WON, Outcome.LOST):
        wanted &= Q(Exists(_seats(reader, players, result)))
    if result:
        wanted &= _BY_OUTCOME[result]
    if season:
        if club is None:
            raise Malformed("A season is one club's, so name the club too.")
        wanted &= get_season(club, season).finished_within
    if first_day or last_day:
        _require_days(first_day, last_day)
        days = first_day, last_day
        wanted &= _between(club, *days) if club else _in_own_clubs(reader, *days)
    return matches.filter(wanted)


def names_like(reader: Reader, club: Club | None, typed: str) -> list[str]:
    """Whom part of a name means, of the club's people or those whom the reader has lately played.

    A whole name means that person alone. A bot goes by either of its names, if no person fits.
    """
    key = name_key(typed)
    if club:
        people, exact = people_of(club), people_named(club, [typed]).get(typed)
    else:
        own = Seat.objects.filter(player=reader.pk).order_by("-match").values("match")
        people = list(Player.objects.filter(seats__match__in=own[:LATEST_MATCHES]).distinct())
        exact = Player.objects.filter(name_key=key, seats__match__in=own).first()
    if exact:
        return [exact.username]
    fitting = (each for each in people if unaccented(key) in unaccented(each.name_key))
    names = sorted({each.username for each in fitting}, key=name_key)
    if len(names) > MOST_NAMES:
        raise Malformed(f"More than {MOST_NAMES} players have “{typed}” in their names: type more.")
    bots = [bot for bot in BOTS if key == bot or name_key(display_name(bot)).startswith(key)]
    if not names and not bots:
        raise Malformed(f"Nobody with “{typed}” in their name has played these matches.")
    return names or bots


def _choose_list(
    reader: Reader, club: Club | None, players: Sequence[str], *, is_inbox: bool
) -> QuerySet[Match]:
    if club and not is_inbox:
        return match_lists.matches_in(club, players[0] if len(players) == 1 else None)
    if not isinstance(reader, Player):
        raise NotAuthenticated
    own = match_lists.matches_waiting_on(reader) if is_inbox else match_lists.matches_of(reader)
    return own.filter(club=club) if club else own


def _seats(reader: Reader, players: Sequence[str], result: str | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(match=OuterRef("pk"))
    if keys := list(map(name_key, players)):
        seats = seats.filter(Q(player__name_key__in=keys) | Q(bot__in=keys))
    elif reader.pk:
        seats = seats.filter(player=reader.pk)
    else:
        raise Malformed("Name the player who won or lost.")
    if result in (Outcome.WON, Outcome.LOST):
        return seats.filter(Q(rank=1) if result == Outcome.WON else Q(rank__gt=1))
    return seats


def _require_days(first: date | None, last: date | None) -> None:
    if first and last and last < first:
        raise Malformed("The first day is after the last.")
    if any(day.year not in YEARS for day in (first, last) if day):
        raise Malformed(f"A day must lie between the years {YEARS[0]} and {YEARS[-1]}.")


def _between(club: Club, first: date | None, last: date | None) -> Q:
    since = Q(finished_at__gte=club.midnight_before(first)) if first else Q()
    until = Q(finished_at__lt=club.midnight_before(last + timedelta(days=1))) if last else Q()
    return since & until


def _in_own_clubs(reader: Reader, first: date | None, last: date | None) -> Q:
    wanted = Q(club=None) & _between(Club(), first, last)
    played_in = Seat.objects.filter(player=reader.pk).values("match__club")
    for club in Club.objects.filter(pk__in=played_in):
        wanted |= Q(club=club) & _between(club, first, last)
    return wanted
