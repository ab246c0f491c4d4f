"""Other names for a club's players, which imports follow. Each is a guest who has been merged."""

from collections.abc import Mapping

from django.db import transaction

from games.clubs.selectors import get_organised_club, get_person, people_named
from games.clubs.services.guests import get_or_create_people
from games.errors import Code, Refusal
from games.history.selectors.imports import get_alias
from games.models import Club, LogAction, Player
from games.names import clean_name


def check_aliases(club: Club, aliases: Mapping[str, str]) -> None:
    for alias, player in aliases.items():
        _is_new(club, clean_name(alias), get_person(club, player))


def add_alias(organiser: Player | None, club: Club, alias: str, player: str) -> None:
    name, target = clean_name(alias), get_person(club, player)
    if _is_new(club, name, target):
        guest = get_or_create_people(club, [name])[name]
        guest.merged_into = target
        guest.save()
        club.log.create(actor=organiser, action=LogAction.ALIAS_ADDED, subject=target, note=name)


def _is_new(club: Club, name: str, target: Player) -> bool:
    require_open(target)
    if (known := people_named(club, [name]).get(name)) not in (None, target):
        raise Refusal(Code.CANNOT_MERGE, f"The club has a player called {name} already.")
    return known is None


def require_open(target: Player) -> None:
    if target.is_closed:
        raise Refusal(Code.CANNOT_MERGE, "That account is closed, so nobody can be merged into it.")


@transaction.atomic
def remove_alias(organiser: Player, slug: str, id_or_name: str) -> None:
    """Results stay with the player who has them. In later files the name is a new one."""
    club = get_organised_club(organiser, slug, lock=True)
    alias = get_alias(club, id_or_name)
    club.log.create(
        actor=organiser, action=LogAction.ALIAS_REMOVED, subject=alias.merged_into, note=str(alias)
    )
    alias.delete()
