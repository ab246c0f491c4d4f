"""A player flags an offline result for the organisers, and either side takes the flag down."""

from django.db import transaction

from games.clubs.selectors import (
    is_organiser,
    lock_club,
    membership_of,
    organisers_of,
    require_member,
)
from games.errors import Code, Refusal
from games.matches.selectors.lookups import get_match, require_seat
from games.matches.services.changes import alert_about
from games.models import Club, Flag, LogAction, Match, NoticeKind, Player
from games.notifications.services.alerts import alert_players
from games.notifications.services.outbox import notify_players


@transaction.atomic
def flag_result(player: Player, match_id: str, reason: str, version: str = "") -> Flag:
    """The result counts meanwhile. Flagging it again only changes the reason."""
    club, match = _lock_result(player, match_id)
    require_seat(player, match)
    flag = club.flags.filter(match=match, player=player).first()
    if flag is None or flag.reason != reason:
        match.require_version(version)
        flag, _ = club.flags.update_or_create(
            match=match, player=player, defaults={"reason": reason}
        )
        _note_change(match)
        club.log.create(actor=player, action=LogAction.FLAGGED, match=match, note=reason)
        organisers = [each for each in organisers_of(club) if each != player]
        notify_players(organisers, NoticeKind.FLAGGED, match=match, sender=player)
    return flag


@transaction.atomic
def remove_flags(player: Player, match_id: str, version: str = "") -> None:
    """An organiser takes down every flag, and a player their own."""
    club, match = _lock_result(player, match_id)
    flags = match.flags.select_related("player")
    if not is_organiser(player, club):
        require_seat(player, match)
        flags = flags.filter(player=player)
    if flaggers := [flag.player for flag in flags]:
        match.require_version(version)
        flags.delete()
        _note_change(match)
        club.log.create(actor=player, action=LogAction.FLAG_REMOVED, match=match)
        told = [each for each in flaggers if each != player and membership_of(each, club)]
        news = alert_about(match, "stands: an organiser has taken your flag down")
        alert_players(told, news, match.get_absolute_url(), club)


def _note_change(match: Match) -> None:
    match.revision += 1
    match.save(update_fields=["revision"])


def _lock_result(player: Player, match_id: str) -> tuple[Club, Match]:
    match = get_match(player, match_id)
    if match.club is None or not match.is_offline_result:
        raise Refusal(Code.HAS_MOVES, "Only the result of a game at a real table can be flagged.")
    require_member(player, match.club)
    return lock_club(match.club), get_match(player, match_id, lock=True)
