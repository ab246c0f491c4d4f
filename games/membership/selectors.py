"""Finds who is kept out of a club, and what a player's leaving would leave to others."""

from django.db.models import QuerySet

from games.errors import Code, Refusal
from games.models import Club, Membership, Player, Removal

ORGANISER = Membership.Role.ORGANISER


def removals_from(club: Club) -> QuerySet[Removal]:
    return club.removals.select_related("player").order_by("-id")


def require_not_removed(player: Player, club: Club) -> None:
    if club.removals.filter(player=player).exists():
        raise Refusal(
            Code.REMOVED, "You were removed from this club. Ask an organiser to let you back in."
        )


def heir_of(club: Club, leaving: Player | None = None) -> Membership | None:
    """Finds the longest-standing member, if the club would otherwise have no organiser."""
    staying = club.memberships.exclude(player=leaving).select_related("player")
    if staying.filter(role=ORGANISER).exists():
        return None
    return staying.order_by("-player__is_active", "joined_at", "pk").first()


def closing_warnings(player: Player) -> list[str]:
    warnings = []
    for own in player.memberships.filter(role=ORGANISER).select_related("club").order_by("pk"):
        if heir := heir_of(own.club, player):
            warnings.append(
                f"You are the only organiser of {own.club}, so {heir.player} would take over. "
                "To choose someone else, appoint them first."
            )
        elif not own.club.memberships.exclude(player=player).exists():
            warnings.append(
                f"You are the only organiser and last member of {own.club}. "
                "Whoever next joins by its invite link would take over."
            )
    others = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not others.exists():
        warnings.append(
            "You are this server's only operator. Nobody could run it until it is restarted, "
            "when it prints a link that sets up another."
        )
    return warnings
