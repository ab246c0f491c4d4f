"""Founds clubs, and changes their settings."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.text import slugify

from games.clubs.selectors import find_club, get_organised_club
from games.errors import Code, Malformed, Refusal
from games.models import Club, LogAction, Membership, Player
from games.models.fields import unguessable_id
from games.models.log import Wording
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
    members_report: bool = True,
) -> Club:
    _check_time_zone(time_zone)
    club = Club(
        slug=slug.lower(),
        name=name,
        visibility=visibility,
        time_zone=time_zone,
        members_report=members_report,
    )
    try:
        with transaction.atomic():
            club.save()
            club.memberships.create(player=founder, role=Membership.Role.ORGANISER)
            club.log.create(actor=founder, action=LogAction.FOUNDED)
    except IntegrityError:
        raise Refusal(Code.SLUG_TAKEN, f"The slug {slug} is taken: choose another.") from None
    return club


@transaction.atomic
def edit_club(organiser: Player, slug: str, version: str = "", **settings: Any) -> Club:
    """Changes any of name, visibility, time_zone and members_report."""
    club = get_organised_club(organiser, slug, lock=True)
    before = _settings_in_words(club)
    if settings.get("time_zone", club.time_zone) != club.time_zone:
        _check_time_zone(settings["time_zone"])
        settings["former_zones"] = _zones_so_far(club)
    club.edit(version, **settings)
    after = _settings_in_words(club)
    if changed := [what for what in after if after[what] != before[what]]:
        club.save(update_fields=settings)
        entry = club.log.create(actor=organiser, action=LogAction.EDITED, note=listed(changed))
        entry.record_changes(before, after)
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


def _zones_so_far(club: Club) -> list[list[str]]:
    """The present one goes on dating the club's matches so far, and its seasons that are over."""
    over = [each.ends_at for each in club.seasons.all() if each.ends_at <= timezone.now()]
    latest = club.matches.aggregate(at=Max("finished_at"))["at"]
    former = [datetime.fromisoformat(until) for _, until in club.former_zones]
    until = max(filter(None, [latest, *over, *former]), default=None)
    if until is None or until in former:
        return [*club.former_zones]
    return [*club.former_zones, [club.time_zone, until.isoformat()]]


def _settings_in_words(club: Club) -> dict[str, Wording]:
    return {
        "name": [f"“{club.name}”"],
        "visibility": [club.visibility],
        "time zone": [club.time_zone],
        "entry of results": ["members too" if club.members_report else "organisers only"],
    }
