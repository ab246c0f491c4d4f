"""Finds a club's imports, and the names by which its files know its players."""

from collections.abc import Mapping

from django.db.models import F, Q, QuerySet

from games.clubs.selectors import GUEST_MARK, People, get_person
from games.errors import Code, Refusal
from games.history.formats.results.collector import Known
from games.models import AppPlayer, Club, Import, Player, Seat
from games.names import name_key


def known_to(club: Club, aliases: Mapping[str, str]) -> Known:
    guests = set(club.guests.values_list("name_key", flat=True))
    members = club.memberships.values_list("player__name_key", flat=True)
    played = Seat.objects.filter(match__club=club, player__guest_of=None).order_by()
    names = {*guests, *members, *played.values_list("player__name_key", flat=True).distinct()}
    in_apps = AppPlayer.objects.filter(named_by__club=club).order_by("pk")
    return Known(
        {*names, *(each + GUEST_MARK for each in guests), *map(name_key, aliases)},
        dict(in_apps.values_list("app_id", "player__username")),
    )


def people_meant(club: Club, aliases: Mapping[str, str]) -> People:
    """By the key of each alias."""
    return {name_key(alias): get_person(club, player) for alias, player in aliases.items()}


def aliases_in(club: Club) -> QuerySet[Player]:
    """Lists the guests who have been merged, and whose names now mean another player."""
    merged = club.guests.filter(merged_into__isnull=False)
    merged = merged.exclude(name_key=F("merged_into__name_key"))
    return merged.select_related("merged_into").order_by("name_key")


def get_alias(club: Club, id_or_name: str) -> Player:
    key = name_key(id_or_name)
    if alias := aliases_in(club).filter(Q(public_id=key) | Q(name_key=key)).first():
        return alias
    raise Refusal(Code.NOT_FOUND, "The club has no such alias.")


def imports_of(club: Club) -> QuerySet[Import]:
    return club.imports.defer("preview").order_by("-id")


def get_import(club: Club, public_id: str) -> Import:
    found = club.imports.filter(public_id=public_id).first()
    if found is None:
        raise Refusal(Code.NOT_FOUND, "The club has no such import.")
    return found
