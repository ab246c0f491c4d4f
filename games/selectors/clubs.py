"""Clubs, as far as a reader may know of them."""

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.models import Club, Membership, Player
from games.selectors.players import Reader


def no_such_club() -> Refusal:
    """The same for a private club as for a missing one, so that it tells an outsider nothing."""
    return Refusal(Code.NOT_FOUND, "There is no such club, or it is private to its members.")


def membership_of(reader: Reader, club: Club) -> Membership | None:
    if not isinstance(reader, Player):
        return None
    return club.memberships.filter(player=reader).first()


def may_read(reader: Reader, club: Club) -> bool:
    return club.is_public or membership_of(reader, club) is not None


def find_club(slug: str) -> Club | None:
    return Club.objects.filter(slug=slug.lower()).first() if slug.isprintable() else None


def get_club(reader: Reader, slug: str) -> Club:
    club = find_club(slug)
    if club is None or not may_read(reader, club):
        raise no_such_club()
    return club


def require_member(player: Player, club: Club) -> None:
    if membership_of(player, club) is None:
        raise Refusal(Code.NOT_A_MEMBER, "Only the club's members can play in its matches.")


def get_own_club(player: Player, slug: str) -> Club:
    """A club that the player organises."""
    club = get_club(player, slug)
    if not is_organiser(player, club):
        raise Refusal(Code.NOT_ORGANISER, "Only the club's organisers can do that.")
    return club


def is_organiser(reader: Reader, club: Club) -> bool:
    membership = membership_of(reader, club)
    return membership is not None and membership.is_organiser


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(memberships__player=player).order_by("name")


def public_clubs() -> QuerySet[Club]:
    return Club.objects.filter(visibility=Club.Visibility.PUBLIC).order_by("name")


def members_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("player").order_by("player__name_key")


def invite_code_for(reader: Reader, club: Club) -> str | None:
    return club.invite_code if is_organiser(reader, club) else None
