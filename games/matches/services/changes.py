"""Tells whom it concerns that an organiser has changed a result."""

from collections.abc import Iterable

from django.template.defaultfilters import date as date_format

from games.lib.signals import tournament_result_changed
from games.models import LogEntry, Match, NoticeKind, Player, Seat
from games.notifications.services.alerts import show_alert
from games.notifications.services.outbox import notify_club, notify_players


def tell_of_change(entry: LogEntry, match: Match, news: str, formerly: Iterable[Seat] = ()) -> None:
    """Tells its players, those who were among them, and the club's chat. Only a player can flag."""
    seated = {seat.player_id or 0 for seat in (*match.seat_list, *formerly)}
    players = list(Player.objects.filter(pk__in=seated, memberships__club=entry.club))
    for player in (each for each in players if each != entry.actor):
        show_alert(player, alert_about(match, news), match.get_absolute_url())
    kind = NoticeKind.RESULT_CHANGED
    notify_players(players, kind, actor=entry.actor, match=match, log_entry=entry)
    notify_club(entry.club, kind, match=match, log_entry=entry)
    if match.tournament_id:
        tournament_result_changed.send(Match, public_id=match.tournament_id)


def alert_about(match: Match, news: str) -> str:
    """It names nobody, since an account may be closed before it is read."""
    return f"Your {match.rules.title} result of {date_format(match.day, 'j M Y')} {news}."
