"""Players join and leave a club, and organisers change their roles."""

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from games.clubs.selectors import (
    club_not_found,
    find_club,
    get_club,
    get_membership,
    get_organised_club,
    lock_club,
    may_read,
    require_organiser,
)
from games.errors import Code, Refusal
from games.matches.selectors.lookups import locked_matches
from games.matches.services import lobby, presence
from games.membership.selectors import heir_of, removals_from, require_not_removed
from games.models import Club, LogAction, Membership, Player, Status
from games.notifications.services import shutting_out
from games.notifications.services.alerts import alert_players
from games.tournaments.services.entries import withdraw_from_tournaments

Role = Membership.Role


@transaction.atomic
def join_club(player: Player, slug: str, invite_code: str) -> tuple[Membership, bool]:
    """Returns the membership, and whether it is new."""
    club = find_club(slug)
    if club and constant_time_compare(invite_code.strip().lower(), club.invite_code):
        lock_club(club)
        require_not_removed(player, club)
        membership, is_new = club.memberships.get_or_create(player=player)
        if is_new:
            club.log.create(actor=player, action=LogAction.JOINED)
            membership = ensure_organiser(club) or membership
        return membership, is_new
    if club is None or not may_read(player, club):
        raise club_not_found()
    raise Refusal(Code.WRONG_INVITE_CODE, "That is not this club's invite code: ask an organiser.")


@transaction.atomic
def set_role(organiser: Player, slug: str, member: str, role: str, version: str = "") -> Membership:
    club = get_organised_club(organiser, slug, lock=True)
    membership = get_membership(club, member)
    if membership.role != role:
        membership.require_version(version)
        _require_another_organiser(membership)
        membership.role = role
        membership.save()
        action = LogAction.PROMOTED if membership.is_organiser else LogAction.DEMOTED
        club.log.create(actor=organiser, action=action, subject=membership.player)
    return membership


@transaction.atomic
def remove_member(actor: Player, slug: str, member: str) -> None:
    """Anyone can remove themselves, and an organiser anyone, who then stays out. Results stay."""
    club = lock_club(get_club(actor, slug))
    membership = get_membership(club, member)
    if membership.player != actor:
        require_organiser(actor, club)
    _require_another_organiser(membership)
    withdraw_from_matches(membership.player, club)
    withdraw_from_tournaments(membership.player, club)
    membership.player.unread.filter(thread__club=club).delete()
    membership.delete()
    action = LogAction.LEFT if membership.player == actor else LogAction.REMOVED
    club.log.create(actor=actor, action=action, subject=membership.player)
    if action == LogAction.REMOVED:
        club.removals.create(player=membership.player)
        alert_players(
            [membership.player], f"An organiser has removed you from {club}.", reverse("home")
        )
        shutting_out.after_a_removal(membership.player, club)


@transaction.atomic
def readmit(organiser: Player, slug: str, id_or_name: str) -> Player:
    """Lets a removed member use the invite again. Whether they do is up to them."""
    club = get_organised_club(organiser, slug, lock=True)
    named = Player.objects.accounts_named(id_or_name).values("pk")
    is_meant = Q(player__public_id=id_or_name) | Q(player__in=named)
    if not (removal := removals_from(club).filter(is_meant).first()):
        raise Refusal(Code.NOT_FOUND, "That player is not kept out of the club.")
    removal.delete()
    club.log.create(actor=organiser, action=LogAction.READMITTED, subject=removal.player)
    return removal.player


def ensure_organiser(club: Club) -> Membership | None:
    """Promotes a member of a locked club that has no organiser, and returns them."""
    if heir := heir_of(club):
        heir.role = Role.ORGANISER
        heir.save()
        club.log.create(action=LogAction.TOOK_OVER, subject=heir.player)
    return heir


def withdraw_from_matches(player: Player, club: Club | None = None) -> None:
    """Leaves or resigns the player's matches, in one club or all, so nobody waits in vain."""
    unfinished = locked_matches().filter(seats__player=player, seats__finished_at=None)
    for match in unfinished.filter(club=club) if club else unfinished:
        if match.status == Status.OPEN:
            lobby.leave_locked_match(player, match)
        elif match.status == Status.ACTIVE:
            presence.resign_locked_match(player, match)


def _require_another_organiser(membership: Membership) -> None:
    others = membership.club.memberships.filter(role=Role.ORGANISER).exclude(pk=membership.pk)
    if membership.is_organiser and not others.exists():
        raise Refusal(Code.LAST_ORGANISER, "A club needs an organiser: appoint another first.")
