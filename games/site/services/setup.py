"""The first visit to a new installation, which makes its operator and their club."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from games.clubs.services.clubs import found_club, unused_slug
from games.errors import Code, Refusal
from games.membership.services import profiles
from games.models import Club, Player, SiteValue
from games.models.fields import unguessable_id
from games.site.selectors import has_operator
from games.site.services import front_page

CODE = SiteValue.Name.SET_UP_CODE


def set_up_path() -> str | None:
    """Returns the set-up link's path, the same on each start, until there is an operator."""
    if has_operator():
        SiteValue.objects.filter(name=CODE).delete()
        return None
    code, _ = SiteValue.objects.get_or_create(name=CODE, defaults={"value": unguessable_id()})
    return reverse("set-up", args=[code.value])


def check_code(code: str) -> None:
    kept = SiteValue.objects.filter(name=CODE).first()
    if kept is None or not constant_time_compare(kept.value, code) or has_operator():
        raise Refusal(Code.NOT_FOUND, "This set-up link has been used, or is mistyped.")


@transaction.atomic
def set_up(
    code: str, username: str, password: str, email: str = "", **club: Any
) -> tuple[Player, Club]:
    SiteValue.objects.select_for_update().filter(name=CODE).first()
    check_code(code)
    SiteValue.objects.filter(name=CODE).delete()
    operator = profiles.register_player(username, password, email)
    operator.is_staff = operator.is_superuser = True
    operator.save()
    founded = found_club(operator, unused_slug(club["name"]), **club)
    if founded.is_public:
        founded = front_page.set_listed(operator, founded.slug, is_listed=True)
    return operator, founded
