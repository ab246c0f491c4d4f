"""Closes an account, and erases what identifies its player."""

from datetime import timedelta

from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import transaction

from games.accounts.selectors import lock_player
from games.accounts.services import require_password
from games.chat.services import erase_talk
from games.clubs.selectors import lock_club
from games.lib.pacing import Pacer
from games.matches.selectors.lookups import locked_matches
from games.matches.services.presence import resign_locked_match
from games.membership.services.members import ensure_organiser, withdraw_from_matches
from games.models import HomeVisit, LogAction, Notice, Player, Status
from games.models.fields import unguessable_id
from games.names import FORMER_PLAYER
from games.tournaments.services.entries import withdraw_from_tournaments


def close_account(player: Player, password: str) -> None:
    require_password(player, password)
    erase_player(player)


def erase_player(player: Player) -> None:
    """Remove all that identifies the player. Their seats stay, so nobody's rating changes."""
    # One at a time first, since hundreds in one transaction would hold up everyone's moves.
    running = player.seats.filter(finished_at=None, match__status=Status.ACTIVE)
    pacer = Pacer()
    for match_pk in running.values_list("match", flat=True):
        with pacer.turn(), transaction.atomic():
            for match in locked_matches().filter(pk=match_pk, status=Status.ACTIVE):
                resign_locked_match(player, match)
    with pacer.turn(), transaction.atomic():
        lock_player(player)
        clubs = [lock_club(each.club) for each in player.memberships.order_by("club_id")]
        withdraw_from_matches(player)
        player.memberships.all().delete()
        for club in clubs:
            club.log.create(actor=player, action=LogAction.LEFT, subject=player)
            ensure_organiser(club)
            withdraw_from_tournaments(player, club)
        erase_talk(player)
        player.removals.all().delete()
        player.flags.all().delete()
        player.tokens.all().delete()
        # Notices before channels, as a tick locks them.
        Notice.in_feed_of(player.pk).delete()
        player.channels.all().delete()
        player.alerts.all().delete()
        HomeVisit.objects.filter(player=player).delete()
        for identity in (player, *player.aliases.all()):
            _anonymise(identity)


def _anonymise(player: Player) -> None:
    # Long enough that nobody else can have, or can have guessed and taken, the same name.
    player.username = f"{FORMER_PLAYER} {unguessable_id()[:8]}"
    player.email, player.default_orders, player.last_login = "", {}, None
    player.colour = player.mark = ""
    player.vacation_until, player.vacation_used = None, timedelta()
    player.is_active = player.is_staff = player.is_superuser = player.email_confirmed = False
    player.set_unusable_password()
    player.save()
    AdminLogEntry.objects.filter(content_type__model="player", object_id=str(player.pk)).delete()
