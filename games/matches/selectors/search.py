"""Searches for matches, for the API and the search page alike."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from games.clubs.selectors import (
    get_season,
    get_tournament,
    home_calendar,
    people_named,
    people_of,
    tournament_not_found,
)
from games.errors import Malformed, NotAuthenticated
from games.matches.selectors import match_lists
from games.matches.selectors.lookups import has_a_counted_result
from games.models import Club, Match, Player, Reader, Seat, Status
from games.names import display_name, name_key, unaccented
from games.rules.bots import BOTS
from games.rules.record import YEARS

Who = Player | str
"""One person, or whoever has a name, which may be a bot's."""

MOST_NAMES = 20
LATEST_MATCHES = 500
BETWEEN_NAMES = re.compile(r" ?[,&+] ?| (?:and|v|vs\.?|against) ", re.IGNORECASE)


class Outcome(TextChoices):
    WON = "won"
    LOST = "lost"
    AHEAD = "ahead", "Finished ahead"
    LEVEL = "level", "Finished level"
    BEHIND = "behind", "Finished behind"
    VOIDED = "voided"
    ABANDONED = "abandoned", "Called off"


# Of a player's seat, and then of their opponent's.
_PLACES: dict[str | None, Q] = {Outcome.WON: Q(rank=1), Outcome.LOST: Q(rank__gt=1)}
_RIVAL_PLACES: dict[str | None, Q] = {
    Outcome.AHEAD: Q(rank__gt=OuterRef("rank")),
    Outcome.LEVEL: Q(rank=OuterRef("rank")),
    Outcome.BEHIND: Q(rank__lt=OuterRef("rank")),
}
_WITHOUT_RESULT: dict[str, Q] = {
    Outcome.VOIDED: ~Q(void_reason=""),
    Outcome.ABANDONED: Q(status=Status.ABANDONED),
}


