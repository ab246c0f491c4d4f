"""A club's imports."""

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.models import Club, Import


def imports_of(club: Club) -> QuerySet[Import]:
    return club.imports.defer("preview").order_by("-id")


def get_import(club: Club, public_id: str) -> Import:
    found = club.imports.filter(public_id=public_id).first()
    if found is None:
        raise Refusal(Code.NOT_FOUND, "The club has no such import.")
    return found
