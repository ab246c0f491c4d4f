"""Founds clubs, and changes their settings, seasons and guests."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from zoneinfo import available_timezones

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from games.clubs.selectors import People, find_club, get_organised_club, get_season, known_people
from games.errors import Code, Malformed, Refusal
from games.lib.signals import results_changed
from games.models import Club, LogAction, Match, Membership, Player, Season, Status
from games.models.fields import unguessable_id
from games.names import name_key
from games.rules.record import YEARS
from games.rules.words import listed


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def unused_slug(name: str) -> str:
    """Makes an address from the name, so that a founder has one thing less to think of."""
    slug = slugify(name)[:40] or "club"
    return f"{slug}-{unguessable_id()[:6]}" if find_club(slug) else slug


def found_club(
    founder: Player,
    slug: str,
    name: str,
    visibility: str = Club.Visibility.PRIVATE,
    time_zone: str = "UTC",
) -> Club:
    _check_time_zone(time_zone)
    club = Club(slug=slug.lower(), name=name, visibility=visibility, time_zone=time_zone)
    try:
        with transaction.atomic():
            club.save()
            club.memberships.create(player=founder, role=Membership.Role.ORGANISER)
            club.log.create(actor=founder, action=LogAction.FOUNDED)
    except IntegrityError:
        raise Refusal(Code.SLUG_TAKEN, f"The slug {slug} is taken: choose another.") from None
    return club


@transaction.atomic
def edit_club(organiser: Player, slug: str, **settings: str) -> Club:
    """Change any of name, visibility and time_zone."""
    club = get_organised_club(organiser, slug, lock=True)
    changed = [field for field, value in settings.items() if getattr(club, field) != value]
    for field in changed:
        setattr(club, field, settings[field])
    if "time_zone" in changed:
        _check_time_zone(club.time_zone)
        if club.seasons.exists():
            mark_for_analysis(club.matches.all())
    if changed:
        club.save(update_fields=changed)
        club.log.create(
            actor=organiser, action=LogAction.EDITED, note=listed(changed).replace("_", " ")
        )
    return club


@transaction.atomic
def replace_invite(organiser: Player, slug: str) -> Club:
    club = get_organised_club(organiser, slug, lock=True)
    club.invite_code = unguessable_id()
    club.save(update_fields=["invite_code"])
    club.log.create(actor=organiser, action=LogAction.INVITE_REPLACED)
    return club


def _check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Malformed("The time zone must be an IANA name, such as Europe/London.")


def mark_for_analysis(matches: QuerySet[Match]) -> None:
    """Have the figures take these matches in afresh."""
    finished = matches.filter(status=Status.FINISHED)
    if finished.update(analysis_version=Match.NOT_ANALYSED):
        results_changed.send(Match)


@transaction.atomic
def set_season(
    organiser: Player, slug: str, name: str, first_day: date, last_day: date, season_id: str = ""
) -> Season:
    """Add a season, or change the one with this id."""
    club = get_organised_club(organiser, slug, lock=True)
    season = get_season(club, season_id) if season_id else Season(club=club)
    if first_day.year not in YEARS or last_day.year not in YEARS:
        raise Malformed(f"A season must lie between the years {YEARS[0]} and {YEARS[-1]}.")
    if last_day < first_day:
        raise Malformed("A season cannot end before it begins.")
    for other in club.seasons.exclude(pk=season.pk or 0):
        if other.first_day <= last_day and first_day <= other.last_day:
            raise Refusal(Code.SEASON_CLASH, f"Those days overlap {_describe_season(other)}.")
        if name_key(other.name) == name_key(name):
            raise Refusal(Code.SEASON_CLASH, f"There is already a season called {other}.")
    if not season.pk or (season.first_day, season.last_day) != (first_day, last_day):
        if season.pk:
            _mark_season_for_analysis(season)
        season.first_day, season.last_day = first_day, last_day
        _mark_season_for_analysis(season)
    season.name = name
    season.save()
    club.log.create(actor=organiser, action=LogAction.SEASON_SET, note=_describe_season(season))
    return season


@transaction.atomic
def remove_season(organiser: Player, slug: str, season_id: str) -> None:
    """Removes a season and its leaderboards. Its matches still count for all time."""
    club = get_organised_club(organiser, slug, lock=True)
    season = get_season(club, season_id)
    club.log.create(actor=organiser, action=LogAction.SEASON_REMOVED, note=_describe_season(season))
    season.delete()


def _mark_season_for_analysis(season: Season) -> None:
    within = Q(finished_at__gte=season.starts_at, finished_at__lt=season.ends_at)
    mark_for_analysis(season.club.matches.filter(within))


def _describe_season(season: Season) -> str:
    return f"{season} ({season.first_day} to {season.last_day})"


def get_or_create_people(club: Club, names: Sequence[str]) -> People:
    """Returns the club's people, with a new guest for each of these names that it lacks."""
    people = known_people(club)
    for name in names:
        if name_key(name) not in people:
            people[name_key(name)] = club.guests.create(
                username=name, password=make_password(None), is_active=False
            )
    return people