def search_matches(
    reader: Reader,
    club: Club | None = None,
    *,
    waiting_on: str | None = None,
    game: str | None = None,
    players: Sequence[Who] = (),
    along_with: Sequence[Who] = (),
    opponents: Sequence[Who] = (),
    tournament: str | None = None,
    result: str | None = None,
    counted: bool | None = None,
    season: str | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> QuerySet[Match]:
    """Searches the reader's inbox if ``waiting_on`` is set, or else the club's matches or theirs.

    A match has one of the ``players``, all of ``along_with``, and one of the ``opponents`` in
    another seat. The result is the player's, or else the reader's. Its day is the one that the
    reader is shown.
    """
    club = _club_of(reader, tournament, club) if tournament else club
    matches = _choose_list(reader, club, players, is_inbox=bool(waiting_on))
    if since and until and until < since:
        raise Malformed("“since” is after “until”.")
    plain = {
        "game": game,
        "tournament": tournament,
        "finished_at__gte": since,
        "finished_at__lte": until,
    }
    wanted = Q(*((lookup, value) for lookup, value in plain.items() if value))
    for other in along_with:
        wanted &= Q(Exists(Seat.objects.filter(_named([other]), match=OuterRef("pk"))))
    if players or opponents or result in _PLACES or result in _RIVAL_PLACES:
        wanted &= Q(Exists(_seats(reader, players, opponents, result)))
    if result:
        # A voided match was won and lost by nobody.
        wanted &= _WITHOUT_RESULT.get(result, Q(void_reason=""))
    if counted is not None:
        counts = has_a_counted_result() & ~Q(club=None)
        wanted &= counts if counted else ~counts
    if season:
        if club is None:
            raise Malformed("A season is one club's, so name the club too.")
        wanted &= get_season(club, season).finished_within
    if first_day or last_day:
        _require_days(first_day, last_day)
        days = first_day, last_day
        wanted &= _between(club, *days) if club else _in_own_clubs(reader, *days)
    return matches.filter(wanted)


def whom(ids_or_names: Sequence[str]) -> list[Who]:
    people = Player.objects.in_bulk(ids_or_names, field_name="public_id")
    return [people.get(each, each) for each in ids_or_names]


def names_like(reader: Reader, club: Club | None, typed: str) -> list[Who]:
    """Whom part of a name means, of the club's people or those whom the reader has lately played.

    A whole name means that person alone. Part of a bot's name means it only if no person fits.
    """
    key = name_key(typed)
    if club:
        people, exact = people_of(club), people_named(club, [typed]).get(typed)
    else:
        own = Seat.objects.filter(player=reader.pk).order_by("-match").values("match")
        people = list(Player.objects.filter(seats__match__in=own[:LATEST_MATCHES]).distinct())
        exact = Player.objects.filter(name_key=key, seats__match__in=own).first()
    if exact:
        return [exact]
    fitting = (each for each in people if unaccented(key) in unaccented(each.name_key))
    names = sorted({each.username for each in fitting}, key=name_key)
    if len(names) > MOST_NAMES:
        raise Malformed(f"More than {MOST_NAMES} players have “{typed}” in their names: type more.")
    # Twins at one table are shown with a number.
    unnumbered = re.sub(r"(?<=bot)(s| ?[0-9])$", "", key)
    bots = [bot for bot in BOTS if key == bot or unnumbered in name_key(display_name(bot))]
    if not names and not bots:
        raise Malformed(f"Nobody with “{typed}” in their name has played these matches.")
    return [*names, *bots] if "bot" in unnumbered.split() else [*(names or bots)]


def two_names_like(reader: Reader, club: Club | None, typed: str) -> list[list[Who]]:
    """As ``names_like``, for one name, or else for two, as in "Ada and Bo"."""
    try:
        return [names_like(reader, club, typed), []]
    except Malformed:
        parts = BETWEEN_NAMES.split(typed)
        if len(parts := parts if parts[1:] else typed.split()) != 2 or not all(parts):
            raise
        return [names_like(reader, club, part) for part in parts]


def _club_of(reader: Reader, tournament: str, named: Club | None) -> Club:
    club = get_tournament(reader, tournament).club
    if named not in (None, club):
        raise tournament_not_found()
    return club


def _choose_list(
    reader: Reader, club: Club | None, players: Sequence[Who], *, is_inbox: bool
) -> QuerySet[Match]:
    if club and not is_inbox:
        return match_lists.matches_in(club, str(players[0]) if len(players) == 1 else None)
    if not isinstance(reader, Player):
        raise NotAuthenticated
    own = match_lists.matches_waiting_on(reader) if is_inbox else match_lists.matches_of(reader)
    return own.filter(club=club) if club else own


def _seats(
    reader: Reader, players: Sequence[Who], opponents: Sequence[Who], result: str | None
) -> QuerySet[Seat]:
    if not players and not reader.pk:
        raise Malformed("Name the player whose matches you want.")
    if result in _RIVAL_PLACES and not opponents:
        raise Malformed("Name the opponent whom they finished ahead of, level with or behind.")
    whose = _named(players) if players else Q(player=reader.pk)
    seats = Seat.objects.filter(whose, _PLACES.get(result, Q()), match=OuterRef("pk"))
    if not opponents:
        return seats
    others = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    return seats.filter(Exists(others.filter(_named(opponents), _RIVAL_PLACES.get(result, Q()))))


def _named(names: Sequence[Who]) -> Q:
    keys = [name_key(each) for each in names if isinstance(each, str)]
    people = [each for each in names if isinstance(each, Player)]
    return Q(player__name_key__in=keys) | Q(bot__in=keys) | Q(player__in=people)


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
    wanted = Q(club=None) & _between(home_calendar(reader), first, last)
    played_in = Seat.objects.filter(player=reader.pk).values("match__club")
    for club in Club.objects.filter(pk__in=played_in):
        wanted |= Q(club=club) & _between(club, first, last)
    return wanted
