"""A player flags an offline result for the organisers, and either side takes the flag down."""

from django.db import transaction

from games.clubs.selectors import is_organiser, lock_club, organisers_of, require_member
from games.errors import Code, Refusal
from games.matches.selectors.lookups import get_match, require_seat
from games.models import Club, Flag, LogAction, Match, NoticeKind, Player
from games.notifications.services.outbox import notify_players


@transaction.atomic
def flag_result(player: Player, match_id: str, reason: str) -> Flag:
    """The result counts meanwhile. Flagging it again only changes the reason."""
    club, match = _lock_result(player, match_id)
    require_seat(player, match)
    flag, is_new = club.flags.update_or_create(
        match=match, player=player, defaults={"reason": reason}
    )
    if is_new:
        club.log.create(actor=player, action=LogAction.FLAGGED, match=match)
        organisers = [each for each in organisers_of(club) if each != player]
        notify_players(organisers, NoticeKind.FLAGGED, match=match)
    return flag


@transaction.atomic
def remove_flags(player: Player, match_id: str) -> None:
    """An organiser takes down every flag, and a player their own."""
    club, match = _lock_result(player, match_id)
    flags = match.flags.all()
    if not is_organiser(player, club):
        require_seat(player, match)
        flags = flags.filter(player=player)
    if flags.delete()[0]:
        club.log.create(actor=player, action=LogAction.FLAG_REMOVED, match=match)


def _lock_result(player: Player, match_id: str) -> tuple[Club, Match]:
    match = get_match(player, match_id)
    if match.club is None or not match.is_offline_result:
        raise Refusal(Code.HAS_MOVES, "Only the result of a game at a real table can be flagged.")
    require_member(player, match.club)
    return lock_club(match.club), get_match(player, match_id, lock=True)
