"""Whom the names in a file or a result stand for: a club's members, or else its guests."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password

from games.clubs.selectors import People, known_people
from games.models import Club
from games.names import name_key
from games.rules.words import listed


def people_named(club: Club, names: Sequence[str]) -> People:
    """The people whom the club knows, with a new guest for each of these names that it does not."""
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
