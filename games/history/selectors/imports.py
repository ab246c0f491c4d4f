"""Finds a club's imports, and the matches that it has by their ids."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.models import Club, Import


def known_ids(club: Club, ids: Sequence[str]) -> dict[str, int]:
    """Maps those of the ids that a match goes by to its primary key."""
    by_other = club.matches.filter(other_id__in=ids).values_list("other_id", "pk")
    return dict([*by_other, *club.matches.filter(record_id__in=ids).values_list("record_id", "pk")])


def imports_of(club: Club) -> QuerySet[Import]:
    return club.imports.defer("preview").order_by("-id")


def get_import(club: Club, public_id: str) -> Import:
    found = club.imports.filter(public_id=public_id).first()
    if found is None:
        raise Refusal(Code.NOT_FOUND, "The club has no such import.")
    return found
