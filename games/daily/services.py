"""Starts a member's match on a day's deal, and closes each day."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from games.accounts.selectors import lock_player
from games.clubs.selectors import get_joined_club, lock_club, require_member
from games.clubs.services.repairs import note_changes
from games.daily import selectors
from games.lib.failures import log_and_continue
from games.matches.selectors.lookups import get_match
from games.matches.services.seating import start_seated_match
from games.models import DailyDeal, Match, NoticeKind, Player
from games.notifications.services.outbox import notify_club, notify_players
from games.rules.bots import STRONG

CLOSED_IN_A_TICK = 20


@transaction.atomic
def play_daily(player: Player, slug: str, day: date | None = None) -> tuple[Match, bool]:
    """Returns their one try at today's deal, or practice at a past one, and whether it is new."""
    lock_player(player)
    club = lock_club(get_joined_club(player, slug))
    require_member(player, club)
    deal = selectors.deal_on(club, day)
    selectors.require_dealt(deal)
    own = selectors.own_matches(player, [deal])
    if earlier := (own.filter(finished_at=None) if deal.is_over else own).last():
        return get_match(player, earlier.public_id), False
    if deal.pk is None:
        deal.save()
    if deal.is_over:
        close_day(deal)
    return start_on(deal, player), True


def start_on(deal: DailyDeal, player: Player) -> Match:
    """For a stored deal of a locked club. Until that is closed, the match is the player's try."""
    match = Match(
        club=deal.club,
        daily=deal,
        is_sealed=not deal.is_closed,
        game=deal.game,
        rules_version=deal.rules_version,
        options=deal.options,
        rated=False,
        creator=None if player.is_guest else player,
    )
    match = start_seated_match(match, [player, *[STRONG] * (deal.rules.seats[0] - 1)])
    if match.is_sealed:
        (streak,) = selectors.streaks_of(player, [deal])
        deal.entries.create(player=player, seat=match.seat_list[deal.SEAT], streak=streak + 1)
    return match


def close_due_days() -> None:
    due = DailyDeal.objects.filter(is_closed=False, ends_at__lte=timezone.now())
    for deal in due.select_related("club").order_by("ends_at")[:CLOSED_IN_A_TICK]:
        with log_and_continue(f"The end of daily deal {deal.pk}"), transaction.atomic():
            lock_club(deal.club)
            close_day(deal)


def close_day(deal: DailyDeal) -> None:
    """For a locked club. Its matches are shown to all, and those unfinished go on as practice."""
    deal.is_closed = True
    if not DailyDeal.objects.filter(pk=deal.pk, is_closed=False).update(is_closed=True):
        return
    list(deal.matches.select_for_update(no_key=True).order_by("pk").values("pk"))
    deal.matches.update(is_sealed=False)
    note_changes(deal.matches.all())
    deal.entries.filter(seat__finished_at=None).delete()
    if board := selectors.boards_of([deal])[deal.pk]:
        # Any of its matches names the deal.
        about = board[0].match
        notify_players((line.player for line in board), NoticeKind.DAILY_WINNER, match=about)
        notify_club(deal.club, NoticeKind.DAILY_WINNER, match=about)
