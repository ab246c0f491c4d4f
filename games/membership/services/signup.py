"""The ways in for a stranger, by signing up or by an invite, each within its rate limit."""

from django.conf import settings

from games.clubs.selectors import get_invited_club
from games.errors import Code, Refusal
from games.lib import rate_limits
from games.membership.services import confirmation, members, profiles, visitors
from games.models import Club, Membership, Player


def require_open_sign_up() -> None:
    if settings.INVITE_ONLY:
        raise Refusal(
            Code.INVITE_NEEDED, "Signing up here takes an invite: ask a club's organiser for one."
        )


def check_invite(address: str, invite_code: str) -> Club:
    with rate_limits.WRONG_INVITES.on_failure(address):
        return get_invited_club(invite_code)


def sign_up(
    address: str,
    username: str,
    password: str,
    email: str = "",
    invite_code: str = "",
    visitor_token: str = "",
) -> Player:
    """With an invite code, the new player joins its club. A visitor's matches become theirs."""
    club = check_invite(address, invite_code) if invite_code else None
    if club is None:
        require_open_sign_up()
    rate_limits.SIGN_UPS.count(address)
    player = profiles.register_player(username, password, email)
    visitors.keep_first_games(player, visitor_token)
    if club:
        members.join_club(player, club.slug, invite_code)
    confirmation.ask_to_confirm(player)
    return player


def join_by_code(
    address: str, player: Player, slug: str, invite_code: str
) -> tuple[Membership, bool]:
    with (
        rate_limits.OWN_WRONG_INVITES.on_failure(player.pk),
        rate_limits.WRONG_INVITES.on_failure(address),
    ):
        return members.join_club(player, slug, invite_code)
