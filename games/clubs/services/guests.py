"""Adds and deletes a club's guests."""

from collections.abc import Collection

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet

from games.clubs.selectors import People, get_organised_club, get_person, people_named
from games.errors import Code, Refusal
from games.models import Club, LogAction, Player
from games.names import name_key


def get_or_create_people(club: Club, names: Collection[str]) -> People:
    """Returns whom each name means, with a new guest for each that the club lacks."""
    people = people_named(club, names)
    new: dict[str, Player] = {}
    for name in names:
        if name not in people:
            people[name] = new[name_key(name)] = new.get(name_key(name)) or club.guests.create(
                username=name, password=make_password(None), is_active=False
            )
    return people


@transaction.atomic
def delete_guest(organiser: Player, slug: str, id_or_name: str) -> None:
    club = get_organised_club(organiser, slug, lock=True)
    guest = get_person(club, id_or_name, prefer_guest=True)
    if not guest.is_guest:
        raise Refusal(Code.NOT_FOUND, "The club has no such guest.")
    if guest.seats.exists() or guest.assignments.exists():
        raise Refusal(
            Code.HAS_RESULTS,
            f"{guest} has results or a table: correct those, or merge {guest} into someone.",
        )
    club.log.create(actor=organiser, action=LogAction.GUEST_DELETED, note=guest.username)
    guest.delete()


def unused_guests(club: Club) -> QuerySet[Player]:
    """Lists those with no results, and no part in a merge or a tournament."""
    return club.guests.filter(merged_into=None, aliases=None, seats=None, entries=None)
