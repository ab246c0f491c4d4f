"""Founding a club, and its settings."""

from functools import cache
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from games.clubs.selectors import find_club, get_organised_club
from games.errors import Code, Malformed, Refusal
from games.history.services.merging import recount
from games.models import Action, Club, Membership, Player
from games.models.fields import unguessable_id
from games.rules.words import listed


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def free_slug(name: str) -> str:
    """An address made from the name, so that a founder has one thing less to think of."""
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
            club.log.create(actor=founder, action=Action.FOUNDED)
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
            recount(club.matches.all())
    if changed:
        club.save(update_fields=changed)
        club.log.create(
            actor=organiser, action=Action.EDITED, note=listed(changed).replace("_", " ")
        )
    return club


@transaction.atomic
def replace_invite(organiser: Player, slug: str) -> Club:
    club = get_organised_club(organiser, slug, lock=True)
    club.invite_code = unguessable_id()
    club.save(update_fields=["invite_code"])
    club.log.create(actor=organiser, action=Action.INVITE_REPLACED)
    return club


def _check_time_zone(name: str) -> None:
    if name not in time_zones():
        raise Malformed("The time zone must be an IANA name, such as Europe/London.")
