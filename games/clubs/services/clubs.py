"""Founds clubs, and changes their settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from games.clubs.selectors import find_club, get_organised_club
from games.clubs.services.repairs import keep_days_of_results, mark_for_analysis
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
def edit_club(organiser: Player, slug: str, **settings: Any) -> Club:
    """Changes any of name, visibility, time_zone and members_report."""
    club = get_organised_club(organiser, slug, lock=True)
    before, old_zone = _settings_in_words(club), club.zone
    for field, value in settings.items():
        setattr(club, field, value)
    after = _settings_in_words(club)
    changed = [what for what in after if after[what] != before[what]]
    if "time zone" in changed:
        _check_time_zone(club.time_zone)
        keep_days_of_results(club, old_zone)
        if club.seasons.exists():
            mark_for_analysis(club.matches.all())
    if changed:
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


def _settings_in_words(club: Club) -> dict[str, Wording]:
    return {
        "name": [f"“{club.name}”"],
        "visibility": [club.visibility],
        "time zone": [club.time_zone],
        "entry of results": ["members too" if club.members_report else "organisers only"],
    }
