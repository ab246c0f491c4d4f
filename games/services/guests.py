"""Whom the names in a file or a result stand for: a club's members, or else its guests."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password

from games.models import Club, Player
from games.names import name_key
from games.rules.words import listed

People = dict[str, Player]


def known_people(club: Club) -> People:
    """By name key: the club's member of that name, or else its guest, or whom that guest became."""
    guests = club.guests.select_related("merged_into")
    people = {guest.name_key: guest.merged_into or guest for guest in guests}
    return people | {each.name_key: each for each in Player.objects.filter(memberships__club=club)}


def people_named(club: Club, names: Sequence[str]) -> People:
    """As above, with a new guest for each of these names that the club does not know."""
    people = known_people(club)
    for name in names:
        if name_key(name) not in people:
            people[name_key(name)] = club.guests.create(
                username=name, password=make_password(None), is_active=False
            )
    return people


def clash_among(names: Sequence[str], people: People) -> str | None:
    seated = [people[key] for key in map(name_key, names) if key in people]
    if len(set(seated)) < len(seated):
        return f"Two of {listed(names)} have been merged into one player."
    return None
