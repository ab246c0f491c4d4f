"""Founding and joining clubs."""

from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from games.errors import Code, Refusal
from games.models import Club, Membership, Player
from games.selectors import clubs


def found_club(
    founder: Player, slug: str, name: str, visibility: str = Club.Visibility.PRIVATE
) -> Club:
    try:
        with transaction.atomic():
            club = Club.objects.create(slug=slug.lower(), name=name, visibility=visibility)
            club.memberships.create(player=founder, role=Membership.Role.ORGANISER)
    except IntegrityError:
        raise Refusal(Code.SLUG_TAKEN, f"The slug {slug} is taken: choose another.") from None
    return club


def join_club(player: Player, slug: str, invite_code: str) -> tuple[Membership, bool]:
    """The membership, and whether it is new."""
    club = clubs.find_club(slug)
    if club and constant_time_compare(invite_code.strip().lower(), club.invite_code):
        return club.memberships.get_or_create(player=player)
    if club is None or not clubs.may_read(player, club):
        raise clubs.no_such_club()
    raise Refusal(Code.WRONG_INVITE_CODE, "That is not this club's invite code: ask an organiser.")
